/* The flags for starter code and earlier classes. */
#include "cli/common/similar_flags.h"

#include "classroom/similarity/class_code.h"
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

int similar_flags_add_background(const struct invocation *invocation, struct corpus *corpus,
                                 const struct strlist *problems, const struct languages *languages,
                                 struct error *error)
{
    AUTO(strlist) bases = {0};
    AUTO(strlist) classes = {0};
    flag_texts(invocation, &flag_base, &bases);
    flag_texts(invocation, &flag_against, &classes);
    ARRAY_EACH (path, &bases) {
        if (class_code_add_base(corpus, *path, languages, error) < 0)
            return error_wrap(error, "--base");
    }
    ARRAY_EACH (path, &classes) {
        if (class_code_add_class(corpus, *path, true, problems, languages, error) < 0)
            return error_wrap(error, "--against");
    }
    return 0;
}
