/* Gradescope: submission_NUMBER/FILE. Only the metadata says whose a submission is, and one may be
 * several students'. */
#include <string.h>

#include "base/file.h"
#include "base/map.h"
#include "base/text.h"
#include "classroom/import/platform.h"
#include "classroom/import/scan.h"
#include "codec/yaml.h"

#define METADATA "submission_metadata.yml"

enum {
    MOST_SUBMITTERS = 200 /* of one submission; each gets the names of all the others */
};

/* The students, as they take the place of the submissions. */
struct student_table {
    struct download *download;
    struct map indexes;
};

static bool claim_entry(const char *entry, bool is_folder, struct claim *claim)
{
    const char *cursor = entry;
    if (!scan_text(&cursor, "submission_") || !scan_digits(&cursor))
        return false;
    claim->id = scan_copy(entry, cursor);
    claim->name = xstrdup(claim->id);
    claim->anonymous = true;
    if (!scan_text(&cursor, "/") && !text_equal(cursor, is_folder ? "" : ".pdf"))
        return false;
    claim->file = text_equal(cursor, ".pdf") ? entry : cursor;
    return true;
}

/* The keys are Ruby's symbols, and lose their colons when another tool saves the file. */
static const struct node *field(const struct node *map, const char *symbol)
{
    const struct node *value = node_get(map, symbol);
    return value ? value : node_get(map, symbol + 1);
}

static const char *field_text(const struct node *map, const char *symbol)
{
    const struct node *value = field(map, symbol);
    return value && value->text && *value->text ? value->text : NULL;
}

/* "2026-09-20 21:35:07.123456000 -07:00", or the same with a T or a Z. */
void gradescope_read_time(const char *text, struct attempt *attempt)
{
    if (!text || (!scan_time(&text, "%Y-%m-%d %T", &attempt->time_s) &&
                  !scan_time(&text, "%Y-%m-%dT%T", &attempt->time_s)))
        return;
    if (scan_text(&text, "."))
        scan_digits(&text);
    struct tm zone = {0};
    attempt->zoned = strptime(text, " %z", &zone) != NULL;
    attempt->time_s -= zone.tm_gmtoff;
}

static struct student *find_person(struct student_table *people, const struct node *submitter,
                                   const char *submission)
{
    const char *name = field_text(submitter, ":name");
    const char *school_id = field_text(submitter, ":sid");
    const char *email = field_text(submitter, ":email");
    const char *id = school_id ? school_id : email;
    /* A name alone does not show that two submissions are one person's. */
    AUTO_FREE char *key =
        xasprintf("%s\n%s\n%s", id ? id : submission, email ? email : "", name ? name : "");
    size_t index = people->download->students.count;
    if (!map_get(&people->indexes, key, &index)) {
        map_put(&people->indexes, key, index);
        const char *own = name ? name : submission;
        ARRAY_PUSH(&people->download->students, {.name = xstrdup(name),
                                                 .id = xstrdup(id ? id : own),
                                                 .school_id = xstrdup(school_id),
                                                 .email = xstrdup(email)});
    }
    return &people->download->students.items[index];
}

/* WORK is null if the download has no folder for the submission. */
static struct attempt copy_work(const struct attempt *work, const struct node *record)
{
    struct attempt attempt = work ? attempt_copy(work) : (struct attempt){0};
    gradescope_read_time(field_text(record, ":created_at"), &attempt);
    if (!work)
        ARRAY_PUSH(&attempt.files,
                   {.name = xstrdup(record->key),
                    .fault = xstrdup("is in the metadata, but not in the download")});
    return attempt;
}

static void share_out(struct student_table *people, const struct node *record,
                      const struct node *submitters, const struct attempt *work)
{
    ARRAY_EACH (submitter, &submitters->children) {
        struct student *student = find_person(people, submitter, record->key);
        ARRAY_PUSH(&student->attempts, copy_work(work, record));
        ARRAY_EACH (other, &submitters->children) {
            if (other != submitter && field_text(other, ":name"))
                strlist_add(&student->partners, field_text(other, ":name"));
        }
    }
}

/* A submission that the metadata gives to nobody stays, under the name of its folder. */
static void name_submitters(struct download *download, const struct node *records)
{
    AUTO(map) folders = {0};
    for (size_t i = 0; i < download->students.count; i++)
        map_put(&folders, download->students.items[i].id, i);

    struct student_table people = {.download = download};
    ARRAY_EACH (record, &records->children) {
        const struct node *submitters = field(record, ":submitters");
        if (!submitters || submitters->children.count == 0)
            continue;
        size_t index;
        AUTO(student) folder = {0};
        AUTO_FREE char *name = xstrndup(record->key, strcspn(record->key, "."));
        if (map_get(&folders, name, &index)) {
            folder = download->students.items[index];
            download->students.items[index] = (struct student){0};
        }
        share_out(&people, record, submitters, folder.attempts.items);
    }
    map_release(&people.indexes);

    size_t kept = 0;
    ARRAY_EACH (student, &download->students) {
        if (student->id)
            download->students.items[kept++] = *student;
    }
    download->students.count = kept;
}

static int complete(struct download *download, const char *index_path, struct error *error)
{
    /* The rest is the autograder's output for every attempt, which can be very long. */
    static const char *const fields[] = {":submitters", "submitters", ":created_at", "created_at",
                                         NULL};
    if (!index_path)
        return 0;
    AUTO_CLOSE int fd = file_open(index_path, error);
    if (fd < 0)
        return error_blame(error, ERROR_INPUT);
    AUTO(document) metadata;
    if (document_read_fields(&metadata, METADATA, fd, fields, error) < 0)
        return -1;
    if (metadata.root.kind != NODE_MAP)
        return node_error(&metadata.root, error, "expected a record for each submission");
    ARRAY_EACH (record, &metadata.root.children) {
        const struct node *submitters = field(record, ":submitters");
        if (submitters && submitters->children.count > MOST_SUBMITTERS)
            return node_error(submitters, error, "more than %d submitters", MOST_SUBMITTERS);
    }
    name_submitters(download, &metadata.root);
    return 0;
}

const struct platform gradescope_platform = {.title = "Gradescope",
                                             .claim = claim_entry,
                                             .index_name = METADATA,
                                             .complete = complete,
                                             .gives_times = true};
