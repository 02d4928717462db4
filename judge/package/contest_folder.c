/* A test belongs to the program that it is named after, and one with another name is everyone's. */
#include "package/contest_folder.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"

#define SEPARATORS "-_. "

/* Tests are called so after what they are, even if a helper of that name lies beside them. */
#define COMMON_WORDS                                                                              \
    "big brute case edge example gen generator input large rand random sample small stress test " \
    "tests"

enum {
    NAMED_TESTS = 3, /* in the note on those that are left out */
    LAST_LETTER =
        'o', /* few contests get further, and p, s and t stand for problem, sample and test */
};

bool contest_folder_is_lettered(const char *name)
{
    return isalpha((unsigned char)name[0]) && tolower((unsigned char)name[0]) <= LAST_LETTER &&
           strchr(SEPARATORS TEXT_DIGITS, name[1]);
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
    return contest_folder_is_lettered(whole) ? xstrndup(whole, strcspn(whole, SEPARATORS))
                                             : TAKE(whole);
}

/* The source's own comes first. */
static void list_labels(struct loader *loader, const struct test_cases *tests,
                        struct strlist *labels)
{
    AUTO(listing) listing = {0};
    AUTO(strlist) stems = {0};
    loader_list(loader, SEVERITY_WARNING, "", &listing);
    ARRAY_EACH (entry, &listing.entries) {
        if (entry->kind == LISTED_FILE && languages_own(loader_languages(loader), entry->name))
            strlist_add_take(&stems, path_stem(entry->name));
    }
    strlist_add_take(labels, choose_label(loader->source, &stems, tests));
    ARRAY_EACH (stem, &stems) {
        if (!path_matches(*stem, COMMON_WORDS))
            strlist_add_take(labels, without_number(*stem, &stems));
    }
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

/* Problem B has its tests before it has a program. */
static bool is_foreign(const struct test_case *test, const struct strlist *labels)
{
    const char *owner = find_owner(test->name, labels);
    if (owner)
        return owner != labels->items[0];
    return contest_folder_is_lettered(labels->items[0]) && contest_folder_is_lettered(test->name);
}

/* A slow solution beside a quick one, after which the tests are named. `judge add` names a test
 * after its program only to keep it from the others. */
static bool is_second_solution(const struct test_cases *tests, const struct strlist *labels)
{
    const char *first = NULL;
    ARRAY_EACH (test, &tests->all) {
        const char *owner = find_owner(test->name, labels);
        if (owner && ((first && owner != first) || strstr(test->name, "-" CONTEST_FOLDER_OWN "-")))
            return false;
        first = owner ? owner : first;
    }
    return !text_equal(first, labels->items[0]) && !contest_folder_is_lettered(labels->items[0]);
}

void contest_folder_keep_own(struct loader *loader, struct test_cases *tests)
{
    AUTO(strlist) labels = {0};
    list_labels(loader, tests, &labels);
    if (tests->all.count > 0 && is_second_solution(tests, &labels))
        return;
    AUTO(strlist) named = {0};
    size_t kept = 0;
    ARRAY_EACH (test, &tests->all) {
        if (!is_foreign(test, &labels)) {
            tests->all.items[kept++] = *test;
            continue;
        }
        if (named.count <= NAMED_TESTS)
            strlist_add(&named, named.count < NAMED_TESTS ? test->name : "...");
        test_case_release(test);
    }
    tests->all.count = kept;
    if (named.count > 0 || kept == 0 || any_is_named_after(tests, labels.items[0]))
        loader->package->label = xstrdup(labels.items[0]);
    AUTO_FREE char *list = strlist_join(&named, ", ");
    if (named.count > 0)
        loader_note(loader, "the tests of other programs were left out: %s", list);
}
