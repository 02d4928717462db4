/* Ownership of a checkup. */
#include "model/checkup.h"

void checkup_release(struct checkup *checkup)
{
    ARRAY_EACH (tier, &checkup->better_tiers)
        free(tier->obstacle);
    ARRAY_RELEASE(&checkup->better_tiers);
    ARRAY_EACH (toolchain, &checkup->toolchains) {
        free(toolchain->language);
        free(toolchain->program);
        free(toolchain->version);
        free(toolchain->obstacle);
    }
    ARRAY_RELEASE(&checkup->toolchains);
    strlist_release(&checkup->timing);
    free(checkup->kernel);
}
