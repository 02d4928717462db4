/* Ownership of what a package generates, and the arguments of its calls. */
#include "model/generation.h"

#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"

const char *const case_extensions[] = {".in",
                                       ".ans",
                                       ".out",
                                       ".in.statement",
                                       ".ans.statement",
                                       ".in.download",
                                       ".ans.download",
                                       ".interaction",
                                       ".yaml",
                                       ".hint",
                                       ".desc",
                                       ".png",
                                       ".jpg",
                                       ".svg",
                                       ".pdf",
                                       NULL};

const char *case_extension_of(const char *path)
{
    const char *const *extension = case_extensions;
    while (*extension && !text_ends_with(path, *extension))
        extension++;
    return *extension;
}

bool case_file_is_picture(const char *path)
{
    return path_matches(path, "*.png *.jpg *.svg *.pdf");
}

struct planned_case *generation_add_case(struct generation *generation, const char *name)
{
    ARRAY_PUSH(&generation->cases, {.name = xstrdup(name), .call = NO_INDEX, .solution = NO_INDEX});
    return ARRAY_LAST(&generation->cases);
}

size_t generation_find_generator(const struct generation *generation, const char *word)
{
    for (size_t i = 0; i < generation->generators.count; i++) {
        if (text_equal(generation->generators.items[i].word, word))
            return i;
    }
    return NO_INDEX;
}

void generation_call_args(const struct generation *generation, const struct generator_call *call,
                          int try, struct strlist *args)
{
    bool is_marked = generation->generators.items[call->generator].seeding == SEEDING_MARKED;
    AUTO_FREE char *seed = xasprintf("%" PRIu32, (call->seed + (uint32_t)try) & INT32_MAX);
    ARRAY_EACH (word, &call->args)
        strlist_add_take(args, is_marked ? text_replaced(*word, SEED_MARK, seed) : xstrdup(*word));
}

void generation_swap_generators(struct generation *generation, struct generation *other)
{
    SWAP(generation->generators, other->generators);
    SWAP(generation->calls, other->calls);
    SWAP(generation->stress_calls, other->stress_calls);
    SWAP(generation->empty_answers, other->empty_answers);
}

void generation_clear_stress_calls(struct generation *generation)
{
    ARRAY_EACH (call, &generation->stress_calls)
        free(call->args);
    ARRAY_RELEASE(&generation->stress_calls);
}

static void planned_case_release(struct planned_case *planned)
{
    free(planned->name);
    free(planned->input_path);
    free(planned->answer_path);
    free(planned->interaction_path);
    ARRAY_EACH (file, &planned->files) {
        free(file->path);
        free(file->source);
    }
    ARRAY_RELEASE(&planned->files);
    strlist_release(&planned->input_patterns);
    strlist_release(&planned->answer_patterns);
    ARRAY_EACH (link, &planned->links) {
        free(link->name);
        free(link->stem);
    }
    ARRAY_RELEASE(&planned->links);
}

void generation_clear_cases(struct generation *generation)
{
    ARRAY_EACH (planned, &generation->cases)
        planned_case_release(planned);
    ARRAY_RELEASE(&generation->cases);
    free(TAKE(generation->planned_folder));
}

void generation_release(struct generation *generation)
{
    ARRAY_EACH (generator, &generation->generators) {
        program_release(&generator->program);
        free(generator->word);
    }
    ARRAY_RELEASE(&generation->generators);
    ARRAY_EACH (call, &generation->calls) {
        free(call->name);
        strlist_release(&call->args);
    }
    ARRAY_RELEASE(&generation->calls);
    generation_clear_stress_calls(generation);
    program_release(&generation->reference);
    ARRAY_EACH (solution, &generation->solutions)
        program_release(solution);
    ARRAY_RELEASE(&generation->solutions);
    generation_clear_cases(generation);
}
