/* Counting mutants, and owning what is known of them. */
#include "model/mutation.h"

void mutation_release(struct mutation *mutation)
{
    ARRAY_EACH (survivor, &mutation->survivors) {
        free(survivor->file);
        free(survivor->change);
        free(survivor->code);
        counterexample_release(&survivor->counterexample);
        free(survivor->saved_as);
    }
    ARRAY_RELEASE(&mutation->survivors);
    strlist_release(&mutation->errors);
    strlist_release(&mutation->notes);
    free(mutation->problem);
    free(mutation->reference);
}

bool survivor_is_hole(const struct survivor *survivor)
{
    return counterexample_found(&survivor->counterexample) && !survivor->doubt;
}

size_t mutation_holes(const struct mutation *mutation)
{
    size_t count = 0;
    ARRAY_EACH (survivor, &mutation->survivors)
        count += survivor_is_hole(survivor);
    return count;
}

size_t mutation_mutants(const struct mutation *mutation)
{
    return mutation->killed + mutation->survivors.count;
}
