/* Whatever a linker's table holds, one more name that the program shares with a library forbids the
 * static link. */
#include "language/cross_reference.h"

#include "tests/fuzz/fuzz.h"

static void fuzz(struct buffer *input)
{
    const struct strlist none = {0};
    cross_reference_allows_static(buffer_text(input), &none);
    AUTO_FREE char *table = xasprintf("%smain /own/a.o\n%s\n/lib/c.o\nread /own/a.o\n /lib/c.o\n",
                                      CROSS_REFERENCE_HEADING, buffer_text(input));
    REQUIRE(!cross_reference_allows_static(table, &none));
}
