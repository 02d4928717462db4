/* Pairs and groups of similar programs. */
#include "model/pair.h"

const char *likeness_name(enum likeness likeness)
{
    static const char *const names[] = {
        [LIKENESS_PARTIAL] = "partial",
        [LIKENESS_NEARLY_IDENTICAL] = "nearly_identical",
        [LIKENESS_IDENTICAL] = "identical",
    };
    return names[likeness];
}

const char *trait_kind_name(enum trait_kind kind)
{
    static const char *const names[] = {
        [TRAIT_WRONG_OUTPUT] = "wrong_output",
        [TRAIT_COMMENT] = "comment",
        [TRAIT_STRING] = "string",
        [TRAIT_NAME] = "name",
        [TRAIT_NUMBER] = "number",
    };
    return names[kind];
}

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
    ARRAY_EACH (trait, &pair->evidence)
        free(trait->text);
    ARRAY_RELEASE(&pair->evidence);
    *pair = (struct pair){0};
}

void similar_group_release(struct similar_group *group)
{
    free(group->problem);
    ARRAY_EACH (member, &group->members)
        side_release(member);
    ARRAY_RELEASE(&group->members);
    side_release(&group->example);
    *group = (struct similar_group){0};
}

void pairs_release(struct pairs *pairs)
{
    ARRAY_EACH (pair, &pairs->all)
        pair_release(pair);
    ARRAY_RELEASE(&pairs->all);
    ARRAY_EACH (group, &pairs->groups)
        similar_group_release(group);
    ARRAY_RELEASE(&pairs->groups);
}
