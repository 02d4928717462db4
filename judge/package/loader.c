/* Reporting faults, and the reading that every format needs. */
#include "package/loader.h"

#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "codec/escape.h"

enum {
    MOST_REPORTS = 1000,
    MOST_TEXT_BYTES = MIB,
    MOST_KEPT_BYTES = 256 * MIB,
    STRING_OVERHEAD_BYTES = 32,
};

void loader_release(struct loader *loader)
{
    languages_release(&loader->languages);
    planned_files_release(&loader->planned);
    error_release(&loader->error);
    error_release(&loader->fatal);
}

char *loader_path(const struct loader *loader, const char *name)
{
    return *name ? path_join(loader->problem->path, name) : xstrdup(loader->problem->path);
}

bool loader_has(const struct loader *loader, const char *name)
{
    return path_holds(loader->problem->path, name);
}

/* MESSAGE with the folder as the user knows it, which for an archive is not where it lies. */
static char *as_shown(const struct loader *loader, const char *message)
{
    const char *folder = loader->problem->path;
    if (!folder || text_equal(folder, "/") || !text_starts_with(message, folder))
        return xstrdup(message);
    const char *rest = message + strlen(folder);
    if (*rest != '/' && *rest != ':')
        return xstrdup(message);
    if (*rest == '/' && text_equal(loader->shown, "."))
        return xstrdup(rest + 1);
    return xasprintf("%s%s", loader->shown, rest);
}

bool loader_try(struct loader *loader, enum severity severity, int status)
{
    if (status >= 0)
        return true;
    struct package *package = loader->package;
    struct strlist *reports = severity == SEVERITY_WARNING ? &package->warnings : &package->faults;
    AUTO_FREE char *message = as_shown(loader, loader->error.message);
    bool first_fatal = severity == SEVERITY_FATAL && !loader->fatal.message;
    if (first_fatal)
        error_set(&loader->fatal, loader->error.kind, "%s", message);
    if (first_fatal || reports->count < MOST_REPORTS)
        strlist_add_unique(reports, message);
    else if (reports->count == MOST_REPORTS)
        strlist_addf(reports, "%s: only the first %d findings are listed", loader->shown,
                     MOST_REPORTS);
    error_release(&loader->error);
    return false;
}

void loader_report(struct loader *loader, enum severity severity, const char *name,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *cause = xvasprintf(format, arguments);
    va_end(arguments);
    AUTO_FREE char *path = loader_path(loader, name);
    loader_try(loader, severity, error_input(&loader->error, "%s: %s", path, cause));
}

void loader_report_at(struct loader *loader, enum severity severity, const struct node *place,
                      const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *cause = xvasprintf(format, arguments);
    va_end(arguments);
    loader_try(loader, severity, node_error(place, &loader->error, "%s", cause));
}

void loader_note(struct loader *loader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *note = xvasprintf(format, arguments);
    va_end(arguments);
    AUTO_FREE char *line = escaped_line(note);
    if (loader->problem->notes.count < LOADER_MOST_NOTES)
        strlist_add_unique(&loader->problem->notes, line);
}

const struct languages *loader_languages(struct loader *loader)
{
    AUTO(error) ignored = {0};
    if (loader->languages.all.count == 0 && languages_init(&loader->languages, &ignored) < 0) {
        languages_release(&loader->languages);
        loader->languages = (struct languages){0};
    }
    return &loader->languages;
}

bool loader_charge(struct loader *loader, const char *text)
{
    if (text && loader->kept_bytes <= MOST_KEPT_BYTES) {
        loader->kept_bytes += strlen(text) + STRING_OVERHEAD_BYTES;
        if (loader->kept_bytes > MOST_KEPT_BYTES)
            loader_report(loader, SEVERITY_FATAL, "",
                          "the settings of its cases and examples come to more than %lld MiB",
                          MOST_KEPT_BYTES / MIB);
    }
    return loader->kept_bytes <= MOST_KEPT_BYTES;
}

bool loader_charge_list(struct loader *loader, const struct strlist *list)
{
    ARRAY_EACH (text, list)
        loader_charge(loader, *text);
    return loader_charge(loader, NULL);
}

bool loader_charge_case(struct loader *loader, const struct test_case *test)
{
    loader_charge_list(loader, &test->args);
    loader_charge_list(loader, &test->validator_args);
    ARRAY_EACH (file, &test->files.files)
        loader_charge(loader, file->path);
    loader_charge(loader, test->hint);
    return loader_charge(loader, test->description);
}

