/* Tries the sandbox, looks for toolchains, and reads the kernel's settings. */
#include "engine/doctor.h"

#include <sys/utsname.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "engine/pool/capacity.h"
#include "language/toolchain.h"
#include "sandbox/host.h"
#include "sandbox/kernel.h"

/* Word INDEX of the file at PATH below ROOT, or null. */
static char *read_word(const char *root, const char *path, size_t index)
{
    AUTO_FREE char *file = path_join(root, path);
    AUTO(strlist) words = {0};
    file_read_words(file, &words);
    return index < words.count ? xstrdup(words.items[index]) : NULL;
}

static bool has_word(const char *root, const char *path, const char *word)
{
    AUTO_FREE char *file = path_join(root, path);
    AUTO(strlist) words = {0};
    file_read_words(file, &words);
    return strlist_contains(&words, word);
}

static double read_number(const char *root, const char *path, size_t index)
{
    AUTO_FREE char *word = read_word(root, path, index);
    double number;
    return word && text_to_double(word, &number) ? number : 0;
}

static const char *namespaces_remedy(void)
{
    if (has_word("/", "proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1"))
        return "AppArmor restricts user namespaces. As root, give the judge a profile with a "
               "`userns` rule (see docs/sandbox.md), or run "
               "`sysctl kernel.apparmor_restrict_unprivileged_userns=0`.";
    if (has_word("/", "proc/sys/kernel/unprivileged_userns_clone", "0"))
        return "As root, run `sysctl kernel.unprivileged_userns_clone=1`.";
    if (has_word("/", "proc/sys/user/max_user_namespaces", "0"))
        return "As root, run `sysctl user.max_user_namespaces=15000`.";
    if (path_exists("/.dockerenv") || path_exists("/run/.containerenv"))
        return "Start the container with `--security-opt seccomp=unconfined --security-opt "
               "apparmor=unconfined --security-opt systempaths=unconfined`.";
    return "It needs Linux 5.12 or later, and user namespaces that no enclosing sandbox or chroot "
           "forbids; see `sysctl user.max_user_namespaces`.";
}

static const char *remedy(enum sandbox_tier tier)
{
    if (tier == TIER_NAMESPACES)
        return namespaces_remedy();
    if (tier == TIER_LANDLOCK && kernel_landlock_version() == 0)
        return "It needs Linux 5.13 or later, with landlock in the kernel's lsm= parameter.";
    return "It needs /proc, a writable temporary folder, and seccomp filters that no enclosing "
           "sandbox already supervises.";
}

static void examine_tiers(struct doctor_report *report)
{
    for (enum sandbox_tier tier = TIER_NAMESPACES; tier <= TIER_LIMITS && !report->tier; tier++) {
        AUTO(error) error = {0};
        struct sandbox_host *host = sandbox_host_try(tier, &error);
        if (host) {
            report->tier = sandbox_tier_name(tier);
            report->supervised = sandbox_host_supervises(host);
        } else {
            ARRAY_PUSH(&report->better_tiers,
                       {sandbox_tier_name(tier), TAKE(error.message), remedy(tier)});
        }
        sandbox_host_free(host);
    }
}

static char *describe_linking(const struct toolchain *toolchain)
{
    AUTO_FREE char *lack =
        language_prefers_static(toolchain->language) ? toolchain_lacks_for_static(toolchain) : NULL;
    if (!lack)
        return NULL;
    return xasprintf("Programs are linked dynamically, since %s is missing. The verdicts are the "
                     "same, but each case starts a little later.",
                     lack);
}

struct toolchain_status doctor_examine_toolchain(const struct language *language)
{
    struct toolchain_status status = {.language = xstrdup(language->name)};
    AUTO(toolchain) toolchain = {0};
    AUTO(error) error = {0};
    if (toolchain_init(&toolchain, language, &error) == 0)
        status.version = toolchain_version(&toolchain, &error);
    if (!status.version) {
        status.obstacle = TAKE(error.message);
        return status;
    }
    status.program = xstrdup(toolchain.compiler);
    status.note = describe_linking(&toolchain);
    return status;
}

static const struct {
    const char *path;
    const char *word;
    const char *finding;
} disturbing_settings[] = {
    {"sys/devices/system/cpu/smt/active", "1",
     "Cores are shared by hardware threads, so a run is slower beside another. For steadier times, "
     "set -j to half the cores."},
    {"sys/devices/system/cpu/intel_pstate/no_turbo", "0",
     "Turbo boost is on, so speed varies with load and temperature."},
    {"sys/devices/system/cpu/cpufreq/boost", "1",
     "Frequency boost is on, so speed varies with load and temperature."},
    {"sys/kernel/mm/transparent_hugepage/enabled", "[always]",
     "Transparent huge pages are always on, so times vary and a sparse array counts as more "
     "memory."},
    {"sys/class/power_supply/BAT0/status", "Discharging",
     "The machine runs on its battery, and may slow down to save it."},
};

/* The share of all CPU time since boot that a hypervisor gave to others. */
static double stolen_share(const char *root)
{
    enum {
        STEAL_COLUMN = 8
    };
    double total = 0;
    for (size_t column = 1; column <= STEAL_COLUMN; column++)
        total += read_number(root, "proc/stat", column);
    return total > 0 ? read_number(root, "proc/stat", STEAL_COLUMN) / total : 0;
}

void doctor_examine_timing(const char *root, int cores, struct strlist *findings)
{
    double load = read_number(root, "proc/loadavg", 0);
    if (load > cores / 2.0)
        strlist_addf(findings, "The machine is busy: a load of %.1f on %d core%s.", load, cores,
                     text_plural((size_t)cores));
    double stolen = stolen_share(root);
    if (stolen > 0.01)
        strlist_addf(findings, "Other virtual machines have taken %.0f%% of the CPU time.",
                     100 * stolen);
    AUTO_FREE char *governor =
        read_word(root, "sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", 0);
    if (governor && !text_equal(governor, "performance"))
        strlist_addf(findings,
                     "The CPU governor is %s, not performance, so speed varies with load.",
                     governor);
    for (size_t i = 0; i < COUNT_OF(disturbing_settings); i++) {
        if (has_word(root, disturbing_settings[i].path, disturbing_settings[i].word))
            strlist_add(findings, disturbing_settings[i].finding);
    }
}

int doctor_examine(struct doctor_report *report, struct error *error)
{
    AUTO(languages) languages = {0};
    if (languages_init(&languages, error) < 0)
        return -1;
    struct utsname host = {0};
    uname(&host);
    struct capacity capacity = capacity_measure();
    report->kernel = xasprintf("%s %s %s", host.sysname, host.release, host.machine);
    report->landlock_version = kernel_landlock_version();
    report->cores = capacity.cores;
    report->memory_bytes = capacity.memory_bytes;
    doctor_examine_timing("/", capacity.cores, &report->timing);
    examine_tiers(report);
    shortage_list_rlimits(&report->low_limits);
    ARRAY_EACH (language, &languages.all)
        ARRAY_PUSH(&report->toolchains, doctor_examine_toolchain(language));
    return 0;
}
