/* Ownership of the outcome of stressing. */
#include "model/stress.h"

void stress_release(struct stress *stress)
{
    result_release(&stress->result);
    counterexample_release(&stress->found);
    search_report_release(&stress->search);
    free(stress->reference);
    free(stress->saved_path);
}
