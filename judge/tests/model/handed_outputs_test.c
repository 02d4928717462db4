/* Which file is the output for which case. */
#include "model/handed_outputs.h"

#include "tests/harness.h"

/* Each is a list of words. A dash stands for no file. */
static const struct {
    const char *cases;
    const char *files;
    const char *paired;
} pairings[] = {
    {"input0 input1 input10", "output_010.txt Output1.TXT", "- Output1.TXT output_010.txt"},
    {"input0 input1", "00.txt x/1.out.txt", "00.txt x/1.out.txt"},
    {"input0 input1", "input0.txt input_001.txt 0.in 1.py output.txt", "- -"},
    {"input0 subtask2/input0", "output0.txt", "output0.txt output0.txt"},
    {"secret/1 secret/01", "01.out 1.out", "1.out 01.out"},
    {"secret/a/1 secret/b/1 secret/c/1", "b/1.out a/1.ans", "a/1.ans b/1.out -"},
    {"secret/1 secret/input2", "data/sample/1.out input2.out", "- input2.out"},
};

START_TEST(pairs_files_with_cases)
{
    AUTO(strlist) cases = {0};
    AUTO(strlist) files = {0};
    AUTO(problem) problem = {0};
    AUTO(program) handed = {0};
    strlist_split(&cases, pairings[_i].cases, " ");
    strlist_split(&files, pairings[_i].files, " ");
    ARRAY_EACH (name, &cases)
        ARRAY_PUSH(&problem.cases, {.name = xstrdup(*name)});
    ARRAY_EACH (name, &files)
        program_add_file(&handed, *name, *name);

    AUTO(handed_outputs) outputs;
    handed_outputs_init(&outputs, &problem, &handed);
    AUTO(strlist) paired = {0};
    for (size_t i = 0; i < cases.count; i++)
        strlist_add(&paired, outputs.files[i] ? outputs.files[i]->name : "-");
    AUTO_FREE char *joined = strlist_join(&paired, " ");
    ck_assert_str_eq(joined, pairings[_i].paired);
    ck_assert_uint_eq(outputs.clashes.count, 0);
}

SUITE("model/handed_outputs")
{
    ADD_TABLE_TEST(pairs_files_with_cases, pairings);
}
