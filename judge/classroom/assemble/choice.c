/* Which file starts the program, and which copy of a file counts. */
#include "classroom/assemble/choice.h"

#include <string.h>

#include "base/path.h"
#include "classroom/assemble/problem_match.h"
#include "classroom/import/filename.h"
#include "function/binding.h"

#define COPY_RULE "the copy with the highest number counts, and then the last one"
#define CLASS_RULE "the file that is named after its class counts"

enum {
    MOST_NAMED = 8
};

/* What makes one start likelier than another, weightiest first. */
enum merit {
    MERIT_NO_TEST,
    MERIT_NAMES_PROBLEM,
    MERIT_CALLED_MAIN,
    MERIT_SHALLOW,
    MERIT_COUNT,
};

static const char *const merit_rules[MERIT_COUNT] = {
    [MERIT_NO_TEST] = "a file that is named as a test does not count",
    [MERIT_NAMES_PROBLEM] = "a file that is named after the problem counts",
    [MERIT_CALLED_MAIN] = "a file called main counts",
    [MERIT_SHALLOW] = "the file in the fewest folders counts",
};

void selection_release(struct selection *selection)
{
    ARRAY_RELEASE(&selection->files);
}

bool selection_has(const struct selection *selection, const struct student_file *file)
{
    ARRAY_EACH (placed, &selection->files) {
        if (*placed == file)
            return true;
    }
    return false;
}

struct selection selection_with_leftovers(const struct selection *selection,
                                          const struct bundle *bundle)
{
    struct selection all = {0};
    ARRAY_EACH (file, &selection->files)
        ARRAY_PUSH(&all.files, *file);
    ARRAY_EACH (file, &bundle->leftovers)
        ARRAY_PUSH(&all.files, file);
    return all;
}

char *selection_describe(const struct selection *selection)
{
    struct buffer text = {0};
    size_t count = selection->files.count;
    for (size_t i = 0; i < count && i < MOST_NAMED; i++) {
        if (i > 0)
            buffer_append_text(&text, i + 1 == count ? " and " : ", ");
        buffer_append_text(&text, selection->files.items[i]->name);
    }
    if (count > MOST_NAMED)
        buffer_printf(&text, " and %zu more", count - MOST_NAMED);
    return buffer_take(&text);
}

void choice_release(struct choice *choice)
{
    selection_release(&choice->rivals);
}

bool choice_is_test(const struct student_file *file)
{
    return problem_match_holds(file->name, "test") || problem_match_holds(file->name, "tests") ||
           problem_match_holds(file->name, "tester");
}

enum function_presence {
    FUNCTION_ABSENT,
    FUNCTION_BESIDE_MAIN, /* which would be run */
    FUNCTION_CALLED,
};

/* What the engine would find in a program of COUNT FILES in LANGUAGE, which may be null. A header
 * is read as if it were compiled, since a source may include it. */
static enum function_presence find_function(const struct student_file *const *files, size_t count,
                                            const struct language *language,
                                            const struct signature *signature)
{
    const struct binding *binding = language ? binding_find(language->counts_as) : NULL;
    if (!binding || !signature_present(signature))
        return FUNCTION_ABSENT;
    AUTO_FREE struct source *sources = xcalloc(count, sizeof *sources);
    for (size_t i = 0; i < count; i++)
        sources[i] =
            (struct source){files[i]->proper_name, files[i]->name, buffer_text(&files[i]->text),
                            files[i]->text.length, files[i]->language || count == 1};
    AUTO(survey) survey;
    survey_init(&survey, binding, signature, &(struct strlist){0}, sources, count);
    if (!survey.function.name || !survey.function.fits)
        return FUNCTION_ABSENT;
    bool runs_main = (survey.start.source && !survey.only_tests) || survey.start.in_macro;
    return runs_main ? FUNCTION_BESIDE_MAIN : FUNCTION_CALLED;
}

static bool has_function(const struct student_file *file, const struct language *language,
                         const struct signature *signature)
{
    return student_file_is_code(file) &&
           find_function(&file, 1, language, signature) != FUNCTION_ABSENT;
}

const struct student_file *choice_uncalled_function(const struct selection *pool,
                                                    const struct selection *program,
                                                    const struct signature *signature)
{
    const struct student_file *lead = program->files.items[0];
    if (find_function(program->files.items, program->files.count, lead->language, signature) ==
        FUNCTION_CALLED)
        return NULL;
    /* The lead may only declare the function, and so may a header. */
    const struct student_file *holder = NULL;
    int best = 0;
    ARRAY_EACH (entry, &pool->files) {
        const struct student_file *file = *entry;
        int merit = !file->language ? 1 : file == lead ? 2 : choice_is_test(file) ? 3 : 4;
        if (merit > best &&
            has_function(file, file->language ? file->language : lead->language, signature)) {
            holder = file;
            best = merit;
        }
    }
    return holder;
}

