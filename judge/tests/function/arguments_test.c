/* Whether an input fits a signature, and what a driver is given. */
#include "function/arguments.h"

#include "tests/language/signatures.h"

static const struct {
    const char *parameters;
    const char *input;
    const char *fault; /* or null */
} inputs[] = {
    {"a: 'int[]'", "3\n-2147483648 +0\t2147483647", NULL},
    {"a: 'int[]'", "0\n\n", NULL},
    {"a: 'int[]'", "", "line 1: expected a length for `a`, but the input ends"},
    {"a: 'int[]'", "-1\n", "line 1: expected a length for `a`, got \"-1\""},
    {"a: 'int[]'", "2\n1", "line 2: expected an int for `a`, but the input ends"},
    {"a: 'int[]'", "1\n1 2\n", "line 2: \"2\" is left over after `a`"},
    {"a: int", "2147483648", "expected an int"},
    {"a: int", "1.0", "expected an int"},
    {"a: long", "-9223372036854775808", NULL},
    {"a: long", "9223372036854775808", "expected a long"},
    {"a: 'double[3]'", "1 -.5 1e-300", NULL},
    {"a: double", "nan", "expected a double"},
    {"a: 'bool[4]'", "true false 1 0", NULL},
    {"a: bool", "True", "expected true, false, 1 or 0"},
    {"a: 'string[]'", "3 \r\n a b \n\nlast", NULL},
    {"a: 'string[]'", "2\na\n", "line 3: expected a line of UTF-8 text for `a`, but the input"},
    {"a: 'string[]'", "1 a\n", "line 1: expected a string on a line of its own"},
    {"a: string", "caf\xe9\n", "expected a line of UTF-8 text"},
    {"a: 'word[2]'", "caf\xc3\xa9\n\n x", NULL},
    {"a: word", "\xff", "expected a UTF-8 word"},
    {"a: 'int[][]'", "3\n1 5\n0\n2 6 7\n", NULL},
    {"a: 'int[r][c]'", "2 0\n", NULL},
    {"a: 'int[r][c]', b: 'int[r][c]'", "100000000 0\n", NULL},
    {"a: 'int[r][c]'", "2 2\n1 2\n3\n", "line 4: expected an int"},
    {"n: int, a: 'int[n]'", "-3\n", "line 1: `a` cannot have the length -3"},
};

START_TEST(checks_the_layout_and_the_values)
{
    AUTO(signature) signature = {0};
    AUTO_FREE char *yaml =
        xasprintf("{name: f, returns: int, parameters: {%s}}", inputs[_i].parameters);
    const char *input = inputs[_i].input;
    ASSERT_OK(signature_from_yaml(&signature, yaml, &error));
    if (inputs[_i].fault)
        ASSERT_FAILS(arguments_pack(&signature, input, strlen(input), NULL, &error), ERROR_SYSTEM,
                     inputs[_i].fault);
    else
        ASSERT_OK(arguments_pack(&signature, input, strlen(input), NULL, &error));
}

START_TEST(packs_the_parameters_in_the_order_of_the_call)
{
    static const char input[] = "2 -7\n0.5 true\n a b\r\n\n";
    static const struct __attribute__((packed)) {
        char mark;
        int32_t lines, first_length;
        char first[4];
        int32_t second_length, rows, row_lengths[2];
        double real;
        int64_t integer;
        uint8_t truth;
    } expected = {0, 2, 4, {' ', 'a', ' ', 'b'}, 0, 2, {0, 0}, 0.5, -7, 1};
    AUTO(signature) signature = {0};
    AUTO(buffer) packed = {0};
    ASSERT_OK(signature_from_yaml(&signature,
                                  "{name: f, returns: int, input: n k g d b s, parameters: "
                                  "{s: 'string[n]', g: 'int[n][0]', d: double, k: long, b: bool}}",
                                  &error));
    ASSERT_OK(arguments_pack(&signature, input, strlen(input), &packed, &error));
    ck_assert_uint_eq(packed.length, sizeof expected);
    ck_assert_mem_eq(packed.data, &expected, sizeof expected);
}

SUITE("function/arguments")
{
    ADD_TABLE_TEST(checks_the_layout_and_the_values, inputs);
    ADD_TEST(packs_the_parameters_in_the_order_of_the_call);
}
