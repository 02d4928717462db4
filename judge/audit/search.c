/* Draws inputs until one fails.
 *
 * The input validators see every input that fails, and a sample of the others, which shows a
 * generator that is wrong. Once they have rejected one they see all. */
#include "audit/search.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

#include "audit/calls.h"
#include "audit/relay.h"
#include "base/clock.h"
#include "base/file.h"
#include "codec/encoding.h"
#include "codec/escape.h"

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

struct hunt {
    struct arena *arena;
    const struct entrant *entrant;
    const struct search *search;
    struct counterexample *found;
    struct search_report *report;
    struct calls calls;
    int64_t start_ns;
    size_t fruitless;
    struct bout winner; /* has only the number and the arguments */
    atomic_bool validates_all;

    pthread_mutex_t lock;
    struct map seen; /* the lowest number that each input was drawn as */
};

static void hunt_release(struct hunt *hunt)
{
    calls_release(&hunt->calls);
    bout_release(&hunt->winner);
    map_release(&hunt->seen);
}

static int clock_of(const struct hunt *hunt, size_t number)
{
    return 1 + (int)((stencil_lot(hunt->search->seed, 0) + number) % CLOCKS);
}

static void choose_call(const struct hunt *hunt, struct bout *bout)
{
    uint64_t lot = stencil_lot(hunt->search->seed, bout->number);
    const struct call *call = &hunt->calls.list.items[lot % hunt->calls.list.count];
    bout->model = call->model;
    stencil_fill(&call->stencil, hunt->search->seed, bout->number, &bout->args);
}

static bool prepare(void *context, struct bout *bout)
{
    const struct hunt *hunt = context;
    const struct search *search = hunt->search;
    if (search->given_count > 0) {
        if (bout->number == search->given_count)
            return false;
        const struct test_case *model = search->given[bout->number].model;
        bout->model = model ? model : calls_usual_model(&hunt->arena->package->problem);
        return true;
    }
    choose_call(hunt, bout);
    const struct stock_item *item = stock_find(&hunt->arena->stock, bout->number);
    if (item) {
        buffer_append(&bout->input, buffer_text(&item->input), item->input.length);
        buffer_append(&bout->answer, buffer_text(&item->answer), item->answer.length);
        bout->validated = item->validated;
        bout->stocked = true;
    }
    return true;
}

static struct digest key_of(const struct bout *bout)
{
    struct hasher *hasher = hasher_new();
    hasher_add(hasher, buffer_text(&bout->input), bout->input.length);
    hasher_add_integer(hasher, (int64_t)bout->model->group);
    hasher_add_list(hasher, &bout->model->args);
    hasher_add_list(hasher, &bout->model->validator_args);
    hasher_add_text(hasher, program_present(&bout->model->files) ? bout->model->name : NULL);
    struct digest key = hasher_finish(hasher);
    key.hex[REMEMBERED_DIGITS] = '\0';
    return key;
}

/* Workers come here in any order, so a repeat may get past this at first. By the time that it is
 * taken, every bout before it has been here. */
static void pass_over_repeat(struct hunt *hunt, struct bout *bout)
{
    size_t first = SIZE_MAX;
    pthread_mutex_lock(&hunt->lock);
    if (map_get(&hunt->seen, bout->key.hex, &first) && first < bout->number)
        bout->outcome = BOUT_REPEATED;
    else if (hunt->seen.count < MOST_REMEMBERED)
        map_put(&hunt->seen, bout->key.hex, bout->number);
    pthread_mutex_unlock(&hunt->lock);
}

static int read_given(const struct given_input *given, struct buffer *input, struct error *error)
{
    if (!given->model || given->model->loose_text)
        return encoding_read_file(given->path, ARENA_MOST_INPUT_BYTES, input, error);
    if (file_read(given->path, ARENA_MOST_INPUT_BYTES, input, error) < 0)
        return error_blame(error, ERROR_INPUT);
    return 0;
}

static int play(void *context, struct bout *bout, struct worker *worker, struct error *error)
{
    struct hunt *hunt = context;
    const struct arena *arena = hunt->arena;
    size_t number = bout->number;
    int status = hunt->search->given_count > 0
                     ? read_given(&hunt->search->given[number], &bout->input, error)
                     : bout_generate(bout, arena, worker, clock_of(hunt, number), error);
    if (status < 0 || bout->outcome != BOUT_OPEN)
        return status;
    bout->key = key_of(bout);
    pass_over_repeat(hunt, bout);
    bool sampled = hunt->validates_all || number < SAMPLE_EVERY || number % SAMPLE_EVERY == 0;
    if (sampled && bout_validate(bout, arena, worker, error) < 0)
        return -1;
    return bout_play(bout, arena, worker, &(struct stakes){.entrant = hunt->entrant}, error);
}

