/* The arguments of the default output validator. */
#include "base/text.h"
#include "compare/compare.h"

static const char *const known_args[] = {
    "case_sensitive",           "space_change_sensitive",   "float_tolerance",
    "float_absolute_tolerance", "float_relative_tolerance",
};

static int refuse_unknown(const char *arg, struct error *error)
{
    AUTO(strlist) names = {0};
    for (size_t i = 0; i < COUNT_OF(known_args); i++)
        strlist_add(&names, known_args[i]);
    const char *nearest = strlist_nearest(&names, arg);
    if (nearest)
        return error_input(error, "the default validator has no argument \"%s\"; did you mean %s?",
                           arg, nearest);
    return error_input(error, "the default validator has no argument \"%s\"", arg);
}

static int set_tolerance(double *tolerance, const char *arg, const char *value, struct error *error)
{
    if (*tolerance >= 0)
        return error_input(error, "%s sets a tolerance that is already set", arg);
    if (!value)
        return error_input(error, "%s needs a number after it", arg);
    if (!text_to_double(value, tolerance) || *tolerance < 0)
        return error_input(error, "%s takes a number that is not negative, not \"%s\"", arg, value);
    return 0;
}

int compare_options_parse(struct compare_options *options, const struct strlist *args,
                          struct error *error)
{
    *options = (struct compare_options){.absolute_tolerance = -1, .relative_tolerance = -1};
    for (size_t i = 0; i < args->count; i++) {
        const char *arg = args->items[i];
        bool both = text_equal(arg, "float_tolerance");
        bool absolute = both || text_equal(arg, "float_absolute_tolerance");
        bool relative = both || text_equal(arg, "float_relative_tolerance");
        const char *value = absolute || relative ? args->items[++i] : NULL;
        if (absolute && set_tolerance(&options->absolute_tolerance, arg, value, error) < 0)
            return -1;
        if (relative && set_tolerance(&options->relative_tolerance, arg, value, error) < 0)
            return -1;

        if (text_equal(arg, "case_sensitive"))
            options->case_sensitive = true;
        else if (text_equal(arg, "space_change_sensitive"))
            options->space_change_sensitive = true;
        else if (!absolute && !relative)
            return refuse_unknown(arg, error);
    }
    return 0;
}

int compare_options_of_case(struct compare_options *options, const struct test_case *test,
                            struct error *error)
{
    int status = compare_options_parse(options, &test->validator_args, error);
    options->match = test->match;
    options->unordered_levels = test->unordered_levels;
    return status;
}
