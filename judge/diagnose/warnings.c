/* Picks warnings from the messages of GCC and Clang by the option that they name. */
#include "diagnose/warnings.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

#define WARNING_MARK ": warning: "
#define OPTION_MARK " [-W"

enum {
    MOST_WARNINGS = 3
};

/* Those about style, such as an unused variable or a comparison of signs, are left out. */
static const char telling_options[] =
    " format format-overflow format-extra-args format-insufficient-args uninitialized "
    "maybe-uninitialized sometimes-uninitialized return-type return-local-addr "
    "return-stack-address dangling-pointer array-bounds stringop-overflow stringop-overread "
    "aggressive-loop-optimizations implicit-function-declaration int-conversion "
    "incompatible-pointer-types overflow constant-conversion integer-overflow "
    "shift-count-overflow shift-count-negative div-by-zero division-by-zero sequence-point "
    "unsequenced infinite-recursion use-after-free free-nonheap-object nonnull address "
    "string-compare sizeof-array-argument sizeof-pointer-memaccess sizeof-pointer-div "
    "memset-elt-size memset-transposed-args misleading-indentation dangling-else empty-body "
    "unused-value bool-compare multichar restrict tautological-compare ";

struct warning {
    struct source_location place;
    char *option;
    char *message;
};

static void warning_release(struct warning *warning)
{
    free(warning->option);
    free(warning->message);
}

/* Its place is nowhere unless LINE is a warning that names its option. */
static struct warning read_warning(const char *line, const struct user_code *code)
{
    const char *mark = strstr(line, WARNING_MARK);
    const char *message = mark ? mark + strlen(WARNING_MARK) : "";
    const char *end = strstr(message, OPTION_MARK);
    if (!end)
        return (struct warning){0};
    const char *option = end + strlen(OPTION_MARK);
    return (struct warning){user_code_find_text(code, line, false),
                            xstrndup(option, strcspn(option, "=]")),
                            xstrndup(message, (size_t)(end - message))};
}

static bool is_telling(const struct warning *warning)
{
    if (text_equal(warning->option, "parentheses")) /* most of these only ask for clearer code */
        return strstr(warning->message, "assignment") || strstr(warning->message, "comparison");
    AUTO_FREE char *word = xasprintf(" %s ", warning->option);
    return strstr(telling_options, word) != NULL;
}

void warnings_read(const char *log, const struct user_code *code, struct source_location printer,
                   struct diagnosis *diagnosis)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, log, "\n");
    ARRAY_EACH (line, &lines) {
        AUTO(warning) warning = read_warning(*line, code);
        if (!warning.place.file || !is_telling(&warning))
            continue;
        AUTO_FREE char *what = xasprintf("the compiler warns: %s", warning.message);
        AUTO(diagnosis) listed = {0};
        place_report(warning.place, what, &listed);
        bool is_borne_out = warning.place.file == printer.file &&
                            warning.place.line == printer.line &&
                            text_starts_with(warning.option, "format");
        if (is_borne_out || diagnosis->warnings.count < MOST_WARNINGS)
            strlist_add_unique(&diagnosis->warnings, listed.text);
        if (is_borne_out) {
            place_report_for_all(warning.place, what, code, diagnosis);
            printer = (struct source_location){0};
        }
    }
}

/* The first quoted word of MESSAGE, if the source has it. GCC's quotes follow the locale. */
static char *quoted_variable(const char *message, const struct user_code *code)
{
    const char *curly = strstr(message, "‘");
    const char *plain = strchr(message, '\'');
    const char *start = curly ? curly + strlen("‘") : plain ? plain + 1 : "";
    size_t length = 0;
    while (isalnum((unsigned char)start[length]) || start[length] == '_')
        length++;
    AUTO_FREE char *name = xstrndup(start, length);
    return user_code_has_name(code, name) ? TAKE(name) : NULL;
}

char *warnings_name_unset(const char *log, const struct user_code *code, bool must_be_there,
                          struct source_location *place)
{
    AUTO(strlist) lines = {0};
    AUTO(strlist) names = {0};
    struct source_location warned = {0};
    strlist_split(&lines, log, "\n");
    ARRAY_EACH (line, &lines) {
        AUTO(warning) warning = read_warning(*line, code);
        if (!warning.place.file || !text_ends_with(warning.option, "uninitialized"))
            continue;
        AUTO_FREE char *name = quoted_variable(warning.message, code);
        if (name && place->file && place_has_name(*place, name))
            return TAKE(name);
        if (name)
            strlist_add_unique(&names, name);
        warned = warned.file || !name ? warned : warning.place;
    }
    if (names.count != 1 || must_be_there)
        return NULL;
    *place = warned;
    return xstrdup(names.items[0]);
}
