/* Says when each aid is used, and when it is doubted. */
#include "engine/aids.h"

#include <string.h>

#include "base/path.h"
#include "language/driver.h"

/* Static linking is a third of a small C build, and another linker halves it. */
static bool has_quick_linker(const struct recipe *recipe)
{
    const char *name = recipe->toolchain->language->quick_linker;
    if (recipe->scripted || recipe->product != PRODUCT_PROGRAM ||
        recipe->variant != VARIANT_RELEASE || !name)
        return false;
    AUTO_FREE char *path = xasprintf("/usr/bin/ld.%s", name);
    return path_is_file(path);
}

unsigned aids_choose(const struct recipe *recipe, const struct shortcuts *shortcuts)
{
    return (has_quick_linker(recipe) || shortcuts->prelinked ? AID_QUICK_LINK : 0U) |
           (shortcuts->groundwork ? AID_GROUNDWORK : 0U) |
           (recipe->wrapping == WRAPPING_AROUND ? AID_INCLUDES : 0U);
}

void aids_add_flags(unsigned aids, const struct recipe *recipe, struct strlist *argv)
{
    const struct language *language = recipe->toolchain->language;
    if ((aids & AID_QUICK_LINK) && has_quick_linker(recipe)) {
        strlist_addf(argv, "-fuse-ld=%s", language->quick_linker);
        if (!recipe->toolchain->is_look_alike)
            strlist_add_all(argv, &language->quick_linker_flags);
    }
    if (recipe->wrapping == WRAPPING_AROUND && !(aids & AID_INCLUDES))
        strlist_add(argv, DRIVER_BARE_FLAG);
}

enum aid aids_suspect(unsigned aids, const struct compilation *compilation)
{
    const char *log = buffer_text(&compilation->log);
    bool failed = compilation->failure != NULL;

    /* The linker gives up on huge arrays, and the object clashes with a program's own `strlen`. */
    if ((aids & AID_QUICK_LINK) && failed && (strstr(log, "collect2: ") || strstr(log, "linker")))
        return AID_QUICK_LINK;

    /* A damaged one may fail in any way, and GCC cannot include a precompiled header twice. A
     * warning from within the header would name our source in place of the user's. */
    if ((aids & AID_GROUNDWORK) && (failed || strstr(log, GROUNDWORK_STEM)))
        return AID_GROUNDWORK;

    /* They may clash with the function's own names, such as `count` or `y1`. */
    if ((aids & AID_INCLUDES) && failed && !compilation->passed_limit)
        return AID_INCLUDES;
    return AID_NONE;
}

bool aid_is_shortcut(enum aid aid)
{
    return aid != AID_INCLUDES;
}
