/* Prepares for runs under the sanitizers. */
#include "engine/run/sanitized_run.h"

#include <string.h>

#include "base/clock.h"

#define EXTRA_NS (2 * NS_PER_SECOND)
#define EXTRA_BYTES (256 * MIB)

enum {
    MOST_SOURCE_BYTES = 4 << 20,
    SPACE_FACTOR = 3,
};

/* The stack keeps its size, so that endless recursion overflows it before the memory limit is
 * passed. */
struct allowance sanitized_allowance(struct allowance allowance, int time_factor)
{
    struct limits *limits = &allowance.limits;
    allowance.stack_bytes = limits->memory_bytes;
    limits->cpu_ns = time_factor * limits->cpu_ns + EXTRA_NS;
    limits->memory_bytes = SPACE_FACTOR * limits->memory_bytes + EXTRA_BYTES;
    return allowance;
}

int sanitized_submission_make(struct built_submission *submission, struct worker *worker,
                              int time_factor, struct error *error)
{
    static const struct build_change sanitizing = {.name = "", .variant = VARIANT_SANITIZED};
    const struct build *build = build_derive(worker, submission->build, &sanitizing, error);
    if (!build)
        return -1;
    if (build->failure)
        return error_system(error, "it does not compile with the sanitizers: %s", build->failure);
    submission->build = build;
    submission->allowance = sanitized_allowance(submission->allowance, time_factor);
    return 0;
}

struct user_code user_code_of(const struct built_submission *submission)
{
    const struct build *build = submission->build;
    const struct recipe *recipe = &build_original(build)->recipe;
    struct user_code code = {.dialect = dialect_find(build->toolchain->language->counts_as)};
    ARRAY_EACH (file, &recipe->files) {
        if (!file->supplied && file->contents.length <= MOST_SOURCE_BYTES)
            user_code_add(&code, file->given_name ? file->given_name : file->name,
                          buffer_text(&file->contents));
    }
    return code;
}

void stderr_split_lines(const struct buffer *errors, struct strlist *lines)
{
    const char *end = buffer_text(errors) + errors->length;
    for (const char *piece = buffer_text(errors); piece < end; piece += strlen(piece) + 1)
        strlist_split(lines, piece, "\n");
}
