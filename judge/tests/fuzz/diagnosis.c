/* Whatever a program writes to stderr, its diagnosis names only places and names in its source. */
#include <inttypes.h>

#include "diagnose/addresses.h"
#include "diagnose/exception.h"
#include "diagnose/sanitizer.h"
#include "diagnose/stuck.h"
#include "diagnose/unset.h"
#include "diagnose/warnings.h"
#include "source/loops.h"
#include "tests/fuzz/fuzz.h"

#define SOURCE "int n;\nwhile (getchar()) cards[n] = 1;\nfree(cards);\n"

/* Neither the source nor the judge's own sentences have any of these. */
#define FOREIGN "456789QXZ%@\\"

static void check_diagnosis(const struct diagnosis *diagnosis)
{
    if (!diagnosis->text) {
        REQUIRE(!diagnosis->file && diagnosis->trace.count == 0);
        return;
    }
    REQUIRE(text_equal(diagnosis->file, "a.c") && diagnosis->line >= 1 && diagnosis->line <= 3);
    AUTO_FREE char *place = xasprintf("a.c:%" PRId64 ": ", diagnosis->line);
    REQUIRE(text_starts_with(diagnosis->text, place) && is_printable(diagnosis->text));
    REQUIRE(text_starts_with(diagnosis->secret_text, place));
    ARRAY_EACH (call, &diagnosis->trace)
        REQUIRE(strlen(*call) == 5 && strstr("a.c:1 a.c:2 a.c:3", *call));
}

static void check_trace(struct strlist *lines, const struct user_code *code,
                        const struct diagnosis *finding, const char *log)
{
    AUTO(strlist) addresses = {0};
    AUTO(strlist) places = {0};
    addresses_list(lines, &addresses);
    ARRAY_EACH (address, &addresses) {
        REQUIRE(text_starts_with(*address, "0x") && text_made_of(*address, "x0123456789abcdef"));
        strlist_add(&places, "a.c:2");
    }
    addresses_replace(lines, &addresses, &places);
    AUTO(trace_report) report;
    trace_report_init(&report, lines, code, false);
    REQUIRE(report.lines_before_printed <= lines->count);

    AUTO(diagnosis) stuck = {0};
    AUTO(diagnosis) unset = {0};
    AUTO(unset_use) use;
    stuck_explain(&report, VERDICT_TLE, code, &stuck);
    unset_use_init(&use, &(struct unset_signs){&report, false, finding}, code);
    unset_use_name(&use, log, code);
    unset_use_explain(&use, code, &unset);
    check_diagnosis(&stuck);
    check_diagnosis(&unset);
    REQUIRE(!use.name || user_code_has_name(code, use.name));
}

/* Here the input is taken for source code. */
static void check_loops(const struct buffer *input, const char *language)
{
    const struct dialect *dialect = dialect_find(language);
    const struct source source = {.text = input->data, .length = input->length};
    AUTO(token_list) tokens;
    token_list_init(&tokens, dialect, &source, &(struct strlist){0});
    struct loop_span loop;
    if (loop_find_around(&tokens, dialect, 2, 3, &loop))
        REQUIRE(loop.first < loop.end && loop.first_line <= 2 && loop.last_line >= 3);
}

static void fuzz(struct buffer *input)
{
    bool stack_ran_out = take_choice(input) & 1;
    AUTO(user_code) code = {.dialect = dialect_find("c")};
    user_code_add(&code, "a.c", SOURCE);
    AUTO(strlist) lines = {0};
    strlist_split(&lines, input->data, "\n");
    size_t count = lines.count;

    AUTO(diagnosis) sanitized = {0};
    AUTO(diagnosis) uncaught = {0};
    AUTO(diagnosis) warned = {0};
    AUTO_FREE char *summary = exception_summary(&lines);
    REQUIRE(!summary || !strchr(summary, '\n'));
    sanitizer_read(&lines, &code, stack_ran_out, &sanitized);
    REQUIRE(exception_read(&lines, &code, &uncaught) == (uncaught.text != NULL));
    REQUIRE(uncaught.text ? lines.count <= count : lines.count == count);
    warnings_read(input->data, &code, user_code_find(&code, "a.c", 2, false), &warned);
    check_trace(&lines, &code, &sanitized, input->data);
    check_loops(input, stack_ran_out ? "cpp" : "python3");
    check_diagnosis(&sanitized);
    check_diagnosis(&uncaught);
    check_diagnosis(&warned);
    REQUIRE(!sanitized.text || !strpbrk(sanitized.secret_text, FOREIGN));
    REQUIRE(!sanitized.text || !strpbrk(sanitized.text, FOREIGN) ||
            strstr(sanitized.text, "lost in all"));
    REQUIRE(!sanitized.text || !strstr(sanitized.secret_text + 1, "a.c"));
    REQUIRE(!uncaught.text || !strstr(uncaught.secret_text, "cards"));
    REQUIRE(!uncaught.text || !strpbrk(uncaught.text, FOREIGN));
}