struct selection choice_functions(const struct selection *own, const struct selection *pool,
                                  const struct signature *signature)
{
    struct selection functions = {0};
    bool needs_start = false;
    ARRAY_EACH (file, &pool->files) {
        if (!(*file)->language || !(*file)->outline.has_main)
            continue;
        if (!choice_is_test(*file))
            return functions;
        needs_start = true;
    }
    ARRAY_EACH (file, &own->files) {
        if (choice_is_test(*file) || !has_function(*file, (*file)->language, signature))
            continue;
        ARRAY_PUSH(&functions.files, *file);
        needs_start |= (*file)->language->entry == ENTRY_FILE;
    }
    if (!needs_start)
        functions.files.count = 0;
    return functions;
}

/* A square table of which of CODE use which, directly or through others. */
static bool *find_uses(const struct selection *code)
{
    size_t count = code->files.count;
    bool *uses = xcalloc(count * count, sizeof *uses);
    for (size_t i = 0; i < count * count; i++)
        uses[i] = student_file_uses(code->files.items[i / count], code->files.items[i % count]);
    for (size_t via = 0; via < count; via++) {
        for (size_t user = 0; user < count; user++) {
            for (size_t used = 0; uses[user * count + via] && used < count; used++)
                uses[user * count + used] |= uses[via * count + used];
        }
    }
    return uses;
}

/* A class or a module may have a main for trying it out. It is no start if another start uses it.
 * The imports decide only that: a file that they miss is still part of the program. */
static void drop_used_starts(struct selection *starts, const struct bundle *bundle)
{
    AUTO(selection) code = {0};
    ARRAY_EACH (file, &starts->files)
        ARRAY_PUSH(&code.files, *file);
    ARRAY_EACH (file, &bundle->files) {
        if (student_file_is_code(file) && !selection_has(starts, file))
            ARRAY_PUSH(&code.files, file);
    }
    size_t count = code.files.count;
    size_t start_count = starts->files.count;
    AUTO_FREE bool *uses = find_uses(&code);
    starts->files.count = 0;
    for (size_t i = 0; i < start_count; i++) {
        bool is_start = true;
        for (size_t user = 0; user < start_count && is_start; user++)
            is_start = !uses[user * count + i] || uses[i * count + user] ||
                       choice_is_test(code.files.items[user]);
        if (is_start)
            ARRAY_PUSH(&starts->files, code.files.items[i]);
    }
}

static struct selection find_starts(const struct bundle *bundle, const struct selection *own,
                                    const struct selection *functions)
{
    struct selection starts = {0};
    ARRAY_EACH (file, &own->files) {
        if (selection_has(functions, *file) || ((*file)->language && (*file)->outline.has_main))
            ARRAY_PUSH(&starts.files, *file);
    }
    if (starts.files.count > 1)
        drop_used_starts(&starts, bundle);
    return starts;
}

static long count_slashes(const char *path, size_t length)
{
    long count = 0;
    for (size_t i = 0; i < length; i++)
        count += path[i] == '/';
    return count;
}

static long merit_of(const struct student_file *file, enum merit merit, const char *problem)
{
    switch (merit) {
    case MERIT_NO_TEST:
        return !choice_is_test(file);
    case MERIT_NAMES_PROBLEM:
        return problem_match_holds(file->name, problem);
    case MERIT_CALLED_MAIN:
        return path_matches(file->original_name, "main.* __main__.*");
    default:
        return -count_slashes(file->name, strlen(file->name));
    }
}

/* Keeps the files with the highest of SCORES, and returns whether any went. */
static bool keep_best(struct selection *selection, const long *scores)
{
    size_t count = selection->files.count;
    long best = scores[0];
    for (size_t i = 1; i < count; i++)
        best = scores[i] > best ? scores[i] : best;
    selection->files.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (scores[i] == best)
            selection->files.items[selection->files.count++] = selection->files.items[i];
    }
    return selection->files.count < count;
}

static const struct student_file *choose_copy(const struct selection *copies, bool earliest)
{
    const struct student_file *chosen = NULL;
    ARRAY_EACH (file, &copies->files) {
        if (!chosen || ((*file)->copy >= chosen->copy) != earliest)
            chosen = *file;
    }
    return chosen;
}

