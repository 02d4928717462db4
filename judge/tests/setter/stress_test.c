/* The search, the shrinking and the saving, on the problem that `judge new` makes: the sum of up to
 * 100 numbers. They drive the real sandbox and the real compiler. */
#include <sys/eventfd.h>

#include "base/file.h"
#include "engine/run/built_submission.h"
#include "package/sources.h"
#include "setter/generate/scaffold.h"
#include "setter/save_case.h"
#include "setter/stress/stress.h"
#include "tests/harness.h"

#define GENERATOR "p/generators/generate.c"
#define REFERENCE "p/submissions/accepted/reference.c"
#define VALIDATOR "p/input_validators/validate.c"

/* A program that does STEP for each number. */
#define ADDER(step)                                                   \
    "#include <stdio.h>\n#include <stdlib.h>\n"                       \
    "int main(void) { long long n, x, sum = 0; scanf(\"%lld\", &n); " \
    "while (scanf(\"%lld\", &x) == 1) { " step " } printf(\"%lld\\n\", sum); }\n"
#define RIGHT ADDER("sum += x;")
#define KEEPS_LAST ADDER("sum = x;")

enum {
    INPUTS = 40
};

static const struct budget unbounded = {0};
static const struct stress_options only_search = {.search.budget.count = INPUTS};
static const struct stress_options in_full = {.search.budget.count = INPUTS,
                                              .shrinking = &unbounded};

struct bench {
    struct package package;
    struct program program;
    int stop;
    struct stress stress; /* of the last run */
};

static void make_problem(void)
{
    ASSERT_OK(scaffold_create("p", &(struct scaffold){0}, &error));
}

static void bench_init(struct bench *bench, const char *source)
{
    *bench = (struct bench){.stop = eventfd(0, EFD_CLOEXEC)};
    AUTO(strlist) paths = {0};
    strlist_add(&paths, "mine.c");
    harness_write("mine.c", source);
    ASSERT_OK(sources_gather_submission(&bench->program, &paths, &error));
}

static void bench_release(struct bench *bench)
{
    stress_release(&bench->stress);
    program_release(&bench->program);
    package_release(&bench->package);
    fd_close(&bench->stop);
}

static int bench_run(struct bench *bench, int workers, const struct stress_options *options,
                     struct error *error)
{
    stress_release(&bench->stress);
    package_release(&bench->package);
    bench->stress = (struct stress){0};
    if (package_load_for(&bench->package, "p", PURPOSE_FULL, error) < 0)
        return -1;
    const struct stress_context_options setup = {.engine = harness_new_engine(workers),
                                                 .package = &bench->package,
                                                 .limits = bench->package.problem->limits,
                                                 .stop = bench->stop};
    struct stress_context *context = stress_context_new(&setup, error);
    struct built_submission *submission =
        context ? stress_context_build(context, &bench->program, setup.limits, error) : NULL;
    int status = submission ? stress_run(context, submission, options, &bench->stress, error) : -1;
    ck_assert(!engine_step(setup.engine));
    built_submission_free(submission);
    stress_context_free(context);
    engine_free(setup.engine);
    return status;
}

static const struct {
    const char *source;
    enum verdict verdict;
    const char *input;
    const char *expected;
} submissions[] = {
    {RIGHT, VERDICT_AC, "", ""},
    {ADDER("sum +="), VERDICT_CE, "", ""},
    {KEEPS_LAST, VERDICT_WA, "2\n1\n1\n", "2\n"},
    {ADDER("sum += x > 500 ? 0 : x;"), VERDICT_WA, "1\n501\n", "501\n"},

    /* It must not shrink to the smaller input that is only wrong. */
    {ADDER("sum += x; if (n > 2) abort(); if (x == 1 && n < 3) sum++;"), VERDICT_RTE,
     "3\n1\n1\n1\n", "3\n"},
};

START_TEST(finds_the_smallest_valid_input_that_fails_alike)
{
    make_problem();
    AUTO(bench) bench;
    bench_init(&bench, submissions[_i].source);
    ASSERT_OK(bench_run(&bench, 2, &in_full, &error));
    const struct stress *stress = &bench.stress;
    ck_assert_str_eq(verdict_code(stress->result.verdict), verdict_code(submissions[_i].verdict));
    ck_assert_str_eq(buffer_text(&stress->found.input), submissions[_i].input);
    ck_assert_str_eq(buffer_text(&stress->found.expected), submissions[_i].expected);
    ck_assert_int_eq(stress->found.validated, counterexample_found(&stress->found));
    if (submissions[_i].verdict == VERDICT_AC) {
        ck_assert_int_eq(stress->search.stopping, STOPPED_FOR_COUNT);
        ck_assert_uint_eq(stress->search.inputs, INPUTS);
    }
}
END_TEST

