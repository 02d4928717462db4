/* Writes and reads the file of sheets. Its digest has been checked by the time that it is read, so
 * the reader only makes sure that no file could do harm. */
#include "classroom/output/kept_class.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/import/layout.h"
#include "classroom/output/student_output.h"
#include "record/reader.h"
#include "record/record.h"

#define KEPT(name) OUTPUT_DIR_OWN_FOLDER "/" name

const struct kept_files shard_files = {KEPT("shard-class.jsonl"), KEPT("shard-conclusions.jsonl"),
                                       KEPT("shard-gradebook.csv"), KEPT("shard-overrides.csv")};
const struct kept_files class_files = {KEPT("class.jsonl"), KEPT("marks.jsonl"),
                                       KEPT("gradebook.csv"), KEPT("overrides.csv")};

static void put_late_rules(struct json_writer *record, const struct late_rules *rules)
{
    AUTO_FREE char *due = deadline_text(&rules->due);
    json_begin_object(record, "late");
    json_put_text(record, "due", due);
    record_put_exact(record, "percent", rules->percent);
    record_put_exact(record, "percent_per_day", rules->percent_per_day);
    json_end(record);
}

static void read_late_rules(const struct json *object, struct late_rules *rules)
{
    if (!object)
        return;
    if (!deadline_parse(record_text(object, "due"), &rules->due))
        rules->due = (struct deadline){0};
    rules->percent = record_exact(object, "percent");
    rules->percent_per_day = record_exact(object, "percent_per_day");
}

static void put_rubric(struct json_writer *record, const struct marked_problem *problem)
{
    json_begin_array(record, "rubric");
    ARRAY_EACH (item, &problem->rubric) {
        json_begin_object(record, NULL);
        json_put_text(record, "name", item->name);
        record_put_exact(record, "points", item->points);
        json_end(record);
    }
    json_end(record);
}

static void write_class(FILE *stream, const struct graded_class *graded_class)
{
    const struct class_marks *marks = &graded_class->marks;
    AUTO(json_writer) record = {0};
    record_begin(&record, "course");
    record_put_exact(&record, "scale", marks->scale);
    json_put_integer(&record, "decimals", marks->decimals);
    json_put_bool(&record, "missing_is_zero", marks->missing_is_zero);
    put_late_rules(&record, &marks->late);
    json_put_text(&record, "layout", graded_class->summary.layout);
    json_put_texts(&record, "strays", &graded_class->summary.strays);
    json_put_texts(&record, "strangers", &graded_class->summary.strangers);
    json_put_texts(&record, "groups", &graded_class->summary.groups);
    json_begin_array(&record, "problems");
    ARRAY_EACH (problem, &marks->problems) {
        json_begin_object(&record, NULL);
        json_put_text(&record, "name", problem->name);
        json_put_text(&record, "title", problem->title);
        record_put_exact(&record, "weight", problem->weight);
        record_put_exact(&record, "max_score", problem->max_score);
        put_rubric(&record, problem);
        json_end(&record);
    }
    json_end(&record);
    json_put_text(&record, "column", graded_class->column);
    json_begin_array(&record, "gradebook_sheets");
    ARRAY_EACH (entry, &graded_class->gradebook.roster.entries)
        json_put_integer(&record, NULL, (int64_t)entry->sheet);
    json_end(&record);
    record_write(&record, stream);
}

static void write_sheet(FILE *stream, const struct mark_sheet *sheet)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "sheet");
    json_put_text(&record, "name", sheet->name);
    json_put_text(&record, "id", sheet->id);
    json_put_bool(&record, "handed_in", sheet->student != NULL);
    json_put_texts(&record, "known_ids", &sheet->known_ids);
    json_put_texts(&record, "known_names", &sheet->known_names);
    if (sheet->group_with_id)
        json_put_text(&record, "group_with_id", sheet->group_with_id);
    if (sheet->student) {
        json_put_text(&record, "team", sheet->student->group);
        json_put_text(&record, "feedback_entry", sheet->student->feedback_entry);
        json_put_bool(&record, "may_be_group", sheet->student->may_be_group);
    }
    json_put_text(&record, "feedback", path_name(sheet->feedback_path));
    record_write(&record, stream);
}

static void write_work(FILE *stream, const char *type, const struct work *work)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, type);
    json_put_text(&record, "problem", work->problem);
    json_put_text(&record, "name", work->name);
    json_put_text(&record, "id", work->id);
    json_put_text(&record, "author", work->author);
    json_put_text(&record, "team", work->team);
    json_put_text(&record, "earlier_class", work->earlier_class);
    json_put_text(&record, "wrong_case", work->wrong_case);
    json_put_text(&record, "wrong_output", work->wrong_output);
    json_begin_array(&record, "files");
    ARRAY_EACH (file, &work->files) {
        json_begin_object(&record, NULL);
        json_put_text(&record, "name", file->name);
        json_put_text(&record, "language", file->dialect->language);
        json_put_text(&record, "text", file->text);
        json_end(&record);
    }
    json_end(&record);
    record_write(&record, stream);
}

