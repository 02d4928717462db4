/* Takes the calls that are stated for stress, or else derives them from those that make the
 * cases. */
#include "setter/stress/generator_calls.h"

#include <inttypes.h>
#include <sys/param.h>

#include "base/map.h"
#include "base/text.h"

enum {
    MOST_CALLS = 1000,

    /* If no case has a smaller size than one that is this small, the problem has none. */
    LARGEST_LEAST_SIZE = 4,
};

/* An assignment's own tests are often special cases, more so those that have arguments. */
static int fitness_as_model(const struct problem *problem, const struct test_case *test)
{
    if (!test_case_is_plain(test))
        return 0;
    bool is_special = problem->rules.explains_each_failure && test->args.count > 0;
    return is_special ? 1 : test->skips_validator ? 2 : 3;
}

const struct test_case *generator_calls_usual_model(const struct problem *problem)
{
    const struct test_case *model = problem->cases.items;
    ARRAY_EACH (test, &problem->cases) {
        if (fitness_as_model(problem, test) >= fitness_as_model(problem, model))
            model = test;
    }
    return model;
}

static int64_t least_size(const struct generator_calls *calls, const struct call *like,
                          size_t place)
{
    int64_t least = INT64_MAX;
    ARRAY_EACH (call, &calls->list) {
        const struct args_template *args_template = &call->args_template;
        if (call->generator == like->generator &&
            args_template->words.count == like->args_template.words.count &&
            args_template->words.items[place].gap == GAP_SIZE)
            least = MIN(least, args_template->words.items[place].most);
    }
    return least <= LARGEST_LEAST_SIZE ? least : 1;
}

static void derive(struct generator_calls *calls, const struct package *package)
{
    const struct problem *problem = package->problem;
    const struct generation *generation = &package->materials.generation;
    size_t only = generation_find_generator(generation, NULL);
    AUTO(map) cases = {0};
    for (size_t i = 0; i < problem->cases.count; i++)
        map_put(&cases, problem->cases.items[i].name, i);
    ARRAY_EACH (made, &generation->calls) {
        size_t index;
        if (!made->is_model || (only != NO_INDEX && made->generator != only))
            continue;
        struct call call = {.model = map_get(&cases, made->name, &index)
                                         ? &problem->cases.items[index]
                                         : generator_calls_usual_model(problem),
                            .generator = made->generator};
        args_template_derive(&call.args_template, &made->args,
                             generation->generators.items[made->generator].seeding);
        ARRAY_PUSH(&calls->list, call);
        if (calls->list.count == MOST_CALLS)
            break;
    }
    ARRAY_EACH (call, &calls->list) {
        for (size_t i = 0; i < call->args_template.words.count; i++) {
            struct args_template_word *word = &call->args_template.words.items[i];
            if (word->gap == GAP_SIZE)
                word->least = MIN(word->most, least_size(calls, call, i));
        }
    }
}

static int add_stated(struct generator_calls *calls, const struct package *package,
                      size_t generator, const char *text, struct error *error)
{
    ARRAY_PUSH(&calls->list,
               {.model = generator_calls_usual_model(package->problem), .generator = generator});
    return args_template_read(&ARRAY_LAST(&calls->list)->args_template, text, error);
}

int generator_calls_init(struct generator_calls *calls, const struct package *package,
                         struct error *error)
{
    const struct test_case *model = generator_calls_usual_model(package->problem);
    if (!model || !(test_case_is_plain(model) || model->is_static))
        return error_input(error,
                           "%s has no test that gives a program an input and compares its "
                           "whole output, so new inputs cannot be tried",
                           package->problem->name);
    const struct generation *generation = &package->materials.generation;
    ARRAY_EACH (call, &generation->stress_calls) {
        if (add_stated(calls, package, call->generator, call->args, error) < 0)
            return -1;
    }
    if (calls->list.count == 0)
        derive(calls, package);
    return calls->list.count > 0 ? 0 : add_stated(calls, package, 0, SEED_MARK, error);
}

/* Whether the two have one generator and their gaps in the same places, and with SAME_MODE the same
 * words too. */
static bool are_alike(const struct call *first, const struct call *second, bool same_mode)
{
    const struct args_template *a = &first->args_template;
    const struct args_template *b = &second->args_template;
    bool alike = first->generator == second->generator && a->words.count == b->words.count;
    for (size_t i = 0; alike && i < a->words.count; i++)
        alike = a->words.items[i].gap == b->words.items[i].gap &&
                (!same_mode || text_equal(a->words.items[i].before, b->words.items[i].before));
    return alike;
}

static int64_t largest_size(const struct generator_calls *calls, const struct call *like,
                            size_t place, bool same_mode)
{
    int64_t largest = 0;
    ARRAY_EACH (call, &calls->list) {
        if (are_alike(like, call, same_mode))
            largest = MAX(largest, call->args_template.words.items[place].most);
    }
    return largest;
}

/* Fills a zeroed RAISED with the arguments of CALL, with a number in place of each size. Returns
 * whether there was any. */
static bool raise_sizes(struct args_template *raised, const struct call *call,
                        const struct generator_calls *calls, bool same_mode)
{
    bool has_size = false;
    for (size_t i = 0; i < call->args_template.words.count; i++) {
        const struct args_template_word *word = &call->args_template.words.items[i];
        if (word->gap != GAP_SIZE) {
            ARRAY_PUSH(
                &raised->words,
                {.gap = word->gap, .before = xstrdup(word->before), .after = xstrdup(word->after)});
            continue;
        }
        char *text =
            xasprintf("%s%" PRId64 "%s", word->before, largest_size(calls, call, i, same_mode),
                      word->after ? word->after : "");
        ARRAY_PUSH(&raised->words, {.gap = GAP_NONE, .before = text});
        has_size = true;
    }
    return has_size;
}

static bool has_call(const struct generator_calls *calls, const struct call *wanted)
{
    ARRAY_EACH (call, &calls->list) {
        if (are_alike(wanted, call, true))
            return true;
    }
    return false;
}

/* Each call is raised twice: to the largest sizes that its own mode is given, which are known to be
 * legal, and to the largest that any mode is given, which the generator may refuse. */
void generator_calls_init_largest(struct generator_calls *largest,
                                  const struct generator_calls *calls,
                                  const struct problem *problem)
{
    ARRAY_EACH (call, &calls->list) {
        for (int same_mode = 1; same_mode >= 0; same_mode--) {
            struct call raised = {.model = generator_calls_usual_model(problem),
                                  .generator = call->generator};
            if (raise_sizes(&raised.args_template, call, calls, same_mode) &&
                !has_call(largest, &raised))
                ARRAY_PUSH(&largest->list, raised);
            else
                args_template_release(&raised.args_template);
        }
    }
}

void generator_calls_release(struct generator_calls *calls)
{
    ARRAY_EACH (call, &calls->list)
        args_template_release(&call->args_template);
    ARRAY_RELEASE(&calls->list);
}
