/* Cuts a course down to one shard, and records what it was graded with.
 *
 * Every shard reads the whole class and all the tables. So each knows the same students in the same
 * order, and bad input stops them all at once, and not the merge. */
#include "cli/grade_shard.h"

#include <sys/utsname.h>

#include "audit/health.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "classroom/shard_terms.h"
#include "classroom/student_files.h"
#include "cli/invocation.h"
#include "cli/judging.h"

#define NONE "none"

static int add_file_term(struct shard_head *head, const char *subject, const char *path,
                         struct error *error)
{
    struct digest digest;
    if (path && digest_file(path, &digest, error) < 0)
        return error_blame(error, ERROR_INPUT);
    facts_add(&head->terms, subject, path ? digest.hex : NONE);
    return 0;
}

static int add_options(const struct course *course, struct shard_head *head, struct error *error)
{
    const struct invocation *invocation = course->invocation;
    AUTO_FREE char *problems = strlist_join(&course->problem_names, ", ");
    facts_add(&head->terms, "problems", problems);
    facts_add(&head->terms, "policies on partial marks",
              course->policy.all_or_nothing ? "all or nothing" : "partial marks");
    if (add_file_term(head, "policies", flag_text(invocation, &flag_policy), error) < 0 ||
        add_file_term(head, "rosters", flag_text(invocation, &flag_roster), error) < 0 ||
        add_file_term(head, "gradebooks", flag_text(invocation, &flag_gradebook), error) < 0 ||
        add_file_term(head, "overrides", course->overrides, error) < 0)
        return -1;
    facts_add(&head->terms, "columns of the gradebook",
              course->cohort.column ? course->cohort.column : NONE);
    facts_add(&head->terms, "code for --base or --against",
              corpus_digest(&course->cohort.corpus).hex);
    return 0;
}

/* A shard would replace the grades of the whole class with those of a few. */
static int check_folder(const char *folder, struct error *error)
{
    AUTO_FREE char *grades = path_join(folder, GRADES_FILE);
    AUTO_FREE char *kept = path_join(folder, SHARD_CONCLUSIONS_FILE);
    if (path_exists(grades) && !path_exists(kept))
        return error_input(
            error, "%s has the grades of a whole class; give each shard a folder of its own",
            folder);
    return 0;
}

int grade_shard_take(struct course *course, struct shard_head *head, struct error *error)
{
    struct cohort *cohort = &course->cohort;
    head->shard = cohort->summary.shard = course->shard;
    if (check_folder(cohort->summary.folder, error) < 0 || add_options(course, head, error) < 0)
        return -1;

    /* Those after the last who has a hand-in are no work. */
    size_t count = cohort->marks.sheets.count;
    while (count > 0 && !cohort->marks.sheets.items[count - 1].student)
        count--;
    size_t first;
    size_t end;
    shard_take_run(course->shard, count, &first, &end);
    bool is_last = course->shard.number == course->shard.count;
    class_marks_keep(&cohort->marks, first, is_last ? cohort->marks.sheets.count : end);
    if (course->shard.number > 1)
        corpus_release(&cohort->corpus);
    return 0;
}

static int stage_copy(struct outbox *outbox, const char *name, const char *path,
                      struct error *error)
{
    AUTO(buffer) bytes = {0};
    if (!path)
        return 0;
    if (file_read(path, TABLE_MOST_BYTES, &bytes, error) < 0)
        return -1;
    return outbox_put(outbox, name, buffer_text(&bytes), bytes.length, error);
}

int grade_shard_stage_tables(const struct course *course, struct outbox *outbox,
                             struct error *error)
{
    const char *gradebook = flag_text(course->invocation, &flag_gradebook);
    if (course->shard.number > 1)
        return 0;
    if (stage_copy(outbox, SHARD_GRADEBOOK_FILE, gradebook, error) < 0)
        return -1;
    return stage_copy(outbox, SHARD_OVERRIDES_FILE, course->overrides, error);
}

int grade_shard_add_terms(const struct course *course, struct cache *cache, struct shard_head *head,
                          struct error *error)
{
    for (size_t i = 0; i < course->problem_count; i++) {
        const struct limits *limits = &course->limits[i];
        struct digest digest;
        if (shard_terms_digest_problem(course->problems[i], cache, &digest, error) < 0)
            return -1;
        AUTO_FREE char *contents =
            xasprintf("cases or rules of the problem %s", course->problems[i]->name);
        AUTO_FREE char *subject = xasprintf("limits for %s", course->problems[i]->name);
        AUTO_FREE char *value =
            xasprintf("%.15g s, %.15g MiB, %.15g MiB of output, %d process%s",
                      (double)limits->cpu_ns / NS_PER_SECOND, (double)limits->memory_bytes / MIB,
                      (double)limits->output_bytes / MIB, limits->processes,
                      limits->processes == 1 ? "" : "es");
        facts_add(&head->terms, contents, digest.hex);
        facts_add(&head->terms, subject, value);
    }
    facts_add(&head->terms, "classes", shard_terms_digest_class(&course->intake, cache).hex);
    return 0;
}

static void add_toolchain(const struct language *language, struct shard_head *head)
{
    AUTO(toolchain_status) status = health_examine_toolchain(language);
    AUTO_FREE char *subject = xasprintf("the toolchain for %s", language->title);
    facts_add(&head->host, subject, status.version ? status.version : NONE);

    AUTO(strlist) words = {0};
    strlist_add_all(&words, &language->flags);
    strlist_add_all(&words, &language->release_flags);
    if (language->standard)
        strlist_addf(&words, "standard %s,", language->standard);
    strlist_addf(&words, "time factor %g", language->time_factor);
    AUTO_FREE char *settings = strlist_join(&words, " ");
    replace_take(&subject, xasprintf("the settings for %s", language->title));
    facts_add(&head->host, subject, settings);
}

void grade_shard_add_host(const struct course *course, const struct engine *engine,
                          const struct strlist *languages, struct shard_head *head)
{
    struct utsname host = {0};
    uname(&host);
    head->host_name = xstrdup(host.nodename);
    facts_add(&head->host, "the architecture", host.machine);
    facts_add(&head->host, "the sandbox's tier",
              sandbox_tier_name(sandbox_host_tier(engine_host(engine))));
    facts_add(&head->host, "diagnosis",
              flag_given(course->invocation, &flag_no_diagnose) ? "it off" : "it on");
    ARRAY_EACH (name, languages) {
        const struct language *language = languages_lookup(engine_languages(engine), *name);
        if (language)
            add_toolchain(language, head);
    }
}

int grade_shard_stage(const struct course *course, struct shard_head *head, struct outbox *outbox,
                      struct error *error)
{
    FILE *stream = outbox_open(outbox, SHARD_CLASS_FILE, error);
    if (!stream)
        return -1;
    shard_class_write(stream, &course->cohort, course->shard.number == 1);
    if (outbox_close_take(outbox, SHARD_CLASS_FILE, stream, error) < 0)
        return -1;
    head->effort = course->cohort.summary.effort;
    return shard_head_stage(head, outbox, error);
}
