/* Every symbol of a disassembly or a class file has a name, and is the thing of that name. */
#include "language/class_symbols.h"
#include "language/disassembly.h"
#include "tests/fuzz/fuzz.h"

static void fuzz(struct buffer *input)
{
    AUTO(symbols) symbols = {0};
    disassembly_read(input->data, &symbols);
    class_symbols_read(input, &symbols);
    ARRAY_EACH (symbol, &symbols.all)
        REQUIRE(symbol->name && symbol_is(symbol, symbol->name));
}
