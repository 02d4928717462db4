/* Pairs of similar programs. */
#include "model/pair.h"

static void side_release(struct pair_side *side)
{
    free(side->name);
    free(side->id);
    free(side->earlier_class);
    ARRAY_EACH (file, &side->files) {
        free(file->name);
        free(file->text);
    }
    ARRAY_RELEASE(&side->files);
}

void pair_release(struct pair *pair)
{
    free(pair->problem);
    side_release(&pair->a);
    side_release(&pair->b);
    ARRAY_RELEASE(&pair->matches);
    *pair = (struct pair){0};
}

void pairs_release(struct pairs *pairs)
{
    ARRAY_EACH (pair, &pairs->all)
        pair_release(pair);
    ARRAY_RELEASE(&pairs->all);
}