static void write_records(FILE *stream, const struct graded_class *graded_class, bool first)
{
    if (first) {
        write_class(stream, graded_class);
        write_work(stream, "base", &graded_class->corpus.base);
    }
    ARRAY_EACH (sheet, &graded_class->marks.sheets)
        write_sheet(stream, sheet);
    ARRAY_EACH (work, &graded_class->corpus.works)
        write_work(stream, "code", work);
    AUTO(json_writer) record = {0};
    record_begin(&record, "notes");
    json_put_texts(&record, "notes", &graded_class->corpus.notes);
    record_write(&record, stream);
}

static int stage_gradebook(struct gradebook *gradebook, const char *path,
                           struct output_dir *output_dir, struct error *error)
{
    AUTO(buffer) bytes = {0};
    table_revert(&gradebook->roster.table);
    if (table_render(&gradebook->roster.table, &bytes, error) < 0)
        return -1;
    return output_dir_put(output_dir, path, bytes.data, bytes.length, error);
}

int kept_class_stage(struct graded_class *graded_class, const struct kept_files *names,
                     struct output_dir *output_dir, struct error *error)
{
    bool first = graded_class->summary.shard.number <= 1;
    FILE *stream = output_dir_open(output_dir, names->sheets, error);
    if (!stream)
        return -1;
    write_records(stream, graded_class, first);
    if (output_dir_close_take(output_dir, names->sheets, stream, error) < 0)
        return -1;
    if (!first || !graded_class->gradebook.platform)
        return 0;
    return stage_gradebook(&graded_class->gradebook, names->gradebook, output_dir, error);
}

int kept_class_stage_overrides(const char *path, const struct kept_files *names,
                               struct output_dir *output_dir, struct error *error)
{
    AUTO(buffer) bytes = {0};
    if (!path)
        return 0;
    if (file_read(path, TABLE_MOST_BYTES, &bytes, error) < 0)
        return -1;
    return output_dir_put(output_dir, names->overrides, buffer_text(&bytes), bytes.length, error);
}

struct class_reader {
    struct graded_class *graded_class;
    const char *folder;
    const struct kept_files *names;
};

static const char *lend(struct graded_class *graded_class, const struct json *object,
                        const char *key)
{
    strlist_add(&graded_class->texts, record_text(object, key));
    return *ARRAY_LAST(&graded_class->texts);
}

static int read_gradebook(const struct class_reader *reader, const struct json *record,
                          struct error *error)
{
    struct graded_class *graded_class = reader->graded_class;
    const struct json *sheets = json_member(record, "gradebook_sheets");
    if (json_count(sheets) == 0)
        return 0;
    AUTO_FREE char *path = path_join(reader->folder, reader->names->gradebook);
    graded_class->column = xstrdup(json_as_text(json_member(record, "column")));
    const struct gradebook_request request = {
        .path = path,
        .column = graded_class->column,
        .problem = graded_class->marks.problems.count == 1
                       ? graded_class->marks.problems.items[0].name
                       : NULL,
    };
    if (gradebook_read(&graded_class->gradebook, &request, error) < 0)
        return -1;
    struct roster *roster = &graded_class->gradebook.roster;
    if (roster->entries.count != json_count(sheets))
        return error_input(error, "the gradebook does not have the rows that it was graded with");
    for (size_t i = 0; i < roster->entries.count; i++)
        roster->entries.items[i].sheet = record_count(json_item(sheets, i));
    return 0;
}

