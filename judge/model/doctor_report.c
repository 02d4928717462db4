/* Ownership of a doctor's report. */
#include "model/doctor_report.h"

void toolchain_status_release(struct toolchain_status *status)
{
    free(status->language);
    free(status->program);
    free(status->version);
    free(status->obstacle);
    free(status->note);
}

void doctor_report_release(struct doctor_report *report)
{
    ARRAY_EACH (tier, &report->better_tiers)
        free(tier->obstacle);
    ARRAY_RELEASE(&report->better_tiers);
    ARRAY_EACH (toolchain, &report->toolchains)
        toolchain_status_release(toolchain);
    ARRAY_RELEASE(&report->toolchains);
    strlist_release(&report->timing);
    strlist_release(&report->low_limits);
    free(report->kernel);
}
