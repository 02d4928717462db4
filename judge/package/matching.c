/* Reads the way to match, and checks patterns before any program depends on them. */
#include "package/matching.h"

#include "base/file.h"
#include "codec/encoding.h"
#include "compare/compare.h"
#include "compare/regex.h"

enum {
    MOST_PATTERN_BYTES = 16 * KIB
};

static const struct node *setting(const struct node *own, const struct node *shared,
                                  const char *key)
{
    return node_get(own, key) ? node_get(own, key) : node_get(shared, key);
}

/* A shared setting passes over a test that chooses a way to match to which it does not apply. */
static int refuse_idle(const struct node *own, const struct node *shared, const char *key,
                       enum match_mode match, struct error *error)
{
    const struct node *node = setting(own, node_get(own, "match") ? NULL : shared, key);
    if (!node_given(node))
        return 0;
    return node_error(node, error, "%s does not go with \"match: %s\"", key,
                      match_mode_names[match]);
}

/* They take the place of those that the other keys make. */
static int read_validator_args(const struct node *node, struct test_case *test, struct error *error)
{
    struct compare_options options;
    if (!node_given(node))
        return 0;
    if (node_words(node, &test->validator_args, error) < 0)
        return -1;
    return compare_options_of_case(&options, test, error) < 0
               ? error_wrap(error, "%s:%d", node->file, node->line)
               : 0;
}

int matching_read(const struct node *own, const struct node *shared, struct test_case *test,
                  struct error *error)
{
    int match = MATCH_TOKENS;
    bool ignores_case = false;
    double tolerance = -1;
    if (node_choice(setting(own, shared, "match"), match_mode_names, &match, error) < 0 ||
        node_bool(setting(own, shared, "ignore_case"), &ignores_case, error) < 0 ||
        node_number(setting(own, shared, "tolerance"), 0, 1e9, &tolerance, error) < 0)
        return -1;
    test->match = (enum match_mode)match;
    bool tolerates = match_mode_takes_tolerance(test->match);
    if ((ignores_case && !match_mode_takes_ignore_case(test->match) &&
         refuse_idle(own, shared, "ignore_case", test->match, error) < 0) ||
        (!tolerates && !test->call &&
         refuse_idle(own, shared, "tolerance", test->match, error) < 0))
        return -1;

    strlist_release(&test->validator_args);
    if (!ignores_case)
        strlist_add(&test->validator_args, "case_sensitive");
    if (tolerance >= 0 && (tolerates || test->call)) {
        strlist_add(&test->validator_args, "float_tolerance");
        strlist_addf(&test->validator_args, "%.15g", tolerance);
    }
    return read_validator_args(node_get(own, "output_validator_args"), test, error);
}

/* Unless the reference's call prints something, it is only there for its value. */
bool matching_takes_any_output(const struct test_case *test)
{
    return test->any_output ||
           (test->call && test->answer_from_reference && file_size(test->answer_path) == 0);
}

static int check_pattern(const char *path, bool from_reference, struct error *error)
{
    AUTO(buffer) pattern = {0};
    if (from_reference)
        return error_input(error, "a pattern cannot be left to the reference; write it down, or "
                                  "choose another way to match");
    if (encoding_read_file(path, MOST_PATTERN_BYTES, &pattern, error) < 0)
        return -1;
    return regex_check(&pattern, error);
}

int matching_check_patterns(const struct test_case *test, struct error *error)
{
    if (test->match != MATCH_REGEX)
        return 0;
    if (test->answer_path &&
        check_pattern(test->answer_path, test->answer_from_reference, error) < 0)
        return -1;
    ARRAY_EACH (file, &test->output_files) {
        if (!file->is_returned && check_pattern(file->path, file->from_reference, error) < 0)
            return error_wrap(error, "%s", file->name);
    }
    return 0;
}
