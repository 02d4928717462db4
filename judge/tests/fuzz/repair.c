/* Whatever the source is, its slots are in order, and each proposal stays within its own slots. */
#include "repair/description.h"
#include "repair/switched_source.h"
#include "tests/fuzz/fuzz.h"

enum {
    MOST_BYTES = 1024,
    BATCH = 16,
};

static void check_patch(const struct patch *patch, const struct structure *structure)
{
    size_t end = 0;
    ARRAY_EACH (change, &patch->changes) {
        REQUIRE(change->offset >= end &&
                change->offset + change->length <= structure->source->length);
        end = change->offset + change->length;
        if (change->slot == NO_SLOT)
            continue;
        const struct slot *slot = &structure->slots.items[change->slot];
        REQUIRE(end <= word_end(structure, slot->last));
        REQUIRE(slot->kind == SLOT_GAP ? change->offset == word_end(structure, slot->last)
                                       : change->offset >= word_start(structure, slot->first));
    }
}

static void check_batch(const struct proposals *proposals, const struct structure *structure,
                        size_t first)
{
    const struct proposal *batch[BATCH] = {0};
    for (size_t i = 0; i < BATCH && i < proposals->all.count; i++) {
        batch[i] = &proposals->all.items[(first + i * 31) % proposals->all.count];
        AUTO(suggestion) suggestion = {0};
        suggestion_describe(&suggestion, &batch[i]->patch, "a", structure->source,
                            (struct proof){1, 0});
        REQUIRE(is_utf8(suggestion.text) && is_utf8(suggestion.preview));
    }
    AUTO_FREE bool *frozen = xcalloc(structure->slots.count + 1, sizeof *frozen);
    AUTO(switched_source) switched;
    switched_source_init(&switched, structure, batch, BATCH, frozen);
    REQUIRE(switched.text.length > structure->source->length);
}

static void fuzz(struct buffer *input)
{
    static const char *const languages[] = {"c", "cpp", "java", "python3"};
    uint8_t choice = take_choice(input);
    if (input->length > MOST_BYTES || strlen(buffer_text(input)) != input->length)
        return;
    AUTO(structure) structure;
    structure_init(&structure, dialect_find(languages[choice % COUNT_OF(languages)]), input);
    AUTO_FREE double *suspicion = xcalloc(structure.slots.count + 1, sizeof *suspicion);
    for (size_t i = 0; i < structure.slots.count; i++) {
        const struct slot *slot = &structure.slots.items[i];
        REQUIRE(i == 0 || slot->first > slot[-1].last);
        suspicion[i] = 1;
    }

    const char *answer = buffer_text(input) + input->length / 2;
    struct wrong_output wrong = {buffer_text(input), answer, false};
    const char *answers[] = {answer, answer};
    const struct symptoms symptoms = {suspicion,  {&wrong, 1, 1}, {answers, 2, 2},
                                      choice & 4, choice & 8,     choice & 16};
    AUTO(proposals) proposals;
    proposals_init(&proposals, &structure, &symptoms);
    ARRAY_EACH (proposal, &proposals.all)
        check_patch(&proposal->patch, &structure);
    check_batch(&proposals, &structure, choice);
    AUTO(patch) initial = {0};
    propose_initial_values(&initial, &structure);
    check_patch(&initial, &structure);
}
