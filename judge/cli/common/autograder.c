/* The results that Gradescope gets where there is no verdict. */
#include "cli/common/autograder.h"

#include <string.h>

#include "base/file.h"
#include "cli/common/message.h"
#include "codec/escape.h"
#include "report/gradescope.h"

#define NO_MARK "There is no mark yet. Please tell your teacher.\n"

int autograder_begin(const struct output *output, struct error *error)
{
    if (!output->publish)
        return 0;
    AUTO_FREE char *results =
        gradescope_summary(NO_SCORE, "The autograder was stopped before it finished.\n" NO_MARK);
    return file_publish(output->path, results, strlen(results), error);
}

int autograder_report(struct output *output, double score, const char *text, struct error *error)
{
    AUTO_FREE char *results = gradescope_summary(score, text);
    fputs(results, output->stream);
    return output_finish(output, error);
}

void autograder_report_failure(struct output *output, const char *refusal)
{
    if (output->finished)
        return;
    AUTO_FREE char *reason = refusal ? escaped_line(refusal) : NULL;
    AUTO_FREE char *text =
        reason ? xasprintf("This hand-in cannot be judged: %s\n", reason)
               : xstrdup("The autograder failed, through no fault of your program.\n" NO_MARK);
    AUTO(error) error = {0};
    if (autograder_report(output, refusal ? 0 : NO_SCORE, text, &error) < 0)
        message_error("%s", error.message);
}
