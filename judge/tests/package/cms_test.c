/* Tasks in CMS's Italian layout. */
#include "base/clock.h"
#include "tests/package/fixture.h"

#define TEST(number) "input/input" #number ".txt|output/output" #number ".txt|"
#define TASK TEST(0) "task.yaml=time_limit: 1\n"
#define THREE TEST(1) TEST(2) TASK
#define STATED(type) THREE "n_input: 3\nscore_type: " type "\nscore_type_parameters: "

START_TEST(reads_the_limits_and_the_file_names)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, TEST(0) "task.yaml=timeout: 0.5\nmemlimit: 32\noutfile: ''\nnome: T",
                   PURPOSE_JUDGING, &error));
    const struct problem *problem = package.problem;
    ck_assert_int_eq(problem->limits.cpu_ns, 500 * NS_PER_MS);
    ck_assert_int_eq(problem->limits.memory_bytes, 32 * MIB);
    ck_assert_str_eq(problem->named_files.input, "input.txt");
    ck_assert_ptr_null(problem->named_files.output);
    ck_assert_str_eq(problem->title, "T");
    assert_list(&problem->notes, "");
}

static const struct {
    const char *files;
    const char *groups;
    const char *cases;
} scorings[] = {
    {TEST(1) TASK, " sum 100", "input0:50|input1:50"},
    {THREE "total_value: 6|gen/GEN=1 # one\n\n# none\n2\n#COPY: a", " sum 6",
     "input0:2|input1:2|input2:2"},
    {THREE "|gen/GEN=\xef\xbb\xbf#ST: 0\r\n # COPY: a\r\n# ST:100\r\n1\r\n2",
     " sum 100|subtask1 min 0 stop|subtask2 min 100 stop", "input0|input1:100|input2:100"},
    {THREE "n_input: 2", " sum 100", "input0:50|input1:50|input2"},
    {"input/1.txt|output/1.txt|task.yaml=n_input: 1", " sum 100", "1:100"},
    {TASK "|input.txt|output.txt", " sum 100", "input0:100"},
    {STATED("Sum") "4|gen/GEN=#ST: 100\n1", " sum 12", "input0:4|input1:4|input2:4"},
    {STATED("GroupMul") "[[1, 1], [2, 1]]",
     " sum 3|subtask1 product 1 stop|subtask2 product 2 stop", "input0:1|input1:2|input2"},
    {STATED("GroupMin") "[[1, '001'], [2, '00[12]']]",
     " sum 3|subtask1 min 1 stop|subtask2 min 2 stop",
     "input1:1|subtask2/input1:2|input2:2|input0"},
    {STATED("GroupThreshold") "[{max_score: 5, testcases: ['002', '000', '002'], threshold: 1}]",
     " sum 5|subtask1 pass-fail 5 stop", "input2:5|input0:5|input1"},
};

START_TEST(finds_the_subtasks)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, scorings[_i].files, PURPOSE_JUDGING, &error));
    assert_groups(package.problem, scorings[_i].groups);
    assert_cases(package.problem, scorings[_i].cases);
}

static const struct {
    const char *files;
    const char *names;
} samples[] = {
    {THREE "public_testcases: 0, 2", "input0|input2"},
    {THREE "risultati: 1", "input1"},
    {THREE "public_testcases: all|gen/GEN=#COPY: gen/a\n#COPY: testo/b\n1", "input1"},
    {THREE "public_testcases: 0|check/manager.c", ""},
    {THREE "public_testcases: 0\noutput_only: True", ""},
};

START_TEST(shows_no_secret_as_a_sample)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, samples[_i].files, PURPOSE_FULL, &error));
    AUTO(strlist) shown = {0};
    AUTO(strlist) open = {0};
    ARRAY_EACH (sample, &package.materials.samples)
        strlist_add(&shown, sample->name);
    ARRAY_EACH (test, &package.problem->cases) {
        if (test->full_feedback)
            strlist_add(&open, test->name);
    }
    assert_list(&shown, samples[_i].names);
    assert_list(&open, samples[_i].names);
}

