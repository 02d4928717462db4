/* Picks warnings from the messages of GCC and Clang by the option that they name. */
#include "diagnose/warnings.h"

#include <string.h>

#include "base/text.h"

#define WARNING_MARK ": warning: "
#define OPTION_MARK " [-W"

enum {
    MOST_WARNINGS = 3
};

/* Those about style, such as an unused variable or a comparison of signs, are left out. */
static const char telling_options[] =
    "format format-overflow format-extra-args format-insufficient-args uninitialized "
    "maybe-uninitialized sometimes-uninitialized return-type return-local-addr "
    "return-stack-address dangling-pointer array-bounds stringop-overflow stringop-overread "
    "aggressive-loop-optimizations implicit-function-declaration int-conversion "
    "incompatible-pointer-types overflow constant-conversion integer-overflow "
    "shift-count-overflow shift-count-negative div-by-zero division-by-zero sequence-point "
    "unsequenced infinite-recursion use-after-free free-nonheap-object nonnull address "
    "string-compare sizeof-array-argument sizeof-pointer-memaccess sizeof-pointer-div "
    "memset-elt-size memset-transposed-args misleading-indentation dangling-else empty-body "
    "unused-value bool-compare multichar restrict tautological-compare";

static bool is_telling(const char *message, const struct strlist *options)
{
    const char *mark = strstr(message, OPTION_MARK);
    if (!mark)
        return false;
    const char *name = mark + strlen(OPTION_MARK);
    AUTO_FREE char *option = xstrndup(name, strcspn(name, "=]"));
    if (text_equal(option, "parentheses")) /* most of these only ask for clearer code */
        return strstr(message, "assignment") || strstr(message, "comparison");
    return strlist_contains(options, option);
}

void warnings_read(const char *log, const struct user_code *code, struct diagnosis *diagnosis)
{
    AUTO(strlist) options = {0};
    AUTO(strlist) lines = {0};
    strlist_split(&options, telling_options, " ");
    strlist_split(&lines, log, "\n");
    ARRAY_EACH (line, &lines) {
        const char *mark = strstr(*line, WARNING_MARK);
        struct source_location place = user_code_find_text(code, *line, false);
        if (!mark || !place.file || !is_telling(mark, &options) ||
            diagnosis->warnings.count == MOST_WARNINGS)
            continue;
        const char *message = mark + strlen(WARNING_MARK);
        AUTO_FREE char *what = xasprintf("the compiler warns: %.*s",
                                         (int)(strstr(mark, OPTION_MARK) - message), message);
        AUTO(diagnosis) warning = {0};
        place_report(place, what, &warning);
        strlist_add_unique(&diagnosis->warnings, warning.text);
        if (!diagnosis->text) {
            place_report(place, what, diagnosis);
            place_report_for_secret(place, what, code, diagnosis);
        }
    }
}
