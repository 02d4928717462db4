/* One line of JSON for each entry. */
#include "classroom/marks/entry_log.h"

#include <fcntl.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/output/output_dir.h"
#include "record/reader.h"

#define LOG_FILE OUTPUT_DIR_OWN_FOLDER "/entered.jsonl"

enum {
    MOST_LOG_BYTES = 1024 * MIB,
    MOST_QUOTED_BYTES = 40,
};

void entry_log_release(struct entry_log *log)
{
    ARRAY_EACH (entry, &log->latest) {
        free(entry->field);
        free(entry->value);
    }
    ARRAY_RELEASE(&log->latest);
    map_release(&log->places);
    free(TAKE(log->path));
}

/* Stands for the code that a field is about. */
static char *code_of(const struct class_marks *marks, const struct field_address *address)
{
    const struct mark_sheet *sheet = &marks->sheets.items[address->sheet];
    struct buffer code = {0};
    for (size_t i = 0; i < sheet->marks.count; i++) {
        if (address->problem == WHOLE_GRADE || address->problem == i)
            buffer_append_text(&code, sheet->marks.items[i].code_digest);
    }
    return buffer_take(&code);
}

static bool is_about_code(const struct field_edit *edit)
{
    const char *field = edit->address.field;
    return *edit->value && !text_equal(field, FIELD_DUE_AT) && !text_equal(field, FIELD_USE_FILE) &&
           !text_equal(field, FIELD_USE_ATTEMPT);
}

static void note(struct entry_log *log, const struct field_edit *edit, bool is_outdated)
{
    const struct field_address *address = &edit->address;
    AUTO_FREE char *key = field_address_key(address);
    size_t index = log->latest.count;
    map_get(&log->places, key, &index);
    if (index >= log->latest.count) {
        map_put(&log->places, key, index);
        ARRAY_PUSH(&log->latest,
                   {address->sheet, address->problem, .field = xstrdup(address->field)});
    }
    replace_take(&log->latest.items[index].value, xstrdup(edit->value));
    log->latest.items[index].is_outdated = is_outdated;
}

static bool was_dropped_from_rubric(const struct class_marks *marks,
                                    const struct field_address *address)
{
    if (!text_starts_with(address->field, RUBRIC_PREFIX) || address->problem == WHOLE_GRADE)
        return false;
    ARRAY_EACH (item, &marks->problems.items[address->problem].rubric) {
        if (text_equal(item->name, address->field + strlen(RUBRIC_PREFIX)))
            return false;
    }
    return true;
}

/* FOUND remembers each answer, since it takes long to find that a student has left. */
static size_t find_sheet(const struct student_lookup *lookup, const char *title, struct map *found)
{
    size_t sheet = NOBODY;
    AUTO(error) absent = {0};
    if (!map_get(found, title, &sheet) &&
        student_lookup_find(lookup, title, "", &sheet, &absent) < 0)
        sheet = NOBODY;
    map_put(found, title, sheet);
    return sheet;
}

static void read_line(struct entry_log *log, const char *line, const struct student_lookup *lookup,
                      struct map *sheets)
{
    AUTO(json_tree) tree = {0};
    AUTO(error) ignored = {0};
    if (json_tree_init(&tree, line, strlen(line), &ignored) < 0)
        return;
    struct field_edit edit = {.address.sheet =
                                  find_sheet(lookup, record_text(tree.root, "student"), sheets),
                              .address.field = record_text(tree.root, "field"),
                              .value = json_as_text(json_member(tree.root, "value"))};
    const char *problem = json_as_text(json_member(tree.root, "problem"));
    if (!edit.value || edit.address.sheet == NOBODY ||
        !class_marks_find_problem(lookup->marks, problem, &edit.address.problem) ||
        was_dropped_from_rubric(lookup->marks, &edit.address))
        return;
    AUTO_FREE char *code = code_of(lookup->marks, &edit.address);
    note(log, &edit, is_about_code(&edit) && !text_equal(code, record_text(tree.root, "code")));
}

size_t entry_log_length(const char *folder)
{
    AUTO_FREE char *path = path_join(folder, LOG_FILE);
    int64_t size = file_size(path);
    return size > 0 ? (size_t)size : 0;
}

int entry_log_read(struct entry_log *log, const char *folder, size_t length,
                   const struct student_lookup *lookup, struct error *error)
{
    *log = (struct entry_log){.path = path_join(folder, LOG_FILE)};
    AUTO(buffer) text = {0};
    if (path_exists(log->path) && file_read(log->path, MOST_LOG_BYTES, &text, error) < 0)
        return -1;
    if (text.length > length)
        buffer_set_length(&text, length);

    /* A power cut can leave zeros in place of a line. */
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\n')
            text.data[i] = '\0';
    }
    AUTO(map) sheets = {0};
    for (size_t at = 0; at < text.length; at += strlen(text.data + at) + 1) {
        if (text.data[at])
            read_line(log, text.data + at, lookup, &sheets);
    }
    return 0;
}

