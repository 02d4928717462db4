/* A test belongs to the program that it is named after. Tests with other names are everyone's,
 * unless the folder turns out to hold a contest. */
#include "package/contest_folder.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"

#define SEPARATORS "-_. "

bool contest_folder_is_lettered(const char *name)
{
    return isalpha((unsigned char)name[0]) && isascii(name[1]) && !isalpha((unsigned char)name[1]);
}

/* "a1", "a-big" and "a.in1" are named after "a", but "p10" is not after "p1". */
static bool is_named_after(const char *name, const char *label)
{
    size_t length = strlen(label);
    if (length == 0 || strncasecmp(name, label, length) != 0)
        return false;
    return strchr(SEPARATORS, name[length]) ||
           (isdigit((unsigned char)name[length]) && !isdigit((unsigned char)label[length - 1]));
}

static bool any_is_named_after(const struct test_cases *tests, const char *label)
{
    ARRAY_EACH (test, &tests->all) {
        if (is_named_after(test->name, label))
            return true;
    }
    return false;
}

/* Beside a.cpp, a2.cpp is another try at the same problem, and so "a" comes back for both. */
static char *without_number(const char *stem, const struct strlist *stems)
{
    size_t length = strlen(stem);
    while (length > 0 && isdigit((unsigned char)stem[length - 1]))
        length--;
    AUTO_FREE char *bare = xstrndup(stem, length);
    return strlist_contains(stems, bare) ? TAKE(bare) : xstrdup(stem);
}

static void list_source_stems(struct loader *loader, struct strlist *stems)
{
    AUTO(listing) listing = {0};
    loader_list(loader, SEVERITY_WARNING, "", &listing);
    ARRAY_EACH (entry, &listing.entries) {
        if (entry->kind == LISTED_FILE && languages_own(loader_languages(loader), entry->name))
            strlist_add_take(stems, path_stem(entry->name));
    }
}

/* a_slow.py has the tests of "a", unless some are named after itself. */
static char *choose_label(const char *source, const struct strlist *stems,
                          const struct test_cases *tests)
{
    AUTO_FREE char *stem = path_stem(source);
    AUTO_FREE char *whole = without_number(stem, stems);
    for (size_t length = strlen(whole); length > 0; length--) {
        AUTO_FREE char *start = xstrndup(whole, length);
        if (strchr(SEPARATORS, whole[length]) && any_is_named_after(tests, start))
            return TAKE(start);
    }
    return TAKE(whole);
}

/* The longest of LABELS that the test NAME is named after, or null. */
static const char *find_owner(const char *name, const struct strlist *labels)
{
    const char *owner = NULL;
    ARRAY_EACH (label, labels) {
        if (is_named_after(name, *label) && (!owner || strlen(*label) > strlen(owner)))
            owner = *label;
    }
    return owner;
}

/* The first of LABELS is the source's own. */
static bool is_own(const struct test_case *test, const struct strlist *labels)
{
    return find_owner(test->name, labels) == labels->items[0];
}

/* Tests that are named after just one other program may well be this one's too: it may be a slow
 * solution beside a quick one. */
static bool holds_contest(const struct test_cases *tests, const struct strlist *labels)
{
    bool is_lettered = contest_folder_is_lettered(labels->items[0]);
    bool has_own = false;
    bool has_lettered_neighbour = false;
    AUTO(strlist) others = {0};
    ARRAY_EACH (test, &tests->all) {
        const char *owner = find_owner(test->name, labels);
        const char letter[] = {(char)tolower((unsigned char)*test->name), '\0'};
        if (is_own(test, labels))
            has_own = true;
        else if (owner || (is_lettered && contest_folder_is_lettered(test->name)))
            strlist_add_unique(&others, owner ? owner : letter);
        has_lettered_neighbour |= owner && is_lettered && contest_folder_is_lettered(owner);
    }
    return others.count > (has_own || has_lettered_neighbour ? 0U : 1U);
}

void contest_folder_keep_own(struct loader *loader, struct test_cases *tests)
{
    AUTO(strlist) stems = {0};
    AUTO(strlist) labels = {0};
    list_source_stems(loader, &stems);
    strlist_add_take(&labels, choose_label(loader->source, &stems, tests));
    ARRAY_EACH (stem, &stems)
        strlist_add_take(&labels, without_number(*stem, &stems));

    const char *label = labels.items[0];
    bool is_contest = holds_contest(tests, &labels);
    if (is_contest || tests->all.count == 0 || any_is_named_after(tests, label))
        loader->package->label = xstrdup(label);
    if (!is_contest)
        return;
    size_t kept = 0;
    ARRAY_EACH (test, &tests->all) {
        if (is_own(test, &labels))
            tests->all.items[kept++] = *test;
        else
            test_case_release(test);
    }
    size_t others = tests->all.count - kept;
    tests->all.count = kept;
    loader_note(loader, "%zu test%s not named after \"%s\", and so not used", others,
                others == 1 ? " is" : "s are", label);
}
