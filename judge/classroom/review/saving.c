/* An edit is checked by reading the file that it would give, just as grade will. So nothing is
 * ever saved that grade would refuse, or take for something else. */
#include "classroom/review/saving.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

static int read_file(const struct reviewed_class *reviewed, struct buffer *bytes,
                     struct error *error)
{
    const struct followed_overrides *overrides = &reviewed->overrides;
    const char *path =
        overrides->is_required || path_exists(overrides->path) ? overrides->path : overrides->seed;
    if (path)
        return file_read(path, TABLE_MOST_BYTES, bytes, error) < 0 ? error_blame(error, ERROR_INPUT)
                                                                   : 0;
    AUTO_FREE char *empty = overrides_empty_file(&reviewed->graded_class.marks);
    buffer_append_text(bytes, empty);
    return 0;
}

/* Gives the sheets the overrides in BYTES. */
static int apply(struct reviewed_class *reviewed, const struct buffer *bytes, struct error *error)
{
    struct followed_overrides *overrides = &reviewed->overrides;
    AUTO(buffer) copy = {0};
    buffer_assign(&copy, bytes);
    overrides_release(&overrides->parsed);
    return overrides_parse_take(&overrides->parsed, overrides->path, &copy, &reviewed->lookup,
                                &reviewed->graded_class.marks, error);
}

/* What has been read once fails again only if the host does. Then the next look starts afresh. */
static void restore(struct reviewed_class *reviewed)
{
    struct followed_overrides *overrides = &reviewed->overrides;
    AUTO(error) error = {0};
    if (overrides->good.data && apply(reviewed, &overrides->good, &error) < 0)
        buffer_release(&overrides->seen);
}

int saving_follow_file(struct reviewed_class *reviewed, struct error *error)
{
    struct followed_overrides *overrides = &reviewed->overrides;
    AUTO(buffer) bytes = {0};
    if (read_file(reviewed, &bytes, error) < 0) {
        buffer_release(&overrides->seen);
    } else if (overrides->seen.data && buffers_equal(&bytes, &overrides->seen)) {
        return overrides->fault ? error_input(error, "%s", overrides->fault) : 0;
    } else if (apply(reviewed, &bytes, error) < 0) {
        restore(reviewed);
        buffer_assign(&overrides->seen, &bytes);
    } else {
        buffer_assign(&overrides->seen, &bytes);
        buffer_assign(&overrides->good, &bytes);
        free(TAKE(overrides->fault));
        reviewed_class_settle(reviewed);
        return 0;
    }
    replace_take(&overrides->fault, xstrdup(error->message));
    return -1;
}

struct save {
    struct reviewed_class *reviewed;
    const struct proposed_edit *proposed;
    ARRAY(struct field_edit) edits;
    struct strlist before; /* the value of each edit's field */
    struct strlist after;
    struct buffer bytes; /* of the new file */
};

static void save_release(struct save *save)
{
    ARRAY_RELEASE(&save->edits);
    strlist_release(&save->before);
    strlist_release(&save->after);
    buffer_release(&save->bytes);
}

static void list_values(const struct save *save, struct strlist *values)
{
    ARRAY_EACH (edit, &save->edits)
        strlist_add_take(values, field_value(&save->reviewed->graded_class.marks, &edit->address));
}

static int check_distinct(const struct save *save, struct error *error)
{
    AUTO(map) keys = {0};
    ARRAY_EACH (edit, &save->edits) {
        AUTO_FREE char *key = field_address_key(&edit->address);
        if (map_get(&keys, key, NULL))
            return error_input(error, "%s is given twice for one student", edit->address.field);
        map_put(&keys, key, 0);
    }
    return 0;
}

/* The teacher has not seen the line of the file that a fault would have been on. */
static int refuse_without_place(const char *path, struct error *error)
{
    const char *colon =
        text_starts_with(error->message, path) ? strstr(error->message + strlen(path), ": ") : NULL;
    AUTO_FREE char *reason = xstrdup(colon ? colon + 2 : error->message);
    return error_input(error, "%s", reason);
}

