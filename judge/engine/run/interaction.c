/* Runs a submission and a validator against each other.
 *
 * When one of them fails, the other usually fails right after, and who is seen first is a race. So
 * the verdict rests on cause, not on order. The validator writes straight to the submission, but
 * the submission's output passes through us, and we hold its end back:
 *
 * - If the submission ends well, the validator gets the end of its input, and decides.
 * - If the submission fails, the validator does not learn of it. Should it reject all the same, it
 *   had its own reason, and that is WA. Otherwise the submission's failure stands.
 * - If the submission only closes its output, the validator soon gets the end of its input.
 *   That may be why it rejects, so the submission runs on, and a failure of its own stands.
 *
 * Where the dialogue is kept, the validator's replies pass through us too, and nothing is held
 * back.
 *
 * We keep a reading end of both pipes, so neither program can die of SIGPIPE.
 *
 * The submission's wall clock runs only while the validator is blocked on it, so a validator may
 * think for as long as its own limit allows. */
#include "engine/run/interaction.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "engine/run/interaction_side.h"
#include "engine/run/run_verdict.h"
#include "engine/run/submission_run.h"
#include "model/dialogue.h"
#include "sandbox/stream.h"

/* A failed submission's validator has GRACE_NS to reject, and a submission that has closed its
 * output has as long to fail. A validator that has closed its own is probably exiting, and gets
 * more. */
#define LONG_GRACE_NS (1000 * NS_PER_MS)

struct interaction {
    struct case_run *case_run;
    struct validation *validation;
    struct interaction_side submission;
    struct interaction_side validator;

    struct pipe output;    /* the submission's stdout */
    struct buffer pending; /* read from it, and not yet taken by the validator */
    struct sample sample;
    struct pipe replies;           /* the validator's stdout, if the dialogue is kept */
    struct buffer pending_replies; /* read from it, and not yet taken by the submission */
    struct buffer dialogue;
    int64_t close_at_ns; /* when the validator gets the end of its input */
    bool closed_early;   /* it got that while both programs were running */

    struct case_result run;     /* of the submission, once it has ended */
    struct case_result opinion; /* of the validator, once it has ended by itself */
};

static void interaction_release(struct interaction *interaction)
{
    interaction_side_release(&interaction->submission);
    interaction_side_release(&interaction->validator);
    pipe_release(&interaction->output);
    buffer_release(&interaction->pending);
    buffer_release(&interaction->sample.start);
    pipe_release(&interaction->replies);
    buffer_release(&interaction->pending_replies);
    buffer_release(&interaction->dialogue);
    case_result_release(&interaction->run);
    case_result_release(&interaction->opinion);
}

/* How long the submission is waited for. Only its own sandbox sees whether it waits for a CPU, so
 * after an attempt in which it did, we are more patient. */
static int64_t patience_ns(const struct case_run *case_run)
{
    int64_t wall_ns = allowance_wall_ns(&case_run->submission->allowance);
    return case_run->attempts.was_starved ? PATIENCE_IN_DOUBT * wall_ns : wall_ns;
}

static bool keeps_dialogue(const struct interaction *interaction)
{
    const struct built_submission *submission = interaction->case_run->submission;
    return submission->keeps_dialogue || submission->problem->keeps_dialogue ||
           submission->transcript;
}

static void note_said(struct interaction *interaction, enum speaker speaker, const char *bytes,
                      size_t length)
{
    struct buffer *transcript = interaction->case_run->submission->transcript;
    dialogue_add(&interaction->dialogue, speaker, bytes, length);
    if (transcript)
        transcript_add(transcript, speaker, bytes, length);
}

/* Returns the descriptor that is to be the validator's stdout, or null. */
static int *open_replies(struct interaction *interaction, struct error *error)
{
    int *to_submission = &interaction->submission.input.writer;
    if (!keeps_dialogue(interaction))
        return to_submission;
    if (fcntl(*to_submission, F_SETFL, O_NONBLOCK) < 0) {
        error_set_errno(error, ERROR_SYSTEM, "cannot set up a pipe");
        return NULL;
    }
    return pipe_init_drained(&interaction->replies, error) < 0 ? NULL
                                                               : &interaction->replies.writer;
}