void choice_note(const struct student_file *chosen, const struct selection *all, const char *rule,
                 struct repairs *repairs)
{
    AUTO(selection) others = {0};
    ARRAY_EACH (file, &all->files) {
        if (!student_files_equal(*file, chosen))
            ARRAY_PUSH(&others.files, *file);
    }
    if (others.files.count == 0)
        return;
    AUTO_FREE char *names = selection_describe(&others);
    AUTO_FREE char *note = xasprintf("chose %s over %s: %s", chosen->name, names, rule);
    strlist_add_unique(&repairs->notes, note);
    repairs->flagged = true;
}

static bool are_copies(const struct selection *selection)
{
    const struct student_file *first = selection->files.items[0];
    ARRAY_EACH (file, &selection->files) {
        if (!filename_alike((*file)->proper_name, first->proper_name) &&
            !student_files_equal(*file, first))
            return false;
    }
    return true;
}

/* Leaves those of STARTS that the merits favour, and returns the rule that was the last to tell. */
static const char *keep_likeliest(struct selection *starts, const char *problem)
{
    const char *rule = COPY_RULE;
    AUTO_FREE long *scores = xcalloc(starts->files.count, sizeof *scores);
    for (enum merit merit = 0; merit < MERIT_COUNT && starts->files.count > 1; merit++) {
        for (size_t i = 0; i < starts->files.count; i++)
            scores[i] = merit_of(starts->files.items[i], merit, problem);
        if (keep_best(starts, scores) && starts->files.count == 1)
            rule = merit_rules[merit];
    }
    return rule;
}

struct choice choice_make(const struct bundle *bundle, const struct selection *own,
                          const struct selection *functions, const char *problem)
{
    AUTO(selection) starts = find_starts(bundle, own, functions);
    AUTO(selection) best = {0};
    struct choice choice = {0};
    ARRAY_EACH (file, &starts.files)
        ARRAY_PUSH(&best.files, *file);
    if (best.files.count == 0)
        return choice;
    const char *rule = keep_likeliest(&best, problem);
    if (are_copies(&best)) {
        choice.start = choose_copy(&best, false);
        choice.rule = rule;
    }
    ARRAY_EACH (file, &(choice.start ? &starts : &best)->files) {
        if (*file != choice.start)
            ARRAY_PUSH(&choice.rivals.files, *file);
    }
    return choice;
}

struct choice choice_given(const struct bundle *bundle, const struct selection *own,
                           const struct selection *functions, const struct student_file *start)
{
    AUTO(selection) starts = find_starts(bundle, own, functions);
    struct choice choice = {.start = start, .rule = "the teacher said so"};
    ARRAY_EACH (file, &starts.files) {
        if (*file != start)
            ARRAY_PUSH(&choice.rivals.files, *file);
    }
    return choice;
}

/* Higher for each folder that the two paths share, and higher still if they share all. */
static long nearness(const char *a, const char *b)
{
    size_t shared = 0;
    while (a[shared] && a[shared] == b[shared])
        shared++;
    return 2 * count_slashes(a, shared) + (!strchr(a + shared, '/') && !strchr(b + shared, '/'));
}

bool choice_excludes(const struct choice *choice, const struct student_file *file)
{
    ARRAY_EACH (rival, &choice->rivals.files) {
        if (choice->start &&
            nearness(file->name, (*rival)->name) > nearness(file->name, choice->start->name))
            return true;
    }
    return false;
}

static bool is_named_after_its_class(const struct student_file *file)
{
    AUTO_FREE char *stem = path_stem(file->original_name);
    return student_file_has_syntax(file, SYNTAX_JAVA) && student_file_defines(file, stem);
}

const struct student_file *choice_of_version(const struct selection *versions, const char *place,
                                             bool earliest, struct repairs *repairs)
{
    ARRAY_EACH (file, &versions->files) {
        if ((*file)->is_given)
            return *file;
    }
    AUTO(selection) nearest = {0};
    AUTO_FREE long *scores = xcalloc(versions->files.count, sizeof *scores);
    ARRAY_EACH (file, &versions->files) {
        scores[nearest.files.count] = nearness((*file)->name, place);
        ARRAY_PUSH(&nearest.files, *file);
    }
    keep_best(&nearest, scores);

    AUTO(selection) named = {0};
    ARRAY_EACH (file, &nearest.files) {
        scores[named.files.count] = is_named_after_its_class(*file) != earliest;
        ARRAY_PUSH(&named.files, *file);
    }
    const char *rule = keep_best(&named, scores) ? CLASS_RULE : COPY_RULE;
    const struct student_file *chosen = choose_copy(&named, earliest);
    choice_note(chosen, &nearest, rule, repairs);
    return chosen;
}
