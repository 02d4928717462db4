/* What becomes of the mutants of one line, in a problem whose only test has a single number. They
 * drive the real sandbox and the real compiler, so each line has very few mutants. */
#include <sys/eventfd.h>

#include "base/file.h"
#include "base/text.h"
#include "setter/mutate/mutate.h"
#include "tests/harness.h"

#define FRAME "testdata/judging/mutate_frame.inc"
#define TEMPLATE "judge/setter/generate/template/"

static const struct search search = {.budget.count = 20};

static void copy_from_repository(const char *from, const char *to)
{
    AUTO_FREE char *path = harness_repository_path(from);
    AUTO(buffer) contents = {0};
    ASSERT_OK(file_read(path, MIB, &contents, &error));
    harness_write(to, buffer_text(&contents));
}

/* The reference runs LINE for each number `x`, and must leave their total in `sum`. */
static void make_problem(const char *line)
{
    AUTO_FREE char *source =
        xasprintf("#include \"frame.inc\"\nstatic void add(void) {\n%s\n}\n", line);
    harness_write("p/submissions/accepted/reference/main.c", source);
    copy_from_repository(FRAME, "p/submissions/accepted/reference/frame.inc");
    copy_from_repository(TEMPLATE "generators/generate.c", "p/generators/generate.c");
    copy_from_repository(TEMPLATE "input_validators/validate.c", "p/input_validators/validate.c");
    harness_write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n");
    harness_write("p/judge.yaml", "reference: submissions/accepted/reference\n"
                                  "generator: generators/generate.c\n"
                                  "stress: ['{1..100} {seed}']\n");
    harness_write("p/data/secret/one.in", "1\n7\n");
    harness_write("p/data/secret/one.ans", "7\n");
}

struct bench {
    struct package package;
    struct mutate_run mutate;
};

static void bench_init(struct bench *bench, const struct search *wanted)
{
    *bench = (struct bench){0};
    ASSERT_OK(package_load_for(&bench->package, "p", PURPOSE_FULL, &error));
    bench->mutate = (struct mutate_run){.setup = {.package = &bench->package,
                                                  .limits = bench->package.problem->limits,
                                                  .stop = eventfd(0, EFD_CLOEXEC)},
                                        .package = &bench->package,
                                        .most_mutants = 100,
                                        .search = wanted};
}

static void bench_release(struct bench *bench)
{
    fd_close(&bench->mutate.setup.stop);
    mutate_run_release(&bench->mutate);
    package_release(&bench->package);
}

static int bench_run(struct bench *bench, int workers, struct error *error)
{
    struct stress_context_options *setup = &bench->mutate.setup;
    setup->engine = harness_new_engine(workers);
    int status = mutate_run_judge(&bench->mutate, error);
    ck_assert(!engine_step(setup->engine));
    engine_free(TAKE(setup->engine));
    return status;
}

static char *describe(const struct mutation *mutation)
{
    struct buffer text = {0};
    buffer_printf(&text, "killed %zu, timed out %zu, broken %zu, same %zu, twins %zu",
                  mutation->killed, mutation->timed_out, mutation->not_compiled,
                  mutation->same_as_reference, mutation->same_as_another);
    ARRAY_EACH (survivor, &mutation->survivors)
        buffer_printf(&text, "; %s%s", survivor->change,
                      survivor_is_hole(survivor) ? " (hole)" : "");
    return buffer_take(&text);
}

#define TWINS "if (count <= 100) { ADD }"
#define OF_TWINS                                         \
    "killed 1, timed out 0, broken 0, same 0, twins 1; " \
    "`<=` to `<` (hole); `100` to `10` (hole); `100` to `101`"

static const struct {
    const char *line;
    int workers;
    const char *outcome;
} lines[] = {
    {"sum += x;", 2, "killed 2, timed out 0, broken 0, same 0, twins 0; `+=` to `=` (hole)"},
    {"while (false) {} ADD", 2, "killed 1, timed out 1, broken 0, same 0, twins 0"},
    {"typedef char pair[sizeof(char) - 0 ? true : EOF]; ADD", 2,
     "killed 0, timed out 0, broken 1, same 2, twins 0"},

    /* `< 100` and `<= 99` compile to one program, and the first in the source is named. */
    {TWINS, 1, OF_TWINS},
    {TWINS, 5, OF_TWINS},
};

START_TEST(accounts_for_every_mutant)
{
    make_problem(lines[_i].line);
    AUTO(bench) bench;
    bench_init(&bench, &search);
    ASSERT_OK(bench_run(&bench, lines[_i].workers, &error));
    AUTO_FREE char *outcome = describe(&bench.mutate.mutation);
    ck_assert_str_eq(outcome, lines[_i].outcome);
    ck_assert_uint_eq(bench.mutate.mutation.errors.count, 0);
}
END_TEST

START_TEST(a_saved_input_closes_its_hole)
{
    make_problem("sum += x;");
    AUTO(bench) before;
    bench_init(&before, &search);
    ASSERT_OK(bench_run(&before, 2, &error));
    ASSERT_OK(mutate_run_save(&before.mutate, &error));
    const struct survivor *hole = before.mutate.mutation.survivors.items;
    ck_assert_str_eq(buffer_text(&hole->counterexample.input), "2\n1\n1\n");
    ck_assert_str_eq(hole->saved_as, "secret/mutant-1");

    AUTO(bench) after;
    bench_init(&after, NULL);
    ASSERT_OK(bench_run(&after, 2, &error));
    ck_assert_uint_eq(after.mutate.mutation.killed, 3);
    ck_assert_uint_eq(after.mutate.mutation.survivors.count, 0);
}
END_TEST

START_TEST(counts_no_mutant_that_a_stop_cut_off)
{
    make_problem("sum += x;");
    AUTO(bench) bench;
    bench_init(&bench, &search);
    eventfd_write(bench.mutate.setup.stop, 1);
    ASSERT_OK(bench_run(&bench, 2, &error));
    ck_assert(bench.mutate.mutation.interrupted);
    ck_assert_uint_eq(mutation_mutants(&bench.mutate.mutation), 0);
}
END_TEST

static const struct {
    const char *line;
    const char *message;
} unfit_references[] = {
    {"sum -= x;", "fails the tests itself, so no mutant was tried: WA"},
    {"sum +=", "fails the tests itself, so no mutant was tried: CE"},
};

START_TEST(refuses_a_reference_that_fails)
{
    make_problem(unfit_references[_i].line);
    AUTO(bench) bench;
    bench_init(&bench, &search);
    ASSERT_FAILS(bench_run(&bench, 2, &error), ERROR_INPUT, unfit_references[_i].message);
}
END_TEST

SUITE("setter/mutate")
{
    ADD_TABLE_TEST(accounts_for_every_mutant, lines);
    ADD_TEST(a_saved_input_closes_its_hole);
    ADD_TEST(counts_no_mutant_that_a_stop_cut_off);
    ADD_TABLE_TEST(refuses_a_reference_that_fails, unfit_references);
}
