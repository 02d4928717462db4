/* The earliest sign counts: a comparison with the pattern, a finding, or a printed byte. */
#include "diagnose/unset.h"

#include <string.h>

#include "diagnose/warnings.h"

/* From the sentences of sanitizer.c. */
#define READ_PAST "read past the end of "
#define WILD_ACCESS "a wild index"

/* The patterns as a sanitizer writes them: in an address, or as an index or an operand. */
static const char *const fill_signs[] = {"fefefe", "aaaaaa", "-1684", "-14316", "-72340", "-61489"};

bool unset_is_fill(char byte)
{
    return (unsigned char)byte == 0xfe || (unsigned char)byte == 0xaa;
}

static bool read_past_end(const struct diagnosis *finding)
{
    return finding->text && strstr(finding->text, READ_PAST);
}

bool unset_is_suspected(const struct trace_report *report, const struct strlist *lines,
                        const struct diagnosis *finding)
{
    if (report->met_fill || read_past_end(finding) ||
        (finding->text && strstr(finding->text, WILD_ACCESS)))
        return true;
    ARRAY_EACH (line, lines) {
        for (size_t i = 0; finding->text && i < COUNT_OF(fill_signs); i++) {
            if (strstr(*line, fill_signs[i]))
                return true;
        }
    }
    return false;
}

/* The array that FINDING names, if the line has it too. */
static char *overrun_name(const struct diagnosis *finding, struct source_location place)
{
    const char *quoted = strstr(finding->text, READ_PAST "`");
    const char *start = quoted ? quoted + strlen(READ_PAST "`") : "";
    AUTO_FREE char *name = xstrndup(start, identifier_length(start));
    return *name && place_has_name(place, name) ? TAKE(name) : NULL;
}

void unset_use_init(struct unset_use *use, const struct unset_signs *signs,
                    const struct user_code *code)
{
    const struct trace_report *report = signs->report;
    const struct diagnosis *finding = signs->finding;
    *use = (struct unset_use){.kind = UNSET_USED};
    if (report->fill_place.file && !report->fill_was_late) {
        use->place = report->fill_place;
        use->kind = report->fill_was_scanned ? UNSET_STRING : UNSET_USED;
        use->name = report->fill_was_scanned ? place_indexed_name(use->place) : NULL;
    } else if (finding->file) {
        use->place = user_code_find(code, finding->file, finding->line, false);
        use->kind = read_past_end(finding) ? UNSET_STRING : UNSET_USED;
        use->name = use->place.file ? overrun_name(finding, use->place) : NULL;
    } else {
        if (report->printed.all.count > 0)
            use->place = report->printed.all.items[0];
        use->kind = signs->printed_fill ? UNSET_CHARACTERS : UNSET_PRINTED;
    }
}

void unset_use_release(struct unset_use *use)
{
    free(use->name);
}

bool unset_use_name(struct unset_use *use, const char *log, const struct user_code *code)
{
    if (use->kind == UNSET_STRING || use->kind == UNSET_CHARACTERS)
        return true;
    use->name = warnings_name_unset(log, code, use->kind == UNSET_USED, &use->place);
    return use->name != NULL;
}

static char *describe(const struct unset_use *use)
{
    if (use->kind == UNSET_STRING && use->name)
        return xasprintf("the string in `%s` has no terminating '\\0'", use->name);
    if (use->kind == UNSET_STRING)
        return xstrdup("a string that is read here has no terminating '\\0'");
    if (use->kind == UNSET_CHARACTERS)
        return xstrdup("printed a character that was never set; a string may lack its '\\0'");
    if (use->name)
        return xasprintf("`%s` is used before it has been given a value", use->name);
    return xstrdup(use->kind == UNSET_USED
                       ? "used a variable or an element that has not been given a value"
                       : "what this printed depends on a variable that was not given a value");
}

void unset_use_explain(const struct unset_use *use, const struct user_code *code,
                       struct diagnosis *diagnosis)
{
    if (!use->place.file)
        return;
    AUTO_FREE char *what = describe(use);
    place_report_for_all(use->place, what, code, diagnosis);
}