static void put_line(struct buffer *text, const struct class_marks *marks,
                     const struct field_edit *edit)
{
    const struct field_address *address = &edit->address;
    AUTO_FREE char *student = mark_sheet_title(&marks->sheets.items[address->sheet]);
    AUTO_FREE char *code = code_of(marks, address);
    AUTO_FREE char *now =
        deadline_text(&(struct deadline){.set = true, .wall_s = time(NULL), .zoned = true});
    AUTO(json_writer) record = {0};
    json_begin_object(&record, NULL);
    json_put_text(&record, "time", now);
    json_put_text(&record, "student", student);
    json_put_text(&record, "problem", class_marks_problem_name(marks, address->problem));
    json_put_text(&record, "field", address->field);
    json_put_text(&record, "value", edit->value);
    json_put_text(&record, "code", code);
    json_end(&record);
    buffer_printf(text, "%s\n", record.text.data);
}

int entry_log_add(struct entry_log *log, const struct class_marks *marks,
                  const struct field_edit *edits, size_t count,
                  int (*save)(void *context, struct error *error), void *context,
                  struct error *error)
{
    AUTO_CLOSE int fd = open(log->path, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    off_t size = fd < 0 ? -1 : lseek(fd, 0, SEEK_END);
    if (size < 0)
        return error_errno(error, "cannot write %s", log->path);
    AUTO(buffer) text = {0};
    char last = '\n';
    if (size > 0 && pread(fd, &last, 1, size - 1) == 1 && last != '\n')
        buffer_append_char(&text, '\n');
    for (size_t i = 0; i < count; i++)
        put_line(&text, marks, &edits[i]);

    int status = fd_write_all(fd, text.data, text.length, error) < 0
                     ? error_wrap(error, "%s", log->path)
                 : fdatasync(fd) < 0 ? error_errno(error, "cannot write %s", log->path)
                                     : save(context, error);
    if (status < 0 && ftruncate(fd, size) < 0)
        error_add_context(error, "%s has an entry that was not saved", log->path);
    for (size_t i = 0; status == 0 && i < count; i++)
        note(log, &edits[i], false);
    return status;
}

char *entry_log_find_other_value(const struct logged_entry *entry, const struct class_marks *marks)
{
    AUTO_FREE char *value =
        field_value(marks, &(struct field_address){entry->sheet, entry->problem, entry->field});
    return text_equal(value, entry->value) ? NULL : TAKE(value);
}

static char *quoted(const char *value)
{
    size_t length = strlen(value) > MOST_QUOTED_BYTES
                        ? text_character_start(value, MOST_QUOTED_BYTES)
                        : strlen(value);
    return *value ? xasprintf("\"%.*s%s\"", (int)length, value, value[length] ? "..." : "")
                  : xstrdup("nothing");
}

void entry_log_tell_conflicts(const char *folder, size_t length, const struct class_marks *marks,
                              struct strlist *lines)
{
    if (length == 0)
        return;
    AUTO(student_lookup) lookup;
    AUTO(entry_log) log;
    AUTO(error) error = {0};
    student_lookup_init(&lookup, marks);
    if (entry_log_read(&log, folder, length, &lookup, &error) < 0)
        strlist_add(lines, error.message);
    AUTO(map) told = {0};
    ARRAY_EACH (entry, &log.latest) {
        AUTO_FREE char *value = entry_log_find_other_value(entry, marks);
        if (!value && !entry->is_outdated)
            continue;
        const char *problem =
            marks->problems.count > 1 ? class_marks_problem_name(marks, entry->problem) : NULL;
        AUTO_FREE char *student = mark_sheet_title(&marks->sheets.items[entry->sheet]);
        AUTO_FREE char *place =
            xasprintf("%s%s%s", student, problem ? ", " : "", problem ? problem : "");
        if (value) {
            AUTO_FREE char *entered = quoted(entry->value);
            AUTO_FREE char *found = quoted(value);
            strlist_addf(lines,
                         "%s: you entered %s for %s in the browser, but the overrides now have %s",
                         place, entered, entry->field, found);
        } else if (!map_get(&told, place, NULL)) {
            map_put(&told, place, 0);
            strlist_addf(lines, "%s: your marks still count, but you gave them for other code",
                         place);
        }
    }
}
