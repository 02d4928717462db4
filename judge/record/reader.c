/* Reads records back. */
#include "record/reader.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/encoding.h"
#include "record/record.h"

#define LARGEST_QUANTITY 1e12 /* of ms or KiB: it still fits in 63 bits as ns or bytes */

/* The fields of one object. After a fault the getters give defaults and keep the first error, so
 * that a list of them needs one check. */
struct fields {
    const struct json *object;
    struct error *fault;
};

static int fields_status(struct fields fields)
{
    return fields.fault->kind == ERROR_NONE ? 0 : -1;
}

static void refuse(struct fields fields, const char *key, const char *wanted)
{
    if (fields_status(fields) == 0)
        error_set(fields.fault, ERROR_INPUT, "\"%s\" must be %s", key, wanted);
}

/* Null if the field is null or absent. */
static const struct json *get(struct fields fields, const char *key, enum json_kind kind)
{
    const struct json *value = json_member(fields.object, key);
    if (json_kind_of(value) == kind)
        return value;
    if (json_kind_of(value) != JSON_KIND_NULL)
        refuse(fields, key, json_kind_name(kind));
    return NULL;
}

static struct fields get_object(struct fields fields, const char *key)
{
    return (struct fields){get(fields, key, JSON_KIND_OBJECT), fields.fault};
}

static char *get_text(struct fields fields, const char *key)
{
    return xstrdup(json_as_text(get(fields, key, JSON_KIND_TEXT)));
}

static char *get_required_text(struct fields fields, const char *key)
{
    char *text = get_text(fields, key);
    if (!text)
        refuse(fields, key, json_kind_name(JSON_KIND_TEXT));
    return text;
}

static bool get_bool(struct fields fields, const char *key)
{
    return json_as_bool(get(fields, key, JSON_KIND_BOOL));
}

static double get_score(struct fields fields)
{
    return json_as_number(get(fields, "score", JSON_KIND_NUMBER));
}

static double get_max_score(struct fields fields)
{
    const struct json *value = get(fields, "max_score", JSON_KIND_NUMBER);
    return value ? json_as_number(value) : (double)INFINITY;
}

/* The field times UNIT. */
static int64_t get_quantity(struct fields fields, const char *key, int64_t unit)
{
    const struct json *value = get(fields, key, JSON_KIND_NUMBER);
    double number = value ? json_as_number(value) : 0;
    if (number >= 0 && number <= LARGEST_QUANTITY)
        return llround(number * (double)unit);
    refuse(fields, key, "a number from 0 to 1e12");
    return 0;
}

static int get_int(struct fields fields, const char *key)
{
    const struct json *value = get(fields, key, JSON_KIND_NUMBER);
    double number = value ? json_as_number(value) : 0;
    if (fabs(number) <= 1e9 && number == trunc(number))
        return (int)number;
    refuse(fields, key, "a whole number from -1e9 to 1e9");
    return 0;
}

static enum verdict get_verdict(struct fields fields)
{
    const char *code = json_as_text(get(fields, "verdict", JSON_KIND_TEXT));
    enum verdict verdict = VERDICT_NONE;
    if (!json_member(fields.object, "verdict") || (code && !verdict_from_code(code, &verdict)))
        refuse(fields, "verdict", "AC, WA, TLE, MLE, OLE, RTE, CE, JE or null");
    return verdict;
}

static void read_group(struct fields fields, struct result *result)
{
    struct group_result group = {.name = get_required_text(fields, "name")};
    group.verdict = get_verdict(fields);
    group.score = get_score(fields);
    group.max_score = get_max_score(fields);
    group.message = get_text(fields, "message");
    ARRAY_PUSH(&result->groups, group);
}

static void read_case(struct fields fields, struct result *result)
{
    struct case_result item = {.name = get_required_text(fields, "name")};
    item.verdict = get_verdict(fields);
    item.cpu_ns = get_quantity(fields, "cpu_ms", NS_PER_MS);
    item.wall_ns = get_quantity(fields, "wall_ms", NS_PER_MS);
    item.memory_bytes = get_quantity(fields, "memory_kib", KIB);
    item.exit_code = get_int(fields, "exit_code");
    item.signal = get_int(fields, "signal");
    item.runs = get_int(fields, "runs");
    item.cached = get_bool(fields, "cached");
    item.borderline = get_bool(fields, "borderline");
    item.wall_clock = get_bool(fields, "wall_clock");
    item.score = get_score(fields);
    item.message = get_text(fields, "message");
    item.judge_message = get_text(fields, "judge_message");
    item.team_message = get_text(fields, "team_message");
    ARRAY_PUSH(&result->cases, item);
}

