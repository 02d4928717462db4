/* Settles tolerances that are given more than once. */
#include "package/tolerance.h"

#include "base/text.h"

static void add_option(struct strlist *args, const char *name, const char *value)
{
    if (!value)
        return;
    strlist_add(args, name);
    strlist_add(args, value);
}

void tolerance_keep_last(struct strlist *args)
{
    AUTO(strlist) given = *args;
    *args = (struct strlist){0};
    const char *absolute = NULL;
    const char *relative = NULL;
    for (size_t i = 0; i < given.count; i++) {
        const char *name = given.items[i];
        bool has_value = i + 1 < given.count;
        if (has_value && text_equal(name, "float_tolerance"))
            absolute = relative = given.items[++i];
        else if (has_value && text_equal(name, "float_absolute_tolerance"))
            absolute = given.items[++i];
        else if (has_value && text_equal(name, "float_relative_tolerance"))
            relative = given.items[++i];
        else
            strlist_add(args, name);
    }
    if (absolute == relative) {
        add_option(args, "float_tolerance", absolute);
    } else {
        add_option(args, "float_absolute_tolerance", absolute);
        add_option(args, "float_relative_tolerance", relative);
    }
}