static int read_class(const struct class_reader *reader, const struct json *record,
                      struct error *error)
{
    struct graded_class *graded_class = reader->graded_class;
    struct class_marks *marks = &graded_class->marks;
    const struct json *problems = json_member(record, "problems");
    if (marks->problems.count > 0 || json_count(problems) == 0)
        return error_input(error, "expected one list of problems, in the first shard");
    marks->scale = record_exact(record, "scale");
    marks->decimals = (int)record_count(json_member(record, "decimals"));
    marks->missing_is_zero = json_as_bool(json_member(record, "missing_is_zero"));
    graded_class->is_from_first_release = !json_member(record, "late");
    read_late_rules(json_member(record, "late"), &marks->late);
    graded_class->summary.layout = lend(graded_class, record, "layout");
    graded_class->platform = layout_platform_titled(graded_class->summary.layout);
    record_texts(record, "strays", &graded_class->summary.strays);
    record_texts(record, "strangers", &graded_class->summary.strangers);
    record_texts(record, "groups", &graded_class->summary.groups);
    for (size_t i = 0; i < json_count(problems); i++) {
        const struct json *problem = json_item(problems, i);
        ARRAY_PUSH(&marks->problems, {.name = lend(graded_class, problem, "name"),
                                      .title = lend(graded_class, problem, "title"),
                                      .weight = record_exact(problem, "weight"),
                                      .max_score = record_exact(problem, "max_score")});
        const struct json *rubric = json_member(problem, "rubric");
        for (size_t k = 0; k < json_count(rubric); k++)
            ARRAY_PUSH(&ARRAY_LAST(&marks->problems)->rubric,
                       {lend(graded_class, json_item(rubric, k), "name"),
                        record_exact(json_item(rubric, k), "points")});
    }
    return read_gradebook(reader, record, error);
}

static int read_sheet(struct graded_class *graded_class, const struct json *record,
                      struct error *error)
{
    const char *feedback = record_text(record, "feedback");
    if (graded_class->marks.problems.count == 0 || strpbrk(feedback, "/\r\n") ||
        !text_ends_with(feedback, ".txt"))
        return error_input(error, "this is not a student's sheet as grade writes it");
    struct mark_sheet *sheet = class_marks_add(&graded_class->marks, record_text(record, "name"),
                                               record_text(record, "id"));
    strlist_release(&sheet->known_names);
    record_texts(record, "known_names", &sheet->known_names);
    record_texts(record, "known_ids", &sheet->known_ids);
    sheet->group_with_id = xstrdup(json_as_text(json_member(record, "group_with_id")));
    sheet->feedback_path = path_join(FEEDBACK_FILES, feedback);
    if (json_as_bool(json_member(record, "handed_in"))) {
        struct student *student = xmalloc(sizeof *student);
        *student = (struct student){
            .name = xstrdup(sheet->name),
            .id = xstrdup(sheet->id),
            .group = xstrdup(json_as_text(json_member(record, "team"))),
            .may_be_group = json_as_bool(json_member(record, "may_be_group")),
            .feedback_entry = xstrdup(json_as_text(json_member(record, "feedback_entry")))};
        ARRAY_PUSH(&graded_class->students, student);
        sheet->student = student;
    }
    return 0;
}

static void read_files(struct work *work, const struct json *record)
{
    const struct json *files = json_member(record, "files");
    for (size_t i = 0; i < json_count(files); i++) {
        const struct json *file = json_item(files, i);
        const struct dialect *dialect = dialect_find(record_text(file, "language"));
        if (dialect)
            work_add_file(work, record_text(file, "name"), record_text(file, "text"), dialect);
    }
}

static void read_work(struct corpus *corpus, const struct json *record)
{
    struct work work = {
        .problem = xstrdup(record_text(record, "problem")),
        .name = xstrdup(record_text(record, "name")),
        .id = xstrdup(record_text(record, "id")),
        .author = xstrdup(record_text(record, "author")),
        .team = xstrdup(json_as_text(json_member(record, "team"))),
        .earlier_class = xstrdup(json_as_text(json_member(record, "earlier_class"))),
        .wrong_case = xstrdup(json_as_text(json_member(record, "wrong_case"))),
    };
    if (work.wrong_case)
        work.wrong_output = xstrdup(record_text(record, "wrong_output"));
    read_files(&work, record);
    corpus_add_take(corpus, &work);
}

static int take_record(const char *type, const struct json *record, void *context,
                       struct error *error)
{
    const struct class_reader *reader = context;
    struct corpus *corpus = &reader->graded_class->corpus;
    if (text_equal(type, "course"))
        return read_class(reader, record, error);
    if (text_equal(type, "sheet"))
        return read_sheet(reader->graded_class, record, error);
    if (text_equal(type, "base"))
        read_files(&corpus->base, record);
    else if (text_equal(type, "code"))
        read_work(corpus, record);
    else if (text_equal(type, "notes"))
        record_texts(record, "notes", &corpus->notes);
    return 0;
}

int kept_class_read(struct graded_class *graded_class, const char *folder,
                    const struct kept_files *names, struct error *error)
{
    AUTO_FREE char *path = path_join(folder, names->sheets);
    return record_read_each(path, take_record, &(struct class_reader){graded_class, folder, names},
                            error);
}

bool kept_class_is_whole(const struct graded_class *graded_class)
{
    bool whole = graded_class->marks.sheets.count > 0;
    ARRAY_EACH (entry, &graded_class->gradebook.roster.entries)
        whole &= entry->sheet < graded_class->marks.sheets.count;
    return whole;
}