START_TEST(reads_a_grader_for_each_language)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   TASK "name: sum|sol/grader.cpp|sol/grader.java|sol/grader.rs|sol/grader.pas|"
                        "sol/sum.h|sol/private.hpp|cor/correttore=\177ELF|cor/correttore.cpp",
                   PURPOSE_JUDGING, &error));
    const struct problem *problem = package.problem;
    assert_list(&problem->languages, "cpp|java|rust");
    assert_files(problem_inclusion(problem, "cpp"), "grader.cpp sum.h");
    ck_assert_str_eq(problem_inclusion(problem, "java")->entry_point, "grader");
    ck_assert_str_eq(problem_find_inclusion(problem, "rust")->imported_as, "sum.rs");
    assert_files(&problem->output_validator, "correttore.cpp");
    ck_assert_int_eq(problem->limits.processes, 1);
}

static const struct {
    const char *files;
    const char *note;
} notes[] = {
    {TASK "memory_limt: 5", "unknown key \"memory_limt\""},
    {TASK "score_type: GroupMul", "count only together, and with n_input"},
    {TEST(1) TASK "n_input: 1", "input1 earns no points"},
    {TEST(0) "task.yaml=n_input: 1", "has no time_limit"},
    {TASK "|gen/GEN=#ST: 100\n#STDEP: a\n1", "STDEP: in gen/GEN has no effect"},
    {TASK "|../contest.yaml=tasks: [p]\nlanguages: [C11 / gcc]", "contest.yaml does not apply"},
};

START_TEST(names_what_it_does_not_use)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, notes[_i].files, PURPOSE_JUDGING, &error));
    assert_mentions(&package.problem->notes, notes[_i].note);
}

static const struct refusal refusals[] = {
    {TASK "memory_limit: much", "task.yaml:2: "},
    {TASK "[", "task.yaml:"},
    {TEST(0) "task.yaml", "task.yaml: the file is empty"},
    {TASK "n_input: 2", "input1.txt is missing, and this CMS task has 2 tests"},
    {"task.yaml=name: t|gen/GEN=1", "input0.txt is missing"},
    {"task.yaml=time_limit: 1|sol/solution.c", "has no tests in input/"},
    {TASK "|input/input1.txt", "input1.txt: this input has no answer file"},
    {TASK "n_input: 1|gen/GEN=1\n2", "n_input is 1, but gen/GEN has 2 tests"},
    {TASK "|gen/GEN=1\n#ST: 100", "GEN:2: the tests above this line are in no subtask"},
    {TASK "|gen/GEN=#ST: all\n1", "GEN:1: ST: needs the points"},
    {TASK "|gen/GEN=1 #ST: 100", "GEN:1: a line cannot have both"},
    {TASK "|gen/GEN=#ST: 5\n#ST: 95\n1", "subtask 1 has no tests"},
    {TASK "|gen/cases.gen", "cases.gen: this file is not read"},
    {STATED("GroupMax") "[[1, 3]]", "GroupMax"},
    {STATED("GroupMin") "5", "GroupMin needs a list"},
    {STATED("GroupMin") "[[1, 4]]", "more tests than the 3 of n_input"},
    {STATED("GroupMin") "[[1, '1']]", "this subtask has no tests"},
    {STATED("GroupMin") "[[1, '(']]", "task.yaml:4: the pattern has a mistake"},
    {STATED("GroupMin") "[[1, ['003']]]", "from 000 to 002"},
    {STATED("GroupThreshold") "[[1, 3]]", "[points, tests, threshold]"},
    {TASK "output_only_testcases: 0", "a BatchAndOutput task"},
    {TASK "|check/controller.cpp", "an Interactive task"},
    {TASK "|check/checker=\177ELF\1\1 for another machine", "checker: this is no program for"},
    {TASK "|check/checker.pas", "no source in a known language"},
    {TASK "|sol/grader.pas", "no grader is in a known language"},
    {TASK "name: ../t|sol/grader.py", "cannot have a slash"},
    {TASK "num_processes: 17|check/manager.c", "task.yaml:2: "},
    {TASK "user_io: pipes|check/manager.c", "task.yaml:2: "},
    {TASK "|check/checker.c|judge.yaml=repeat: {runs: 2}", "combined with a CMS checker"},
};

START_TEST(refuses_a_bad_task)
{
    assert_refused(&refusals[_i]);
}

SUITE("package/cms")
{
    ADD_TEST(reads_the_limits_and_the_file_names);
    ADD_TABLE_TEST(finds_the_subtasks, scorings);
    ADD_TABLE_TEST(shows_no_secret_as_a_sample, samples);
    ADD_TEST(reads_a_grader_for_each_language);
    ADD_TABLE_TEST(names_what_it_does_not_use, notes);
    ADD_TABLE_TEST(refuses_a_bad_task, refusals);
}
