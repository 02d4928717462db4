/* Ownership of generated cases. */
#include "model/generated_case.h"

void generated_cases_release(struct generated_cases *cases)
{
    ARRAY_EACH (item, &cases->all) {
        buffer_release(&item->input);
        buffer_release(&item->answer);
    }
    ARRAY_RELEASE(&cases->all);
}