static int try_out(struct save *save, struct error *error)
{
    struct reviewed_class *reviewed = save->reviewed;
    struct followed_overrides *overrides = &reviewed->overrides;
    if (check_distinct(save, error) < 0 ||
        overrides_edit(&overrides->parsed, &reviewed->graded_class.marks, save->edits.items,
                       save->edits.count, &save->bytes, error) < 0)
        return -1;
    if (save->bytes.length > TABLE_MOST_BYTES)
        return error_input(error, "%s would be larger than %lld MiB", overrides->path,
                           TABLE_MOST_BYTES / MIB);
    if (apply(reviewed, &save->bytes, error) < 0)
        return refuse_without_place(overrides->path, error);
    list_values(save, &save->after);
    for (size_t i = 0; i < save->edits.count; i++) {
        const struct field_edit *edit = &save->edits.items[i];
        AUTO_FREE char *value = text_trimmed(edit->value);
        if (*value && !*save->after.items[i] &&
            text_starts_with(edit->address.field, SOURCE_LINE_PREFIX))
            return error_input(error, "a comment on %s cannot be kept in a table",
                               edit->address.field + strlen(SOURCE_LINE_PREFIX));
    }
    return 0;
}

/* The same edit twice is no conflict. It comes again if the answer to it was lost. */
static int check_for_conflict(const struct save *save, struct error *error)
{
    for (size_t i = 0; i < save->edits.count; i++) {
        const char *before = save->before.items[i];
        const struct field_address *address = &save->edits.items[i].address;
        if (!text_equal(before, save->proposed[i].was) && !text_equal(before, save->after.items[i]))
            return error_input(
                error, "%s of %s was changed in another tab or in the file meanwhile",
                address->field,
                save->reviewed->graded_class.marks.sheets.items[address->sheet].name);
    }
    return 0;
}

/* The file may be a link into a folder that is backed up. */
static int publish(void *context, struct error *error)
{
    const struct save *save = context;
    const struct followed_overrides *overrides = &save->reviewed->overrides;
    AUTO(buffer) now = {0};
    if (read_file(save->reviewed, &now, error) < 0)
        return -1;
    if (!buffers_equal(&now, &overrides->seen))
        return error_system(error, "another program is writing %s", overrides->path);
    AUTO_FREE char *target = path_exists(overrides->path) ? path_resolve(overrides->path, error)
                                                          : xstrdup(overrides->path);
    return target ? file_publish(target, save->bytes.data, save->bytes.length, error) : -1;
}

static enum save_outcome carry_out(struct save *save, struct error *error)
{
    struct reviewed_class *reviewed = save->reviewed;
    list_values(save, &save->before);
    if (try_out(save, error) < 0)
        return SAVE_INVALID;
    if (check_for_conflict(save, error) < 0)
        return SAVE_CONFLICT;
    for (size_t i = 0; i < save->edits.count; i++)
        save->edits.items[i].value = save->after.items[i];
    if (entry_log_add(&reviewed->log, &reviewed->graded_class.marks, save->edits.items,
                      save->edits.count, publish, save, error) < 0)
        return SAVE_FAILED;
    return SAVE_DONE;
}

enum save_outcome saving_save(struct reviewed_class *reviewed, const struct proposed_edit *edits,
                              size_t count, struct error *error)
{
    if (saving_follow_file(reviewed, error) < 0)
        return SAVE_FAILED;
    AUTO(save) save = {.reviewed = reviewed, .proposed = edits};
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(&save.edits, edits[i].edit);
    enum save_outcome outcome = carry_out(&save, error);
    if (outcome != SAVE_DONE) {
        restore(reviewed);
        return outcome;
    }
    buffer_assign(&reviewed->overrides.seen, &save.bytes);
    buffer_assign(&reviewed->overrides.good, &save.bytes);
    reviewed_class_settle(reviewed);
    return SAVE_DONE;
}
