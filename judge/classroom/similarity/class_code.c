/* Turns the files of attempts into works. */
#include "classroom/similarity/class_code.h"

#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "classroom/assemble/problem_match.h"
#include "classroom/import/inventory.h"
#include "codec/charset.h"

#define LANGUAGES "C, C++, Java or Python"

enum {
    MOST_BASE_ITEMS = 10000
};

static bool is_comparable(const struct student_file *file)
{
    return student_file_is_code(file) && file->dialect && !file->defect;
}

/* The lexer counts a lone carriage return as the end of a line, so a view must too. */
static void add_student_file(struct work *work, const struct student_file *file)
{
    AUTO(buffer) text = {0};
    buffer_append(&text, buffer_text(&file->text), file->text.length);
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\r' || text.data[i] == '\0')
            text.data[i] = text.data[i] ? '\n' : ' ';
    }
    charset_mend(&text);
    work_add_file(work, file->name, buffer_text(&text), file->dialect);
}

/* A file that names no problem goes with each that has a file, unless it is a program itself. */
void class_code_make_work(struct work *work, const struct student *student,
                          const struct bundle *bundle, const struct strlist *problems, size_t index)
{
    work_init(work, student, problems->count > 0 ? problems->items[index] : NULL);
    ARRAY(const struct student_file *) common = {0};
    ARRAY_EACH (file, &bundle->files) {
        if (!is_comparable(file))
            continue;
        if (file->problem == NO_PROBLEM)
            ARRAY_PUSH(&common, file);
        else if (file->problem == index)
            add_student_file(work, file);
    }
    ARRAY_EACH (file, &common) {
        if (work->files.count > 0 && !(*file)->outline.has_main)
            add_student_file(work, *file);
    }
    ARRAY_RELEASE(&common);
}

/* A crash, a timeout or a silence comes about in too many ways to link two programs. */
void class_code_add_result(struct work *work, const struct result *result)
{
    const struct case_result *failure = result_failure(result);
    if (!failure || failure->verdict != VERDICT_WA || !failure->evidence)
        return;
    const struct buffer *output = &failure->evidence->output.start;
    if (strspn(buffer_text(output), TEXT_BLANKS) == output->length)
        return;
    struct hasher *hasher = hasher_new();
    hasher_add(hasher, output->data, output->length);
    hasher_add_integer(hasher, failure->evidence->output.total_bytes);
    work->wrong_case = xstrdup(failure->name);
    work->wrong_output = xstrdup(hasher_finish(hasher).hex);
}

struct code_collector {
    struct corpus *corpus;
    struct download download;
    const char *earlier_class;
    const struct strlist *problems;
    const struct languages *languages;
};

static void code_collector_release(struct code_collector *collector)
{
    download_release(&collector->download);
}

static int add_student(struct code_collector *collector, const struct student *student,
                       struct error *error)
{
    size_t count = MAX(collector->problems->count, 1);
    size_t lacking = count;
    AUTO_FREE bool *found = xcalloc(count, sizeof *found);
    for (size_t attempt = student->attempts.count; attempt-- > 0 && lacking > 0;) {
        AUTO(bundle) bundle;
        if (bundle_read(&bundle, &student->attempts.items[attempt], collector->languages,
                        &collector->download.scratch, error) < 0)
            return error_wrap(error, "%s", student->name);
        problem_match_assign(&bundle, collector->problems);
        for (size_t i = 0; i < count; i++) {
            if (found[i])
                continue;
            struct work work;
            class_code_make_work(&work, student, &bundle, collector->problems, i);
            work.earlier_class = xstrdup(collector->earlier_class);
            found[i] = work.files.count > 0 || work.cut;
            lacking -= found[i];
            corpus_add_take(collector->corpus, &work);
        }
    }
    if (lacking == count && !collector->earlier_class)
        strlist_addf(&collector->corpus->notes, "%s: no readable code in " LANGUAGES,
                     student->name);
    return 0;
}

