/* Reading pasted examples, and what is said of those that cannot be read. */
#include "function/examples.h"

#include "tests/harness.h"

static const struct {
    const char *text;
    const char *examples;
} readable[] = {
    {"Input: a = [2, 7], b = 'x'\nOutput: [0,1]", "a = [2,7], b = \"x\" -> [0,1];"},
    {"Intro\nExample 1:\n\nInput: n = -1.50\nOutput: True\nExplanation: 1, 2\n[3]\nInput: n=2\n"
     "Output: null\nConstraints:\n\nInput is sorted.\n",
     "n = -1.50 -> true;n = 2 -> null;"},
    {"Input\n[\"A\",\"f\"]\n[[],[1]]\nOutput\n[null,\n1]\n",
     "[\"A\",\"f\"], [[],[1]] -> [null,1];"},
    {"Input: a = 1,\n  b = 2\nc = 3\n\nOutput:\n\n4", "a = 1, b = 2, c = 3 -> 4;"},
    {"> **Input:** `n = 1`\n> **Output:** `2`", "n = 1 -> 2;"},
    {"Example 1: Input: n = 1 Output: 2 Explanation: so", "n = 1 -> 2;"},
    {"input 1:\xc2\xa0n\xc2\xa0= 1\xe2\x80\x8b\noutput 1: 2\xe2\x80\x8b", "n = 1 -> 2;"},
    {"Input: a = [1]\nOutput: 1, a = [1,_]", "a = [1] -> 1, a = [1,_];"},
    {"Input: a = [1]\nOutput: [1,#]", "a = [1] -> [1,#];"},
    {"Input: s = \"\\u00e9\\ud83d\\ude00\\/\\t\\u0001\"\nOutput: \"Output: ]\"",
     "s = \"é😀/\\t\\u0001\" -> \"Output: ]\";"},
    {"Input\nn =\n1\nOutput\n5\nExpected\n6\n", "n = 1 -> 6;"},
    {"Input\nn =\n1\nStdout\nhello\nOutput\n5\nExpected\n6\n", "n = 1 -> 6;"},
};

START_TEST(reads_the_forms_that_people_paste)
{
    AUTO(buffer) text = {0};
    AUTO(buffer) found = {0};
    AUTO(examples) examples = {0};
    buffer_append_text(&text, readable[_i].text);
    ASSERT_OK(examples_parse(&examples, &text, &error));
    ARRAY_EACH (example, &examples.all) {
        notation_write_list(&found, &example->input);
        buffer_append_text(&found, " -> ");
        notation_write_list(&found, &example->output);
        buffer_append_char(&found, ';');
    }
    ck_assert_str_eq(buffer_text(&found), readable[_i].examples);
}

static const struct {
    const char *text;
    const char *fault;
} unreadable[] = {
    {"", "line 1: expected an example that begins with \"Input:\""},
    {"Input: n = 1\n", "line 2: expected a comma or \"Output:\", but the text ends"},
    {"Input: n = 1\nInput: n = 2\nOutput: 1",
     "line 2: expected a comma or \"Output:\", got `Input"},
    {"Inptu: n = 1\nOutput: 1", "line 2: expected \"Input:\" first"},
    {"Input: n = 1\nOutput: 1\nInput: n = 1\nOutput:", "line 4: expected a value"},
    {"Input: n = 1 2\nOutput: 1", "line 1: expected a comma or \"Output:\", got `2`"},
    {"Input: a = [1,\n2,]\nOutput: 1", "line 2: expected a value such as"},
    {"Input: a = [1,...]\nOutput: 1", "line 1: expected a value such as"},
    {"Input: n = 1e\nOutput: 1", "got `1e`"},
    {"Input: s = “a”\nOutput: 1", "got `“a”`"},
    {"Input: s = \"a\nOutput: 1", "line 1: expected the quote that ends the string"},
    {"Input: s = \"\\d\"\nOutput: 1", "line 1: expected an escape"},
    {"Input: s = \"\\ud83d\"\nOutput: 1", "line 1: expected an escape"},
    {"Input: s = 1\nOutput: \"a\xc2\xa0\"", "line 2: expected plain text in the string"},
    {"Input: n = 1\nOutput: 1 or 2", "line 2: expected the end of the output, got `or 2`"},
    {"Input: n = 1\nOutput:\n1\n2\n", "line 4: expected an explanation or the next example"},
    {"Input: «[»", "in 32 levels of arrays"},
    {"«Input: 1\nOutput: 1\n»", "line 20001: expected at most 10000 examples"},
};

START_TEST(names_the_line_and_what_was_expected)
{
    AUTO_FREE char *pumped = harness_pumped(unreadable[_i].text, EXAMPLES_MOST_COUNT + 1);
    AUTO(buffer) text = {0};
    AUTO(examples) examples = {0};
    buffer_append_text(&text, pumped);
    ASSERT_FAILS(examples_parse(&examples, &text, &error), ERROR_INPUT, unreadable[_i].fault);
}

SUITE("function/examples")
{
    ADD_TABLE_TEST(reads_the_forms_that_people_paste, readable);
    ADD_TABLE_TEST(names_the_line_and_what_was_expected, unreadable);
}
