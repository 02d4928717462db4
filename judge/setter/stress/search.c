/* Draws inputs until one fails.
 *
 * The input validators see every input that fails, and a sample of the others, which shows a
 * generator that is wrong. Once they have rejected one they see all. */
#include "setter/stress/search.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/file.h"
#include "codec/encoding.h"
#include "codec/escape.h"
#include "engine/run/case_files.h"
#include "setter/stress/probing.h"

#define MOST_STUDY_NS (10 * NS_PER_SECOND)
#define MOST_FRUITLESS_NS (20 * NS_PER_SECOND)

enum {
    SAMPLE_EVERY = 32,
    MOST_FRUITLESS = 500, /* inputs in a row that are wasted or repeated */
    FEWEST_TELLING_REPEATS = 8,
    MOST_REMEMBERED = 1 << 20,
    REMEMBERED_DIGITS = 20,
    CLOCKS = (1 << 22) - 2, /* see support_shift_clock */
    MOST_WITNESSES = 12,
    WITNESSES_APART = 13, /* in the numbers of their calls */
    MOST_WITNESS_BYTES = 256 * 1024,
};

struct search_state {
    struct stress_context *stress_context;
    const struct built_submission *submission;
    const struct search *search;
    struct counterexample *found;
    struct search_report *report;
    struct generator_calls calls; /* the package's */
    int64_t start_ns;
    size_t fruitless;
    struct probe winner; /* has only the number and the call */
    atomic_bool validates_all;

    pthread_mutex_t lock;
    struct map seen; /* the lowest number that each input was drawn as */
};

static void search_state_release(struct search_state *state)
{
    generator_calls_release(&state->calls);
    probe_release(&state->winner);
    map_release(&state->seen);
}

static int clock_of(const struct search_state *state, size_t number)
{
    return 1 + (int)((args_template_lot(state->search->seed, 0) + number) % CLOCKS);
}

static void choose_call(const struct search_state *state, const struct generator_calls *calls,
                        struct probe *probe)
{
    uint64_t lot = args_template_lot(state->search->seed, probe->number);
    const struct call *call = &calls->list.items[lot % calls->list.count];
    probe->model = call->model;
    probe->generator = call->generator;
    args_template_fill(&call->args_template, state->search->seed, probe->number, &probe->args);
}

static bool prepare(void *context, struct probe *probe)
{
    const struct search_state *state = context;
    const struct search *search = state->search;
    if (search->given_count > 0) {
        if (probe->number == search->given_count)
            return false;
        const struct test_case *model = search->given[probe->number].model;
        probe->model =
            model ? model : generator_calls_usual_model(state->stress_context->package->problem);
        return true;
    }
    choose_call(state, search->calls ? search->calls : &state->calls, probe);
    const struct stored_input *item =
        search->store ? input_store_find(search->store, probe->number) : NULL;
    if (item) {
        buffer_append(&probe->input, buffer_text(&item->input), item->input.length);
        buffer_append(&probe->answer, buffer_text(&item->answer), item->answer.length);
        probe->validated = item->validated;
        probe->stored = true;
    }
    return true;
}

static struct digest key_of(const struct probe *probe)
{
    struct hasher *hasher = hasher_new();
    hasher_add(hasher, buffer_text(&probe->input), probe->input.length);
    hasher_add_integer(hasher, (int64_t)probe->model->group);
    hasher_add_list(hasher, &probe->model->args);
    hasher_add_list(hasher, &probe->model->validator_args);
    hasher_add_text(hasher, program_present(&probe->model->files) ? probe->model->name : NULL);
    struct digest key = hasher_finish(hasher);
    key.hex[REMEMBERED_DIGITS] = '\0';
    return key;
}

/* Workers come here in any order, so a repeat may get past this at first. By the time that it is
 * taken, every probe before it has been here. */
static void pass_over_repeat(struct search_state *state, struct probe *probe)
{
    size_t first = SIZE_MAX;
    pthread_mutex_lock(&state->lock);
    if (map_get(&state->seen, probe->key.hex, &first) && first < probe->number)
        probe->outcome = PROBE_REPEATED;
    else if (state->seen.count < MOST_REMEMBERED)
        map_put(&state->seen, probe->key.hex, probe->number);
    pthread_mutex_unlock(&state->lock);
}

static int read_given(const struct given_input *given, struct buffer *input, struct error *error)
{
    static const struct test_case hand_written = {.loose_text = true};
    if (file_read(given->path, STRESS_CONTEXT_MOST_INPUT_BYTES, input, error) < 0)
        return error_blame(error, ERROR_INPUT);
    return given->model ? 0 : case_files_convert_input(&hand_written, input, error);
}