static int start(struct interaction *interaction, struct error *error)
{
    struct interaction_side *submission = &interaction->submission;
    struct interaction_side *validator = &interaction->validator;
    AUTO(launch) submission_launch = {0};
    AUTO(launch) validator_launch = {0};
    submission->sandbox = submission_run_prepare(interaction->case_run, &submission_launch, error);
    validation_launch(interaction->validation, &validator_launch);
    if (!submission->sandbox || pipe_init(&submission->input, error) < 0 ||
        pipe_init(&validator->input, error) < 0 ||
        pipe_init_drained(&submission->errors, error) < 0 ||
        pipe_init_drained(&validator->errors, error) < 0 ||
        pipe_init_drained(&interaction->output, error) < 0)
        return -1;
    if (fcntl(validator->input.writer, F_SETFL, O_NONBLOCK) < 0)
        return error_errno(error, "cannot set up a pipe");
    int *replies = open_replies(interaction, error);
    if (!replies)
        return -1;

    struct sandbox_command play =
        launch_command(&submission_launch, &interaction->case_run->submission->allowance);
    struct sandbox_command judge =
        launch_command(&validator_launch, &interaction->validation->allowance);

    judge.limits.peer_wait_ns = patience_ns(interaction->case_run);
    judge.limits.wall_ns += judge.limits.peer_wait_ns;
    play.limits.wall_ns = play.limits.peer_wait_ns = 2 * judge.limits.wall_ns;

    const int judge_streams[] = {validator->input.reader, *replies, validator->errors.writer};
    const int play_streams[] = {submission->input.reader, interaction->output.writer,
                                submission->errors.writer};
    if (sandbox_start(validator->sandbox, &judge, judge_streams, error) < 0 ||
        sandbox_start(submission->sandbox, &play, play_streams, error) < 0)
        return -1;
    fd_close(replies);
    fd_close(&interaction->output.writer);
    return 0;
}

/* Moves the submission's output on, as far as that is possible without waiting. */
static void relay(struct interaction *interaction)
{
    struct buffer *pending = &interaction->pending;
    if (pending->length == 0 && interaction->output.reader >= 0) {
        char *chunk = buffer_reserve(pending, CHUNK_BYTES);
        ssize_t count = read(interaction->output.reader, chunk, CHUNK_BYTES);
        if (count == 0) {
            fd_close(&interaction->output.reader);
            if (!interaction->submission.ended)
                interaction->close_at_ns = clock_now_ns() + GRACE_NS;
        } else if (count > 0) {
            buffer_set_length(pending, (size_t)count);
            buffer_append_within(&interaction->sample.start, chunk, (size_t)count, EVIDENCE_BYTES);
            interaction->sample.total_bytes += count;
            if (keeps_dialogue(interaction))
                note_said(interaction, SPEAKER_PROGRAM, chunk, (size_t)count);
        }
    }
    if (pending->length == 0)
        return;
    ssize_t taken = interaction->validator.ended ? (ssize_t)pending->length
                                                 : write(interaction->validator.input.writer,
                                                         pending->data, pending->length);
    buffer_drop_front(pending, taken > 0 ? (size_t)taken : 0);
}

/* The same for the validator's replies, where they pass through us. */
static void relay_replies(struct interaction *interaction)
{
    struct buffer *pending = &interaction->pending_replies;
    int *to_submission = &interaction->submission.input.writer;
    if (pending->length == 0 && interaction->replies.reader >= 0) {
        char *chunk = buffer_reserve(pending, CHUNK_BYTES);
        ssize_t count = read(interaction->replies.reader, chunk, CHUNK_BYTES);
        if (count == 0) {
            fd_close(&interaction->replies.reader);
            fd_close(to_submission);
        } else if (count > 0) {
            buffer_set_length(pending, (size_t)count);
            note_said(interaction, SPEAKER_INTERACTOR, chunk, (size_t)count);
        }
    }
    ssize_t taken = pending->length > 0 ? write(*to_submission, pending->data, pending->length) : 0;
    if (taken > 0)
        buffer_drop_front(pending, (size_t)taken);
}

