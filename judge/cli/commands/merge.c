/* judge merge: joins the shards of a class into what one run of grade would have written. */
#include "classroom/shard/merge.h"
#include "cli/common/class_output.h"
#include "cli/common/encoding_flag.h"
#include "cli/common/invocation.h"
#include "codec/charset.h"

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(graded_class) graded_class = {0};
    struct output_request request;
    if (class_output_read_flags(invocation, &request, error) < 0 ||
        output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        charset_assume(flag_text(invocation, &flag_encoding), error) < 0 ||
        merge_shards(&graded_class, &invocation->operands, &request, error) < 0)
        return -1;
    return class_output_report(&graded_class.summary, &output, error);
}

const struct command command_merge = {
    .name = "merge",
    .operands = "DIR... -o DIR",
    .summary = "Join the shards of a graded class",
    .description =
        "Joins the folders of `grade --shard`, in any order, into what one run of grade\n"
        "would have written. It needs neither the problems nor the class, and judges\n"
        "nothing. Run it again after a change to your overrides.\n",
    .example = "judge merge shards/* -o out",
    .flags =
        (const struct flag *const[]){&flag_folder, &flag_overrides, &flag_encoding, &flag_format,
                                     &flag_json, &flag_verbose, &flag_quiet, NULL},
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
