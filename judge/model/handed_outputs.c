/* Pairs files with cases by their names. */
#include "model/handed_outputs.h"

#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "base/text.h"

enum {
    NO_FIT = -1
};

/* The digits of a NAME such as "output_007" that begins with WORD, or is only digits; or null. */
static const char *number_after(const char *name, const char *word)
{
    if (strncasecmp(name, word, strlen(word)) == 0)
        name += strlen(word) + strspn(name + strlen(word), "_-. ");
    if (!text_made_of(name, TEXT_DIGITS))
        return NULL;
    while (*name == '0' && name[1])
        name++;
    return name;
}

static char *stem_of(const char *path)
{
    char *stem = xstrdup(path_name(path));
    while (path_matches(stem, "?*.txt ?*.out ?*.ans"))
        *strrchr(stem, '.') = '\0';
    return stem;
}

/* How many of the folders just above them two paths have in common. */
static int count_shared_folders(const char *a, const char *b)
{
    AUTO(strlist) first = {0};
    AUTO(strlist) second = {0};
    strlist_split(&first, a, "/");
    strlist_split(&second, b, "/");
    size_t shared = 0;
    while (
        shared + 1 < first.count && shared + 1 < second.count &&
        text_equal(first.items[first.count - shared - 2], second.items[second.count - shared - 2]))
        shared++;
    return (int)shared;
}

/* How well the file PATH, which has this STEM, fits the case TEST. The cases that CMS's subtasks
 * make of one input all get the same. */
static int measure_fit(const char *path, const char *stem, const struct test_case *test)
{
    const char *name = path_name(test->name);
    const char *number = number_after(name, "input");
    bool is_like = (number && text_equal(number, number_after(stem, "output"))) ||
                   (strcasecmp(stem, name) == 0 && !path_matches(path, "input*.txt"));
    bool is_sample = text_starts_with(path, "sample/") || strstr(path, "/sample/");
    if (!is_like || (is_sample && !test->sample))
        return NO_FIT;
    return 2 * count_shared_folders(path, test->name) + text_equal(stem, name);
}

static int find_best_fit(const struct problem *problem, const char *path, const char *stem)
{
    int best = NO_FIT;
    ARRAY_EACH (test, &problem->cases) {
        int fit = measure_fit(path, stem, test);
        best = fit > best ? fit : best;
    }
    return best;
}

bool handed_outputs_takes(const struct problem *problem, const char *name)
{
    AUTO_FREE char *stem = stem_of(name);
    return find_best_fit(problem, name, stem) != NO_FIT;
}

static void place_file(struct handed_outputs *outputs, const struct problem *problem,
                       const struct program_file *file)
{
    AUTO_FREE char *stem = stem_of(file->name);
    int best = find_best_fit(problem, file->name, stem);
    if (best == NO_FIT) {
        strlist_add(&outputs->strays, file->name);
        return;
    }
    for (size_t i = 0; i < problem->cases.count; i++) {
        if (measure_fit(file->name, stem, &problem->cases.items[i]) != best)
            continue;
        if (outputs->files[i]) {
            ARRAY_PUSH(&outputs->clashes, {outputs->files[i], file});
        } else {
            outputs->files[i] = file;
            outputs->missing--;
        }
    }
}

void handed_outputs_init(struct handed_outputs *outputs, const struct problem *problem,
                         const struct program *handed)
{
    size_t count = problem->cases.count;
    *outputs = (struct handed_outputs){.files = xcalloc(count, sizeof(struct program_file *)),
                                       .missing = count};
    ARRAY_EACH (file, &handed->files)
        place_file(outputs, problem, file);
}

void handed_outputs_release(struct handed_outputs *outputs)
{
    free(TAKE(outputs->files));
    strlist_release(&outputs->strays);
    ARRAY_RELEASE(&outputs->clashes);
}

char *handed_outputs_name(const struct test_case *test)
{
    const char *name = path_name(test->name);
    const char *number = text_starts_with(name, "input") ? number_after(name, "input") : NULL;
    int64_t value;
    if (number && text_to_integer(number, &value))
        return xasprintf("output_%03lld.txt", (long long)value);
    return xasprintf("%s.out", name);
}
