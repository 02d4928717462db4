/* Cuts a class down to one shard, and records what it was graded with.
 *
 * Every shard reads the whole class and all the tables. So each knows the same students in the same
 * order, and bad input stops them all at once, and not the merge. */
#include "classroom/shard/grade_shard.h"

#include <sys/utsname.h>

#include "base/clock.h"
#include "base/path.h"
#include "classroom/output/kept_class.h"
#include "classroom/output/student_output.h"
#include "classroom/shard/shard_terms.h"
#include "codec/charset.h"
#include "engine/doctor.h"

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

static int add_options(const struct class_input *input, struct shard_head *head,
                       struct error *error)
{
    const struct grade_request *request = input->request;
    AUTO_FREE char *problems = strlist_join(&input->problem_names, ", ");
    facts_add(&head->terms, "problems", problems);
    facts_add(&head->terms, "policies on partial marks",
              input->policy.all_or_nothing ? "all or nothing" : "partial marks");
    if (add_file_term(head, "policies", request->policy, error) < 0 ||
        add_file_term(head, "rosters", request->roster, error) < 0 ||
        add_file_term(head, "gradebooks", request->gradebook, error) < 0 ||
        add_file_term(head, "overrides", input->overrides, error) < 0)
        return -1;
    facts_add(&head->terms, "columns of the gradebook", request->column ? request->column : NONE);
    if (charset_assumed())
        facts_add(&head->terms, SHARD_ENCODING_TERM, charset_assumed());
    facts_add(&head->terms, "code for --base or --against",
              corpus_digest(&input->graded_class.corpus).hex);
    return 0;
}

/* A shard would replace the grades of the whole class with those of a few. */
static int check_folder(const char *folder, struct error *error)
{
    AUTO_FREE char *grades = path_join(folder, GRADES_FILE);
    AUTO_FREE char *kept = path_join(folder, shard_files.marks);
    if (path_exists(grades) && !path_exists(kept))
        return error_input(
            error, "%s has the grades of a whole class; give each shard a folder of its own",
            folder);
    return 0;
}

int grade_shard_take(struct class_input *input, struct shard_head *head, struct error *error)
{
    struct graded_class *graded_class = &input->graded_class;
    const struct shard shard = input->request->shard;
    head->shard = graded_class->summary.shard = shard;
    if (check_folder(graded_class->summary.folder, error) < 0 ||
        add_options(input, head, error) < 0)
        return -1;

    /* Those after the last who has a hand-in are no work. */
    size_t count = graded_class->marks.sheets.count;
    while (count > 0 && !graded_class->marks.sheets.items[count - 1].student)
        count--;
    size_t first;
    size_t end;
    shard_take_run(shard, count, &first, &end);
    bool is_last = shard.number == shard.count;
    class_marks_keep(&graded_class->marks, first, is_last ? graded_class->marks.sheets.count : end);
    if (shard.number > 1)
        corpus_release(&graded_class->corpus);
    return 0;
}

int grade_shard_stage_overrides(const struct class_input *input, struct output_dir *output_dir,
                                struct error *error)
{
    const char *path = input->request->shard.number == 1 ? input->overrides : NULL;
    return kept_class_stage_overrides(path, &shard_files, output_dir, error);
}

int grade_shard_add_terms(const struct class_input *input, struct cache *cache,
                          struct shard_head *head, struct error *error)
{
    for (size_t i = 0; i < input->request->problem_count; i++) {
        const struct limits *limits = &input->request->limits[i];
        struct digest digest;
        if (shard_terms_digest_problem(input->problems[i], cache, &digest, error) < 0)
            return -1;
        AUTO_FREE char *contents =
            xasprintf("cases or rules of the problem %s", input->problems[i]->name);
        AUTO_FREE char *subject = xasprintf("limits for %s", input->problems[i]->name);
        AUTO_FREE char *value =
            xasprintf("%.15g s, %.15g MiB, %.15g MiB of output, %d process%s",
                      (double)limits->cpu_ns / NS_PER_SECOND, (double)limits->memory_bytes / MIB,
                      (double)limits->output_bytes / MIB, limits->processes,
                      limits->processes == 1 ? "" : "es");
        facts_add(&head->terms, contents, digest.hex);
        facts_add(&head->terms, subject, value);
    }
    facts_add(&head->terms, "classes", shard_terms_digest_class(&input->download, cache).hex);
    return 0;
}

static void add_toolchain(const struct language *language, struct shard_head *head)
{
    AUTO(toolchain_status) status = doctor_examine_toolchain(language);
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

void grade_shard_add_host(const struct class_input *input, const struct engine *engine,
                          const struct strlist *languages, struct shard_head *head)
{
    struct utsname host = {0};
    uname(&host);
    head->host_name = xstrdup(host.nodename);
    facts_add(&head->host, "the architecture", host.machine);
    facts_add(&head->host, "the sandbox's tier",
              sandbox_tier_name(sandbox_host_tier(engine_host(engine))));
    facts_add(&head->host, "diagnosis", input->request->diagnose ? "it on" : "it off");
    ARRAY_EACH (name, languages) {
        const struct language *language = languages_lookup(engine_languages(engine), *name);
        if (language)
            add_toolchain(language, head);
    }
}

int grade_shard_stage(struct class_input *input, struct shard_head *head,
                      struct output_dir *output_dir, struct error *error)
{
    if (graded_class_stage_tables(&input->graded_class, output_dir, error) < 0 ||
        kept_class_stage(&input->graded_class, &shard_files, output_dir, error) < 0)
        return -1;
    head->totals = input->graded_class.summary.totals;
    return shard_head_stage(head, output_dir, error);
}
