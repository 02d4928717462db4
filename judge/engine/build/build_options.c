/* Says when each option is used, and when it is doubted. */
#include "engine/build/build_options.h"

#include <string.h>

#include "base/text.h"
#include "engine/build/compile_fault.h"
#include "function/driver.h"
#include "language/cross_reference.h"

static bool calls_linker(const struct recipe *recipe)
{
    return !recipe->scripted && !recipe->built_by_make &&
           (recipe->product == PRODUCT_PRELINKED ||
            strlist_contains(recipe_command(recipe), "{runtime}"));
}

unsigned build_options_choose(const struct recipe *recipe, const struct shortcuts *shortcuts)
{
    unsigned link =
        recipe->variant == VARIANT_RELEASE ? BUILD_OPTION_STATIC_LINK : BUILD_OPTION_QUICK_LINK;
    return (shortcuts->quick_link ? link : 0U) |
           (calls_linker(recipe) ? BUILD_OPTION_LINKER_LIST : 0U) |
           (shortcuts->precompiled ? BUILD_OPTION_PRECOMPILED : 0U) |
           (recipe->wrapping == WRAPPING_AROUND ? BUILD_OPTION_INCLUDES : 0U);
}

static void add_quick_linker(const struct toolchain *toolchain, struct strlist *argv)
{
    const struct language *language = toolchain->language;
    strlist_addf(argv, "-fuse-ld=%s", language->quick_linker);
    if (!toolchain->is_look_alike)
        strlist_add_all(argv, &language->quick_linker_flags);
}

static void add_static_flags(struct strlist *argv)
{
    strlist_add(argv, CROSS_REFERENCE_FLAG);

    /* The C library warns of the functions that need its shared form. A common symbol, which the
     * table shows as a mere use, would give way to the library's function of that name. */
    strlist_add(argv, "-Wl,--fatal-warnings,--warn-common");

    /* Leaving out what only a debugger reads saves the time that the table costs. */
    strlist_add(argv, "-Wl,--build-id=none,--strip-all");
}

static void remove_word(struct strlist *words, const char *unwanted)
{
    AUTO(strlist) all = *words;
    *words = (struct strlist){0};
    ARRAY_EACH (word, &all) {
        if (!text_equal(*word, unwanted))
            strlist_add(words, *word);
    }
}

void build_options_adjust_command(unsigned options, const struct recipe *recipe,
                                  struct strlist *argv)
{
    if (options & (BUILD_OPTION_STATIC_LINK | BUILD_OPTION_QUICK_LINK))
        add_quick_linker(recipe->toolchain, argv);
    if (options & BUILD_OPTION_STATIC_LINK)
        add_static_flags(argv);
    else if (recipe->product == PRODUCT_PROGRAM &&
             (recipe->shift_clock || language_prefers_static(recipe->toolchain->language)))
        remove_word(argv, STATIC_FLAG);
    if (recipe->wrapping == WRAPPING_AROUND && !(options & BUILD_OPTION_INCLUDES))
        strlist_add(argv, DRIVER_BARE_FLAG);
}

static bool static_link_shows(const struct recipe *recipe, const struct compilation *compilation)
{
    if (compilation->failure)
        return compilation_failed_to_link(compilation);
    return !cross_reference_allows_static(buffer_text(&compilation->cross_reference),
                                          &recipe->toolchain->language->dynamic_names);
}

/* Such a source is next tried in the other standards, which have no precompiled part. To try the
 * usual one without it too would only make the user wait longer for the same messages. */
static bool is_plain_mistake(const struct recipe *recipe, const struct compilation *compilation)
{
    return recipe->toolchain->language->other_standards.count > 0 && !compilation->passed_limit &&
           !compilation->crashed && !compilation_failed_to_link(compilation) &&
           compile_fault_is_in_source(&compilation->log, recipe) &&
           !compile_fault_is_missing_file(buffer_text(&compilation->log)) &&
           !strstr(buffer_text(&compilation->log), "internal compiler error");
}

enum build_option build_options_suspect(unsigned options, const struct recipe *recipe,
                                        const struct compilation *compilation)
{
    const char *log = buffer_text(&compilation->log);
    bool failed = compilation->failure != NULL;

    /* Linkers from before binutils 2.35 do not know the flag. */
    if ((options & BUILD_OPTION_LINKER_LIST) && failed && strstr(log, LINKER_LIST_FLAG))
        return BUILD_OPTION_LINKER_LIST;
    if ((options & BUILD_OPTION_STATIC_LINK) && static_link_shows(recipe, compilation))
        return BUILD_OPTION_STATIC_LINK;
    if ((options & BUILD_OPTION_QUICK_LINK) && compilation_failed_to_link(compilation))
        return BUILD_OPTION_QUICK_LINK;

    /* A damaged one may fail in any way, and GCC cannot include a precompiled header twice. A
     * warning from within the header would name our source in place of the user's. */
    if ((options & BUILD_OPTION_PRECOMPILED) &&
        ((failed && !is_plain_mistake(recipe, compilation)) || strstr(log, PRECOMPILED_STEM)))
        return BUILD_OPTION_PRECOMPILED;

    /* They may clash with the function's own names, such as `count` or `y1`. */
    if ((options & BUILD_OPTION_INCLUDES) && failed && !compilation->passed_limit)
        return BUILD_OPTION_INCLUDES;
    return BUILD_OPTION_NONE;
}

bool build_option_is_shortcut(enum build_option option)
{
    return option != BUILD_OPTION_INCLUDES;
}
