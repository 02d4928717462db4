/* Names of cases and of handed-in files, one on each line: their order, globs, and whose they
 * are. */
#include "classroom/import/platform.h"
#include "codec/folding.h"
#include "codec/name_code_page.h"
#include "package/pattern.h"
#include "tests/fuzz/fuzz.h"

static int sign(int order)
{
    return (order > 0) - (order < 0);
}

/* The order of cases is a total one, or it would depend on how the folder was listed. */
static void check_order(struct strlist *names)
{
    strlist_sort_natural(names);
    for (size_t i = 0; i < names->count && i < 8; i++) {
        for (size_t j = i; j < names->count; j++) {
            int order = sign(text_compare_natural(names->items[i], names->items[j]));
            REQUIRE(order == (text_equal(names->items[i], names->items[j]) ? 0 : -1));
            REQUIRE(order == -sign(text_compare_natural(names->items[j], names->items[i])));
        }
    }
}

static void check_glob(const char *glob)
{
    AUTO(strlist) patterns = {0};
    AUTO(error) refusal = {0};
    if (pattern_expand(&patterns, glob, &(struct node){.file = "file", .line = 1}, &refusal) < 0) {
        REQUIRE(blames_file(&refusal, "file:1: "));
        return;
    }
    REQUIRE(patterns.count > 0);
    ARRAY_EACH (pattern, &patterns)
        REQUIRE(!strchr(*pattern, '{') && strlen(*pattern) <= strlen(glob));
    AUTO_FREE char *below = xasprintf("%s/1", glob);
    bool matches = pattern_matches(&patterns, below);
    REQUIRE(matches || strpbrk(glob, "{[\\") || text_ends_with(glob, "/"));
}

static void check_claims(const char *entry, bool is_folder)
{
    static const struct platform *const platforms[] = {
        &blackboard_platform, &brightspace_platform, &canvas_platform,
        &gradescope_platform, &moodle_platform,      &plain_platform,
    };
    for (size_t i = 0; i < COUNT_OF(platforms); i++) {
        AUTO(claim) claim = {0};
        if (!platforms[i]->claim(entry, is_folder, &claim))
            continue;
        REQUIRE(claim.id && claim.name && strstr(entry, claim.id) && strstr(entry, claim.name));
        REQUIRE(!strchr(claim.id, '/') && !strchr(claim.name, '/'));
        REQUIRE(claim.file >= entry && claim.file <= entry + strlen(entry));
        REQUIRE(llabs(claim.time_s) < 10001LL * 366 * 86400);
    }
}

static void check_filename(const char *name)
{
    long copy;
    AUTO_FREE char *original = filename_original(name, &copy);
    REQUIRE(copy >= 0 && strlen(original) <= strlen(name) && filename_alike(name, original));
    AUTO_FREE char *stem = filename_stem(name);
    REQUIRE(text_starts_with(path_name(name), stem));
    size_t clutter = filename_clutter_length(name);
    REQUIRE(clutter == 0 || (!filename_may_hold_code(name) && strchr("/", name[clutter])));
}

static void check_folding(const char *name)
{
    AUTO_FREE char *composed = charset_composed(name);
    AUTO_FREE char *again = charset_composed(composed);
    REQUIRE(is_utf8(composed) && text_equal(composed, again));
    AUTO_FREE char *key = folded(name);
    AUTO_FREE char *words = folded_words(name, 20);
    REQUIRE(is_utf8(key) && is_utf8(words) && strlen(words) <= 20 && !strpbrk(words, "/.\\ "));
}

static void fuzz(struct buffer *input)
{
    bool is_folder = take_choice(input) & 1;
    AUTO(strlist) names = {0};
    strlist_split(&names, input->data, "\n");
    check_order(&names);
    ARRAY_EACH (name, &names) {
        check_glob(*name);
        check_claims(*name, is_folder);
        check_filename(*name);
        check_folding(*name);
    }
    name_code_page_decode(&names);
    ARRAY_EACH (name, &names)
        REQUIRE(**name && is_utf8(*name));
}
