/* Each shard has one run of the class's sheets, so joining them is reading them in order. */
#include "classroom/shard/merge.h"

#include <assert.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/marks/overrides.h"
#include "classroom/output/kept_class.h"
#include "classroom/output/kept_marks.h"
#include "classroom/output/student_output.h"
#include "classroom/shard/shard_head.h"
#include "codec/charset.h"

/* Has the digest of the overrides that the shards were graded with, once the folder's own file has
 * been found to be the same. From then on the teacher may change that file. */
#define TAKEN_OVER_FILE OUTPUT_DIR_OWN_FOLDER "/shard-overrides.sha256"

enum {
    MOST_NAMED_GAPS = 20
};

struct shards {
    ARRAY(struct shard_head) all; /* by their numbers */
};

static void shards_release(struct shards *shards)
{
    ARRAY_EACH (head, &shards->all)
        shard_head_release(head);
    ARRAY_RELEASE(&shards->all);
}

static bool is_digest(const char *value)
{
    return strlen(value) == sizeof(struct digest) - 1 && !value[strspn(value, "0123456789abcdef")];
}

static int compare_terms(const struct shard_head *first, const struct shard_head *other,
                         struct error *error)
{
    if (first->shard.count != other->shard.count)
        return error_input(error, "%s and %s are of different splits, into %zu and %zu shards",
                           first->folder, other->folder, first->shard.count, other->shard.count);
    ARRAY_EACH (term, &first->terms.all) {
        const char *value = facts_get(&other->terms, term->subject);
        if (text_equal(term->value, value))
            continue;
        bool shown = value && !is_digest(value) && !is_digest(term->value);
        AUTO_FREE char *both = shown ? xasprintf(" (%s against %s)", term->value, value) : NULL;
        return error_input(error, "%s and %s were made with different %s%s", first->folder,
                           other->folder, term->subject, both ? both : "");
    }
    return 0;
}

static int compare_numbers(const void *a, const void *b)
{
    const struct shard_head *first = a;
    const struct shard_head *second = b;
    if (first->shard.number != second->shard.number)
        return first->shard.number < second->shard.number ? -1 : 1;
    return strcmp(first->folder, second->folder);
}

static int check_complete(const struct shards *shards, struct error *error)
{
    size_t count = shards->all.items[0].shard.count;
    AUTO_FREE bool *present = xcalloc(count + 1, sizeof *present);
    ARRAY_EACH (head, &shards->all) {
        if (present[head->shard.number])
            return error_input(error, "shard %zu/%zu is given twice: as %s and as %s",
                               head->shard.number, count, head[-1].folder, head->folder);
        present[head->shard.number] = true;
    }
    size_t missing = count - shards->all.count;
    AUTO(strlist) gaps = {0};
    for (size_t number = 1; number <= count && gaps.count < MOST_NAMED_GAPS; number++) {
        if (!present[number])
            strlist_addf(&gaps, "%zu/%zu", number, count);
    }
    if (missing > gaps.count)
        strlist_addf(&gaps, "and %zu more", missing - gaps.count);
    AUTO_FREE char *list = strlist_join(&gaps, ", ");
    if (missing > 0)
        return error_input(error, "shard%s %s %s missing", text_plural(missing), list,
                           missing == 1 ? "is" : "are");
    return 0;
}

static int read_heads(struct shards *shards, const struct strlist *folders, struct error *error)
{
    ARRAY_EACH (folder, folders) {
        ARRAY_PUSH(&shards->all, {0});
        if (shard_head_read(ARRAY_LAST(&shards->all), *folder, error) < 0 ||
            compare_terms(&shards->all.items[0], ARRAY_LAST(&shards->all), error) < 0 ||
            compare_terms(ARRAY_LAST(&shards->all), &shards->all.items[0], error) < 0)
            return -1;
    }
    assert(shards->all.count > 0);
    ARRAY_SORT(&shards->all, compare_numbers);
    return check_complete(shards, error);
}

/* Names the first shard with each value of SUBJECT. */
static void compare_hosts_in(const struct shards *shards, const char *subject,
                             const struct output_request *request)
{
    AUTO(strlist) values = {0};
    AUTO(strlist) witnesses = {0};
    ARRAY_EACH (head, &shards->all) {
        const char *value = facts_get(&head->host, subject);
        if (!value || strlist_contains(&values, value))
            continue;
        strlist_add(&values, value);
        strlist_addf(&witnesses, "%s on %s had %s", head->folder, head->host_name, value);
    }
    AUTO_FREE char *list = strlist_join(&witnesses, "; ");
    AUTO_FREE char *warning = xasprintf("the shards differ in %s: %s", subject, list);
    if (values.count > 1)
        request->warn(warning);
}

static void compare_hosts(const struct shards *shards, const struct output_request *request)
{
    AUTO(strlist) subjects = {0};
    ARRAY_EACH (head, &shards->all) {
        ARRAY_EACH (fact, &head->host.all)
            strlist_add_unique(&subjects, fact->subject);
    }
    ARRAY_EACH (subject, &subjects)
        compare_hosts_in(shards, *subject, request);
}

/* The tables that the shards kept are read again, as they were then. */
static int assume_encoding(const struct shards *shards, struct error *error)
{
    const char *graded_with = facts_get(&shards->all.items[0].terms, SHARD_ENCODING_TERM);
    return charset_assumed() ? 0 : charset_assume(graded_with, error);
}

