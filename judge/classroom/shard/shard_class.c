/* Writes and reads SHARD_CLASS_FILE. Its digest has been checked by the time that it is read, so
 * the reader only makes sure that no file could do harm. */
#include "classroom/shard/shard_class.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "classroom/output/student_output.h"
#include "classroom/shard/shard_head.h"
#include "record/reader.h"
#include "record/record.h"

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

void shard_class_write(FILE *stream, const struct graded_class *graded_class, bool first)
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

struct shard_reader {
    struct graded_class *graded_class;
    const char *folder;
};

static const char *lend(struct graded_class *graded_class, const struct json *object,
                        const char *key)
{
    strlist_add(&graded_class->texts, record_text(object, key));
    return *ARRAY_LAST(&graded_class->texts);
}

static int read_gradebook(const struct shard_reader *reader, const struct json *record,
                          struct error *error)
{
    struct graded_class *graded_class = reader->graded_class;
    const struct json *sheets = json_member(record, "gradebook_sheets");
    if (json_count(sheets) == 0)
        return 0;
    AUTO_FREE char *path = path_join(reader->folder, SHARD_GRADEBOOK_FILE);
    const struct gradebook_request request = {
        .path = path,
        .column = json_as_text(json_member(record, "column")),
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

static int read_class(const struct shard_reader *reader, const struct json *record,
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
    graded_class->summary.layout = lend(graded_class, record, "layout");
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
        *student = (struct student){.name = xstrdup(sheet->name), .id = xstrdup(sheet->id)};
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
    };
    read_files(&work, record);
    corpus_add_take(corpus, &work);
}

static int take_record(const char *type, const struct json *record, void *context,
                       struct error *error)
{
    const struct shard_reader *reader = context;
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

int shard_class_read(struct graded_class *graded_class, const char *folder, struct error *error)
{
    AUTO_FREE char *path = path_join(folder, SHARD_CLASS_FILE);
    return record_read_each(path, take_record, &(struct shard_reader){graded_class, folder}, error);
}
