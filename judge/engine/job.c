/* What can be done with a job outside the pool. */
#include "engine/job.h"

#include <errno.h>

#include "language/toolchain.h"

struct job job_like(const struct job *model, const struct program *submission, void *context)
{
    struct job job = *model;
    job.submission = submission;
    job.context = context;
    job.error = (struct error){0};
    job.result = (struct result){0};
    return job;
}

void job_release(struct job *job)
{
    error_release(&job->error);
    result_release(&job->result);
}

void error_set_cancelled(struct error *error)
{
    error_set(error, ERROR_SYSTEM, "the job was cancelled");
    error->code = ECANCELED;
}

bool error_is_cancel(const struct error *error)
{
    return error->code == ECANCELED;
}

bool error_means_skip(const struct error *error)
{
    return error->code == TOOLCHAIN_MISSING || error->code == LANGUAGE_UNKNOWN;
}
