/* The words and marks of a motif's text. */
#ifndef MOTIF_TOKENS_H
#define MOTIF_TOKENS_H

#include "base/codec.h"
#include "base/text.h"

/* A mark is its own character. */
typedef enum TokenKind
{
	TOKEN_END,
	TOKEN_WORD,
	TOKEN_ANY = '*',
	TOKEN_OPEN_SET = '[',
	TOKEN_CLOSE_SET = ']',
	TOKEN_OPEN_MODEL = '{',
	TOKEN_CLOSE_MODEL = '}',
	TOKEN_COMMA = ',',
	TOKEN_SEMICOLON = ';'
} TokenKind;

typedef struct Tokens
{
	Text whole;
	Text rest;
	TokenKind kind;
	Text word; /* without its quotes */
} Tokens;

/* Stands at the first token. */
Tokens tokens_open(Text text);
void tokens_advance(Tokens *tokens);

/* Advances if the token is of this kind. */
bool tokens_take(Tokens *tokens, TokenKind kind);
_Noreturn void tokens_fail(const Tokens *tokens, const char *reason);

/* Writes the label so that it reads back as one word. */
void write_label(Writer *writer, Text label);

/* For keywords and numbers: no more than a short line. */
void write_format(Writer *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline void
write_mark(Writer *writer, char mark)
{
	write_bytes(writer, &mark, 1);
}

#endif
