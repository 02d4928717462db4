#include "engine/doctor.h"

#include "tests/harness.h"

#define CPU "sys/devices/system/cpu/"
#define HUGE_PAGES "sys/kernel/mm/transparent_hugepage/enabled"

static const struct {
    const char *path;
    const char *calm;
    const char *disturbing;
    const char *finding;
} settings[] = {
    {"proc/loadavg", "1.90 9 9 1/2 3\n", "2.50 0 0 1/2 3\n", "a load of 2.5 on 4 cores"},
    {"proc/stat", "cpu  500 0 0 499 0 0 0 1 0 0\n", "cpu  500 0 0 400 0 0 0 100 0 0\n",
     "taken 10%"},
    {CPU "cpu0/cpufreq/scaling_governor", "performance\n", "powersave\n", "governor is powersave"},
    {CPU "smt/active", "0\n", "1\n", "hardware threads"},
    {CPU "intel_pstate/no_turbo", "1\n", "0\n", "Turbo boost"},
    {CPU "cpufreq/boost", "0\n", "1\n", "Frequency boost"},
    {HUGE_PAGES, "always [madvise] never\n", "[always] madvise never\n", "huge pages"},
    {"sys/class/power_supply/BAT0/status", "Charging\n", "Discharging\n", "battery"},
};

START_TEST(finds_only_what_disturbs_timing)
{
    AUTO(strlist) findings = {0};
    harness_write(settings[_i].path, "");
    doctor_examine_timing(".", 4, &findings);
    harness_write(settings[_i].path, settings[_i].calm);
    doctor_examine_timing(".", 4, &findings);
    ck_assert_uint_eq(findings.count, 0);

    harness_write(settings[_i].path, settings[_i].disturbing);
    doctor_examine_timing(".", 4, &findings);
    ck_assert_uint_eq(findings.count, 1);
    harness_assert_contains(findings.items[0], settings[_i].finding);
}

SUITE("engine/doctor")
{
    ADD_TABLE_TEST(finds_only_what_disturbs_timing, settings);
}
