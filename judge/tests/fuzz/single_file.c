/* Any source, which may include itself, is bundled into whole lines or is refused. */
#include "source/single_file.h"

#include <fcntl.h>

#include "base/file.h"
#include "base/path.h"
#include "base/workspace.h"
#include "tests/fuzz/fuzz.h"

static void fuzz(struct buffer *input)
{
    AUTO(workspace) folder = {0};
    AUTO(error) error = {0};
    REQUIRE(workspace_init(&folder, NULL, &error) == 0);
    AUTO_FREE char *path = path_join(folder.path, "a.h");
    buffer_replace(input, "\"/", "\""); /* so that it leads to no other file */
    buffer_replace(input, "..", ".");
    REQUIRE(file_write_at(AT_FDCWD, path, buffer_text(input), input->length, 0600, &error) == 0);

    AUTO(single_file) file = {0};
    if (single_file_make(&file, path, dialect_find("cpp"), &(struct strlist){0}, &error) < 0)
        REQUIRE(error.kind == ERROR_INPUT);
    else
        REQUIRE(file.text.length == 0 || file.text.data[file.text.length - 1] == '\n');
}
