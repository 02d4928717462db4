/* Starts the programs, and watches them. The first instance that fails ends the others, and so does
 * a manager that does not accept. */
#include "engine/run/conversation.h"

#include <errno.h>
#include <poll.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/run/run_verdict.h"
#include "engine/run/submission_run.h"

#define STAND_IN_INTERVAL_NS (5 * NS_PER_MS)

void conversation_release(struct conversation *talk)
{
    ARRAY_EACH (instance, &talk->instances) {
        interaction_side_release(&instance->side);
        fifo_pair_release(&instance->fifos);
        case_result_release(&instance->run);
    }
    ARRAY_RELEASE(&talk->instances);
    validation_release(&talk->validation);
    interaction_side_release(&talk->manager);
    pipe_release(&talk->outcome);
    case_result_release(&talk->opinion);
}

int64_t conversation_wall_ns(const struct conversation *talk)
{
    int64_t wall_ns = allowance_wall_ns(&talk->case_run->submission->allowance);
    return talk->manner.is_patient ? PATIENCE_IN_DOUBT * wall_ns : wall_ns;
}

static int start_manager(struct conversation *talk, struct error *error)
{
    struct case_run *case_run = talk->case_run;
    struct interaction_side *manager = &talk->manager;
    AUTO(strlist) fifos = {0};
    ARRAY_EACH (instance, &talk->instances)
        strlist_add_all(&fifos, &instance->fifos.paths);
    case_run->fifos = &fifos;
    int status = validation_init(&talk->validation, case_run,
                                 case_run->submission->prepared->output_validator, error);
    case_run->fifos = NULL;
    if (status < 0 || pipe_init_drained(&manager->errors, error) < 0 ||
        pipe_init_drained(&talk->outcome, error) < 0 || fd_rewind(case_run->files.input, error) < 0)
        return -1;
    manager->sandbox = talk->validation.sandbox;
    manager->error_limit = talk->validation.allowance.limits.output_bytes;

    AUTO(launch) launch = {0};
    validation_launch(&talk->validation, &launch);
    strlist_add_all(&launch.argv, &fifos);
    struct sandbox_command command = launch_command(&launch, &talk->validation.allowance);
    command.limits.wall_ns += conversation_wall_ns(talk);
    const int streams[] = {case_run->files.input, talk->outcome.writer, manager->errors.writer};
    return sandbox_start(manager->sandbox, &command, streams, error);
}

/* An instance gets the FIFOs in the other order than the manager. */
static void connect_launch(struct launch *launch, const struct fifo_pair *fifos, bool as_streams)
{
    AUTO(strlist) program = {0};
    if (as_streams) {
        /* Opening one waits for the manager, so it has to be done in the sandbox. */
        SWAP(program, launch->argv);
        strlist_split(&launch->argv, "/bin/sh|-c|exec <\"$0\" >\"$1\"; shift; exec \"$@\"", "|");
    }
    strlist_add(&launch->argv, fifos->paths.items[1]);
    strlist_add(&launch->argv, fifos->paths.items[0]);
    strlist_add_all(&launch->argv, &program);
}

static int start_instance(struct conversation *talk, struct instance *instance, struct error *error)
{
    const struct built_submission *submission = talk->case_run->submission;
    struct interaction_side *side = &instance->side;
    struct case_run own = *talk->case_run;
    own.fifos = &instance->fifos.paths;
    AUTO(launch) launch = {0};
    side->sandbox = submission_run_prepare(&own, &launch, error);
    side->error_limit = submission->allowance.limits.output_bytes;
    if (!side->sandbox || pipe_init(&side->input, error) < 0 ||
        pipe_init_drained(&side->errors, error) < 0)
        return -1;
    fd_close(&side->input.writer);
    connect_launch(&launch, &instance->fifos, submission->problem->communication.uses_streams);
    if (talk->instances.count > 1)
        strlist_addf(&launch.argv, "%td", instance - talk->instances.items);

    struct sandbox_command command = launch_command(&launch, &submission->allowance);
    command.limits.wall_ns = conversation_wall_ns(talk);
    const int streams[] = {side->input.reader, side->errors.writer, side->errors.writer};
    talk->running++;
    return sandbox_start(side->sandbox, &command, streams, error);
}

