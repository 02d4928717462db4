/* Stops a side, reads its stderr and waits for it. */
#include "engine/run/interaction_side.h"

#include <unistd.h>

#include "base/file.h"

void interaction_side_release(struct interaction_side *side)
{
    pipe_release(&side->input);
    pipe_release(&side->errors);
    buffer_release(&side->error_text);
}

void interaction_side_stop(struct interaction_side *side)
{
    if (!side->ended)
        sandbox_stop(side->sandbox);
    side->stop_at_ns = NEVER;
}

int64_t interaction_side_keep_deadline(struct interaction_side *side, int64_t now_ns,
                                       int64_t next_ns)
{
    if (side->stop_at_ns <= now_ns)
        interaction_side_stop(side);
    return side->stop_at_ns < next_ns ? side->stop_at_ns : next_ns;
}

bool interaction_side_read_errors(struct interaction_side *side)
{
    char chunk[CHUNK_BYTES];
    ssize_t count = read(side->errors.reader, chunk, sizeof chunk);
    if (count <= 0)
        return false;
    abridged_append(&side->error_text, chunk, (size_t)count);
    side->error_bytes += count;
    if (side->error_bytes > side->error_limit)
        side->stop_at_ns = 0;
    return true;
}

int interaction_side_await_end(struct interaction_side *side, struct error *error)
{
    if (sandbox_wait(side->sandbox, &side->usage, error) < 0)
        return -1;
    while (interaction_side_read_errors(side)) {
    }
    side->ended = true;
    side->stop_at_ns = NEVER;
    return 0;
}

bool interaction_side_was_stopped(const struct interaction_side *side)
{
    return side->usage.ending == ENDED_ON_REQUEST && side->error_bytes <= side->error_limit;
}

void interaction_adopt_opinion(struct case_result *run, struct case_result *opinion,
                               bool with_verdict)
{
    run->judge_message = TAKE(opinion->judge_message);
    run->team_message = TAKE(opinion->team_message);
    if (!with_verdict)
        return;
    run->verdict = opinion->verdict;
    run->award = opinion->award;
    run->wall_clock = false;
    replace_take(&run->message, TAKE(opinion->message));
}

bool interaction_passed_limit(const struct case_result *run)
{
    return run->verdict != VERDICT_AC && run->verdict != VERDICT_RTE && !run->wall_clock;
}
