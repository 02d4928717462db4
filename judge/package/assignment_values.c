/* Reads the values that several parts of an assignment have: files, lists and names. */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/escape.h"
#include "package/assignment.h"
#include "package/sources.h"

enum {
    MOST_NAME_BYTES = 200
};

bool assignment_check_list(struct loader *loader, const struct node *list, size_t most)
{
    if (!node_given(list))
        return false;
    if (list->kind != NODE_SEQUENCE)
        loader_report_at(loader, SEVERITY_FATAL, list,
                         "%s must be a list, in which each item begins with \"- \"", list->key);
    else if (list->children.count > most)
        loader_report_at(loader, SEVERITY_FATAL, list, "more than %zu %s", most, list->key);
    return list->kind == NODE_SEQUENCE && list->children.count <= most;
}

int assignment_read_name(const struct node *node, char **name, struct error *error)
{
    if (node_text(node, name, error) < 0)
        return -1;
    AUTO_FREE char *shown = escaped_line(*name);
    if (!**name || strlen(*name) > MOST_NAME_BYTES || !text_equal(shown, *name))
        return node_error(node, error, "a name must be one line of at most %d bytes",
                          MOST_NAME_BYTES);
    return 0;
}

int assignment_find_file(const struct loader *loader, const struct node *node, const char *name,
                         char **path, struct error *error)
{
    *path = path_join(loader->problem->path, name);
    if (*name && *name != '/' && path_exists(*path))
        return 0;
    free(TAKE(*path));
    return node_error(node, error, "\"%s\" is not in the assignment's folder", name);
}

int assignment_make_file(struct loader *loader, const char *name, const char *text, char **path,
                         struct error *error)
{
    struct workspace *made = &loader->problem->made_files;
    if (!made->path && workspace_init(made, NULL, error) < 0)
        return -1;
    replace_take(path, path_join(made->path, name));
    return text ? file_write_at(made->fd, name, text, strlen(text), 0644, error) : 0;
}

/* NAME without "./" and doubled slashes, or null if it leads out of a folder. */
static char *tidy_name(const char *name)
{
    AUTO(strlist) parts = {0};
    AUTO(strlist) kept = {0};
    strlist_split(&parts, name, "/");
    ARRAY_EACH (part, &parts) {
        if (!text_equal(*part, "."))
            strlist_add(&kept, *part);
    }
    bool stays = *name != '/' && kept.count > 0 && !strlist_contains(&kept, "..");
    return stays ? strlist_join(&kept, "/") : NULL;
}

static int add_file(const struct loader *loader, const struct node *node, const char *given_name,
                    const char *own_name, struct program *files, struct error *error)
{
    AUTO_FREE char *name = tidy_name(given_name);
    AUTO_FREE char *path = NULL;
    if (!name)
        return node_error(node, error,
                          "\"%s\" would lie outside the program's folder; give it a name there, as "
                          "in {%s: %s}",
                          given_name, path_name(given_name), given_name);
    if (assignment_find_file(loader, node, own_name, &path, error) < 0)
        return -1;
    if (!path_is_folder(path)) {
        program_add_file(files, name, path);
        return 0;
    }
    AUTO(program) found = {0};
    if (sources_gather_data(&found, path, own_name, error) < 0)
        return -1;
    ARRAY_EACH (file, &found.files) {
        AUTO_FREE char *inner = path_join(name, file->name);
        program_add_file(files, inner, file->path);
    }
    return 0;
}

int assignment_read_files(const struct loader *loader, const struct node *node,
                          struct program *files, struct error *error)
{
    if (node && node->kind == NODE_MAP) {
        ARRAY_EACH (entry, &node->children) {
            AUTO_FREE char *own_name = xstrdup(entry->key);
            if (node_text(entry, &own_name, error) < 0 ||
                add_file(loader, entry, entry->key, own_name, files, error) < 0)
                return -1;
        }
        return 0;
    }
    AUTO(strlist) names = {0};
    if (node_words(node, &names, error) < 0)
        return -1;
    ARRAY_EACH (name, &names) {
        if (add_file(loader, node, *name, *name, files, error) < 0)
            return -1;
    }
    return 0;
}

static void write_scalar(struct buffer *text, const char *scalar, bool is_quoted)
{
    AUTO_FREE char *backslashed = text_replaced(scalar, "\\", "\\\\");
    AUTO_FREE char *escaped = text_replaced(backslashed, "\"", "\\\"");
    buffer_printf(text, is_quoted ? "\"%s\"" : "%s", is_quoted ? escaped : scalar);
}

static void write_item(struct buffer *text, const struct node *node)
{
    if (node->kind == NODE_SCALAR || node->kind == NODE_NULL) {
        write_scalar(text, node->text ? node->text : "null", node->is_quoted);
    } else {
        buffer_append_char(text, node->kind == NODE_MAP ? '{' : '[');
        ARRAY_EACH (item, &node->children) {
            buffer_append_text(text, item > node->children.items ? ", " : "");
            /* YAML takes {1, 2} and {.x = 1} for keys without values. */
            bool is_key_alone = item->key && item->kind == NODE_NULL;
            if (item->key) {
                write_scalar(text, item->key, item->key_is_quoted);
                buffer_append_text(text, is_key_alone ? "" : ": ");
            }
            if (!is_key_alone)
                write_item(text, item);
        }
        buffer_append_char(text, node->kind == NODE_MAP ? '}' : ']');
    }
}

char *assignment_write_literal(const struct node *node)
{
    if (node->kind == NODE_SCALAR)
        return xstrdup(node->text);
    struct buffer text = {0};
    write_item(&text, node);
    return buffer_take(&text);
}