static void read_check(struct fields fields, struct result *result)
{
    struct check_result check = {.name = get_required_text(fields, "name")};
    check.passed = get_bool(fields, "passed");
    check.score = get_score(fields);
    check.max_score = get_max_score(fields);
    check.message = get_text(fields, "message");
    ARRAY_PUSH(&result->checks.all, check);
}

static void read_each(struct fields fields, const char *key,
                      void (*read_item)(struct fields, struct result *), struct result *result)
{
    const struct json *array = get(fields, key, JSON_KIND_ARRAY);
    for (size_t i = 0; i < json_count(array) && fields_status(fields) == 0; i++) {
        read_item((struct fields){json_item(array, i), fields.fault}, result);
        if (fields_status(fields) < 0)
            error_add_context(fields.fault, "%s[%zu]", key, i);
    }
}

static void read_notes(struct fields fields, struct strlist *notes)
{
    const struct json *array = get(fields, "notes", JSON_KIND_ARRAY);
    for (size_t i = 0; i < json_count(array); i++) {
        const char *note = json_as_text(json_item(array, i));
        if (note)
            strlist_add(notes, note);
        else
            refuse(fields, "notes", "an array of strings");
    }
}

static void read_result(struct fields fields, struct result *result)
{
    result->problem = get_required_text(fields, "problem");
    result->submission = get_text(fields, "submission");
    result->language = get_text(fields, "language");
    result->verdict = get_verdict(fields);
    result->score = get_score(fields);
    result->max_score = get_max_score(fields);
    result->complete = get_bool(fields, "complete");
    result->message = get_text(fields, "message");
    result->sandbox = get_text(fields, "sandbox");
    result->scoring = get_bool(fields, "scoring");
    result->chosen_cases = (size_t)get_quantity(fields, "chosen_cases", 1);
    result->build_cached = get_bool(fields, "build_cached");
    result->compiler_output = get_text(fields, "compiler_output");

    struct fields limits = get_object(fields, "limits");
    result->limits.cpu_ns = get_quantity(limits, "cpu_ms", NS_PER_MS);
    result->limits.memory_bytes = get_quantity(limits, "memory_kib", KIB);
    result->limits.output_bytes = get_quantity(limits, "output_kib", KIB);
    result->limits.processes = get_int(limits, "processes");

    read_notes(fields, &result->notes);
    read_each(fields, "groups", read_group, result);
    read_each(fields, "cases", read_case, result);
    read_each(fields, "checks", read_check, result);
    result->unmet_check = get_text(fields, "unmet_check");
}

static void recorded_result_release(struct recorded_result *recorded)
{
    result_release(&recorded->result);
    free(recorded->student_id);
    free(recorded->student_name);
}

void recorded_results_release(struct recorded_results *results)
{
    ARRAY_EACH (recorded, results)
        recorded_result_release(recorded);
    ARRAY_RELEASE(results);
}

static int add_result(const char *type, const struct json *record, void *context,
                      struct error *error)
{
    struct recorded_results *results = context;
    double schema = json_as_number(json_member(record, "schema"));
    if (!text_equal(type, "result"))
        return 0;
    if (schema != RECORD_SCHEMA)
        return error_input(error, "the record has schema %g, and this version of judge reads %d",
                           schema, RECORD_SCHEMA);
    AUTO(error) fault = {0};
    struct fields fields = {record, &fault};
    struct recorded_result recorded = {0};
    read_result(fields, &recorded.result);
    struct fields student = get_object(fields, "student");
    recorded.student_id = get_text(student, "id");
    recorded.student_name = get_text(student, "name");
    recorded.has_expectation = get(fields, "as_expected", JSON_KIND_BOOL) != NULL;
    recorded.as_expected = get_bool(fields, "as_expected");
    if (fields_status(fields) < 0) {
        recorded_result_release(&recorded);
        return error_copy(error, &fault);
    }
    ARRAY_PUSH(results, recorded);
    return 0;
}