/* The last part of PATH, so that it is the same wherever the class lies. */
static char *class_title(const char *path)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, path, "/");
    return charset_composed(parts.count > 0 ? *ARRAY_LAST(&parts) : path);
}

int class_code_add_class(struct corpus *corpus, const char *path, bool earlier,
                         const struct strlist *problems, const struct languages *languages,
                         struct error *error)
{
    AUTO_FREE char *title = earlier ? class_title(path) : NULL;
    AUTO(code_collector) collector = {
        .corpus = corpus, .earlier_class = title, .problems = problems, .languages = languages};
    if (download_read(&collector.download, path, problems, error) < 0)
        return -1;
    size_t known = corpus->works.count;
    ARRAY_EACH (student, &collector.download.students) {
        if (add_student(&collector, student, error) < 0)
            return error_wrap(error, "%s", path);
    }
    if (corpus->works.count == known)
        return error_input(error, "%s has no code in " LANGUAGES "%s", path,
                           problems->count > 1 ? " that is named after one of the problems" : "");
    for (size_t i = 0; !earlier && i < collector.download.strays.count; i++) {
        const struct stray *stray = &collector.download.strays.items[i];
        strlist_addf(&corpus->notes, "%s: %s", stray->name, stray->reason);
    }
    return 0;
}

static int list_base(const char *path, struct attempt *attempt, const struct workspace *scratch,
                     struct error *error)
{
    AUTO_FREE char *resolved = path_resolve(path, error);
    if (!resolved)
        return error_blame(error, ERROR_INPUT);
    if (!path_is_folder(resolved)) {
        ARRAY_PUSH(&attempt->files, {.name = xstrdup(path_name(path)), .path = TAKE(resolved)});
        return 0;
    }
    AUTO(inventory) inventory;
    struct listing_room room = {MOST_BASE_ITEMS, INT64_MAX};
    struct unpack_quota quota = unpack_quota_full();
    if (inventory_read(&inventory, resolved, &room, error) < 0)
        return -1;
    ARRAY_EACH (item, &inventory.items)
        item->quota = &quota;
    if (inventory_fetch(&inventory, scratch, error) < 0)
        return -1;
    ARRAY_EACH (item, &inventory.items)
        inventory_item_hand_over(item, item->name, attempt);
    return 0;
}

static int add_base(struct corpus *corpus, const char *path, const struct languages *languages,
                    struct error *error)
{
    AUTO(workspace) scratch = {0};
    AUTO(attempt) attempt = {0};
    AUTO(bundle) bundle = {0};
    if (workspace_init(&scratch, NULL, error) < 0 ||
        list_base(path, &attempt, &scratch, error) < 0 ||
        bundle_read(&bundle, &attempt, languages, &scratch, error) < 0)
        return -1;
    size_t known = corpus->base.files.count;
    ARRAY_EACH (file, &bundle.files) {
        if (file->fault)
            return error_input(error, "%s: %s %s", path, file->name, file->fault);
        if (is_comparable(file))
            add_student_file(&corpus->base, file);
    }
    if (corpus->base.cut)
        return error_input(error, "%s takes the starter code past %lld KiB", path,
                           WORK_MOST_BYTES / KIB);
    if (corpus->base.files.count == known)
        return error_input(error, "%s has no code in " LANGUAGES, path);
    return 0;
}

void other_code_release(struct other_code *other)
{
    strlist_release(&other->bases);
    strlist_release(&other->earlier_classes);
}

int class_code_add_other(struct corpus *corpus, const struct other_code *other,
                         const struct strlist *problems, const struct languages *languages,
                         struct error *error)
{
    ARRAY_EACH (path, &other->bases) {
        if (add_base(corpus, *path, languages, error) < 0)
            return error_wrap(error, "--base");
    }
    ARRAY_EACH (path, &other->earlier_classes) {
        if (class_code_add_class(corpus, *path, true, problems, languages, error) < 0)
            return error_wrap(error, "--against");
    }
    return 0;
}
