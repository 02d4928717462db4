/* What the readers of the languages share. */
#pragma once

#include "repair/structure.h"

#define JUMP_WORDS " return break continue goto throw raise "

/* Each adds to a STRUCTURE that has its words, and the block of the file. */
void structure_read_braces(struct structure *structure);
void structure_read_python(struct structure *structure);

/* These return the new index. A slot without words is only added if it is a gap. */
int structure_add_block(struct structure *structure, enum block_kind kind, int parent, int head);
int structure_add_slot(struct structure *structure, struct slot slot);

/* Adds a gap after the word LAST, which becomes the last of BLOCK so far. */
void structure_add_gap(struct structure *structure, int block, int last, bool is_dead);

/* The blanks at the start of the line on which WORD stands. */
char *word_indent(const struct structure *structure, int word);