static int play(void *context, struct probe *probe, struct worker *worker, struct error *error)
{
    struct search_state *state = context;
    const struct stress_context *stress_context = state->stress_context;
    size_t number = probe->number;
    int status =
        state->search->given_count > 0
            ? read_given(&state->search->given[number], &probe->input, error)
            : probe_generate(probe, stress_context, worker, clock_of(state, number), error);
    if (status < 0 || probe->outcome != PROBE_OPEN)
        return status;
    probe->key = key_of(probe);
    pass_over_repeat(state, probe);
    bool sampled = state->validates_all || number < SAMPLE_EVERY || number % SAMPLE_EVERY == 0;
    if (sampled && probe_validate(probe, stress_context, worker, error) < 0)
        return -1;
    const struct probe_goal goal = {.submission = state->submission};
    if (probe_play(probe, stress_context, worker, &goal, error) < 0)
        return -1;

    /* The failure that is shown and shrunk is the one on the converted input. */
    bool failed = probe->outcome == PROBE_FAILED;
    return failed ? case_files_convert_input(probe->model, &probe->input, error) : 0;
}

static char *origin_of(const struct search_state *state, const struct probe *probe)
{
    if (state->search->given_count > 0)
        return xstrdup(state->search->given[probe->number].name);
    const struct generation *generation = &state->stress_context->package->materials.generation;
    struct buffer call = {0};
    escape_shell(&call, generation->generators.items[probe->generator].program.name);
    escape_shell_words(&call, &probe->args);
    return buffer_take(&call);
}

static void take_wasted(struct search_state *state, const struct probe *probe)
{
    struct wasted *wasted = &state->report->wasted[probe->waste];
    if (wasted->count++ == 0) {
        AUTO_FREE char *origin = origin_of(state, probe);
        wasted->first = xasprintf("%s: %s", origin, probe->complaint);
    }
    if (probe->waste == WASTE_INVALID)
        state->validates_all = true;
}

static void take_judged(struct search_state *state, struct probe *probe)
{
    struct search_report *report = state->report;
    struct counterexample *found = state->found;
    report->judged++;
    report->largest_bytes = MAX(report->largest_bytes, (int64_t)probe->input.length);
    state->fruitless = 0;
    if (probe->outcome == PROBE_PASSED && state->search->store)
        input_store_offer(state->search->store, probe->number, probe->model, &probe->input,
                          &probe->answer, probe->validated);
    if (probe->outcome != PROBE_FAILED)
        return;
    found->origin = origin_of(state, probe);
    found->original_bytes = (int64_t)probe->input.length;
    probe_yield(probe, state->stress_context, found);
    state->winner.number = probe->number;
    state->winner.generator = probe->generator;
    strlist_add_all(&state->winner.args, &probe->args);
}

static bool take(void *context, struct probe *probe)
{
    struct search_state *state = context;
    struct search_report *report = state->report;
    report->inputs++;
    state->fruitless++;
    if (*probe->key.hex && probe->outcome != PROBE_FAILED)
        pass_over_repeat(state, probe);
    if (probe->outcome == PROBE_REPEATED)
        report->repeated++;
    else if (probe->outcome == PROBE_WASTED)
        take_wasted(state, probe);
    else
        take_judged(state, probe);

    int64_t spent_ns = clock_now_ns() - state->start_ns;
    progress_say(state->stress_context->progress, "%s: %zu inputs passed in %.0f s",
                 state->submission->program->name, report->judged, ns_to_seconds(spent_ns));
    if (state->search->given_count > 0)
        return true;
    return state->fruitless < MOST_FRUITLESS &&
           (report->judged > 0 || spent_ns < MOST_FRUITLESS_NS);
}

static void add_witness(struct stress_context *stress_context, const struct buffer *input)
{
    if (input->length > 0 && input->length <= MOST_WITNESS_BYTES &&
        stress_context->witnesses.count < MOST_WITNESSES &&
        !memchr(input->data, '\0', input->length))
        strlist_add_unique(&stress_context->witnesses, input->data);
}

/* Makes the call of AGAIN with another clock. Its input stays empty unless that runs cleanly. */
static int call_again(const struct search_state *state, struct worker *worker, struct probe *again,
                      struct error *error)
{
    int clock = clock_of(state, again->number + 1);
    if (probe_generate(again, state->stress_context, worker, clock, error) < 0)
        return -1;
    if (again->outcome != PROBE_OPEN)
        buffer_release(&again->input);
    return 0;
}

static int check_repeatable(struct job *job, struct worker *worker, struct error *error)
{
    struct search_state *state = job->context;
    if (call_again(state, worker, &state->winner, error) < 0)
        return -1;
    const struct buffer *input = &state->found->input;
    const struct buffer *again = &state->winner.input;
    state->found->unrepeatable = again->length != input->length ||
                                 memcmp(buffer_text(again), buffer_text(input), input->length) != 0;
    return 0;
}

