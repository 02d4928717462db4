/* Runs a submission on a case and has its output checked, pass after pass. */
#include "engine/run/case_run.h"

#include <sys/param.h>

#include "base/file.h"
#include "compare/compare.h"
#include "engine/run/communication.h"
#include "engine/run/interaction.h"
#include "engine/run/leniency.h"
#include "engine/run/output_files.h"
#include "engine/run/run_verdict.h"
#include "engine/run/submission_run.h"
#include "engine/run/validation.h"
#include "model/dialogue.h"
#include "package/matching.h"
#include "sandbox/stream.h"

struct output_reader {
    struct comparing comparing;
    size_t most_kept;
    struct buffer kept;
};

static void output_reader_release(struct output_reader *reader)
{
    comparing_release(&reader->comparing);
    buffer_release(&reader->kept);
}

static int feed_comparer(void *context, const void *bytes, size_t length, struct error *error)
{
    struct output_reader *reader = context;
    if (reader->most_kept > 0)
        buffer_append_within(&reader->kept, bytes, length, reader->most_kept);
    return comparer_feed(reader->comparing.comparer, bytes, length, error);
}

static int run_and_compare(struct case_run *case_run, struct case_result *result,
                           struct error *error)
{
    bool strict = case_run->submission->leniency.extra_text == LENIENCE_NONE;
    AUTO(output_reader) reader = {.most_kept = strict ? 0 : LENIENCY_MOST_OUTPUT_BYTES};
    if (comparing_init(&reader.comparing, case_run->test, case_run->files.answer, error) < 0 ||
        submission_run(case_run, case_run->files.input, feed_comparer, &reader, result, error) < 0)
        return -1;
    if (result->verdict != VERDICT_AC)
        return 0;
    if (comparing_finish(&reader.comparing, result, error) < 0)
        return -1;
    bool kept_whole = reader.kept.length < reader.most_kept;
    return kept_whole ? leniency_reconsider_output(case_run, &reader.kept, result, error) : 0;
}

static int transcribe(struct buffer *transcript, enum speaker speaker, int fd, struct error *error)
{
    AUTO(buffer) text = {0};
    if (fd_rewind(fd, error) < 0 || fd_read_up_to(fd, MOST_TRANSCRIPT_BYTES, &text, error) < 0)
        return -1;
    transcript_add(transcript, speaker, buffer_text(&text), text.length);
    return 0;
}

static int run_and_validate(struct case_run *case_run, struct validation *validation, int input,
                            struct case_result *result, struct error *error)
{
    AUTO_CLOSE int output = input_create(error);
    if (output < 0 || submission_run(case_run, input, capture_to_file, &output, result, error) < 0)
        return -1;
    struct buffer *transcript = case_run->submission->transcript;
    if (transcript && (transcribe(transcript, SPEAKER_INTERACTOR, input, error) < 0 ||
                       transcribe(transcript, SPEAKER_PROGRAM, output, error) < 0))
        return -1;
    return result->verdict == VERDICT_AC ? validation_check(validation, output, result, error) : 0;
}

static int run_passes(struct case_run *case_run, struct case_result *result, struct error *error)
{
    const struct problem *problem = case_run->submission->problem;
    const struct prepared_problem *prepared = case_run->submission->prepared;
    AUTO(validation) validation = {0};
    if (validation_init(&validation, case_run,
                        prepared->interactor ? prepared->interactor : prepared->output_validator,
                        error) < 0)
        return -1;

    struct buffer *transcript = case_run->submission->transcript;
    if (transcript)
        buffer_release(transcript); /* of an earlier attempt */
    for (int pass = 1;; pass++) {
        AUTO(case_result) latest = {0};
        int input = pass == 1 ? case_run->files.input : validation.next_input;
        int status = problem->interactive
                         ? interaction_run(case_run, &validation, &latest, error)
                         : run_and_validate(case_run, &validation, input, &latest, error);
        case_run_merge(result, &latest);
        if (transcript)
            transcript_end_pass(transcript, validation.wants_next_pass);
        if (status < 0 || result->verdict != VERDICT_AC || !validation.wants_next_pass)
            return status;
        if (pass == problem->passes) {
            run_verdict_set(result, VERDICT_JE,
                            "the validator asked for pass %d, past the limit of %d", pass + 1,
                            problem->passes);
            return 0;
        }
        if (validation_begin_next_pass(&validation, error) < 0)
            return -1;
    }
}

static int run_and_check_output(struct case_run *case_run, struct case_result *result,
                                struct error *error)
{
    const struct prepared_problem *prepared = case_run->submission->prepared;
    if (case_run->submission->problem->communication.instances > 0)
        return communication_run(case_run, result, error);
    if (matching_takes_any_output(case_run->test))
        return submission_run(case_run, case_run->files.input, submission_run_drop_output, NULL,
                              result, error);
    if ((prepared->output_validator || prepared->interactor) && !case_run->test->skips_validator)
        return run_passes(case_run, result, error);
    return run_and_compare(case_run, result, error);
}

int case_run_attempt(void *context, struct case_result *result, struct error *error)
{
    struct case_run *case_run = context;
    if (case_run->test->is_static)
        return validation_check_source(case_run, result, error);
    if (run_and_check_output(case_run, result, error) < 0)
        return -1;
    return output_files_check(case_run, result, error);
}

const struct strlist *case_run_visible(const struct case_run *case_run, const struct strlist *usual,
                                       struct strlist *room)
{
    if (!case_run->fifos)
        return usual;
    strlist_add_all(room, usual);
    strlist_add_all(room, case_run->fifos);
    return room;
}

void case_run_merge(struct case_result *result, struct case_result *later)
{
    later->cpu_ns = MAX(later->cpu_ns, result->cpu_ns);
    later->wall_ns = MAX(later->wall_ns, result->wall_ns);
    later->memory_bytes = MAX(later->memory_bytes, result->memory_bytes);
    later->borderline |= result->borderline;
    later->process_denied |= result->process_denied;
    later->stray_exit |= result->stray_exit;
    case_result_release(result);
    *result = *later;
    *later = (struct case_result){0};
}