static int start(struct conversation *talk, struct error *error)
{
    struct worker *worker = talk->case_run->worker;
    int count = talk->case_run->submission->problem->communication.instances;
    worker_make_room(worker, (size_t)count - 1);
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(&talk->instances, {.side = IDLE_SIDE});
        struct fifo_pair *fifos = &ARRAY_LAST(&talk->instances)->fifos;
        if (fifo_pair_init(fifos, worker, i, error) < 0 ||
            (talk->manner.holds_fifos && fifo_pair_hold(fifos, error) < 0))
            return -1;
    }
    if (start_manager(talk, error) < 0)
        return -1;
    ARRAY_EACH (instance, &talk->instances) {
        if (start_instance(talk, instance, error) < 0)
            return -1;
    }
    return 0;
}

static void stop_instances_at(struct conversation *talk, int64_t when_ns)
{
    ARRAY_EACH (instance, &talk->instances)
        instance->side.stop_at_ns = MIN(instance->side.stop_at_ns, when_ns);
}

static void blame(struct conversation *talk, struct instance *instance)
{
    talk->culprit = instance;
    stop_instances_at(talk, 0);

    /* A manager that had failed earlier would have had it stopped, so it has only followed. */
    if (instance->run.wall_clock && talk->opinion.verdict != VERDICT_AC)
        case_result_release(&talk->opinion);
    bool may_reject = talk->manner.holds_fifos && instance->run.verdict == VERDICT_RTE;
    talk->manager.stop_at_ns = may_reject ? clock_now_ns() + GRACE_NS : 0;
}

static int on_instance_end(struct conversation *talk, struct instance *instance,
                           struct error *error)
{
    struct interaction_side *side = &instance->side;
    if (interaction_side_await_end(side, error) < 0)
        return -1;
    talk->running--;
    submission_run_conclude(talk->case_run, &side->usage, side->error_bytes, &side->error_text,
                            &(struct sample){0}, &instance->run);
    if (instance->run.verdict == VERDICT_AC) {
        fifo_pair_let_go(&instance->fifos);
        talk->stand_in_at_ns = 0;
    } else if (!talk->culprit && !interaction_side_was_stopped(side)) {
        blame(talk, instance);
    }
    return 0;
}

/* Returns whether there was anything to read. Only its first line matters. */
static bool read_outcome(struct conversation *talk)
{
    char chunk[CHUNK_BYTES];
    ssize_t count = read(talk->outcome.reader, chunk, sizeof chunk);
    if (count > 0)
        buffer_append_within(&talk->validation.printed, chunk, (size_t)count, CHUNK_BYTES);
    return count > 0;
}

static int on_manager_end(struct conversation *talk, struct error *error)
{
    struct interaction_side *manager = &talk->manager;
    if (interaction_side_await_end(manager, error) < 0)
        return error_wrap(error, "the manager");
    while (read_outcome(talk)) {
    }
    if (interaction_side_was_stopped(manager) || (talk->culprit && !talk->manner.holds_fifos))
        return 0;
    if (validation_conclude(&talk->validation, &manager->usage, manager->error_bytes,
                            &manager->error_text, &talk->opinion, error) < 0)
        return -1;
    if (talk->opinion.verdict != VERDICT_AC) {
        stop_instances_at(talk, talk->manner.holds_fifos ? 0 : clock_now_ns() + GRACE_NS);
        return 0;
    }
    ARRAY_EACH (instance, &talk->instances)
        fifo_pair_let_go(&instance->fifos);
    return 0;
}

/* A manager may take the end of a FIFO for one more question, and answer that for ever. Once it has
 * talked for longer than any program could have listened, it is plain that this one left early. */
static void stand_in(struct conversation *talk, struct instance *instance)
{
    if (fifo_pair_stand_in(&instance->fifos))
        instance->addressed_ns += STAND_IN_INTERVAL_NS;
    if (instance->addressed_ns <= conversation_wall_ns(talk) || talk->culprit)
        return;
    run_verdict_set(&instance->run, VERDICT_WA, "ended while the manager was still talking to it");
    blame(talk, instance);
}