START_TEST(finds_the_same_input_with_any_number_of_workers)
{
    make_problem();
    AUTO(bench) bench;
    bench_init(&bench, ADDER("sum += x % 16 == 0 ? 0 : x;"));
    ASSERT_OK(bench_run(&bench, 1, &only_search, &error));
    AUTO_FREE char *origin = xstrdup(bench.stress.found.origin);
    size_t inputs = bench.stress.search.inputs;
    ck_assert_uint_gt(inputs, 1);

    ASSERT_OK(bench_run(&bench, 5, &only_search, &error));
    ck_assert_str_eq(bench.stress.found.origin, origin);
    ck_assert_uint_eq(bench.stress.search.inputs, inputs);
}
END_TEST

static const struct {
    const char *path;
    const char *contents;
    enum error_kind kind;
    const char *message;
} defects[] = {
    {GENERATOR, "int main(void) { return 1; }", ERROR_SYSTEM, "because the generator failed"},
    {GENERATOR, "int main(", ERROR_SYSTEM, "generate.c does not compile"},
    {VALIDATOR, "int main(void) { return 43; }", ERROR_SYSTEM, "validate.c rejected it"},
    {REFERENCE, "int main(void) { return 1; }", ERROR_SYSTEM, "because the reference failed"},
    {REFERENCE, "int main(", ERROR_SYSTEM, "reference.c does not compile"},
    {"p/judge.yaml", "reference: submissions/accepted/reference.c", ERROR_INPUT, "no generator"},
};

START_TEST(never_blames_the_submission_for_a_broken_package)
{
    make_problem();
    harness_write(defects[_i].path, defects[_i].contents);
    AUTO(bench) bench;
    bench_init(&bench, KEEPS_LAST);
    ASSERT_FAILS(bench_run(&bench, 2, &only_search, &error), defects[_i].kind, defects[_i].message);
    ck_assert(!counterexample_found(&bench.stress.found));
}
END_TEST

START_TEST(gives_no_verdict_if_it_is_stopped_before_any_input)
{
    make_problem();
    AUTO(bench) bench;
    bench_init(&bench, KEEPS_LAST);
    eventfd_write(bench.stop, 1);
    ASSERT_OK(bench_run(&bench, 2, &in_full, &error));
    ck_assert_int_eq(bench.stress.search.stopping, STOPPED_ON_REQUEST);
    ck_assert_int_eq(bench.stress.result.verdict, VERDICT_NONE);
}
END_TEST

START_TEST(saves_an_input_as_a_test_only_once)
{
    make_problem();
    AUTO(bench) bench;
    bench_init(&bench, KEEPS_LAST);
    for (int round = 0; round < 2; round++) {
        AUTO(saved_case) saved = {0};
        ASSERT_OK(bench_run(&bench, 2, &in_full, &error));
        const struct counterexample *found = &bench.stress.found;
        ck_assert_int_eq(save_is_a_test(bench.package.problem, &found->input), round == 1);
        ASSERT_OK(save_as_test(&bench.package, new_case_of(found, "stress"), &saved, &error));
        ck_assert_str_eq(saved.name, "secret/stress-1");
        ck_assert_int_eq(saved.existed, round == 1);
    }
    AUTO(buffer) answer = {0};
    ASSERT_OK(file_read("p/data/secret/stress-1.ans", KIB, &answer, &error));
    ck_assert_str_eq(buffer_text(&answer), "2\n");
}
END_TEST

SUITE("setter/stress")
{
    ADD_TABLE_TEST(finds_the_smallest_valid_input_that_fails_alike, submissions);
    ADD_TEST(finds_the_same_input_with_any_number_of_workers);
    ADD_TABLE_TEST(never_blames_the_submission_for_a_broken_package, defects);
    ADD_TEST(gives_no_verdict_if_it_is_stopped_before_any_input);
    ADD_TEST(saves_an_input_as_a_test_only_once);
}
