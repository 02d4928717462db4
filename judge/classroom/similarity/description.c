/* Turns the indexes of a ranking into names and texts. */
#include "classroom/similarity/description.h"

#include "base/text.h"

static struct pair_side side_of(const struct work *work)
{
    return (struct pair_side){.name = xstrdup(work->name),
                              .id = xstrdup(work->id),
                              .earlier_class = xstrdup(work->earlier_class)};
}

/* Gives SIDE the file that PASSAGE of WORK lies in, and returns the passage as SIDE has it. */
static struct matched_lines adopt(struct pair_side *side, const struct work *work,
                                  struct matched_lines passage)
{
    const struct work_file *file = &work->files.items[passage.file];
    for (passage.file = 0; passage.file < side->files.count; passage.file++) {
        const struct pair_file *known = &side->files.items[passage.file];
        if (text_equal(known->name, file->name) && text_equal(known->text, file->text))
            return passage;
    }
    ARRAY_PUSH(&side->files, {xstrdup(file->name), xstrdup(file->text)});
    return passage;
}

static char *trait_text(const struct ranked_trait *trait, const struct work *work)
{
    if (trait->kind == TRAIT_WRONG_OUTPUT)
        return xstrdup(work->wrong_case);
    const char *text = work->files.items[trait->a.file].text + trait->a.offset;
    if (trait->a.length <= TRAIT_TEXT_BYTES)
        return xasprintf("%.*s", (int)trait->a.length, text);
    return xasprintf("%.*s...", (int)text_character_start(text, TRAIT_TEXT_BYTES), text);
}

void ranked_pair_describe(const struct ranked_pair *ranked, const struct corpus *corpus,
                          struct pair *pair)
{
    const struct work *a = &corpus->works.items[ranked->a];
    const struct work *b = &corpus->works.items[ranked->b];
    *pair = (struct pair){
        .problem = xstrdup(a->problem),
        .score = ranked->score,
        .standout = ranked->standout,
        .likeness = ranked->likeness,
        .a = side_of(a),
        .b = side_of(b),
    };
    ARRAY_EACH (match, &ranked->matches)
        ARRAY_PUSH(&pair->matches, {adopt(&pair->a, a, match->a), adopt(&pair->b, b, match->b)});
    ARRAY_EACH (trait, &ranked->traits)
        ARRAY_PUSH(&pair->evidence, {trait->kind, trait_text(trait, a), trait->holders});
}

void ranked_group_describe(const struct ranked_group *ranked, const struct corpus *corpus,
                           struct similar_group *group)
{
    const struct work *example = &corpus->works.items[ranked->example];
    *group = (struct similar_group){.problem = xstrdup(example->problem),
                                    .example = side_of(example),
                                    .identical = ranked->identical,
                                    .may_be_starter_code = ranked->may_be_starter_code,
                                    .is_short = ranked->is_short};
    ARRAY_EACH (file, &example->files)
        ARRAY_PUSH(&group->example.files, {xstrdup(file->name), xstrdup(file->text)});
    ARRAY_EACH (member, &ranked->members)
        ARRAY_PUSH(&group->members, side_of(&corpus->works.items[*member]));
}

void ranking_describe(const struct ranking *ranking, const struct corpus *corpus,
                      struct pairs *pairs)
{
    ARRAY_EACH (ranked, &ranking->best) {
        ARRAY_PUSH(&pairs->all, {0});
        ranked_pair_describe(ranked, corpus, ARRAY_LAST(&pairs->all));
    }
    ARRAY_EACH (ranked, &ranking->groups) {
        ARRAY_PUSH(&pairs->groups, {0});
        ranked_group_describe(ranked, corpus, ARRAY_LAST(&pairs->groups));
    }
}