static char *origin_of(const struct hunt *hunt, const struct bout *bout)
{
    if (hunt->search->given_count > 0)
        return xstrdup(hunt->search->given[bout->number].name);
    struct buffer call = {0};
    escape_shell(&call, hunt->arena->package->materials.generation.generator.name);
    ARRAY_EACH (word, &bout->args) {
        buffer_append_char(&call, ' ');
        escape_shell(&call, *word);
    }
    return buffer_take(&call);
}

static void take_wasted(struct hunt *hunt, const struct bout *bout)
{
    struct wasted *wasted = &hunt->report->wasted[bout->waste];
    if (wasted->count++ == 0) {
        AUTO_FREE char *origin = origin_of(hunt, bout);
        wasted->first = xasprintf("%s: %s", origin, bout->complaint);
    }
    if (bout->waste == WASTE_INVALID)
        hunt->validates_all = true;
}

static void take_judged(struct hunt *hunt, struct bout *bout)
{
    struct search_report *report = hunt->report;
    struct counterexample *found = hunt->found;
    report->judged++;
    report->largest_bytes = MAX(report->largest_bytes, (int64_t)bout->input.length);
    hunt->fruitless = 0;
    if (bout->outcome == BOUT_PASSED && hunt->search->given_count == 0)
        stock_offer(&hunt->arena->stock, bout->number, &bout->input, &bout->answer,
                    bout->validated);
    if (bout->outcome != BOUT_FAILED)
        return;
    found->origin = origin_of(hunt, bout);
    found->original_bytes = (int64_t)bout->input.length;
    bout_yield(bout, hunt->arena, found);
    hunt->winner.number = bout->number;
    strlist_add_all(&hunt->winner.args, &bout->args);
}

static bool take(void *context, struct bout *bout)
{
    struct hunt *hunt = context;
    struct search_report *report = hunt->report;
    report->inputs++;
    hunt->fruitless++;
    if (*bout->key.hex && bout->outcome != BOUT_FAILED)
        pass_over_repeat(hunt, bout);
    if (bout->outcome == BOUT_REPEATED)
        report->repeated++;
    else if (bout->outcome == BOUT_WASTED)
        take_wasted(hunt, bout);
    else
        take_judged(hunt, bout);

    int64_t spent_ns = clock_now_ns() - hunt->start_ns;
    progress_say(hunt->arena->progress, "%s: %zu inputs passed in %.0f s",
                 hunt->entrant->program->name, report->judged, ns_to_seconds(spent_ns));
    if (hunt->search->given_count > 0)
        return true;
    return hunt->fruitless < MOST_FRUITLESS && (report->judged > 0 || spent_ns < MOST_FRUITLESS_NS);
}

static void add_witness(struct arena *arena, const struct buffer *input)
{
    if (input->length > 0 && input->length <= MOST_WITNESS_BYTES &&
        arena->witnesses.count < MOST_WITNESSES && !memchr(input->data, '\0', input->length))
        strlist_add_unique(&arena->witnesses, input->data);
}

/* Makes the call of AGAIN with another clock. Its input stays empty unless that runs cleanly. */
static int call_again(const struct hunt *hunt, struct worker *worker, struct bout *again,
                      struct error *error)
{
    int clock = clock_of(hunt, again->number + 1);
    if (bout_generate(again, hunt->arena, worker, clock, error) < 0)
        return -1;
    if (again->outcome != BOUT_OPEN)
        buffer_release(&again->input);
    return 0;
}

static int check_repeatable(struct job *job, struct worker *worker, struct error *error)
{
    struct hunt *hunt = job->context;
    if (call_again(hunt, worker, &hunt->winner, error) < 0)
        return -1;
    const struct buffer *input = &hunt->found->input;
    const struct buffer *again = &hunt->winner.input;
    hunt->found->unrepeatable = again->length != input->length ||
                                memcmp(buffer_text(again), buffer_text(input), input->length) != 0;
    return 0;
}

