/* Takes the calls that are stated for stress, or else derives them from those that make the cases.
 */
#include "stress/calls.h"

#include <inttypes.h>
#include <sys/param.h>

#include "base/map.h"
#include "base/text.h"

enum {
    MOST_CALLS = 1000,

    /* If no case has a smaller size than one that is this small, the problem has none. */
    LARGEST_LEAST_SIZE = 4,
};

const struct test_case *calls_usual_model(const struct problem *problem)
{
    const struct test_case *model = ARRAY_LAST(&problem->cases);
    while (model->is_static && model > problem->cases.items)
        model--;
    return model;
}

static int64_t least_size(const struct calls *calls, size_t word_count, size_t place)
{
    int64_t least = INT64_MAX;
    ARRAY_EACH (call, &calls->list) {
        const struct stencil *stencil = &call->stencil;
        if (stencil->words.count == word_count && stencil->words.items[place].gap == GAP_SIZE)
            least = MIN(least, stencil->words.items[place].most);
    }
    return least <= LARGEST_LEAST_SIZE ? least : 1;
}

static void derive(struct calls *calls, const struct package *package)
{
    const struct problem *problem = &package->problem;
    AUTO(map) cases = {0};
    for (size_t i = 0; i < problem->cases.count; i++)
        map_put(&cases, problem->cases.items[i].name, i);
    ARRAY_EACH (made, &package->materials.generation.calls) {
        size_t index;
        struct call call = {.model = map_get(&cases, made->name, &index)
                                         ? &problem->cases.items[index]
                                         : calls_usual_model(problem)};
        stencil_derive(&call.stencil, &made->args);
        ARRAY_PUSH(&calls->list, call);
        if (calls->list.count == MOST_CALLS)
            break;
    }
    ARRAY_EACH (call, &calls->list) {
        for (size_t i = 0; i < call->stencil.words.count; i++) {
            struct stencil_word *word = &call->stencil.words.items[i];
            if (word->gap == GAP_SIZE)
                word->least = MIN(word->most, least_size(calls, call->stencil.words.count, i));
        }
    }
}

static int add_stated(struct calls *calls, const struct package *package, const char *text,
                      struct error *error)
{
    ARRAY_PUSH(&calls->list, {.model = calls_usual_model(&package->problem)});
    return stencil_read(&ARRAY_LAST(&calls->list)->stencil, text, error);
}

int calls_init(struct calls *calls, const struct package *package, struct error *error)
{
    const struct generation *generation = &package->materials.generation;
    ARRAY_EACH (text, &generation->stress_calls) {
        if (add_stated(calls, package, *text, error) < 0)
            return -1;
    }
    if (calls->list.count == 0 && generation->generator.from_package)
        derive(calls, package);
    return calls->list.count > 0 ? 0 : add_stated(calls, package, "{seed}", error);
}

/* Whether the two have their gaps in the same places, and with SAME_MODE the same words too. */
static bool are_alike(const struct stencil *a, const struct stencil *b, bool same_mode)
{
    bool alike = a->words.count == b->words.count;
    for (size_t i = 0; alike && i < a->words.count; i++)
        alike = a->words.items[i].gap == b->words.items[i].gap &&
                (!same_mode || text_equal(a->words.items[i].before, b->words.items[i].before));
    return alike;
}

static int64_t largest_size(const struct calls *calls, const struct stencil *stencil, size_t place,
                            bool same_mode)
{
    int64_t largest = 0;
    ARRAY_EACH (call, &calls->list) {
        if (are_alike(stencil, &call->stencil, same_mode))
            largest = MAX(largest, call->stencil.words.items[place].most);
    }
    return largest;
}

/* Fills a zeroed RAISED with STENCIL, with a number in place of each size. Returns whether there
 * was any. */
static bool raise_sizes(struct stencil *raised, const struct stencil *stencil,
                        const struct calls *calls, bool same_mode)
{
    bool has_size = false;
    for (size_t i = 0; i < stencil->words.count; i++) {
        const struct stencil_word *word = &stencil->words.items[i];
        if (word->gap != GAP_SIZE) {
            ARRAY_PUSH(
                &raised->words,
                {.gap = word->gap, .before = xstrdup(word->before), .after = xstrdup(word->after)});
            continue;
        }
        char *text =
            xasprintf("%s%" PRId64 "%s", word->before, largest_size(calls, stencil, i, same_mode),
                      word->after ? word->after : "");
        ARRAY_PUSH(&raised->words, {.gap = GAP_NONE, .before = text});
        has_size = true;
    }
    return has_size;
}

static bool has_call(const struct calls *calls, const struct stencil *stencil)
{
    ARRAY_EACH (call, &calls->list) {
        if (are_alike(stencil, &call->stencil, true))
            return true;
    }
    return false;
}

/* Each call is raised twice: to the largest sizes that its own mode is given, which are known to be
 * legal, and to the largest that any mode is given, which the generator may refuse. */
void calls_init_largest(struct calls *largest, const struct calls *calls,
                        const struct problem *problem)
{
    ARRAY_EACH (call, &calls->list) {
        for (int same_mode = 1; same_mode >= 0; same_mode--) {
            struct stencil raised = {0};
            if (raise_sizes(&raised, &call->stencil, calls, same_mode) &&
                !has_call(largest, &raised))
                ARRAY_PUSH(&largest->list, {raised, calls_usual_model(problem)});
            else
                stencil_release(&raised);
        }
    }
}

void calls_release(struct calls *calls)
{
    ARRAY_EACH (call, &calls->list)
        stencil_release(&call->stencil);
    ARRAY_RELEASE(&calls->list);
}
