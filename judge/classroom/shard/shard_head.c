/* Writes and checks the head of a shard. */
#include "classroom/shard/shard_head.h"

#include "base/path.h"
#include "base/text.h"
#include "base/version.h"
#include "classroom/output/student_output.h"
#include "record/reader.h"
#include "record/record.h"

#define SHARD_HEAD_FILE OUTPUT_DIR_OWN_FOLDER "/shard.json"

/* Raise the number with any change that an older shard cannot be read under. */
#define SHARD_VERSION JUDGE_VERSION ", format 1"

enum {
    KEPT_FILES = 5,
    REQUIRED_FILES = 3, /* the first of those */
};

static const char *kept_file(size_t index)
{
    const char *const paths[KEPT_FILES] = {shard_files.sheets, shard_files.marks, (WORKS_FILE),
                                           shard_files.gradebook, shard_files.overrides};
    return paths[index];
}

void shard_head_release(struct shard_head *head)
{
    free(head->host_name);
    free(head->folder);
    facts_release(&head->terms);
    facts_release(&head->host);
    facts_release(&head->files);
    *head = (struct shard_head){0};
}

static void put_facts(struct json_writer *record, const char *key, const struct facts *facts)
{
    json_begin_array(record, key);
    ARRAY_EACH (fact, &facts->all) {
        json_begin_array(record, NULL);
        json_put_text(record, NULL, fact->subject);
        json_put_text(record, NULL, fact->value);
        json_end(record);
    }
    json_end(record);
}

static void get_facts(const struct json *list, struct facts *facts)
{
    for (size_t i = 0; i < json_count(list); i++) {
        const char *subject = json_as_text(json_item(json_item(list, i), 0));
        const char *value = json_as_text(json_item(json_item(list, i), 1));
        if (subject && value)
            facts_add(facts, subject, value);
    }
}

int shard_head_stage(const struct shard_head *head, struct output_dir *output_dir,
                     struct error *error)
{
    AUTO(facts) files = {0};
    ARRAY_EACH (file, &output_dir->staged) {
        for (size_t i = 0; i < KEPT_FILES; i++) {
            if (text_equal(file->path, kept_file(i)))
                facts_add(&files, file->path, file->digest.hex);
        }
    }
    FILE *stream = output_dir_open(output_dir, SHARD_HEAD_FILE, error);
    if (!stream)
        return -1;
    AUTO(json_writer) record = {0};
    AUTO_FREE char *shard = xasprintf("%zu/%zu", head->shard.number, head->shard.count);
    record_begin(&record, "shard");
    json_put_text(&record, "version", SHARD_VERSION);
    json_put_text(&record, "shard", shard);
    json_put_text(&record, "host_name", head->host_name);
    json_put_integer(&record, "cases", (int64_t)head->totals.cases);
    json_put_integer(&record, "cached_cases", (int64_t)head->totals.cached_cases);
    json_put_integer(&record, "judge_errors", (int64_t)head->totals.judge_errors);
    put_facts(&record, "terms", &head->terms);
    put_facts(&record, "host", &head->host);
    put_facts(&record, "files", &files);
    record_write(&record, stream);
    return output_dir_close_take(output_dir, SHARD_HEAD_FILE, stream, error);
}

static int take_head(const char *type, const struct json *record, void *context,
                     struct error *error)
{
    struct shard_head *head = context;
    const char *version = record_text(record, "version");
    if (!text_equal(type, "shard") || head->shard.count > 0)
        return error_input(error, "expected one shard's head");
    if (!text_equal(version, SHARD_VERSION))
        return error_input(error, "it was graded by judge %s, and this is " SHARD_VERSION, version);
    if (!shard_parse(record_text(record, "shard"), &head->shard))
        return error_input(error, "it does not say which shard it is");
    head->host_name = xstrdup(record_text(record, "host_name"));
    head->totals =
        (struct grading_totals){.cases = record_count(json_member(record, "cases")),
                                .cached_cases = record_count(json_member(record, "cached_cases")),
                                .judge_errors = record_count(json_member(record, "judge_errors"))};
    get_facts(json_member(record, "terms"), &head->terms);
    get_facts(json_member(record, "host"), &head->host);
    get_facts(json_member(record, "files"), &head->files);
    return 0;
}

static bool has(const char *folder, const char *name)
{
    AUTO_FREE char *path = path_join(folder, name);
    return path_exists(path);
}

static int explain_absence(const char *folder, struct error *error)
{
    if (!path_is_folder(folder))
        return error_input(error, "%s is not a folder", folder);
    if (has(folder, GRADES_FILE) && !has(folder, OUTPUT_DIR_OWN_FOLDER))
        return error_input(
            error, "%s lacks its hidden folder " OUTPUT_DIR_OWN_FOLDER "; copy that too", folder);
    if (has(folder, GRADES_FILE) && !has(folder, shard_files.marks))
        return error_input(error, "%s is not a shard: it was not graded with --shard", folder);
    if (has(folder, OUTPUT_DIR_OWN_FOLDER))
        return error_input(
            error, "%s is unfinished: it is still being graded, or that was cut short", folder);
    return error_input(error, "%s is not a shard: grade has written nothing there", folder);
}

static int check_files(const struct shard_head *head, struct error *error)
{
    for (size_t i = 0; i < KEPT_FILES; i++) {
        const char *wanted = facts_get(&head->files, kept_file(i));
        if (!wanted && i >= REQUIRED_FILES)
            continue;
        AUTO_FREE char *path = path_join(head->folder, kept_file(i));
        AUTO(error) unread = {0};
        struct digest digest;
        if (digest_file(path, &digest, &unread) < 0 || !text_equal(digest.hex, wanted))
            return error_input(error, "%s is unfinished or damaged: %s; copy or grade it again",
                               head->folder, unread.message ? unread.message : kept_file(i));
    }
    return 0;
}

int shard_head_read(struct shard_head *head, const char *folder, struct error *error)
{
    *head = (struct shard_head){.folder = xstrdup(folder)};
    AUTO_FREE char *path = path_join(folder, SHARD_HEAD_FILE);
    if (!path_is_file(path))
        return explain_absence(folder, error);
    if (record_read_each(path, take_head, head, error) < 0)
        return -1;
    if (head->shard.count == 0)
        return error_input(error, "%s is unfinished or damaged: %s is empty", folder, path);
    return check_files(head, error);
}
