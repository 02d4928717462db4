/* The flags for starter code and earlier classes. */
#include "cli/common/similar_flags.h"

#include "cli/common/invocation.h"

const struct flag flag_base = {
    .name = "base",
    .kind = FLAG_TEXT,
    .value_name = "FILE",
    .help = "Discount this starter code; may be repeated",
};
const struct flag flag_against = {
    .name = "against",
    .kind = FLAG_TEXT,
    .value_name = "CLASS",
    .help = "Compare with this earlier class; may be repeated",
};

struct other_code similar_flags_read(const struct invocation *invocation)
{
    struct other_code other = {0};
    flag_texts(invocation, &flag_base, &other.bases);
    flag_texts(invocation, &flag_against, &other.earlier_classes);
    return other;
}
