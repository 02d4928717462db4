/* A sanitizer could look them up itself, but it first reads the debugging information of every
 * library, which takes longer than the build. */
#include "diagnose/addresses.h"

#include <string.h>

#include "base/text.h"
#include "model/trace_events.h"

enum {
    MOST_ADDRESSES = 400,
    MOST_DIGITS = 16,
};

/* Nothing but a number may get through, as it becomes an argument of a command. */
static const char *address_on(const char *line)
{
    const char *mark =
        text_starts_with(line, TRACE_FRAME) ? strstr(line, TRACE_ADDRESS "0x") : NULL;
    const char *address = mark ? mark + strlen(TRACE_ADDRESS) : NULL;
    return address && text_made_of(address + 2, TEXT_DIGITS "abcdef") &&
                   strlen(address + 2) <= MOST_DIGITS
               ? address
               : NULL;
}

void addresses_list(const struct strlist *lines, struct strlist *addresses)
{
    ARRAY_EACH (line, lines) {
        const char *address = address_on(*line);
        if (address && addresses->count < MOST_ADDRESSES)
            strlist_add_unique(addresses, address);
    }
}

void addresses_replace(struct strlist *lines, const struct strlist *addresses,
                       const struct strlist *places)
{
    if (places->count != addresses->count)
        return;
    ARRAY_EACH (line, lines) {
        const char *address = address_on(*line);
        size_t i = 0;
        while (address && i < addresses->count && !text_equal(addresses->items[i], address))
            i++;
        if (address && i < addresses->count)
            replace_take(line, xasprintf(TRACE_FRAME "%s", places->items[i]));
    }
}
