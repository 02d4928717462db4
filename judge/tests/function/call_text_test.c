/* Inputs and outputs, written as calls and values. */
#include "function/call_text.h"

#include "tests/language/signatures.h"

#define TEN "1 2 3 4 5 6 7 8 9 0 "

static const struct {
    const char *parameters;
    const char *input;
    const char *call;
} calls[] = {
    {"a: 'int[]', b: long", "2 1 -2\n9000000000", "f([1, -2], 9000000000)"},
    {"a: double, b: bool, c: word", "0.5 1 x", "f(0.5, true, \"x\")"},
    {"a: 'string[]'", "2\na b\n\x1b\n", "f([\"a b\", \"\\x1b\"])"},
    {"a: 'int[r][c]'", "2 1\n3\n4\n", "f([[3], [4]])"},
    {"a: 'int[]', b: word", "40 " TEN TEN TEN TEN "x",
     "f([1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7...)"},
    {"a: int", "x", NULL},
};

static const struct {
    const char *type;
    const char *output;
    const char *value;
} results[] = {
    {"int", "3\n", "3"},
    {"int", "3 4\n", NULL},
    {"int", "", NULL},
    {"string", "a b\n", "\"a b\""},
    {"int[]", "\n", "[]"},
    {"int[]", "1\n2 3\n", "[1, 2, 3]"},
    {"word[count]", "2\na b\n", "[\"a\", \"b\"]"},
    {"string[]", "a b\n\n", "[\"a b\", \"\"]"},
    {"int[][]", "1 2\n\n3\n", "[[1, 2], [], [3]]"},
    {"int[count][count]", "2\n1\n5\n0\n\n", "[[5], []]"},
    {"int[][count]", "0\n\n2\n1 2\n", "[[], [1, 2]]"},
    {"string[][]", "a\nb\n", NULL},
};

START_TEST(writes_a_call)
{
    AUTO(signature) signature = {0};
    AUTO_FREE char *yaml =
        xasprintf("{name: f, returns: int, parameters: {%s}}", calls[_i].parameters);
    ASSERT_OK(signature_from_yaml(&signature, yaml, &error));
    AUTO(buffer) input = {0};
    buffer_append_text(&input, calls[_i].input);
    AUTO_FREE char *call = call_text_of_input(&signature, &input);
    ck_assert_pstr_eq(call, calls[_i].call);
}
END_TEST

START_TEST(writes_a_result)
{
    AUTO(signature) signature = {0};
    AUTO_FREE char *yaml =
        xasprintf("{name: f, returns: '%s', parameters: {a: int}}", results[_i].type);
    ASSERT_OK(signature_from_yaml(&signature, yaml, &error));
    AUTO(buffer) output = {0};
    buffer_append_text(&output, results[_i].output);
    AUTO_FREE char *value = call_text_of_result(&signature, &output);
    ck_assert_pstr_eq(value, results[_i].value);
}
END_TEST

SUITE("function/call_text")
{
    ADD_TABLE_TEST(writes_a_call, calls);
    ADD_TABLE_TEST(writes_a_result, results);
}
