/* Brace expansion. */
#include "package/pattern.h"

#include <string.h>

#include "base/text.h"
#include "model/expectation.h"

enum {
    MOST_GLOB_BYTES = 1024,
    MOST_PATTERNS = 4096,
};

/* The comma or the brace that ends the alternative at TEXT, or null. */
static const char *alternative_end(const char *text)
{
    for (int depth = 0; *text; text++) {
        if (depth == 0 && (*text == ',' || *text == '}'))
            return text;
        depth += (*text == '{') - (*text == '}');
    }
    return NULL;
}

static int expand(struct strlist *patterns, const char *glob, const struct node *place,
                  struct error *error)
{
    const char *open = strchr(glob, '{');
    if (!open) {
        if (patterns->count == MOST_PATTERNS)
            return node_error(place, error, "the braces give more than %d names", MOST_PATTERNS);
        strlist_add_take(patterns, xstrndup(glob, strlen(glob) - text_ends_with(glob, "/")));
        return 0;
    }
    const char *close = open;
    while (close && *close != '}')
        close = alternative_end(close + 1);
    if (!close)
        return node_error(place, error, "a brace in \"%s\" is not closed", glob);

    for (const char *start = open; start != close; start = alternative_end(start + 1)) {
        AUTO_FREE char *raw = xstrndup(start + 1, (size_t)(alternative_end(start + 1) - start - 1));
        AUTO_FREE char *choice = text_trimmed(raw);
        AUTO_FREE char *next = xasprintf("%.*s%s%s", (int)(open - glob), glob, choice, close + 1);
        if (expand(patterns, next, place, error) < 0)
            return -1;
    }
    return 0;
}

int pattern_expand(struct strlist *patterns, const char *glob, const struct node *place,
                   struct error *error)
{
    if (strlen(glob) > MOST_GLOB_BYTES)
        return node_error(place, error, "a glob is longer than %d bytes", MOST_GLOB_BYTES);
    if (strstr(glob, "**"))
        return node_error(place, error, "** is not supported, in \"%s\"", glob);
    return expand(patterns, glob, place, error);
}

bool pattern_matches(const struct strlist *patterns, const char *name)
{
    return patterns->count > 0 &&
           expectation_covers(&(struct expectation){.scope = *patterns}, name);
}
