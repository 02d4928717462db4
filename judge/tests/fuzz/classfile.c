/* A class file has a main method only if it names one, and what follows the methods is not read. */
#include "language/classfile.h"

#include "tests/fuzz/fuzz.h"

static void fuzz(struct buffer *input)
{
    if (!classfile_has_main(input->data, input->length))
        return;
    REQUIRE(text_starts_with(input->data, "\xca\xfe\xba\xbe"));
    REQUIRE(memmem(input->data, input->length, "\1\0\4main", 7));
    buffer_append(input, "\0\0\0\0", 4);
    REQUIRE(classfile_has_main(input->data, input->length));
}
