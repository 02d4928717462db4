/* judge doctor: checks the host. */
#include "audit/health.h"
#include "cli/output.h"
#include "record/record.h"
#include "report/checkup.h"

static void write_record(FILE *stream, const struct checkup *checkup)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "doctor");
    json_put_text(&record, "sandbox", checkup->tier);
    json_put_bool(&record, "supervised", checkup->supervised);
    json_begin_array(&record, "better_tiers");
    ARRAY_EACH (tier, &checkup->better_tiers) {
        json_begin_object(&record, NULL);
        json_put_text(&record, "name", tier->name);
        json_put_text(&record, "obstacle", tier->obstacle);
        json_put_text(&record, "remedy", tier->remedy);
        json_end(&record);
    }
    json_end(&record);
    json_put_texts(&record, "low_limits", &checkup->low_limits);
    json_put_text(&record, "kernel", checkup->kernel);
    json_put_integer(&record, "landlock_version", checkup->landlock_version);
    json_put_integer(&record, "cores", checkup->cores);
    record_put_kib(&record, "memory_kib", checkup->memory_bytes);
    json_begin_array(&record, "languages");
    ARRAY_EACH (toolchain, &checkup->toolchains) {
        json_begin_object(&record, NULL);
        json_put_text(&record, "name", toolchain->language);
        json_put_text(&record, "program", toolchain->program);
        json_put_text(&record, "version", toolchain->version);
        json_put_text(&record, "obstacle", toolchain->obstacle);
        json_put_text(&record, "note", toolchain->note);
        json_end(&record);
    }
    json_end(&record);
    json_put_texts(&record, "timing", &checkup->timing);
    record_write(&record, stream);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(checkup) checkup = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        health_examine(&checkup, error) < 0)
        return -1;
    if (output.format == REPORT_JSON)
        write_record(output.stream, &checkup);
    else
        checkup_write(output.stream, &checkup, &output.terminal);
    if (output_finish(&output, error) < 0)
        return -1;
    return checkup.tier ? EXIT_CLEAN : EXIT_JUDGE_ERROR;
}

const struct command command_doctor = {
    .name = "doctor",
    .operands = "",
    .summary = "Check the sandbox, the toolchains and the steadiness of this host",
    .description =
        "Says which sandbox tier is in force, why a better one is not and how to get it;\n"
        "which toolchains are installed; and what would disturb timing. It exits with 3\n"
        "only if no tier works.\n",
    .example = "judge doctor",
    .flags = (const struct flag *const[]){&flag_format, &flag_json, &flag_output, NULL},
    .run = run,
};