static int read_record(struct buffer *line, record_taker *take, void *context, struct error *error)
{
    /* Any line may have one, since files of records are joined with cat. */
    if (text_starts_with(buffer_text(line), BYTE_ORDER_MARK))
        buffer_drop_front(line, strlen(BYTE_ORDER_MARK));
    if (strspn(buffer_text(line), TEXT_BLANKS) == line->length)
        return 0;
    if (memchr(line->data, '\0', line->length))
        return error_input(error, "holds a NUL byte; records are UTF-8, not UTF-16 or binary");

    AUTO(json_tree) tree = {0};
    if (json_tree_init(&tree, line->data, line->length, error) < 0)
        return error_wrap(error, "expected one whole record on each line");
    const char *type = json_as_text(json_member(tree.root, "type"));
    double schema = json_as_number(json_member(tree.root, "schema"));
    if (!type || isnan(schema))
        return error_input(error, "not a record: expected an object with \"schema\" and \"type\"");
    return take(type, tree.root, context, error);
}

/* Unlike getline, this gives up on a line without an end. */
static int read_line(FILE *stream, struct buffer *line, struct error *error)
{
    buffer_set_length(line, 0);
    for (int byte; (byte = getc_unlocked(stream)) != EOF && byte != '\n';) {
        if (line->length == RECORD_MOST_MIB * MIB)
            return error_input(error, "the line is longer than the limit of %d MiB",
                               RECORD_MOST_MIB);
        buffer_append_char(line, (char)byte);
    }
    return ferror(stream) ? error_input_errno(error, "cannot read") : 0;
}

static int check_size(int64_t bytes, struct error *error)
{
    if (bytes > RECORD_MOST_FILE_GIB * KIB * MIB)
        return error_input(error, "the file is larger than the limit of %d GiB",
                           RECORD_MOST_FILE_GIB);
    return 0;
}

/* PowerShell's > writes UTF-16. A pipe cannot be looked into, and has to be UTF-8. */
static bool is_wide(const char *path)
{
    AUTO(buffer) start = {0};
    AUTO(error) ignored = {0};
    return path_is_file(path) && file_read_start(path, 2, &start, &ignored) == 0 &&
           (text_equal(start.data, "\xff\xfe") || text_equal(start.data, "\xfe\xff"));
}

static int open_converted(const char *path, struct error *error)
{
    AUTO_CLOSE int file = file_open(path, error);
    if (file < 0)
        return -1;
    AUTO_CLOSE int copy = memfd_create("records", MFD_CLOEXEC);
    unsigned quirks = 0;
    if (copy < 0)
        return error_errno(error, "cannot convert %s", path);
    if (check_size(file_size(path), error) < 0 ||
        encoding_normalize_stream(file, copy, &quirks, error) < 0 || fd_rewind(copy, error) < 0)
        return error_wrap(error, "%s", path);
    return fd_take(&copy);
}

int record_read_each(const char *path, record_taker *take, void *context, struct error *error)
{
    bool wide = is_wide(path);
    AUTO_CLOSE int converted = wide ? open_converted(path, error) : -1;
    if (wide && converted < 0)
        return -1;
    FILE *stream = wide ? fdopen(converted, "r") : fopen(path, "re");
    if (!stream)
        return error_input_errno(error, "%s", path);
    fd_take(&converted);
    AUTO(buffer) line = {0};
    int status = 0;
    int64_t stated_bytes = file_size(path); /* a pipe states none */
    int64_t bytes = 0;
    for (size_t number = 1; status == 0 && !feof(stream); number++) {
        if (check_size(MAX(bytes, stated_bytes), error) < 0 ||
            read_line(stream, &line, error) < 0 || read_record(&line, take, context, error) < 0)
            status = error_wrap(error, "%s:%zu", path, number);
        bytes += (int64_t)line.length + 1;
    }
    fclose(stream);
    return status;
}

int record_read_results(const char *path, struct recorded_results *results, struct error *error)
{
    return record_read_each(path, add_result, results, error);
}

const char *record_text(const struct json *object, const char *key)
{
    const char *text = json_as_text(json_member(object, key));
    return text ? text : "";
}

void record_texts(const struct json *object, const char *key, struct strlist *texts)
{
    const struct json *list = json_member(object, key);
    for (size_t i = 0; i < json_count(list); i++) {
        if (json_as_text(json_item(list, i)))
            strlist_add(texts, json_as_text(json_item(list, i)));
    }
}

double record_exact(const struct json *object, const char *key)
{
    const char *text = record_text(object, key);
    return *text ? strtod(text, NULL) : (double)NAN;
}

size_t record_count(const struct json *value)
{
    double number = json_as_number(value);
    return number >= 0 && number <= LARGEST_QUANTITY ? (size_t)number : 0;
}
