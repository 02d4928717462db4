/* Reads -o and --overrides, and turns the summary of a class into a report and an exit status. */
#include "cli/common/class_output.h"

#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/output/student_output.h"
#include "cli/common/invocation.h"
#include "cli/common/message.h"

const struct flag flag_folder = {
    .name = "output",
    .letter = 'o',
    .kind = FLAG_TEXT,
    .value_name = "DIR",
    .help = "Write the grades and the feedback into this folder",
};
const struct flag flag_overrides = {
    .name = "overrides",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Read your own marks (default: DIR/" OVERRIDES_FILE ")",
};

int class_output_read_flags(const struct invocation *invocation, struct output_request *request,
                            struct error *error)
{
    *request = (struct output_request){.folder = flag_text(invocation, &flag_folder),
                                       .overrides = flag_text(invocation, &flag_overrides),
                                       .warn = message_warn_of};
    if (!request->folder || !*request->folder)
        return error_input(error, "%s needs a folder for its output: -o DIR",
                           invocation->command->name);
    return 0;
}

int class_output_report(const struct class_summary *summary, struct output *output,
                        struct error *error)
{
    bool json = output->format == REPORT_JSON;
    class_summary_write(json ? stderr : output->stream, summary,
                        json ? &(struct terminal){0} : &output->terminal, output->verbosity);
    if (json) {
        AUTO_FREE char *path = path_join(summary->folder, RESULTS_FILE);
        AUTO_CLOSE int records = file_open(path, error);
        if (records < 0 ||
            (fd_copy(records, fileno(output->stream), error) < 0 && error->code != EPIPE))
            return -1;
    }
    if (output_finish(output, error) < 0)
        return -1;
    size_t failures = summary->totals.judge_errors;
    if (failures == 0)
        return EXIT_CLEAN;
    message_error("the judge failed on %zu program%s, which got no mark; see %s in %s", failures,
                  text_plural(failures), GRADES_FILE, summary->folder);
    return EXIT_JUDGE_ERROR;
}
