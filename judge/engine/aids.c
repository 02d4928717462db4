/* Says when each aid is used, and when it is doubted. */
#include "engine/aids.h"

#include <string.h>

#include "base/path.h"
#include "language/driver.h"

/* Static linking is a third of a small C build, and another linker halves it. */
static bool has_quick_linker(const struct recipe *recipe)
{
    const char *name = recipe->toolchain->language->quick_linker;
    if (recipe->scripted || recipe->is_groundwork || recipe->variant != VARIANT_RELEASE || !name)
        return false;
    AUTO_FREE char *path = xasprintf("/usr/bin/ld.%s", name);
    return path_is_file(path);
}

unsigned aids_choose(const struct recipe *recipe, bool has_groundwork)
{
    return (has_quick_linker(recipe) ? AID_QUICK_LINKER : 0U) |
           (has_groundwork ? AID_GROUNDWORK : 0U) |
           (recipe->wrapping == WRAPPING_AROUND ? AID_INCLUDES : 0U);
}

void aids_add_flags(unsigned aids, const struct recipe *recipe, struct strlist *argv)
{
    const struct language *language = recipe->toolchain->language;
    if (aids & AID_QUICK_LINKER) {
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

    /* It gives up on some programs, such as those with huge arrays. */
    if ((aids & AID_QUICK_LINKER) && failed && (strstr(log, "collect2: ") || strstr(log, "linker")))
        return AID_QUICK_LINKER;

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
