/* The sandbox's interface, in the best tier that the host has. What it contains is tested end to
 * end. */
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/tree.h"
#include "sandbox/capture.h"
#include "sandbox/host.h"
#include "sandbox/stream.h"
#include "tests/harness.h"

struct rig {
    struct sandbox_host *host;
    struct sandbox *sandbox;
};

static struct rig rig_make(void)
{
    struct rig rig;
    const struct sandbox_options options = {.scratch_bytes = 4 * MIB, .processes = 8};
    ASSERT_OK((rig.host = sandbox_host_new(TIER_NAMESPACES, TIER_LIMITS, &error)) ? 0 : -1);
    ASSERT_OK((rig.sandbox = sandbox_new(rig.host, &options, &error)) ? 0 : -1);
    return rig;
}

static void rig_release(struct rig *rig)
{
    sandbox_free(rig->sandbox);
    sandbox_host_free(rig->host);
}

static int run(const struct rig *rig, const char *program, const char *script,
               struct capture *capture, struct error *error)
{
    AUTO(strlist) argv = {0};
    strlist_add(&argv, program);
    strlist_add(&argv, "-c");
    strlist_add(&argv, script);
    const struct sandbox_command command = {
        .argv = &argv,
        .limits = {.cpu_ns = 20 * NS_PER_SECOND,
                   .wall_ns = 60 * NS_PER_SECOND,
                   .memory_bytes = 256 * MIB,
                   .written_bytes = MIB},
    };
    return capture_run(rig->sandbox, &command, capture, error);
}

#define QUIET_CAPTURE                                  \
    {                                                  \
        .input = -1, .cancel = -1, .output_limit = MIB \
    }

START_TEST(passes_files_both_ways_and_forgets_them)
{
    AUTO(rig) rig = rig_make();
    AUTO(capture) capture = QUIET_CAPTURE;
    ASSERT_OK(file_write_at(sandbox_scratch(rig.sandbox), "in/given", "12345", 5, 0644, &error));
    ASSERT_OK(run(&rig, "/bin/sh", "cat in/given in/given >in/made; exit 7", &capture, &error));
    ck_assert_int_eq(capture.usage.exit_code, 7);
    ck_assert_int_eq(capture.usage.written_bytes, 10);
    ck_assert_int_eq(faccessat(sandbox_scratch(rig.sandbox), "in/made", F_OK, 0), 0);

    ASSERT_OK(sandbox_reset(rig.sandbox, &error));
    ck_assert_int_eq(tree_measure(sandbox_scratch(rig.sandbox)).entries, 0);
}
END_TEST

START_TEST(outlives_a_program_that_cannot_be_started)
{
    AUTO(rig) rig = rig_make();
    AUTO(capture) capture = QUIET_CAPTURE;
    ASSERT_FAILS(run(&rig, "/bin/absent", "", &capture, &error), ERROR_SYSTEM,
                 "cannot run /bin/absent");
    ASSERT_OK(run(&rig, "/bin/sh", "echo well", &capture, &error));
    ck_assert_str_eq(capture.errors.data, "well\n");
}
END_TEST

static int refuse_output(void *context, const void *bytes, size_t length, struct error *error)
{
    (void)context;
    return error_system(error, "refused %.*s", (int)length, (const char *)bytes);
}

START_TEST(ends_a_run_whose_output_is_refused)
{
    AUTO(rig) rig = rig_make();
    AUTO(capture) capture = QUIET_CAPTURE;
    capture.output_sink = refuse_output;
    ASSERT_FAILS(run(&rig, "/bin/sh", "echo this; sleep 50", &capture, &error), ERROR_SYSTEM,
                 "refused this");
    ck_assert_int_eq(capture.usage.ending, ENDED_ON_REQUEST);
}
END_TEST

START_TEST(keeps_both_ends_of_a_long_stderr)
{
    AUTO(rig) rig = rig_make();
    AUTO(capture) capture = QUIET_CAPTURE;
    ASSERT_OK(run(&rig, "/bin/sh", "seq 100000 >&2", &capture, &error));
    ck_assert_int_eq(capture.output_bytes, 588895);
    ck_assert_uint_lt(capture.errors.length, 40 * KIB);
    ck_assert_mem_eq(capture.errors.data, "1\n2\n", 4);
    harness_assert_contains(capture.errors.data, "\n[...]\n");
    harness_assert_contains(capture.errors.data, "\n99999\n100000\n");
}
END_TEST

START_TEST(seals_an_input_that_can_still_be_mapped)
{
    AUTO_CLOSE int input = -1;
    ASSERT_OK(input = input_from_bytes("abc", 3, &error));
    ck_assert_int_eq(write(input, "x", 1), -1);
    ck_assert_int_eq(ftruncate(input, 0), -1);
    const char *mapped = mmap(NULL, 3, PROT_READ, MAP_SHARED, input, 0);
    ck_assert(mapped != MAP_FAILED && memcmp(mapped, "abc", 3) == 0);
}
END_TEST

SUITE("sandbox/sandbox")
{
    ADD_TEST(passes_files_both_ways_and_forgets_them);
    ADD_TEST(outlives_a_program_that_cannot_be_started);
    ADD_TEST(ends_a_run_whose_output_is_refused);
    ADD_TEST(keeps_both_ends_of_a_long_stderr);
    ADD_TEST(seals_an_input_that_can_still_be_mapped);
}
