#include "motif/tokens.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/numbers.h"

#include "base/labels.h"

#define MAX_FORMATTED_BYTES 128

/* U+22C6, which the paper prints, and U+2605 and U+2217, which people type or paste for it. */
static const char *const stars[] = {"\xE2\x8B\x86", "\xE2\x98\x85", "\xE2\x88\x97"};

static bool
is_star(Text word)
{
	for (size_t i = 0; i < COUNT_OF(stars); i++)
		if (text_is(word, stars[i]))
			return true;
	return false;
}

static bool
is_mark(char c)
{
	return c != '\0' && strchr("*[]{},;", c) != NULL;
}

static size_t
bare_word_length(Text text)
{
	size_t length = 0;

	while (length < text.length && length <= MAX_LABEL_BYTES && text.start[length] != '"' &&
	       !is_mark(text.start[length]) && !ascii_is_space(text.start[length]))
		length++;
	return length;
}

static size_t
read_quoted(Tokens *tokens, Text text)
{
	size_t end = 1;
	size_t length = 0;

	for (;; end++, length++)
	{
		if (end == text.length)
			tokens_fail(tokens, "a quote is not closed");
		if (length > MAX_LABEL_BYTES)
			label_check_length((Text){text.start + 1, length});
		if (text.start[end] == '"' && (++end == text.length || text.start[end] != '"'))
			break;
	}

	char *label = host_alloc(length + 1, 1);

	for (size_t from = 1, to = 0; to < length; from += text.start[from] == '"' ? 2 : 1)
		label[to++] = text.start[from];
	tokens->word = (Text){label, length};
	return end;
}

void
tokens_advance(Tokens *tokens)
{
	Text text = text_skip_spaces(tokens->rest);
	size_t used = 0;

	host_check_cancel();
	if (text.length == 0)
		tokens->kind = TOKEN_END;
	else if (is_mark(*text.start))
	{
		tokens->kind = (TokenKind) *text.start;
		used = 1;
	}
	else if (*text.start == '"')
	{
		tokens->kind = TOKEN_WORD;
		used = read_quoted(tokens, text);
	}
	else
	{
		used = bare_word_length(text);
		tokens->word = (Text){text.start, used};
		tokens->kind = is_star(tokens->word) ? TOKEN_ANY : TOKEN_WORD;
		label_check_length(tokens->word);
	}
	tokens->rest = (Text){text.start + used, text.length - used};
}

Tokens
tokens_open(Text text)
{
	Tokens tokens = {.whole = text, .rest = text};

	tokens_advance(&tokens);
	return tokens;
}

bool
tokens_take(Tokens *tokens, TokenKind kind)
{
	if (tokens->kind != kind)
		return false;
	tokens_advance(tokens);
	return true;
}

void
tokens_fail(const Tokens *tokens, const char *reason)
{
	host_fail(FAULT_BAD_TEXT,
	          "A motif is written like [Pl2 Pl3] Pa1 * Sf2. Put double quotes around a label that "
	          "holds a space or one of *[]{},; and double any quote inside it.",
	          "invalid motif \"%s\": %s", host_excerpt(tokens->whole.start, tokens->whole.length),
	          reason);
}

void
write_label(Writer *writer, Text label)
{
	if (label.length > 0 && bare_word_length(label) == label.length && !is_star(label))
	{
		write_bytes(writer, label.start, label.length);
		return;
	}
	write_mark(writer, '"');
	for (size_t i = 0; i < label.length; i++)
	{
		if (label.start[i] == '"')
			write_mark(writer, '"');
		write_mark(writer, label.start[i]);
	}
	write_mark(writer, '"');
}

void
write_format(Writer *writer, const char *format, ...)
{
	char *out = (char *) writer_room(writer, MAX_FORMATTED_BYTES);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(out, MAX_FORMATTED_BYTES, format, arguments);
	va_end(arguments);
	writer->length += strlen(out);
}