void loader_list(struct loader *loader, enum severity severity, const char *name,
                 struct listing *listing)
{
    AUTO_FREE char *path = loader_path(loader, name);
    if (path_is_folder(path))
        loader_try(loader, severity, listing_read(listing, path, &loader->error));
}

/* A link that leads nowhere counts as there, so that it is a fault and not an absent file. */
static bool read_optional(struct loader *loader, enum severity severity, const char *path,
                          size_t limit, struct buffer *text)
{
    const struct planned_file *planned = planned_files_find(&loader->planned, path);
    if (planned && planned->kind != PLANNED_COPY) {
        buffer_append_text(text, planned->source);
        return true;
    }
    struct stat status;
    path = planned ? planned->source : path;
    return lstat(path, &status) == 0 &&
           loader_try(loader, severity, encoding_read_file(path, limit, text, &loader->error));
}

char *loader_read_text(struct loader *loader, enum severity severity, const char *name)
{
    AUTO_FREE char *path = loader_path(loader, name);
    AUTO(buffer) text = {0};
    if (!read_optional(loader, severity, path, MOST_TEXT_BYTES, &text))
        return NULL;
    while (text.length > 0 && strchr(TEXT_BLANKS, text.data[text.length - 1]))
        buffer_set_length(&text, text.length - 1);
    return buffer_take(&text);
}

const struct node *loader_read_map(struct loader *loader, enum severity severity, const char *name,
                                   struct document *document)
{
    AUTO_FREE char *path = loader_path(loader, name);
    AUTO(buffer) text = {0};
    struct error *error = &loader->error;
    if (!read_optional(loader, severity, path, DOCUMENT_MOST_BYTES, &text))
        return NULL;
    if (problem_replace_constants(loader->problem, &text, DOCUMENT_MOST_BYTES, error) < 0) {
        loader_try(loader, severity, error_wrap(error, "%s", path));
        return NULL;
    }
    int status = document_parse(document, path, buffer_text(&text), text.length, error);
    if (status == 0)
        status = node_check_map(&document->root, NULL, error);
    return loader_try(loader, severity, status) ? &document->root : NULL;
}

void loader_check_keys(struct loader *loader, enum severity severity, const struct node *map,
                       const char *const *keys)
{
    if (!map || !loader_try(loader, severity, node_check_map(map, NULL, &loader->error)))
        return;
    ARRAY_EACH (value, &map->children)
        loader_try(loader, severity, node_check_key(value, keys, &loader->error));
}

void loader_note_key(struct loader *loader, enum severity severity, const struct node *value,
                     const char *const *keys)
{
    if (node_check_key(value, keys, &loader->error) == 0)
        return;
    const char *message = loader->error.message;
    size_t folder_length = strlen(loader->problem->path);
    if (path_within(message, loader->problem->path))
        loader_note(loader, "%s", message + folder_length + 1);
    loader_try(loader, severity, -1);
}

size_t loader_open_group(struct loader *loader, const char *name, size_t parent)
{
    struct problem *problem = loader->problem;
    bool holds_the_points = parent == NO_GROUP || text_equal(name, "secret");
    ARRAY_PUSH(&problem->groups, {.name = xstrdup(name),
                                  .parent = parent,
                                  .first_case = problem->cases.count,
                                  .aggregation = AGGREGATE_PASS_FAIL,
                                  .max_score = holds_the_points ? 100 : 0,
                                  .stop_on_reject = true});
    return problem->groups.count - 1;
}

void loader_close_group(struct loader *loader, size_t index)
{
    loader->problem->groups.items[index].end_case = loader->problem->cases.count;
}

struct data_check *loader_add_check(struct loader *loader, const struct test_case *test,
                                    enum validity input)
{
    struct data_check check = {.input = input};
    check.test = (struct test_case){
        .name = xstrdup(test->name),
        .input_path = xstrdup(test->input_path),
        .answer_path = xstrdup(test->answer_path),
        .group = NO_GROUP,
        .sample = test->sample,
        .loose_text = test->loose_text,
    };
    program_copy(&check.test.files, &test->files);
    strlist_add_all(&check.test.args, &test->args);
    strlist_add_all(&check.test.validator_args, &test->validator_args);
    ARRAY_PUSH(&loader->materials->checks, check);
    return ARRAY_LAST(&loader->materials->checks);
}