static bool has_hung_up(int reader)
{
    struct pollfd pipe = {.fd = reader};
    return poll(&pipe, 1, 0) > 0;
}

static bool rejected_on_its_own(const struct interaction *interaction)
{
    return interaction->opinion.verdict == VERDICT_WA && !interaction->closed_early;
}

static int on_submission_end(struct interaction *interaction, struct error *error)
{
    struct interaction_side *submission = &interaction->submission;
    if (interaction_side_await_end(submission, error) < 0)
        return -1;

    /* We stop it when the validator has waited too long, or has decided long ago. */
    if (interaction_side_was_stopped(submission) && !rejected_on_its_own(interaction))
        submission->usage.ending = ENDED_FOR_WALL;
    relay(interaction);
    submission_run_conclude(interaction->case_run, &submission->usage, submission->error_bytes,
                            &submission->error_text, &interaction->sample, &interaction->run);

    bool failed = interaction->run.verdict != VERDICT_AC;
    interaction->close_at_ns = failed ? NEVER : 0;
    if (failed)
        interaction->validator.stop_at_ns =
            clock_now_ns() + (has_hung_up(submission->input.reader) ? LONG_GRACE_NS : GRACE_NS);
    return fcntl(submission->input.reader, F_SETFL, O_NONBLOCK) < 0
               ? error_errno(error, "cannot set up a pipe")
               : 0;
}

static int on_validator_end(struct interaction *interaction, struct error *error)
{
    struct interaction_side *validator = &interaction->validator;
    if (interaction_side_await_end(validator, error) < 0)
        return error_wrap(error, "the validator");

    bool cut_short =
        validator->usage.ending == ENDED_FOR_PEER_WAIT || interaction_side_was_stopped(validator);
    if (!cut_short &&
        validation_conclude(interaction->validation, &validator->usage, validator->error_bytes,
                            &validator->error_text, &interaction->opinion, error) < 0)
        return -1;

    enum verdict opinion = interaction->opinion.verdict;
    bool runs_on = opinion == VERDICT_AC || (opinion == VERDICT_WA && interaction->closed_early);
    interaction->submission.stop_at_ns =
        runs_on ? clock_now_ns() + patience_ns(interaction->case_run) : 0;
    return 0;
}

static bool is_relayed(const struct interaction *interaction)
{
    return interaction->output.reader < 0 && interaction->pending.length == 0;
}

/* Does what is due, and returns the milliseconds until the next thing is; or -1. */
static int keep_deadlines(struct interaction *interaction)
{
    int64_t now_ns = clock_now_ns();
    int64_t next_ns = interaction_side_keep_deadline(&interaction->submission, now_ns, NEVER);
    next_ns = interaction_side_keep_deadline(&interaction->validator, now_ns, next_ns);
    if (is_relayed(interaction) && interaction->close_at_ns <= now_ns) {
        interaction->closed_early |=
            !interaction->submission.ended && !interaction->validator.ended;
        fd_close(&interaction->validator.input.writer);
    } else if (is_relayed(interaction) && interaction->close_at_ns < next_ns) {
        next_ns = interaction->close_at_ns;
    }
    return next_ns == NEVER ? -1 : (int)((next_ns - now_ns) / NS_PER_MS) + 1;
}

static void discard_replies(struct interaction_side *submission)
{
    char chunk[CHUNK_BYTES];
    if (read(submission->input.reader, chunk, sizeof chunk) == 0)
        fd_close(&submission->input.reader);
}

