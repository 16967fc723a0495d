#include "plot/svg.h"

#include <stdio.h>
#include <string.h>

#include "plot/words.h"

#define MAX_LINES 3
#define TITLE_ROOM 2000
#define HEADING_SIZE 15
#define BOLD_WIDENING 1.08
#define KEY_WIDTH 24
#define KEY_GAP 14
#define VISIBLE_STEP 0.5

static const Format svg_format = {"picture", 'x', 1};

static void markup(Writer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For our own markup only: nothing is escaped. */
static void
markup(Writer *out, const char *format, ...)
{
	const size_t room = 512;
	va_list arguments;

	va_start(arguments, format);

	size_t length = (size_t) vsnprintf((char *) writer_room(out, room), room, format, arguments);

	va_end(arguments);
	out->length += length < room ? length : room - 1;
}

double
svg_band(Svg *svg, double height)
{
	double top = svg->bottom;

	svg->bottom += height;
	return top;
}

void
svg_text(Svg *svg, const char *class, Point at, Align align, Colour colour, const char *text,
         double room)
{
	static const char *const anchors[] = {"start", "middle", "end", "end"};
	const char *shown = words_cut(text, room);

	if (align == ALIGN_CENTRE)
	{
		double half = words_width(shown, room) / 2 + 1;

		at.x = fmin(fmax(at.x, half), PAGE_WIDTH - half);
	}
	markup(&svg->body, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\" dy=\".35em\"", class, at.x, at.y);
	if (align == ALIGN_BELOW)
		markup(&svg->body, " transform=\"rotate(-90 %.1f %.1f)\"", at.x, at.y);
	markup(&svg->body, " text-anchor=\"%s\" fill=\"#%06X\">", anchors[align], colour);
	words_escape(&svg->body, shown, strlen(shown));
	markup(&svg->body, "</text>");
}

/* Breaks lines at spaces where it can. */
static void
paragraph(Svg *svg, const char *class, Colour colour, const char *text, double room, double height)
{
	for (int line = 1; *text != '\0'; line++)
	{
		Point at = {MARGIN, svg_band(svg, height) + height / 2};
		size_t fitting = words_fitting(text, room, NULL);
		size_t length = fitting;

		if (line == MAX_LINES || text[length] == '\0')
		{
			svg_text(svg, class, at, ALIGN_LEFT, colour, text, room);
			return;
		}
		while (length > 0 && text[length] != ' ')
			length--;
		length = length > 0 ? length : fitting;
		svg_text(svg, class, at, ALIGN_LEFT, colour, words_format("%.*s", (int) length, text),
		         room);
		text += length + (text[length] == ' ');
	}
}

Svg
svg_open(const char *title, const char *usual_title)
{
	const char *heading = title ? title : usual_title;
	Svg svg = {*heading ? heading : usual_title, writer_open(&svg_format, 256),
	           writer_open(&svg_format, 8192), MARGIN};

	if (*heading == '\0')
		return svg;
	markup(&svg.body, "<g font-size=\"%d\" font-weight=\"bold\">", HEADING_SIZE);
	paragraph(&svg, "heading", INK, heading, TEXT_WIDTH * FONT_SIZE / HEADING_SIZE / BOLD_WIDENING,
	          HEADING_SIZE + 4);
	markup(&svg.body, "</g>");
	svg_band(&svg, 4);
	return svg;
}

Text
svg_close(Svg *svg)
{
	Text body = written_text(&svg->body);
	Text description = written_text(&svg->description);
	const char *title = words_cut(svg->title, TITLE_ROOM);
	double height = ceil(svg->bottom + MARGIN);
	Writer page = writer_open(&svg_format, body.length + description.length + 1024);

	markup(&page,
	       "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" viewBox=\"0 0 %.0f %.0f\""
	       " width=\"%.0f\" height=\"%.0f\" style=\"max-width:100%%;height:auto\""
	       " font-family=\"Arial,Helvetica,sans-serif\" font-size=\"%d\"><title>",
	       PAGE_WIDTH, height, PAGE_WIDTH, height, FONT_SIZE);
	words_escape(&page, title, strlen(title));
	markup(&page, "</title><desc>");
	write_bytes(&page, description.start, description.length);
	markup(&page, "</desc><rect width=\"100%%\" height=\"100%%\" fill=\"#%06X\"/>", WHITE);
	write_bytes(&page, body.start, body.length);
	markup(&page, "</svg>");
	return written_text(&page);
}

Text
svg_close_empty(Svg *svg, const char *reason)
{
	svg_note(svg, reason);
	return svg_close(svg);
}

void
svg_describe(Svg *svg, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	const char *sentence = words_format_list(format, arguments);

	va_end(arguments);
	if (written_text(&svg->description).length > 0)
		markup(&svg->description, " ");
	words_escape(&svg->description, sentence, strlen(sentence));
}

void
svg_note(Svg *svg, const char *note)
{
	paragraph(svg, "note", GREY, note, TEXT_WIDTH, LINE_HEIGHT);
	svg_describe(svg, "%s", note);
}

void
svg_legend(Svg *svg, const Key *keys, size_t count)
{
	double x = PAGE_WIDTH;
	double y = 0;

	for (const Key *key = keys; key < keys + count; key++)
	{
		double sample = key->pen.width > 0 ? KEY_WIDTH : FONT_SIZE - 1;
		double room = TEXT_WIDTH - sample - 5;
		double width = sample + 5 + words_width(key->name, room);

		if (x + width > PAGE_WIDTH - MARGIN)
		{
			x = MARGIN;
			y = svg_band(svg, LINE_HEIGHT + 2) + LINE_HEIGHT / 2;
		}
		if (key->pen.width > 0)
			svg_line(svg, "key", (Point){x, y}, (Point){x + sample, y}, key->pen);
		else
			svg_box(svg, "key", (Box){x, y - sample / 2, sample, sample}, key->pen.colour);
		svg_text(svg, "key", (Point){x + sample + 5, y}, ALIGN_LEFT, INK, key->name, room);
		x += width + KEY_GAP;
	}
}

/* Without crisp edges, boxes that touch show a pale seam. */
void
svg_box(Svg *svg, const char *class, Box box, Colour fill)
{
	markup(&svg->body,
	       "<rect class=\"%s\" x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"#%06X\""
	       " shape-rendering=\"crispEdges\"/>",
	       class, box.x, box.y, box.width, box.height, fill);
}

void
svg_dot(Svg *svg, const char *class, Point at, double radius, Colour fill)
{
	markup(&svg->body, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%g\" fill=\"#%06X\"/>",
	       class, at.x, at.y, radius, fill);
}

static void
draw_to(Trace *trace, Point next)
{
	markup(&trace->svg->body, " %.1f,%.1f", next.x, next.y);
	trace->drawn = next;
}

Trace
trace_open(Svg *svg, const char *class, Point start, Pen pen)
{
	markup(&svg->body, "<polyline class=\"%s\" fill=\"none\" stroke=\"#%06X\" stroke-width=\"%g\"",
	       class, pen.colour, pen.width);
	if (pen.dashes != NULL)
		markup(&svg->body, " stroke-dasharray=\"%s\"", pen.dashes);
	markup(&svg->body, " points=\"%.1f,%.1f", start.x, start.y);
	return (Trace){svg, start, start};
}

void
trace_to(Trace *trace, Point next)
{
	trace->last = next;
	if (fabs(next.x - trace->drawn.x) + fabs(next.y - trace->drawn.y) >= VISIBLE_STEP)
		draw_to(trace, next);
}

void
trace_close(Trace *trace)
{
	if (trace->last.x != trace->drawn.x || trace->last.y != trace->drawn.y)
		draw_to(trace, trace->last);
	markup(&trace->svg->body, "\"/>");
}

void
svg_line(Svg *svg, const char *class, Point from, Point to, Pen pen)
{
	Trace trace = trace_open(svg, class, from, pen);

	trace_to(&trace, to);
	trace_close(&trace);
}

Pen
series_pen(size_t series)
{
	static const Pen pens[SERIES_PENS] = {
		{BLUE, 2, NULL},       {RUST, 2, "7 3"},  {GREEN, 2.5, "2 2"},
		{INK, 1.5, "9 3 2 3"}, {PINK, 3, "12 3"}, {ORANGE, 3.5, NULL},
	};

	return pens[series];
}
