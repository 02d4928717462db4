/* Whatever a program writes to stderr, its diagnosis names only places and names in its source. */
#include <inttypes.h>

#include "diagnose/exception.h"
#include "diagnose/sanitizer.h"
#include "diagnose/warnings.h"
#include "tests/fuzz/fuzz.h"

#define SOURCE "int n;\ncards[n] = 1;\nfree(cards);\n"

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
    sanitizer_read(&lines, &code, stack_ran_out, &sanitized);
    REQUIRE(exception_read(&lines, &code, &uncaught) == (uncaught.text != NULL));
    REQUIRE(uncaught.text ? lines.count <= count : lines.count == count);
    warnings_read(input->data, &code, &warned);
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