static int step(struct interaction *interaction, struct error *error)
{
    struct interaction_side *submission = &interaction->submission;
    struct interaction_side *validator = &interaction->validator;
    struct case_run *case_run = interaction->case_run;
    int timeout_ms = keep_deadlines(interaction);

    enum {
        RELAY,
        RELAY_REPLIES,
        REPLIES,
        PLAY_ERRORS,
        JUDGE_ERRORS,
        CANCEL,
        PLAY_END,
        JUDGE_END
    };
    bool writing = interaction->pending.length > 0;
    bool replying = interaction->pending_replies.length > 0;
    struct pollfd sources[] = {
        [RELAY] = {writing ? validator->input.writer : interaction->output.reader,
                   writing ? POLLOUT : POLLIN, 0},
        [RELAY_REPLIES] = {replying ? submission->input.writer : interaction->replies.reader,
                           replying ? POLLOUT : POLLIN, 0},
        [REPLIES] = {submission->ended ? submission->input.reader : -1, POLLIN, 0},
        [PLAY_ERRORS] = {submission->errors.reader, POLLIN, 0},
        [JUDGE_ERRORS] = {validator->errors.reader, POLLIN, 0},
        [CANCEL] = {case_run->attempts.cancelled ? -1 : case_run->worker->cancel, POLLIN, 0},
        [PLAY_END] = {submission->ended ? -1 : sandbox_poll_fd(submission->sandbox), POLLIN, 0},
        [JUDGE_END] = {validator->ended ? -1 : sandbox_poll_fd(validator->sandbox), POLLIN, 0},
    };
    if (poll(sources, COUNT_OF(sources), timeout_ms) < 0)
        return errno == EINTR ? 0 : error_errno(error, "cannot wait for an interaction");

    if (sources[RELAY_REPLIES].revents)
        relay_replies(interaction);
    if (sources[JUDGE_END].revents && on_validator_end(interaction, error) < 0)
        return -1;
    if (sources[RELAY].revents || sources[JUDGE_END].revents)
        relay(interaction);
    if (sources[REPLIES].revents)
        discard_replies(submission);
    if (sources[PLAY_ERRORS].revents)
        interaction_side_read_errors(submission);
    if (sources[JUDGE_ERRORS].revents)
        interaction_side_read_errors(validator);
    if (sources[CANCEL].revents) {
        case_run->attempts.cancelled = true;
        interaction_side_stop(submission);
        interaction_side_stop(validator);
    }
    return sources[PLAY_END].revents ? on_submission_end(interaction, error) : 0;
}

static void decide(struct interaction *interaction)
{
    struct case_result *run = &interaction->run;
    enum verdict opinion = interaction->opinion.verdict;
    bool passed_limit = interaction_passed_limit(run);

    /* A validator that is ended for waiting closes the submission's input, which may crash it. */
    if (interaction->validator.usage.ending == ENDED_FOR_PEER_WAIT && !passed_limit) {
        run->wall_clock = true;
        struct case_run *case_run = interaction->case_run;
        run_doubt_wall_clock(&case_run->attempts, &case_run->submission->allowance,
                             &interaction->submission.usage);
        run_verdict_set(
            run, VERDICT_TLE,
            "passed the wall-clock time limit: %.2f s elapsed with %.2f s of CPU time while "
            "the validator waited; flush the output after each line",
            ns_to_seconds(run->wall_ns), ns_to_seconds(run->cpu_ns));
        return;
    }
    interaction_adopt_opinion(run, &interaction->opinion,
                              opinion == VERDICT_JE ||
                                  (rejected_on_its_own(interaction) && !passed_limit) ||
                                  (opinion != VERDICT_NONE && run->verdict == VERDICT_AC));
    if (opinion == VERDICT_NONE && run->verdict == VERDICT_AC)
        run_verdict_set(run, VERDICT_JE, "the validator was stopped before it decided");
}

int interaction_run(struct case_run *case_run, struct validation *validation,
                    struct case_result *result, struct error *error)
{
    AUTO(interaction) interaction = {
        .case_run = case_run,
        .validation = validation,
        .submission = IDLE_SIDE,
        .validator = IDLE_SIDE,
        .output = NO_PIPE,
        .replies = NO_PIPE,
        .close_at_ns = NEVER,
    };
    interaction.submission.error_limit = case_run->submission->allowance.limits.output_bytes;
    interaction.validator.error_limit = validation->allowance.limits.output_bytes;
    interaction.validator.sandbox = validation->sandbox;
    if (start(&interaction, error) < 0)
        return -1;
    while (!interaction.submission.ended || !interaction.validator.ended) {
        if (step(&interaction, error) < 0)
            return -1;
    }

    decide(&interaction);
    SWAP(interaction.run.evidence->dialogue, interaction.dialogue);
    case_run_merge(result, &interaction.run);
    return result->verdict == VERDICT_AC ? validation_check_transcript(validation, result, error)
                                         : 0;
}
