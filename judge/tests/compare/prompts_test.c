/* What counts as extra text. */
#include "compare/prompts.h"

#include "tests/harness.h"

static const struct {
    const char *output;
    const char *rest; /* null if all of it stays */
} outputs[] = {
    {"", NULL},
    {"Enter n: 42\n", "42\n"},
    {"Enter card 1: Enter card 2: 2 C 1\n3 C 1", "2 C 1\n3 C 1"},
    {"How many?\r\n7\r\nSorted:\n8\n", "7\r\n8\n"},
    {"> sum = 5\n", "5\n"},
    {"Time: 12:30\n", "12:30\n"},
    {"Übung: 1\n", "1\n"},
    {"Enter n\n5\nPress any key to continue . . .", "5\n"},
    {"Answer: It is prime\n", "It is prime\n"},
    {"debug: 42\n5\n", "42\n5\n"},
    {"YES: NO\n", "NO\n"},
    {"YES NO\n", NULL},
    {"YES\nNO\n", NULL},
    {"1 2 3: 4\n", NULL},
    {"No solution\n5\n", NULL},
    {"Ada King Lovelace\n", NULL},
    {"A S 1\nK Q J\n", NULL},
    {"There are 3 cards\n", NULL},
};

START_TEST(removes_only_prompts)
{
    AUTO(buffer) output = {0};
    AUTO(buffer) rest = {0};
    buffer_append_text(&output, outputs[_i].output);
    ck_assert_int_eq(prompts_remove(&output, &rest), outputs[_i].rest != NULL);
    ck_assert_str_eq(buffer_text(&rest), outputs[_i].rest ? outputs[_i].rest : outputs[_i].output);
}

SUITE("compare/prompts")
{
    ADD_TABLE_TEST(removes_only_prompts, outputs);
}
