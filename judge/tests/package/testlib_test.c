#include "tests/package/fixture.h"

#define CHECKS "=#include \"testlib.h\"\nint main() { registerTestlibCmd(argc, argv); }"
#define INTERACTS "=#include <testlib.h>\nint main() { registerInteraction(argc, argv); }"
#define CHECKER CURRENT ONE_CASE "|output_validator/c.cpp" CHECKS
#define INTERACTIVE CURRENT "type: interactive" ONE_CASE "|testlib.h"

static const struct {
    const char *files;
    enum validator_protocol protocol;
    const char *checker;
    const char *interactor;
} packages[] = {
    {CHECKER "|output_validator/testlib.h", PROTOCOL_TESTLIB, "c.cpp testlib.h", ""},
    {CHECKER " // caf\xe9|files/testlib.h", PROTOCOL_TESTLIB, "c.cpp testlib.h", ""},
    {CHECKER "|../testlib.h", PROTOCOL_TESTLIB, "c.cpp testlib.h", ""},
    {CHECKER " // return 42;|generators/testlib.h=return 420;", PROTOCOL_TESTLIB, "c.cpp testlib.h",
     ""},
    {LEGACY "validation: custom" ONE_CASE "|testlib.h|output_validators/c/c.cpp" CHECKS,
     PROTOCOL_TESTLIB, "c.cpp testlib.h", ""},
    {INTERACTIVE "|output_validator/i.cpp" INTERACTS, PROTOCOL_TESTLIB, "", "i.cpp testlib.h"},
    {INTERACTIVE "|output_validator/i.cpp" INTERACTS "|output_validator/c.cpp" CHECKS,
     PROTOCOL_TESTLIB, "c.cpp testlib.h", "i.cpp testlib.h"},
    {CHECKER " readInt(1, 42);|testlib.h", PROTOCOL_TESTLIB, "c.cpp testlib.h", ""},
    {"1.*|testlib.h|judge.yaml=checker: c.cpp|c.cpp" CHECKS " int most() { return 42; }",
     PROTOCOL_TESTLIB, "c.cpp testlib.h", ""},
    {"1.in|testlib.h|judge.yaml=interactor: a/i.cpp|a/i.cpp" INTERACTS, PROTOCOL_TESTLIB, "",
     "i.cpp testlib.h"},

    /* These have been adapted to the package's own protocol. */
    {CHECKER "|testlib.h=#   define OK_EXIT_CODE 42", PROTOCOL_KATTIS, "c.cpp testlib.h", ""},
    {CHECKER "\nvoid accept() { exit(42); }|testlib.h", PROTOCOL_KATTIS, "c.cpp testlib.h", ""},
    {CHECKER "\nint end() { return ok ? 42 : 43; }|testlib.h", PROTOCOL_KATTIS, "c.cpp testlib.h",
     ""},
    {CHECKER "\nenum { RIGHT = 42,\n WRONG = 43 };|testlib.h", PROTOCOL_KATTIS, "c.cpp testlib.h",
     ""},
    {CURRENT ONE_CASE "|output_validator/c.cpp=#include \"lib.h\"\nregisterTestlibCmd(argc, argv);",
     PROTOCOL_KATTIS, "c.cpp", ""},
    {CHECKER "|output_validator/run", PROTOCOL_KATTIS, "c.cpp run", ""},
    {CURRENT ONE_CASE "|output_validator/c.cpp=// registerTestlibCmd(argc, argv);", PROTOCOL_KATTIS,
     "c.cpp", ""},
};

START_TEST(knows_a_checker_and_an_interactor_in_any_package)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package, packages[_i].files, PURPOSE_JUDGING, &error));
    ck_assert_int_eq(package.problem->protocol, packages[_i].protocol);
    assert_files(&package.problem->output_validator, packages[_i].checker);
    assert_files(&package.problem->interactor, packages[_i].interactor);
}

START_TEST(knows_a_validator_and_a_generator)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(
        &package,
        CURRENT
        "|testlib.h|input_validators/v.cpp=#include \"testlib.h\"\nregisterValidation(argc, argv);"
        "|generators/g.cpp=#include \"testlib.h\"\nregisterGen(argc, argv, 1);"
        "|data/secret/test_group.yaml=input_validator_args: [--group, 1]"
        "|judge.yaml=answers: empty\ncases: {secret/1: g 5}",
        PURPOSE_GENERATING, &error));
    const struct materials *materials = &package.materials;
    ck_assert_int_eq(materials->input_validators.items->kind, VALIDATOR_TESTLIB);
    assert_list(materials->checks.items->input_args.items, "--group|1");
    ck_assert_int_eq(materials->generation.generators.items->seeding, SEEDING_ANY_WORD);
    assert_files(&materials->generation.generators.items->program, "g.cpp testlib.h");
}

static const struct refusal refusals[] = {
    {INTERACTIVE "|output_validator/c.cpp" CHECKS,
     "the problem is interactive, but output_validator is a testlib checker"},
    {CURRENT ONE_CASE "|testlib.h|output_validator/i.cpp" INTERACTS,
     "the problem is not interactive"},
    {CURRENT "type: multi-pass" ONE_CASE "|testlib.h|output_validator/c.cpp" CHECKS,
     "is multi-pass"},
    {CHECKER "|testlib.h|data/secret/1.yaml=output_validator_args: [float_tolerance, 1]",
     "1.yaml:1: a testlib checker takes only --group NAME and --testset NAME"},
};

START_TEST(refuses_what_would_be_misjudged)
{
    assert_refused(&refusals[_i]);
}

SUITE("package/testlib")
{
    ADD_TABLE_TEST(knows_a_checker_and_an_interactor_in_any_package, packages);
    ADD_TEST(knows_a_validator_and_a_generator);
    ADD_TABLE_TEST(refuses_what_would_be_misjudged, refusals);
}
