/* Any list of dependencies gives paths that are distinct, and each fit for a line of its own. */
#include "codec/depfile.h"

#include "tests/fuzz/fuzz.h"

static void fuzz(struct buffer *input)
{
    AUTO(strlist) paths = {0};
    depfile_parse(buffer_text(input), &paths);
    strlist_sort(&paths);
    for (size_t i = 0; i < paths.count; i++) {
        REQUIRE(*paths.items[i] && !strchr(paths.items[i], '\n'));
        REQUIRE(i == 0 || !text_equal(paths.items[i], paths.items[i - 1]));
    }
}
