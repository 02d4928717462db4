/* Which file starts the program, and which copy of a file counts. */
#include "classroom/choice.h"

#include <string.h>

#include "base/path.h"
#include "classroom/filename.h"
#include "classroom/matching.h"
#include "language/survey.h"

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
    ARRAY_RELEASE(&selection->pieces);
}

bool selection_has(const struct selection *selection, const struct piece *piece)
{
    ARRAY_EACH (member, &selection->pieces) {
        if (*member == piece)
            return true;
    }
    return false;
}

struct selection selection_with_leftovers(const struct selection *selection,
                                          const struct bundle *bundle)
{
    struct selection all = {0};
    ARRAY_EACH (piece, &selection->pieces)
        ARRAY_PUSH(&all.pieces, *piece);
    ARRAY_EACH (piece, &bundle->leftovers)
        ARRAY_PUSH(&all.pieces, piece);
    return all;
}

char *selection_describe(const struct selection *selection)
{
    struct buffer text = {0};
    size_t count = selection->pieces.count;
    for (size_t i = 0; i < count && i < MOST_NAMED; i++) {
        if (i > 0)
            buffer_append_text(&text, i + 1 == count ? " and " : ", ");
        buffer_append_text(&text, selection->pieces.items[i]->name);
    }
    if (count > MOST_NAMED)
        buffer_printf(&text, " and %zu more", count - MOST_NAMED);
    return buffer_take(&text);
}

void choice_release(struct choice *choice)
{
    selection_release(&choice->rivals);
}

bool choice_is_test(const struct piece *piece)
{
    return matching_holds(piece->name, "test") || matching_holds(piece->name, "tests") ||
           matching_holds(piece->name, "tester");
}

enum presence {
    FUNCTION_ABSENT,
    FUNCTION_BESIDE_MAIN, /* which would be run */
    FUNCTION_CALLED,
};

/* What the engine would find in a program of COUNT PIECES in LANGUAGE, which may be null. A header
 * is read as if it were compiled, since a source may include it. */
static enum presence find_function(const struct piece *const *pieces, size_t count,
                                   const struct language *language,
                                   const struct signature *signature)
{
    enum binding binding = language ? binding_find(language->counts_as) : BINDING_NONE;
    if (binding == BINDING_NONE || !signature_present(signature))
        return FUNCTION_ABSENT;
    AUTO_FREE struct source *sources = xcalloc(count, sizeof *sources);
    for (size_t i = 0; i < count; i++)
        sources[i] =
            (struct source){pieces[i]->proper_name, pieces[i]->name, buffer_text(&pieces[i]->text),
                            pieces[i]->text.length, pieces[i]->language || count == 1};
    AUTO(survey) survey;
    survey_init(&survey, binding, signature, &(struct strlist){0}, sources, count);
    if (!survey.function.name || !survey.function.fits)
        return FUNCTION_ABSENT;
    bool runs_main = (survey.start && !survey.only_tests) || survey.hides_main;
    return runs_main ? FUNCTION_BESIDE_MAIN : FUNCTION_CALLED;
}

static bool has_function(const struct piece *piece, const struct language *language,
                         const struct signature *signature)
{
    return piece_is_code(piece) && find_function(&piece, 1, language, signature) != FUNCTION_ABSENT;
}

