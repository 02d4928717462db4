/* judge doctor: checks the host. */
#include "engine/doctor.h"
#include "cli/common/output.h"
#include "record/record.h"
#include "report/text/doctor_report.h"

static void write_record(FILE *stream, const struct doctor_report *report)
{
    AUTO(json_writer) record = {0};
    record_begin(&record, "doctor");
    json_put_text(&record, "sandbox", report->tier);
    json_put_bool(&record, "supervised", report->supervised);
    json_begin_array(&record, "better_tiers");
    ARRAY_EACH (tier, &report->better_tiers) {
        json_begin_object(&record, NULL);
        json_put_text(&record, "name", tier->name);
        json_put_text(&record, "obstacle", tier->obstacle);
        json_put_text(&record, "remedy", tier->remedy);
        json_end(&record);
    }
    json_end(&record);
    json_put_texts(&record, "low_limits", &report->low_limits);
    json_put_text(&record, "kernel", report->kernel);
    json_put_integer(&record, "landlock_version", report->landlock_version);
    json_put_integer(&record, "cores", report->cores);
    record_put_kib(&record, "memory_kib", report->memory_bytes);
    json_begin_array(&record, "languages");
    ARRAY_EACH (toolchain, &report->toolchains) {
        json_begin_object(&record, NULL);
        json_put_text(&record, "name", toolchain->language);
        json_put_text(&record, "program", toolchain->program);
        json_put_text(&record, "version", toolchain->version);
        json_put_text(&record, "obstacle", toolchain->obstacle);
        json_put_text(&record, "note", toolchain->note);
        json_end(&record);
    }
    json_end(&record);
    json_put_texts(&record, "timing", &report->timing);
    record_write(&record, stream);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(doctor_report) report = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        doctor_examine(&report, error) < 0)
        return -1;
    if (output.format == REPORT_JSON)
        write_record(output.stream, &report);
    else
        doctor_report_write(output.stream, &report, &output.terminal);
    if (output_finish(&output, error) < 0)
        return -1;
    return report.tier ? EXIT_CLEAN : EXIT_JUDGE_ERROR;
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
