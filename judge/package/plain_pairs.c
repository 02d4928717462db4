/* Pairs inputs with answers by the words in their names. */
#include "package/plain_pairs.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "package/plain_settings.h"

/* In order of preference: a NAME.out beside a NAME.ans is apt to be what a program printed. */
static const char *const answer_words[] = {"ans", "answer", "expected", "out", "output",
                                           "sol", "ok",     "exp",      "a",   NULL};
static const char *const input_folders[] = {"input", "inputs", "in", NULL};
static const char *const answer_folders[] = {"answer", "answers", "ans", "expected",
                                             "output", "outputs", "out", NULL};

void test_folder_release(struct test_folder *tests)
{
    ARRAY_EACH (pairing, &tests->pairings) {
        free(pairing->name);
        free(pairing->input);
        free(pairing->answer);
    }
    ARRAY_RELEASE(&tests->pairings);
    listing_release(&tests->listing);
}

/* A word in a file's name: the "in" of "7.in", "in7.txt" or "task.in.7". */
struct name_word {
    size_t start;
    size_t length; /* 0 if there is none */
};

static struct name_word find_input_word(const char *name)
{
    struct name_word found = {0};
    for (size_t start = 0, end; name[start]; start = end + (end == start)) {
        for (end = start; isalpha((unsigned char)name[end]);)
            end++;
        size_t length = end - start;
        if ((length == 2 || length == 5) && strncasecmp(name + start, "input", length) == 0)
            found = (struct name_word){start, length};
    }
    return found;
}

/* INPUT with ANSWER_WORD in place of WORD, and in the same letter case. */
static char *with_word(const char *input, struct name_word word, const char *answer_word)
{
    char *name = xasprintf("%.*s%s%s", (int)word.start, input, answer_word,
                           input + word.start + word.length);
    for (size_t i = 0; answer_word[i]; i++) {
        if (isupper((unsigned char)input[word.start + (i > 0)]))
            name[word.start + i] = (char)toupper(answer_word[i]);
    }
    return name;
}

/* The file in ANSWERS whose name is INPUT's with a word for an answer in place of WORD. */
static const struct listed *find_by_word(struct test_folder *tests, const struct listing *answers,
                                         const char *input, struct name_word word)
{
    for (const char *const *answer_word = answer_words; word.length && *answer_word;
         answer_word++) {
        AUTO_FREE char *name = with_word(input, word, *answer_word);
        const struct listed *answer = listing_find(answers, name, "");
        if (answer) {
            tests->answer_word = *answer_word;
            return answer;
        }
    }
    return NULL;
}

static bool has_input_extension(const char *name)
{
    const char *extension = path_extension(name);
    return strcasecmp(extension, ".in") == 0 || strcasecmp(extension, ".input") == 0;
}

static bool has_text_extension(const char *name)
{
    const char *extension = path_extension(name);
    return strcasecmp(extension, ".txt") == 0 || strcasecmp(extension, ".dat") == 0;
}

/* Rules out "input.c" and "read-in.py". */
static bool has_data_extension(const char *name)
{
    const char *extension = path_extension(name);
    return *extension == '\0' || has_text_extension(name) || has_input_extension(name) ||
           isdigit((unsigned char)extension[1]) || find_input_word(extension).length > 0;
}

static void add_pairing(struct test_folder *tests, const char *input_folder,
                        const struct listed *input, const char *answer_folder,
                        const struct listed *answer)
{
    char *name = xstrdup(input->name);
    if (has_text_extension(name))
        replace_take(&name, path_stem(name));
    if (has_input_extension(name))
        replace_take(&name, path_stem(name));
    ARRAY_PUSH(&tests->pairings,
               {.name = name,
                .input = path_join(input_folder, input->name),
                .answer = answer ? path_join(answer_folder, answer->name) : NULL,
                .broken = input->kind != LISTED_FILE || (answer && answer->kind != LISTED_FILE)});
    tests->answered += answer != NULL;
}

/* A lone "input.txt" is someone's scratch file, but a numbered one is a test. */
static void pair_side_by_side(struct test_folder *tests)
{
    const struct listing *listing = &tests->listing;
    bool has_a_files = tests->awaits_answers && listing_find(listing, "01", "");
    ARRAY_EACH (entry, &listing->entries)
        has_a_files |= text_ends_with(entry->name, ".a") && isdigit((unsigned char)*entry->name);

    ARRAY_EACH (entry, &listing->entries) {
        const char *name = entry->name;
        if (entry->kind == LISTED_FOLDER || !has_data_extension(name) || name_is_litter(name))
            continue;
        struct name_word word = find_input_word(name);
        const struct listed *answer = find_by_word(tests, listing, name, word);
        if (!answer)
            answer = listing_find(listing, name, ".a");
        if (answer || has_input_extension(name) || (word.length && strpbrk(name, TEXT_DIGITS)) ||
            (has_a_files && text_made_of(name, TEXT_DIGITS)))
            add_pairing(tests, "", entry, "", answer);
    }
}

static const char *find_folder(const struct listing *listing, const char *const *names)
{
    for (; *names; names++) {
        ARRAY_EACH (entry, &listing->entries) {
            if (entry->kind == LISTED_FOLDER && strcasecmp(entry->name, *names) == 0)
                return entry->name;
        }
    }
    return NULL;
}

static int pair_across_folders(struct test_folder *tests, const char *folder, struct error *error)
{
    const char *input_folder = find_folder(&tests->listing, input_folders);
    const char *answer_folder = find_folder(&tests->listing, answer_folders);
    if (!input_folder || (!answer_folder && !tests->awaits_answers))
        return 0;
    tests->answer_folder = answer_folder                          ? answer_folder
                           : strlen(input_folder) == strlen("in") ? "out"
                                                                  : "output";
    AUTO_FREE char *input_path = path_join(folder, input_folder);
    AUTO_FREE char *answer_path = path_join(folder, tests->answer_folder);
    AUTO(listing) inputs = {0};
    AUTO(listing) answers = {0};
    if (listing_read(&inputs, input_path, error) < 0 ||
        (answer_folder && listing_read(&answers, answer_path, error) < 0))
        return -1;
    ARRAY_EACH (input, &inputs.entries) {
        if (name_is_litter(input->name))
            continue;
        const struct listed *answer =
            find_by_word(tests, &answers, input->name, find_input_word(input->name));
        if (!answer)
            answer = listing_find(&answers, input->name, "");
        if (!answer)
            answer = listing_find(&answers, input->name, ".a");
        if (answer || !plain_settings_owns(&inputs, input->name))
            add_pairing(tests, input_folder, input, answer_folder, answer);
    }
    return 0;
}

int test_folder_read(struct test_folder *tests, const char *folder, struct error *error)
{
    if (listing_read(&tests->listing, folder, error) < 0)
        return -1;
    pair_side_by_side(tests);
    return pair_across_folders(tests, folder, error);
}

char *test_folder_name_answer(const struct test_folder *tests, const struct pairing *pairing)
{
    const char *input = path_name(pairing->input);
    struct name_word word = find_input_word(input);
    bool is_apart = input != pairing->input;
    const char *usual = word.length == strlen("input")            ? "output"
                        : has_input_extension(input) && !is_apart ? "ans"
                                                                  : "out";
    AUTO_FREE char *name =
        word.length ? with_word(input, word, tests->answer_word ? tests->answer_word : usual)
                    : xasprintf("%s%s", input, is_apart ? "" : ".a");
    return path_join(is_apart ? tests->answer_folder : "", name);
}
