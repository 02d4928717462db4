#include "tests/package/fixture.h"

#define TESTLIB_CHECKER "check.cpp=registerTestlibCmd(argc, argv);|testlib.h=registerTestlibCmd"

static const struct {
    const char *files;
    enum validator_protocol protocol;
} checkers[] = {
    {TESTLIB_CHECKER, PROTOCOL_TESTLIB},
    {"check.cpp=return 42;|testlib.h=registerTestlibCmd", PROTOCOL_KATTIS},
};

START_TEST(tells_a_checker_by_its_source)
{
    AUTO(package) package = {0};
    write_files(".", checkers[_i].files);
    ASSERT_OK(load(&package, "1.*", PURPOSE_JUDGING, &error));
    ASSERT_OK(package_use_checker(&package, "check.cpp", &error));
    ck_assert_int_eq(package.problem->protocol, checkers[_i].protocol);
    assert_files(&package.problem->output_validator, "check.cpp testlib.h");
    assert_list(&package.problem->cases.items->validator_args, "");
    ASSERT_FAILS(package_use_tolerance(&package, 1, &error), ERROR_INPUT, "check.cpp checks");
}

START_TEST(refuses_a_checker_that_cannot_serve)
{
    AUTO(package) package = {0};
    write_files(".", TESTLIB_CHECKER);
    ASSERT_OK(load(&package, CURRENT "type: interactive|output_validator/v.c" ONE_CASE,
                   PURPOSE_JUDGING, &error));
    ASSERT_FAILS(package_use_checker(&package, "check.cpp", &error), ERROR_INPUT,
                 "Kattis protocol");
    ASSERT_FAILS(package_use_checker(&package, "gone.c", &error), ERROR_INPUT, "gone.c: No such");
}

START_TEST(replaces_the_tolerance)
{
    AUTO(package) package = {0};
    ASSERT_OK(load(&package,
                   LEGACY "validator_flags: float_relative_tolerance 1 case_sensitive" ONE_CASE,
                   PURPOSE_JUDGING, &error));
    ASSERT_OK(package_use_tolerance(&package, 1e-6, &error));
    assert_list(&package.problem->cases.items->validator_args,
                "case_sensitive|float_tolerance|1e-06");
}

SUITE("package/package_options")
{
    ADD_TABLE_TEST(tells_a_checker_by_its_source, checkers);
    ADD_TEST(refuses_a_checker_that_cannot_serve);
    ADD_TEST(replaces_the_tolerance);
}
