/* Ownership of a checkup. */
#include "model/checkup.h"

void toolchain_status_release(struct toolchain_status *status)
{
    free(status->language);
    free(status->program);
    free(status->version);
    free(status->obstacle);
    free(status->note);
}

void checkup_release(struct checkup *checkup)
{
    ARRAY_EACH (tier, &checkup->better_tiers)
        free(tier->obstacle);
    ARRAY_RELEASE(&checkup->better_tiers);
    ARRAY_EACH (toolchain, &checkup->toolchains)
        toolchain_status_release(toolchain);
    ARRAY_RELEASE(&checkup->toolchains);
    strlist_release(&checkup->timing);
    strlist_release(&checkup->low_limits);
    free(checkup->kernel);
}