/* Gathers inputs of several sizes, from which the shrinker can tell the format. */
static int study_generator(struct job *job, struct worker *worker, struct error *error)
{
    struct search_state *state = job->context;
    int64_t deadline_ns = clock_now_ns() + MOST_STUDY_NS;
    for (size_t i = 0; i < MOST_WITNESSES; i++) {
        if (clock_now_ns() > deadline_ns || stress_context_is_stopped(state->stress_context))
            break;
        AUTO(probe) probe = {.number = i * WITNESSES_APART};
        choose_call(state, &state->calls, &probe);
        if (call_again(state, worker, &probe, error) < 0 ||
            probe_validate(&probe, state->stress_context, worker, error) < 0)
            return -1;
        if (probe.input.length > MOST_WITNESS_BYTES)
            break;
        if (probe.outcome == PROBE_OPEN)
            add_witness(state->stress_context, &probe.input);
    }
    return 0;
}

static void study_cases(struct stress_context *stress_context)
{
    ARRAY_EACH (test, &stress_context->package->problem->cases) {
        AUTO(buffer) input = {0};
        AUTO(error) too_large = {0};
        if (stress_context->witnesses.count < MOST_WITNESSES && test->input_path &&
            encoding_read_file(test->input_path, MOST_WITNESS_BYTES, &input, &too_large) == 0)
            add_witness(stress_context, &input);
    }
}

static int follow_up(struct search_state *state, struct error *error)
{
    struct stress_context *stress_context = state->stress_context;
    struct counterexample *found = state->found;
    if (found->failure.verdict == VERDICT_JE) {
        error_set(error, ERROR_SYSTEM, "%s: %s", found->origin, found->failure.message);
        counterexample_release(found);
        return -1;
    }
    strlist_release(&stress_context->witnesses);
    bool generated = state->search->given_count == 0;
    if (generated && stress_context_do(stress_context, check_repeatable, state, error) < 0)
        return -1;
    if (state->calls.list.count > 0 &&
        stress_context_do(stress_context, study_generator, state, error) < 0)
        return -1;
    study_cases(stress_context);
    return probe_recheck(stress_context, state->submission, found, error);
}

/* A search that tested nothing must not pass for one that found nothing. */
static int check_worth(const struct search_state *state, struct error *error)
{
    const struct search_report *report = state->report;
    const struct generation *generation = &state->stress_context->package->materials.generation;
    bool generated = state->search->given_count == 0;
    const struct program *generator = generated ? &generation->generators.items->program : NULL;
    if (generated && !generator->from_package && report->judged == 1 &&
        report->repeated >= FEWEST_TELLING_REPEATS)
        return error_input(error,
                           "%s printed the same input %zu times; it should seed its random numbers "
                           "from its argument",
                           generator->name, report->repeated + 1);
    if (report->judged > 0 || report->stopping == STOPPED_ON_REQUEST)
        return 0;

    /* The cause that an input got furthest with says the most. */
    size_t cause = WASTE_COUNT - 1;
    while (cause > 0 && report->wasted[cause].count == 0)
        cause--;
    bool as_packaged = generated && !generation->calls_from_user;
    enum error_kind blame = as_packaged ? stress_context_blame(generator) : ERROR_INPUT;
    if (cause == WASTE_REFERENCE)
        blame = stress_context_blame(state->stress_context->reference->program);
    error_set(error, blame, "no input could be used, because %s; first %s",
              waste_cause((enum waste)cause), report->wasted[cause].first);
    return -1;
}

/* Where the inputs are given, a generator is welcome but not needed. */
static int plan_calls(struct search_state *state, struct error *error)
{
    const struct stress_context *stress_context = state->stress_context;
    const struct package *package = stress_context->package;
    bool needed = state->search->given_count == 0;
    if (package->materials.generation.generators.count == 0)
        return needed ? error_input(error, "%s has no generator in its judge.yaml",
                                    package->problem->name)
                      : 0;
    if (stress_context->generator_error.kind != ERROR_NONE)
        return needed ? error_copy(error, &stress_context->generator_error) : 0;
    return generator_calls_init(&state->calls, package, error);
}

int search_run(struct stress_context *stress_context, const struct built_submission *submission,
               const struct search *search, struct counterexample *found,
               struct search_report *report, struct error *error)
{
    AUTO(search_state) state = {.stress_context = stress_context,
                                .submission = submission,
                                .search = search,
                                .found = found,
                                .report = report,
                                .start_ns = clock_now_ns(),
                                .validates_all = search->validates_all || search->given_count > 0,
                                .lock = PTHREAD_MUTEX_INITIALIZER};
    if (plan_calls(&state, error) < 0)
        return -1;
    struct probing probing = probing_within(stress_context, &search->budget);
    probing.context = &state;
    probing.prepare = prepare;
    probing.play = play;
    probing.take = take;
    int status = probing_run(&probing, &report->stopping, error);
    report->wall_ns = clock_now_ns() - state.start_ns;
    if (status < 0)
        return -1;
    return counterexample_found(found) ? follow_up(&state, error) : check_worth(&state, error);
}