/* Does what is due, and returns the milliseconds until the next thing is; or -1. */
static int keep_deadlines(struct conversation *talk)
{
    int64_t now_ns = clock_now_ns();
    if (talk->stand_in_at_ns <= now_ns) {
        talk->stand_in_at_ns = talk->manager.ended ? NEVER : now_ns + STAND_IN_INTERVAL_NS;
        ARRAY_EACH (instance, &talk->instances) {
            if (instance->run.verdict == VERDICT_AC && !talk->manager.ended)
                stand_in(talk, instance);
        }
    }
    int64_t next_ns = interaction_side_keep_deadline(&talk->manager, now_ns, talk->stand_in_at_ns);
    ARRAY_EACH (instance, &talk->instances)
        next_ns = interaction_side_keep_deadline(&instance->side, now_ns, next_ns);
    return next_ns == NEVER ? -1 : (int)((next_ns - now_ns) / NS_PER_MS) + 1;
}

enum {
    SIDE_ERRORS,
    SIDE_END,
    SOURCES_OF_A_SIDE
};

static void watch_side(struct pollfd *sources, const struct interaction_side *side)
{
    sources[SIDE_ERRORS] = (struct pollfd){side->errors.reader, POLLIN, 0};
    sources[SIDE_END] =
        (struct pollfd){side->ended ? -1 : sandbox_poll_fd(side->sandbox), POLLIN, 0};
}

/* Returns whether it has ended. */
static bool attend_side(const struct pollfd *sources, struct interaction_side *side)
{
    if (sources[SIDE_ERRORS].revents)
        interaction_side_read_errors(side);
    return sources[SIDE_END].revents != 0;
}

static int step(struct conversation *talk, struct error *error)
{
    enum {
        CANCEL,
        OUTCOME,
        MANAGER,
        INSTANCES = MANAGER + SOURCES_OF_A_SIDE
    };
    struct case_run *case_run = talk->case_run;
    int timeout_ms = keep_deadlines(talk);
    struct pollfd sources[INSTANCES + SOURCES_OF_A_SIDE * PROBLEM_MOST_INSTANCES] = {
        [CANCEL] = {case_run->attempts.cancelled ? -1 : case_run->worker->cancel, POLLIN, 0},
        [OUTCOME] = {talk->outcome.reader, POLLIN, 0},
    };
    size_t count = talk->instances.count;
    watch_side(&sources[MANAGER], &talk->manager);
    for (size_t i = 0; i < count; i++)
        watch_side(&sources[INSTANCES + SOURCES_OF_A_SIDE * i], &talk->instances.items[i].side);
    if (poll(sources, INSTANCES + SOURCES_OF_A_SIDE * count, timeout_ms) < 0)
        return errno == EINTR ? 0 : error_errno(error, "cannot wait for a manager");

    if (sources[CANCEL].revents) {
        case_run->attempts.cancelled = true;
        interaction_side_stop(&talk->manager);
        stop_instances_at(talk, 0);
    }
    if (sources[OUTCOME].revents)
        read_outcome(talk);
    if (attend_side(&sources[MANAGER], &talk->manager) && on_manager_end(talk, error) < 0)
        return -1;
    for (size_t i = 0; i < count; i++) {
        struct instance *instance = &talk->instances.items[i];
        if (attend_side(&sources[INSTANCES + SOURCES_OF_A_SIDE * i], &instance->side) &&
            on_instance_end(talk, instance, error) < 0)
            return -1;
    }
    return 0;
}

int conversation_run(struct conversation *talk, struct case_run *case_run, struct manner manner,
                     struct error *error)
{
    *talk = (struct conversation){
        .case_run = case_run,
        .manner = manner,
        .manager = IDLE_SIDE,
        .outcome = NO_PIPE,
        .stand_in_at_ns = NEVER,
    };
    if (start(talk, error) < 0)
        return -1;
    while (talk->running > 0 || !talk->manager.ended) {
        if (step(talk, error) < 0)
            return -1;
    }
    return 0;
}