/* The sheets get no marks yet. */
static int read_class(const struct shards *shards, struct graded_class *graded_class,
                      struct error *error)
{
    struct grading_totals *totals = &graded_class->summary.totals;
    ARRAY_EACH (head, &shards->all) {
        if (graded_class_writes_into(graded_class, head->folder))
            return error_input(error, "%s is, or is in, the shard %s; merge into another folder",
                               graded_class->summary.folder, head->folder);
    }
    ARRAY_EACH (head, &shards->all) {
        if (kept_class_read(graded_class, head->folder, &shard_files, error) < 0)
            return -1;
        totals->cases += head->totals.cases;
        totals->cached_cases += head->totals.cached_cases;
        totals->judge_errors += head->totals.judge_errors;
    }
    return kept_class_is_whole(graded_class)
               ? 0
               : error_input(error, "the shards do not have the whole class between them");
}

/* Marks that were put into a shard's folder after it was graded would be lost. APPLIED is the
 * digest of the overrides that count, or null. */
static int check_stray_overrides(const struct shards *shards, const char *applied,
                                 struct error *error)
{
    ARRAY_EACH (head, &shards->all) {
        AUTO_FREE char *path = path_join(head->folder, OVERRIDES_FILE);
        struct digest found;
        if (!path_exists(path))
            continue;
        if (digest_file(path, &found, error) < 0)
            return error_blame(error, ERROR_INPUT);
        if (!text_equal(found.hex, applied))
            return error_input(error,
                               "%s would not be applied; move its rows to the " OVERRIDES_FILE
                               " of the folder that you merge into",
                               path);
    }
    return 0;
}

static bool was_taken_over(const char *folder, const char *graded_with)
{
    AUTO_FREE char *path = path_join(folder, TAKEN_OVER_FILE);
    AUTO(strlist) words = {0};
    file_read_words(path, &words);
    return strlist_contains(&words, graded_with);
}

static int stage_takeover(const struct shards *shards, const char *kept,
                          struct output_dir *output_dir, struct error *error)
{
    const char *graded_with = facts_get(&shards->all.items[0].files, shard_files.overrides);
    if (graded_with && !kept)
        return output_dir_put(output_dir, TAKEN_OVER_FILE, graded_with, strlen(graded_with), error);
    return kept_class_stage_overrides(kept, &class_files, output_dir, error);
}

/* Of two different files neither may win, since the grades in the other would be lost. Sets *KEPT
 * if those that apply are only in the first shard. */
static int apply_overrides(const struct shards *shards, const struct output_request *request,
                           struct graded_class *graded_class, char **kept, struct error *error)
{
    const struct shard_head *first = &shards->all.items[0];
    const char *graded_with = facts_get(&first->files, shard_files.overrides);
    const char *path = NULL;
    struct digest digest = {0};
    if (graded_class_find_overrides(graded_class, request, &path, error) < 0)
        return -1;
    if (path && digest_file(path, &digest, error) < 0)
        return error_blame(error, ERROR_INPUT);
    if (path && graded_with && !text_equal(digest.hex, graded_with) &&
        !was_taken_over(request->folder, graded_with))
        return error_input(error,
                           "the shards were graded with other overrides than %s; keep them in "
                           "one file, and grade the shards again",
                           path);
    if (check_stray_overrides(shards, path ? digest.hex : graded_with, error) < 0)
        return -1;
    *kept = !path && graded_with ? path_join(first->folder, shard_files.overrides) : NULL;
    return path || *kept ? overrides_apply(path ? path : *kept, &graded_class->marks, error) : 0;
}

static int enter_marks(const struct shards *shards, struct student_output *files,
                       struct error *error)
{
    struct class_marks *marks = files->marks;
    size_t entered = 0;
    ARRAY_EACH (head, &shards->all) {
        AUTO(kept_marks) kept;
        if (kept_marks_init(&kept, head->folder, &shard_files, error) < 0)
            return -1;
        while (!kept_marks_at_end(&kept)) {
            if (entered == marks->sheets.count)
                return error_input(error, "%s: there are more marks than students", kept.path);
            struct mark_sheet *sheet = &marks->sheets.items[entered++];
            AUTO(rendered_results) rendered = {0};
            if (kept_marks_read(&kept, sheet, &rendered, error) < 0 ||
                kept_marks_add_sources(&kept, &rendered, error) < 0 ||
                student_output_enter(files, sheet, &rendered, error) < 0)
                return -1;
        }
    }
    if (entered < marks->sheets.count)
        return error_input(error, "the shards have no marks for %s",
                           marks->sheets.items[entered].name);
    return 0;
}

int merge_shards(struct graded_class *graded_class, const struct strlist *folders,
                 const struct output_request *request, struct error *error)
{
    graded_class_init(graded_class, request->folder);
    graded_class->summary.merged = true;
    AUTO(shards) shards = {0};
    AUTO_FREE char *kept_overrides = NULL;
    if (read_heads(&shards, folders, error) < 0 || assume_encoding(&shards, error) < 0 ||
        read_class(&shards, graded_class, error) < 0 ||
        apply_overrides(&shards, request, graded_class, &kept_overrides, error) < 0)
        return -1;
    compare_hosts(&shards, request);
    if (graded_class->is_from_first_release && graded_class->platform->upload)
        request->warn("an earlier release graded these shards; for a zip of feedback, and for "
                      "extensions, grade them again");

    AUTO(output_dir) output_dir = {0};
    AUTO(student_output) files = {.marks = &graded_class->marks,
                                  .output_dir = &output_dir,
                                  .kept = &class_files,
                                  .upload = &graded_class->upload};
    if (graded_class_open_folder(graded_class, &output_dir, error) < 0 ||
        student_output_open(&files, error) < 0 || enter_marks(&shards, &files, error) < 0 ||
        student_output_close(&files, error) < 0 ||
        stage_takeover(&shards, kept_overrides, &output_dir, error) < 0 ||
        graded_class_stage(graded_class, request, &output_dir, true, error) < 0)
        return -1;
    return graded_class_commit(graded_class, &output_dir, error);
}
