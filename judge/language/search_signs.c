/* Matches a source against patterns in which the names of its neighbours are filled in. */
#include "language/search_signs.h"

#include <regex.h>
#include <string.h>

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"

/* Each is a list of alternatives for a regular expression. */
struct neighbours {
    struct buffer names;
    struct buffer stems;
};

static void neighbours_release(struct neighbours *neighbours)
{
    buffer_release(&neighbours->names);
    buffer_release(&neighbours->stems);
}

static void add_alternative(struct buffer *alternatives, const char *text)
{
    if (alternatives->length > 0)
        buffer_append_char(alternatives, '|');
    for (; *text; text++) {
        if (strchr("\\.[]{}()*+?^$|", *text))
            buffer_append_char(alternatives, '\\');
        buffer_append_char(alternatives, *text);
    }
}

/* Only those that TEXT mentions are listed, since a folder may hold thousands of tests. A module
 * in machine code is called like `fast.cpython-311-x86_64-linux-gnu.so`. */
static void list_neighbours(struct neighbours *neighbours, const struct language *language,
                            const char *source, const char *text)
{
    AUTO_FREE char *folder = path_parent(source);
    AUTO(strlist) names = {0};
    AUTO(error) unreadable = {0};
    if (tree_list(folder, &names, &unreadable) < 0)
        return;
    ARRAY_EACH (name, &names) {
        AUTO_FREE char *stem = xstrndup(*name, strcspn(*name, "."));
        if (!*stem || text_equal(*name, path_name(source)) || !strstr(text, stem))
            continue;
        AUTO_FREE char *path = path_join(folder, *name);
        bool is_code = language_owns(language, *name) || text_ends_with(*name, ".so") ||
                       strlist_contains(&language->headers, path_extension(*name));
        if (!is_code && !path_is_folder(path))
            continue;
        AUTO_FREE char *written = xasprintf("%s%s", *name, is_code ? "" : "/");
        add_alternative(&neighbours->names, written);
        add_alternative(&neighbours->stems, stem);
    }
}

/* Null if PATTERN speaks of neighbours and there are none. */
static char *fill_in(const char *pattern, const struct neighbours *neighbours)
{
    if (neighbours->names.length == 0)
        return strstr(pattern, "{name}") || strstr(pattern, "{stem}") ? NULL : xstrdup(pattern);
    AUTO_FREE char *names = xasprintf("(%s)", neighbours->names.data);
    AUTO_FREE char *stems = xasprintf("(%s)", neighbours->stems.data);
    AUTO_FREE char *with_names = text_replaced(pattern, "{name}", names);
    return text_replaced(with_names, "{stem}", stems);
}

static bool lies_near(const char *path, const char *name)
{
    AUTO_FREE char *folder = path_parent(path);
    AUTO_FREE char *candidate = path_join(folder, name);
    return path_exists(candidate) || (!text_equal(folder, path) && lies_near(folder, name));
}

int search_signs_find(const struct language *language, const char *path, const char *text,
                      bool *found, struct error *error)
{
    *found = language->search_near && lies_near(path, language->search_near);
    AUTO(neighbours) neighbours = {0};
    list_neighbours(&neighbours, language, path, text);
    ARRAY_EACH (pattern, &language->search_when) {
        AUTO_FREE char *filled = *found ? NULL : fill_in(*pattern, &neighbours);
        if (!filled)
            continue;
        regex_t expression;
        if (regcomp(&expression, filled, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) != 0)
            return error_input(error, "search_when of %s: %s is no regular expression",
                               language->name, *pattern);
        *found = regexec(&expression, text, 0, NULL, 0) == 0;
        regfree(&expression);
    }
    return 0;
}
