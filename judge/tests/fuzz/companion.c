/* Whatever is sent, the folders get plain names, and a named file has no folder. */
#include "package/companion.h"

#include "tests/fuzz/fuzz.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz-" TEXT_DIGITS

static bool is_plain(const char *name)
{
    return text_made_of(name, NAME_CHARACTERS) && *name != '-';
}

static void fuzz(struct buffer *input)
{
    AUTO(sent_problem) problem = {0};
    AUTO(error) refusal = {0};
    if (sent_problem_read(&problem, input, &refusal) < 0)
        return;
    REQUIRE(is_plain(problem.folder) && (!problem.contest || is_plain(problem.contest)));
    REQUIRE(!problem.named_files.input || !strchr(problem.named_files.input, '/'));
    REQUIRE(problem.inputs.count == problem.answers.count && is_utf8(problem.source));
}
