#include "repair/patch.h"

#include "tests/harness.h"

static void draw_patch(struct patch *patch, size_t length, int step, unsigned *state)
{
    static char texts[][4] = {"", "X", "YY", "ZZZ"};
    for (size_t offset = (size_t)rand_r(state) % 4; offset <= length;) {
        size_t removed = (size_t)rand_r(state) % 4;
        removed = offset + removed > length ? 0 : removed;
        patch_add(patch, &(struct change){offset, removed, texts[rand_r(state) % 4], .step = step});
        offset += removed + (size_t)rand_r(state) % 4;
    }
}

START_TEST(a_composed_patch_does_what_its_parts_do_in_turn)
{
    unsigned state = 1;
    for (int round = 0; round < 2000; round++) {
        AUTO(buffer) source = {0};
        AUTO(buffer) stepwise = {0};
        AUTO(patch) whole = {0};
        buffer_append_text(&source, "abcdefghij");
        buffer_assign(&stepwise, &source);
        for (int step = 0; step < 3; step++) {
            AUTO(patch) part = {0};
            AUTO(buffer) next = {0};
            draw_patch(&part, stepwise.length, step, &state);
            patch_apply(&part, &stepwise, &next);
            buffer_assign(&stepwise, &next);
            patch_compose(&whole, &part);
        }
        AUTO(buffer) at_once = {0};
        patch_apply(&whole, &source, &at_once);
        if (!buffers_equal(&at_once, &stepwise))
            ck_assert_str_eq(buffer_text(&at_once), buffer_text(&stepwise));
    }
}
END_TEST

START_TEST(a_change_of_secret_text_stays_secret)
{
    AUTO(patch) whole = {0};
    AUTO(patch) later = {0};
    patch_add(&whole, &(struct change){1, 1, (char[]){"yes"}, .from_secret = true});
    patch_add(&later, &(struct change){2, 1, (char[]){"E"}, .step = 1});
    patch_compose(&whole, &later);
    ck_assert_uint_eq(whole.changes.count, 1);
    ck_assert_str_eq(whole.changes.items->text, "yEs");
    ck_assert(whole.changes.items->from_secret);
}
END_TEST

SUITE("repair/patch")
{
    ADD_TEST(a_composed_patch_does_what_its_parts_do_in_turn);
    ADD_TEST(a_change_of_secret_text_stays_secret);
}
