/* Builds until the compiler has no more complaints, and measures how wrong each run is. */
#include "engine/suggest/switched_build.h"

#include <sys/param.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "codec/compiler_log.h"
#include "engine/run/leniency.h"
#include "repair/output_distance.h"

#define FAILING_DISTANCE 0.15 /* that any failure has */
#define CRASH_DISTANCE 0.1
#define ENDLESS_DISTANCE 1.2
#define MOST_CPU_NS (2 * NS_PER_SECOND)

enum {
    MOST_ATTEMPTS = 5,
    SPARE_OUTPUT_BYTES = 32 << 10,
    STEPS_IN_A_BYTE = 10, /* of the input, as a cost */
};

static int build_text(struct switched_build *build, struct fix_search *search,
                      const struct buffer *text, struct error *error)
{
    switched_build_finish(build, search);
    search->left.builds--;
    if (fix_search_write(search, text, &build->program, error) < 0)
        return -1;
    strlist_add(&build->program.flags, "-w");
    return build_init(&build->build, search->worker, search->original->problem, &build->program,
                      ROLE_SUBMISSION, VARIANT_RELEASE, error);
}

/* Returns whether the compiler's LOG named anything that could be taken out. With proposals, the
 * slots have compiled before, and so are not to blame. */
static bool take_out_named(const struct switched_source *switched, const char *log,
                           const char *file, const struct proposal **proposals, bool *frozen)
{
    bool changed = false;
    AUTO(line_numbers) lines = {0};
    compiler_log_list_error_lines(log, path_name(file), &lines);
    ARRAY_EACH (line, &lines.all) {
        if (*line < 1 || (size_t)*line > switched->lines.count)
            continue;
        struct line_owner owner = switched->lines.items[*line - 1];
        if (proposals && owner.proposal >= 0)
            proposals[owner.proposal] = NULL;
        else if (!proposals && owner.slot >= 0)
            frozen[owner.slot] = true;
        else
            continue;
        changed = true;
    }
    return changed;
}

/* A complaint may be about another place than its cause, as when a method no longer returns. */
static bool take_out_flow_changes(const struct proposal **proposals, size_t count)
{
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (proposals[i] && proposals[i]->patch.changes.items->kind >= CHANGE_RETURN) {
            proposals[i] = NULL;
            changed = true;
        }
    }
    return changed;
}

int switched_build_init(struct switched_build *build, struct fix_search *search,
                        const struct structure *structure, const struct proposal **proposals,
                        size_t count, bool *frozen, struct error *error)
{
    *build = (struct switched_build){0};
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        AUTO(switched_source) switched;
        switched_source_init(&switched, structure, proposals, count, frozen);
        if (build_text(build, search, &switched.text, error) < 0)
            return -1;
        build->is_usable = !build->build.failure;
        if (build->is_usable ||
            !(take_out_named(&switched, build->build.log, search->file, proposals, frozen) ||
              take_out_flow_changes(proposals, count)))
            break;
    }
    return 0;
}

void switched_build_finish(struct switched_build *build, struct fix_search *search)
{
    bool is_stored = build->build.folder.path != NULL;
    struct digest key = build->build.key;
    build_release(&build->build);
    program_release(&build->program);
    if (is_stored)
        cache_discard_folder(search->worker->shared->cache, &key);
    *build = (struct switched_build){0};
}

static double measure(const struct sample_case *item, const struct case_result *result)
{
    AUTO(buffer) output = {0};
    AUTO(buffer) answer = {0};
    if (result->evidence)
        buffer_assign(&output, &result->evidence->output.start);
    buffer_assign(&answer, &item->answer);
    if (!item->minds_blanks) {
        output_squeeze_blanks(&output);
        output_squeeze_blanks(&answer);
    }
    double distance = item->test->call ? 0.5 : output_distance(&output, &answer);
    return FAILING_DISTANCE + (1 - FAILING_DISTANCE) * distance +
           (result->verdict == VERDICT_WA ? 0 : CRASH_DISTANCE);
}

static struct allowance allowance_for(const struct fix_search *search,
                                      const struct sample_case *item)
{
    struct allowance allowance = search->original->allowance;
    int64_t answer_bytes = item->files.answer < 0 ? 0 : lseek(item->files.answer, 0, SEEK_END);
    allowance.limits.cpu_ns = MOST_CPU_NS;
    if (!search->original->prepared->output_validator && item->test->output_files.count == 0)
        allowance.limits.output_bytes =
            MIN(allowance.limits.output_bytes, 4 * answer_bytes + SPARE_OUTPUT_BYTES);
    return allowance;
}

int switched_build_run(const struct switched_build *build, struct fix_search *search,
                       struct switched_run *run, struct error *error)
{
    if (run->item->is_left_out)
        return 0;
    struct built_submission submission = *search->original;
    submission.program = &build->program;
    submission.build = &build->build;
    submission.allowance = allowance_for(search, run->item);
    submission.setting = buffer_text(run->setting);
    struct case_run case_run = {.worker = search->worker,
                                .submission = &submission,
                                .test = run->item->test,
                                .files = run->item->files};
    AUTO(case_result) result = {0};
    if (case_run_attempt(&case_run, &result, error) < 0)
        return -1;
    if (case_run.attempts.cancelled)
        return error_cancelled(error);
    leniency_settle(&submission.leniency, &result);
    if (result.evidence) {
        run->steps = switched_report_read(&result.evidence->errors, run->ran, run->slot_count);
        if (run->output)
            buffer_assign(run->output, &result.evidence->output.start);
    }

    run->is_endless = run->steps >= run->most_steps || result.verdict == VERDICT_TLE ||
                      result.verdict == VERDICT_OLE;
    run->crashed = !run->is_endless && result.verdict != VERDICT_AC && result.verdict != VERDICT_WA;
    run->distance = result.verdict == VERDICT_AC ? 0
                    : run->is_endless            ? ENDLESS_DISTANCE
                                                 : measure(run->item, &result);
    search->left.runs -=
        1 + (run->steps + STEPS_IN_A_BYTE * run->item->input_bytes) / search->left.steps_in_a_run;
    if (result.verdict == VERDICT_TLE || result.verdict == VERDICT_MLE)
        search->left.runs /= 2; /* no count of steps stopped it, and it was dear */
    return 0;
}
