/* What a motif is about, and how it stands to another. */
#ifndef MOTIF_RELATE_H
#define MOTIF_RELATE_H

#include "motif/motif.h"

/* Reflecting, revising, skimming or speeding; NULL if it is all plays, or isn't of event symbols.
 */
const char *motif_behavior(const Motif *motif);

/* Whether the first's pattern is, column for column, a stretch of the second's. */
bool motif_is_part_of(const Motif *part, const Motif *whole);

/*
 * Whether the first, by its likeliest labels, is a part of the second, a shifted copy, or a long
 * variant with one column changed. Loosely, less need be in common, and any label may agree.
 */
bool motif_repeats(const Motif *copy, const Motif *original, bool loosely);

#endif
