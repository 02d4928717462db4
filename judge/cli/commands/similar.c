/* judge similar: finds pairs and groups of students who share code. */
#include "classroom/similarity/class_code.h"
#include "classroom/similarity/description.h"
#include "cli/common/encoding_flag.h"
#include "cli/common/invocation.h"
#include "cli/common/message.h"
#include "cli/common/output.h"
#include "cli/common/similar_flags.h"
#include "codec/charset.h"
#include "record/pair.h"
#include "report/text/pairs.h"

enum {
    USUAL_TEXT_PAIRS = 20,
    MOST_PAIRS = 10000000,
};

static const struct flag flag_top = {
    .name = "top",
    .kind = FLAG_INTEGER,
    .value_name = "N",
    .minimum = 1,
    .maximum = MOST_PAIRS,
    .help = "Show at most N pairs (default: 20, or 1000 as JSON)",
};
static const struct flag flag_min_score = {
    .name = "min-score",
    .kind = FLAG_NUMBER,
    .value_name = "X",
    .minimum = 0,
    .maximum = 1,
    .help = "Show pairs that score X or more, standing out or not",
};

static void write_records(const struct output *output, const struct corpus *corpus,
                          const struct ranking *ranking)
{
    ARRAY_EACH (ranked, &ranking->best) {
        AUTO(pair) pair;
        ranked_pair_describe(ranked, corpus, &pair);
        record_write_pair(output->stream, &pair);
    }
    ARRAY_EACH (ranked, &ranking->groups) {
        AUTO(similar_group) group;
        ranked_group_describe(ranked, corpus, &group);
        record_write_similar_group(output->stream, &group);
    }
    if (output->verbosity == VERBOSITY_QUIET)
        return;
    ARRAY_EACH (note, &corpus->notes)
        message_note("%s", *note);
    if (ranking->found > ranking->best.count)
        message_note("these are the first %zu pairs; --top %zu gives them all", ranking->best.count,
                     ranking->found);
}

static void write_text(const struct output *output, const struct corpus *corpus,
                       const struct ranking *ranking, double least_score)
{
    AUTO(pairs) pairs = {0};
    ranking_describe(ranking, corpus, &pairs);
    struct pairs_summary summary = {.pairs = &pairs,
                                    .found = ranking->found,
                                    .least_score = least_score,
                                    .notes = &corpus->notes};
    ARRAY_EACH (work, &corpus->works) {
        summary.students += work->earlier_class == NULL;
        summary.earlier_students += work->earlier_class != NULL;
    }
    pairs_write(output->stream, &summary, &output->terminal, output->verbosity);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(languages) languages = {0};
    AUTO(corpus) corpus = {0};
    AUTO(other_code) other = similar_flags_read(invocation);
    const struct strlist no_problems = {0};
    if (output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        charset_assume(flag_text(invocation, &flag_encoding), error) < 0 ||
        languages_init(&languages, error) < 0 ||
        class_code_add_other(&corpus, &other, &no_problems, &languages, error) < 0 ||
        class_code_add_class(&corpus, invocation->operands.items[0], false, &no_problems,
                             &languages, error) < 0)
        return -1;

    bool json = output.format == REPORT_JSON;
    const struct ranking_options options = {
        .least_score = flag_number(invocation, &flag_min_score, RANKING_STANDING_OUT),
        .most_pairs = (size_t)flag_number(invocation, &flag_top,
                                          json ? RANKING_USUAL_PAIRS : USUAL_TEXT_PAIRS),
    };
    AUTO(ranking) ranking;
    ranking_init(&ranking, &corpus, options);
    if (json)
        write_records(&output, &corpus, &ranking);
    else
        write_text(&output, &corpus, &ranking, options.least_score);
    return output_finish(&output, error) < 0 ? -1 : EXIT_CLEAN;
}

const struct command command_similar = {
    .name = "similar",
    .operands = "CLASS",
    .summary = "Find students who share code",
    .description =
        "Compares the C, C++, Java and Python in CLASS, which is read as grade reads it.\n"
        "Shows groups with the same program, and pairs that stand out from the class.\n"
        "Changing names, comments, layout or the order of functions hides no copy.\n"
        "Nothing is compiled or run.\n",
    .example = "judge similar submissions.zip --base starter.c --against last-year.zip",
    .flags = (const struct flag *const[]){&flag_base, &flag_against, &flag_top, &flag_min_score,
                                          &flag_encoding, &flag_format, &flag_json, &flag_output,
                                          &flag_verbose, &flag_quiet, NULL},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
