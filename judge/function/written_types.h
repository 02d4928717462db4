/* The types in a user's declarations: reading them, and comparing them with a signature's. */
#pragma once

#include "function/survey.h"

/* Sets the survey's uses_nodes and node_kind, which reading a type depends on. */
void written_types_find_nodes(struct survey *survey, const struct source *sources, size_t count);

/* The type that the tokens from FIRST up to END spell. A parameter's name may be among them. */
struct written_type written_type_read(const struct survey *survey, const struct lexeme *first,
                                      const struct lexeme *end);

/* The same for a hint that the language does not enforce, such as an annotation or a comment. The
 * site does not go by these either, so all but nodes and `void` give VALUE_ANY. */
struct written_type written_type_read_hint(const struct survey *survey, const char *text,
                                           size_t length);

/* The comma or the equals sign that ends the parameter at TOKEN, or END. */
const struct lexeme *written_parameter_end(const struct lexeme *token, const struct lexeme *end);

/* Whether a driver can call FUNCTION with SIGNATURE. */
bool written_types_fit(const struct binding *binding, const struct found_function *function,
                       const struct signature *signature);
