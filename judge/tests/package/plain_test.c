#include "base/clock.h"
#include "tests/package/fixture.h"

static const struct {
    const char *files;
    const char *cases;
    const char *last_answer;
} namings[] = {
    {"10.*|2.*|a b.*", "2|10|a b", "p/a b.ans"},
    {"1.in|1.out", "1", "p/1.out"},
    {"1.*|1.out|1.in~|main.c|input.txt|read-in.py|read-out.py", "1", "p/1.ans"},
    {"T1.IN|T1.OUT", "T1", "p/T1.OUT"},
    {"input1.txt|output1.txt|input10.txt|output10.txt", "input1|input10", "p/output10.txt"},
    {"Input1.txt|Output1.txt", "Input1", "p/Output1.txt"},
    {"input.txt|output.txt", "input", "p/output.txt"},
    {"task.in.1a|task.out.1a", "task.in.1a", "p/task.out.1a"},
    {"1.in.txt|1.out.txt", "1", "p/1.out.txt"},
    {"01|01.a|02|02.a|libm.a", "01|02", "p/02.a"},
    {"input/1.txt|output/1.txt", "1", "p/output/1.txt"},
    {"input/input00.txt|output/output00.txt", "input00", "p/output/output00.txt"},
    {"in/x.in|out/x.out", "x", "p/out/x.out"},
    {"main.c|Makefile.in|test/sample-1.in|test/sample-1.out", "sample-1", "p/test/sample-1.out"},
    {"1.*|1|1.a", "1|1.in", "p/1.ans"},
    {"1.*|1|1.a|1.in.txt|1.out.txt", "1|1.in|1.in.txt", "p/1.out.txt"},
};

START_TEST(pairs_inputs_with_answers)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, namings[_i].files, PURPOSE_JUDGING, &error));
    assert_cases(package.problem, namings[_i].cases);
    const char *answer = ARRAY_LAST(&package.problem->cases)->answer_path;
    ck_assert_msg(*answer == '/' && text_ends_with(answer, namings[_i].last_answer), "%s", answer);
    assert_list(&package.problem->notes, "");
}

START_TEST(has_the_stated_defaults)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, "1.*", PURPOSE_JUDGING, &error));
    const struct problem *problem = package.problem;
    assert_groups(problem, " pass-fail 100 stop");
    assert_list(&problem->cases.items->validator_args, "case_sensitive");
    ck_assert(problem->cases.items->loose_text && problem->cases.items->full_feedback);
    ck_assert_str_eq(problem->title, "p");
    ck_assert_int_eq(problem->limits.cpu_ns, 2 * NS_PER_SECOND);
    ck_assert_int_eq(problem->limits.memory_bytes, 2048 * MIB);
    ck_assert_int_eq(problem->limits.output_bytes, 8 * MIB);
    ck_assert(problem->limits.processes == 1 && problem->file_writing == WRITING_UNSTATED);
}

START_TEST(leaves_room_for_a_large_answer)
{
    AUTO(package) package = {0};
    write_files("p", "1.*|2.*");
    ck_assert(truncate("p/1.ans", 5 * MIB) == 0);
    ASSERT_OK(package_load(&package, "p/", &error));
    ck_assert_int_eq(package.problem->limits.output_bytes, 10 * MIB);
    ck_assert_str_eq(package.problem->name, "p");
}

START_TEST(notes_what_it_passes_over)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, "1.*|2.ans|more/3.*", PURPOSE_JUDGING, &error));
    assert_list(&package.problem->notes,
                "2.ans has no input file|the tests in more/ were not used");
}

