/* Lists of symbols, and the matching of their names. */
#include "language/symbols.h"

#include <string.h>

#include "base/text.h"

void symbols_add(struct symbols *symbols, enum symbol_role role, const char *name, const char *file,
                 int64_t line)
{
    ARRAY_PUSH(&symbols->all, {role, xstrdup(name), xstrdup(file), line});
}

void symbols_release(struct symbols *symbols)
{
    ARRAY_EACH (symbol, &symbols->all) {
        free(symbol->name);
        free(symbol->file);
    }
    ARRAY_RELEASE(&symbols->all);
}

char *symbol_name_from(const char *name)
{
    AUTO_FREE char *dotted = text_replaced(name, "::", ".");
    replace_take(&dotted, text_replaced(dotted, "ranges.", ""));
    if (text_ends_with(dotted, "()") && !text_ends_with(dotted, "operator()"))
        dotted[strlen(dotted) - 2] = '\0';
    return xstrdup(dotted + strspn(dotted, "."));
}

bool symbol_is(const struct symbol *symbol, const char *name)
{
    if (symbol->role == SYMBOL_ALIAS)
        return text_equal(symbol->name, name);
    AUTO_FREE char *whole = xasprintf(".%s.", symbol->name);
    AUTO_FREE char *part = xasprintf(".%s.", name);
    return symbol->role == SYMBOL_DEFINED ? text_ends_with(whole, part)
                                          : strstr(whole, part) != NULL;
}