/* Gathers inputs of several sizes, from which the shrinker can tell the format. */
static int study_generator(struct job *job, struct worker *worker, struct error *error)
{
    struct hunt *hunt = job->context;
    int64_t deadline_ns = clock_now_ns() + MOST_STUDY_NS;
    for (size_t i = 0; i < MOST_WITNESSES; i++) {
        if (clock_now_ns() > deadline_ns || arena_is_stopped(hunt->arena))
            break;
        AUTO(bout) bout = {.number = i * WITNESSES_APART};
        choose_call(hunt, &bout);
        if (call_again(hunt, worker, &bout, error) < 0 ||
            bout_validate(&bout, hunt->arena, worker, error) < 0)
            return -1;
        if (bout.input.length > MOST_WITNESS_BYTES)
            break;
        if (bout.outcome == BOUT_OPEN)
            add_witness(hunt->arena, &bout.input);
    }
    return 0;
}

static void study_cases(struct arena *arena)
{
    ARRAY_EACH (test, &arena->package->problem.cases) {
        AUTO(buffer) input = {0};
        AUTO(error) too_large = {0};
        if (arena->witnesses.count < MOST_WITNESSES && test->input_path &&
            encoding_read_file(test->input_path, MOST_WITNESS_BYTES, &input, &too_large) == 0)
            add_witness(arena, &input);
    }
}

static int follow_up(struct hunt *hunt, struct error *error)
{
    struct arena *arena = hunt->arena;
    struct counterexample *found = hunt->found;
    if (found->failure.verdict == VERDICT_JE) {
        error_set(error, ERROR_SYSTEM, "%s: %s", found->origin, found->failure.message);
        counterexample_release(found);
        return -1;
    }
    strlist_release(&arena->witnesses);
    bool generated = hunt->search->given_count == 0;
    if (generated && arena_do(arena, check_repeatable, hunt, error) < 0)
        return -1;
    if (hunt->calls.list.count > 0 && arena_do(arena, study_generator, hunt, error) < 0)
        return -1;
    study_cases(arena);
    return bout_recheck(arena, hunt->entrant, found, error);
}

/* A search that tested nothing must not pass for one that found nothing. */
static int check_worth(const struct hunt *hunt, struct error *error)
{
    const struct search_report *report = hunt->report;
    const struct program *generator = &hunt->arena->package->materials.generation.generator;
    bool generated = hunt->search->given_count == 0;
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
    enum error_kind blame = generated ? arena_blame(generator) : ERROR_INPUT;
    if (cause == WASTE_REFERENCE)
        blame = arena_blame(hunt->arena->reference->program);
    error_set(error, blame, "no input could be used, because %s; first %s",
              waste_cause((enum waste)cause), report->wasted[cause].first);
    return -1;
}

/* Where the inputs are given, a generator is welcome but not needed. */
static int plan_calls(struct hunt *hunt, struct error *error)
{
    struct arena *arena = hunt->arena;
    const struct package *package = arena->package;
    bool needed = hunt->search->given_count == 0;
    if (!program_present(&package->materials.generation.generator))
        return needed ? error_input(error, "%s has no generator in its judge.yaml",
                                    package->problem.name)
                      : 0;
    if (arena->generator_error.kind != ERROR_NONE)
        return needed ? error_copy(error, &arena->generator_error) : 0;
    if (needed)
        stock_open(&arena->stock, hunt->search->seed);
    return calls_init(&hunt->calls, package, error);
}

int search_run(struct arena *arena, const struct entrant *entrant, const struct search *search,
               struct counterexample *found, struct search_report *report, struct error *error)
{
    AUTO(hunt) hunt = {.arena = arena,
                       .entrant = entrant,
                       .search = search,
                       .found = found,
                       .report = report,
                       .start_ns = clock_now_ns(),
                       .validates_all = search->given_count > 0,
                       .lock = PTHREAD_MUTEX_INITIALIZER};
    if (plan_calls(&hunt, error) < 0)
        return -1;
    struct relay relay = relay_within(arena, &search->budget);
    relay.context = &hunt;
    relay.prepare = prepare;
    relay.play = play;
    relay.take = take;
    int status = relay_run(&relay, &report->stopping, error);
    report->wall_ns = clock_now_ns() - hunt.start_ns;
    if (status < 0)
        return -1;
    return counterexample_found(found) ? follow_up(&hunt, error) : check_worth(&hunt, error);
}