const struct piece *choice_uncalled_function(const struct selection *pool,
                                             const struct selection *program,
                                             const struct signature *signature)
{
    const struct piece *lead = program->pieces.items[0];
    if (find_function(program->pieces.items, program->pieces.count, lead->language, signature) ==
        FUNCTION_CALLED)
        return NULL;
    /* The lead may only declare the function, and so may a header. */
    const struct piece *holder = NULL;
    int best = 0;
    ARRAY_EACH (entry, &pool->pieces) {
        const struct piece *piece = *entry;
        int merit = !piece->language ? 1 : piece == lead ? 2 : choice_is_test(piece) ? 3 : 4;
        if (merit > best &&
            has_function(piece, piece->language ? piece->language : lead->language, signature)) {
            holder = piece;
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
    ARRAY_EACH (piece, &pool->pieces) {
        if (!(*piece)->language || !(*piece)->outline.has_main)
            continue;
        if (!choice_is_test(*piece))
            return functions;
        needs_start = true;
    }
    ARRAY_EACH (piece, &own->pieces) {
        if (choice_is_test(*piece) || !has_function(*piece, (*piece)->language, signature))
            continue;
        ARRAY_PUSH(&functions.pieces, *piece);
        needs_start |= (*piece)->language->entry == ENTRY_FILE;
    }
    if (!needs_start)
        functions.pieces.count = 0;
    return functions;
}

/* A square table of which of CODE use which, directly or through others. */
static bool *find_uses(const struct selection *code)
{
    size_t count = code->pieces.count;
    bool *uses = xcalloc(count * count, sizeof *uses);
    for (size_t i = 0; i < count * count; i++)
        uses[i] = piece_uses(code->pieces.items[i / count], code->pieces.items[i % count]);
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
    ARRAY_EACH (piece, &starts->pieces)
        ARRAY_PUSH(&code.pieces, *piece);
    ARRAY_EACH (piece, &bundle->pieces) {
        if (piece_is_code(piece) && !selection_has(starts, piece))
            ARRAY_PUSH(&code.pieces, piece);
    }
    size_t count = code.pieces.count;
    size_t start_count = starts->pieces.count;
    AUTO_FREE bool *uses = find_uses(&code);
    starts->pieces.count = 0;
    for (size_t i = 0; i < start_count; i++) {
        bool is_start = true;
        for (size_t user = 0; user < start_count && is_start; user++)
            is_start = !uses[user * count + i] || uses[i * count + user] ||
                       choice_is_test(code.pieces.items[user]);
        if (is_start)
            ARRAY_PUSH(&starts->pieces, code.pieces.items[i]);
    }
}

static struct selection find_starts(const struct bundle *bundle, const struct selection *own,
                                    const struct selection *functions)
{
    struct selection starts = {0};
    ARRAY_EACH (piece, &own->pieces) {
        if (selection_has(functions, *piece) || ((*piece)->language && (*piece)->outline.has_main))
            ARRAY_PUSH(&starts.pieces, *piece);
    }
    if (starts.pieces.count > 1)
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

static long merit_of(const struct piece *piece, enum merit merit, const char *problem)
{
    switch (merit) {
    case MERIT_NO_TEST:
        return !choice_is_test(piece);
    case MERIT_NAMES_PROBLEM:
        return matching_holds(piece->name, problem);
    case MERIT_CALLED_MAIN:
        return path_matches(piece->original_name, "main.* __main__.*");
    default:
        return -count_slashes(piece->name, strlen(piece->name));
    }
}

/* Keeps the pieces with the highest of SCORES, and returns whether any went. */
static bool keep_best(struct selection *selection, const long *scores)
{
    size_t count = selection->pieces.count;
    long best = scores[0];
    for (size_t i = 1; i < count; i++)
        best = scores[i] > best ? scores[i] : best;
    selection->pieces.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (scores[i] == best)
            selection->pieces.items[selection->pieces.count++] = selection->pieces.items[i];
    }
    return selection->pieces.count < count;
}

static const struct piece *choose_copy(const struct selection *copies, bool earliest)
{
    const struct piece *chosen = NULL;
    ARRAY_EACH (piece, &copies->pieces) {
        if (!chosen || ((*piece)->copy >= chosen->copy) != earliest)
            chosen = *piece;
    }
    return chosen;
}

void choice_note(const struct piece *chosen, const struct selection *all, const char *rule,
                 struct repairs *repairs)
{
    AUTO(selection) others = {0};
    ARRAY_EACH (piece, &all->pieces) {
        if (!pieces_equal(*piece, chosen))
            ARRAY_PUSH(&others.pieces, *piece);
    }
    if (others.pieces.count == 0)
        return;
    AUTO_FREE char *names = selection_describe(&others);
    AUTO_FREE char *note = xasprintf("chose %s over %s: %s", chosen->name, names, rule);
    strlist_add_unique(&repairs->notes, note);
    repairs->flagged = true;
}

static bool are_copies(const struct selection *selection)
{
    const struct piece *first = selection->pieces.items[0];
    ARRAY_EACH (piece, &selection->pieces) {
        if (!filename_alike((*piece)->proper_name, first->proper_name) &&
            !pieces_equal(*piece, first))
            return false;
    }
    return true;
}

/* Leaves those of STARTS that the merits favour, and returns the rule that was the last to tell. */
static const char *keep_likeliest(struct selection *starts, const char *problem)
{
    const char *rule = COPY_RULE;
    AUTO_FREE long *scores = xcalloc(starts->pieces.count, sizeof *scores);
    for (enum merit merit = 0; merit < MERIT_COUNT && starts->pieces.count > 1; merit++) {
        for (size_t i = 0; i < starts->pieces.count; i++)
            scores[i] = merit_of(starts->pieces.items[i], merit, problem);
        if (keep_best(starts, scores) && starts->pieces.count == 1)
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
    ARRAY_EACH (piece, &starts.pieces)
        ARRAY_PUSH(&best.pieces, *piece);
    if (best.pieces.count == 0)
        return choice;
    const char *rule = keep_likeliest(&best, problem);
    if (are_copies(&best)) {
        choice.start = choose_copy(&best, false);
        choice.rule = rule;
    }
    ARRAY_EACH (piece, &(choice.start ? &starts : &best)->pieces) {
        if (*piece != choice.start)
            ARRAY_PUSH(&choice.rivals.pieces, *piece);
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

bool choice_excludes(const struct choice *choice, const struct piece *piece)
{
    ARRAY_EACH (rival, &choice->rivals.pieces) {
        if (choice->start &&
            nearness(piece->name, (*rival)->name) > nearness(piece->name, choice->start->name))
            return true;
    }
    return false;
}

static bool is_named_after_its_class(const struct piece *piece)
{
    AUTO_FREE char *stem = path_stem(piece->original_name);
    return piece_has_syntax(piece, SYNTAX_JAVA) && piece_defines(piece, stem);
}

const struct piece *choice_of_version(const struct selection *versions, const char *place,
                                      bool earliest, struct repairs *repairs)
{
    AUTO(selection) nearest = {0};
    AUTO_FREE long *scores = xcalloc(versions->pieces.count, sizeof *scores);
    ARRAY_EACH (piece, &versions->pieces) {
        scores[nearest.pieces.count] = nearness((*piece)->name, place);
        ARRAY_PUSH(&nearest.pieces, *piece);
    }
    keep_best(&nearest, scores);

    AUTO(selection) named = {0};
    ARRAY_EACH (piece, &nearest.pieces) {
        scores[named.pieces.count] = is_named_after_its_class(*piece) != earliest;
        ARRAY_PUSH(&named.pieces, *piece);
    }
    const char *rule = keep_best(&named, scores) ? CLASS_RULE : COPY_RULE;
    const struct piece *chosen = choose_copy(&named, earliest);
    choice_note(chosen, &nearest, rule, repairs);
    return chosen;
}