static const struct {
    const char *files;
    const char *args;
    const char *data_files;
} settings[] = {
    {"1.*|1.yaml=args: [a b, c]|1.files/d.txt|1.files/2.in|1.files/2.ans", "a b|c",
     "2.ans 2.in d.txt"},
    {"tests/1.*|tests/test_group.yaml=args: x y", "x|y", ""},
    {"1.*|test_group.yaml=args: x|1.yaml=args: y", "y", ""},
    {"in1.txt|out1.txt|in1.yaml=args: x", "x", ""},
    {"1.in.txt|1.out.txt|1.yaml=args: x|1.files/d", "x", "d"},
    {"input/1.txt|output/1.txt|input/1.yaml=args: x|input/1.files/d", "x", "d"},
    {"input/1.yaml=args: x|output/1.yaml", "", ""},
};

START_TEST(reads_what_lies_beside_an_input)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, settings[_i].files, PURPOSE_JUDGING, &error));
    ck_assert_uint_eq(package.problem->cases.count, 1);
    assert_list(&package.problem->cases.items->args, settings[_i].args);
    assert_files(&package.problem->cases.items->files, settings[_i].data_files);
    assert_list(&package.problem->notes, "");
}

START_TEST(reads_included_files)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, "tests/1.*|include/c/a.h|tests/include/default/b.txt", PURPOSE_JUDGING,
                   &error));
    assert_files(problem_inclusion(package.problem, "c"), "a.h");
    assert_files(problem_inclusion(package.problem, "java"), "b.txt");
}

static const struct {
    const char *files;
    const char *note;
} unread[] = {
    {"1.*|1.yaml=arg: x", "1.yaml:1: unknown key \"arg\""},
    {"1.*|include/own.h", "include/own.h is not added to submissions"},
    {"1.*|include/lib/own.h", "include/lib is not added to submissions"},
    {"1.*|output_validator/v.c", "output_validator is read only in a package"},
    {"1.*|task.yaml=[not, ours]", "task.yaml was not read"},
    {"1.*|init.yml", "init.yml was not read"},
};

START_TEST(names_what_it_does_not_read)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, unread[_i].files, PURPOSE_JUDGING, &error));
    assert_mentions(&package.problem->notes, unread[_i].note);
    ck_assert_uint_eq(package.problem->inclusions.count, 0);
}

static const struct refusal refusals[] = {
    {"1.*|1.yaml=args: {a: b}", "p/1.yaml:1: "},
    {"1.*|1.yaml=output_validator_args: loose", "p/1.yaml:1: "},
    {"tests/1.*|include/c/a.h|tests/include/c/a.h", "there is also include/c"},
    {"tests/1.*|problem.json|subtasks.json", "problem.json: the TPS format is not supported"},
    {"in/1.in|out/1.out|info.toml|checker.cpp", "the library-checker format is not supported"},
    {"problem.json|subtasks/a.json", "the TPS format is not supported"},
    {"task.yaml=name: t|managers/checker.py", "the Terry format is not supported"},
    {"task.yaml.orig|sol/solution.c", "the task-maker format is not supported"},
    {"1.*|2.in", "p/2.in: this input has no answer file"},
    {"1.in", "p/1.in: this input has no answer file"},
    {"in1.txt|out1.txt|in2.txt", "p/in2.txt: this input has no answer"},
    {"01|01.a|02", "p/02: this input has no answer"},
    {"in/1|in/2|out/1", "p/in/2: this input has no answer"},
    {"1.in|1.ans@gone", "p/1.in: this input or its answer is not a file"},
    {"main.c", "p: holds neither a problem package nor tests"},
};

START_TEST(refuses_a_bad_folder)
{
    assert_refused(&refusals[_i]);
}

SUITE("package/plain")
{
    ADD_TABLE_TEST(pairs_inputs_with_answers, namings);
    ADD_TEST(has_the_stated_defaults);
    ADD_TEST(leaves_room_for_a_large_answer);
    ADD_TEST(notes_what_it_passes_over);
    ADD_TABLE_TEST(reads_what_lies_beside_an_input, settings);
    ADD_TEST(reads_included_files);
    ADD_TABLE_TEST(names_what_it_does_not_read, unread);
    ADD_TABLE_TEST(refuses_a_bad_folder, refusals);
}
