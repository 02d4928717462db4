/* Chooses the reference, has its mutants judged, and has each survivor searched for a hole. */
#include "setter/mutate/mutate.h"

#include "base/text.h"
#include "setter/mutate/survivor_search.h"
#include "setter/save_case.h"

#define TEST_STEM "mutant"

static bool is_fit_example(const struct example *example, const struct languages *languages)
{
    AUTO(error) ignored = {0};
    AUTO_FREE char *expected = expectations_describe(&example->expectations);
    const struct language *language = languages_detect(languages, &example->program, &ignored);
    return text_equal(expected, verdict_code(VERDICT_AC)) && language &&
           mutant_set_can_mutate(language);
}

/* The first example in C or C++ that has to be accepted, or null. */
static const struct program *find_stand_in(const struct materials *materials,
                                           const struct languages *languages)
{
    ARRAY_EACH (example, &materials->examples) {
        if (is_fit_example(example, languages))
            return &example->program;
    }
    return NULL;
}

static int choose_reference(struct mutate_run *mutate, const struct language **language,
                            struct error *error)
{
    const struct languages *languages = engine_languages(mutate->setup.engine);
    struct materials *materials = &mutate->package->materials;
    struct program *reference = &materials->generation.reference;
    const struct program *stand_in = find_stand_in(materials, languages);
    if (!program_present(reference) && !stand_in)
        return error_input(error,
                           "%s has no reference, and no accepted example in C or C++; "
                           "name a solution with --ref",
                           mutate->package->problem->name);
    if (!program_present(reference))
        program_copy(reference, stand_in);

    *language = languages_detect(languages, reference, error);
    if (!*language)
        return -1;
    if (!mutant_set_can_mutate(*language))
        return error_input(error,
                           "the reference %s is in %s, and only C and C++ can be mutated; "
                           "name another solution with --ref%s%s",
                           reference->name, (*language)->title, stand_in ? ", such as " : "",
                           stand_in ? stand_in->name : "");
    return 0;
}

static void add_survivor(struct mutation *mutation, const struct mutant *mutant)
{
    ARRAY_PUSH(&mutation->survivors, {
                                         .file = xstrdup(mutant->file->name),
                                         .line = mutant->edit->line,
                                         .kind = edit_kind_name(mutant->edit->kind),
                                         .change = edit_describe(mutant->edit, &mutant->file->text),
                                         .code = mutant_line(mutant),
                                     });
}

static void add_error(struct mutation *mutation, const struct mutant *mutant, const char *message)
{
    AUTO_FREE char *change = edit_describe(mutant->edit, &mutant->file->text);
    strlist_addf(&mutation->errors, "%s:%d: %s: %s", mutant->file->name, mutant->edit->line, change,
                 message);
}

static void count_statuses(struct mutation *mutation, const struct mutant_judging *judging)
{
    size_t unjudged = 0;
    ARRAY_EACH (run, &judging->runs) {
        const struct job *job = &run->job;
        mutation->not_compiled += run->status == MUTANT_STATUS_NOT_COMPILED;
        mutation->same_as_reference += run->status == MUTANT_STATUS_SAME_AS_REFERENCE;
        mutation->same_as_another += run->status == MUTANT_STATUS_SAME_AS_ANOTHER;
        mutation->timed_out += run->status == MUTANT_STATUS_TIMED_OUT;
        mutation->killed +=
            run->status == MUTANT_STATUS_KILLED || run->status == MUTANT_STATUS_TIMED_OUT;
        unjudged += run->status == MUTANT_STATUS_OPEN;
        if (run->status == MUTANT_STATUS_SURVIVED)
            add_survivor(mutation, run->mutant);
        if (run->status == MUTANT_STATUS_ERROR)
            add_error(mutation, run->mutant,
                      job->error.message ? job->error.message : job->result.message);
    }
    mutation->left_out = judging->set->left_out;
    mutation->interrupted = unjudged > 0;
    if (mutation->interrupted)
        strlist_addf(&mutation->notes, "it was interrupted, with %zu mutant%s not judged", unjudged,
                     text_plural(unjudged));
    else if (mutation_mutants(mutation) == 0)
        strlist_add(&mutation->notes,
                    "no mutant could be judged, so this says nothing of the tests");
}

static void search_survivors(struct mutate_run *mutate, struct survivor_search *survivor_search,
                             struct error *obstacle)
{
    struct mutation *mutation = &mutate->mutation;
    size_t done = 0;
    ARRAY_EACH (run, &mutate->judging.runs) {
        if (run->status != MUTANT_STATUS_SURVIVED)
            continue;
        progress_count(mutate->setup.progress, "searching for holes", done,
                       mutation->survivors.count, 0);
        AUTO(error) error = {0};
        struct survivor *survivor = &mutation->survivors.items[done++];
        int status = survivor_search_run(survivor_search, run, survivor, &error);
        if (stop_requested(mutate->setup.stop)) {
            mutation->interrupted = true;
            strlist_addf(&mutation->notes,
                         "it was interrupted in the search of survivor %zu of %zu", done,
                         mutation->survivors.count);
            return;
        }
        if (status == 0)
            continue;
        if (survivor->inputs == 0) { /* the package is at fault, and would be again */
            error_copy(obstacle, &error);
            return;
        }
        add_error(mutation, run->mutant, error.message);
    }
}

/* Tests that lack large cases are the commonest weak ones, and their calls hide it from the
 * search. */
static void note_bounded_sizes(const struct generation *generation, struct mutation *mutation)
{
    if (generation->stress_calls.count == 0 && generation->calls.count > 0 &&
        mutation_holes(mutation) < mutation->survivors.count)
        strlist_add(
            &mutation->notes,
            "the search tried no size above those that the cases are generated with; if the "
            "problem allows larger ones, give them under `stress` in judge.yaml");
}

/* What stands in the way of the search does not spoil the list of survivors. */
static void look_for_holes(struct mutate_run *mutate)
{
    const struct materials *materials = &mutate->package->materials;
    struct mutation *mutation = &mutate->mutation;
    AUTO(error) obstacle = {0};
    AUTO(survivor_search) survivor_search = {.judging = &mutate->judging, .search = mutate->search};
    progress_say(mutate->setup.progress, "building the generator");
    if (materials->generation.generators.count == 0)
        error_set(&obstacle, ERROR_INPUT, "the problem has no generator; judge.yaml can name one");
    else if (survivor_search_start(&survivor_search, &obstacle) == 0)
        search_survivors(mutate, &survivor_search, &obstacle);

    mutation->searched = obstacle.kind == ERROR_NONE && !mutation->interrupted;
    if (obstacle.kind != ERROR_NONE) {
        bool excused = obstacle.kind == ERROR_INPUT || error_means_skip(&obstacle);
        strlist_addf(excused ? &mutation->notes : &mutation->errors,
                     "no search for holes could be made: %s", obstacle.message);
    } else if (materials->input_validators.count == 0) {
        strlist_add(&mutation->notes, "the problem has no input validator, so an input that is "
                                      "found proves nothing, and is neither shrunk nor saved");
    } else {
        note_bounded_sizes(&materials->generation, mutation);
    }
}

int mutate_run_judge(struct mutate_run *mutate, struct error *error)
{
    const struct problem *problem = mutate->package->problem;
    const struct program *reference = &mutate->package->materials.generation.reference;
    struct mutation *mutation = &mutate->mutation;
    const struct language *language;
    if (choose_reference(mutate, &language, error) < 0 ||
        mutant_set_init(&mutate->set, problem, reference, language, mutate->most_mutants, error) <
            0)
        return -1;
    mutation->problem = xstrdup(problem->name);
    mutation->reference = xstrdup(reference->name);
    strlist_add_all(&mutation->notes, &problem->notes);

    mutate->judging = (struct mutant_judging){
        .setup = &mutate->setup, .set = &mutate->set, .patient = mutate->patient};
    if (mutant_judging_run(&mutate->judging, problem, error) < 0)
        return -1;
    count_statuses(mutation, &mutate->judging);
    if (mutate->search && mutation->survivors.count > 0 && !mutation->interrupted)
        look_for_holes(mutate);
    mutant_judging_dismiss_all(&mutate->judging);
    return 0;
}

int mutate_run_save(struct mutate_run *mutate, struct error *error)
{
    ARRAY_EACH (survivor, &mutate->mutation.survivors) {
        if (!survivor_is_hole(survivor))
            continue;
        AUTO(saved_case) saved = {0};
        if (save_as_test(mutate->package, new_case_of(&survivor->counterexample, TEST_STEM), &saved,
                         error) < 0)
            return error_wrap(error, "cannot save a test");
        survivor->saved_as = TAKE(saved.name);
    }
    return 0;
}

void mutate_run_release(struct mutate_run *mutate)
{
    mutation_release(&mutate->mutation);
    mutant_judging_release(&mutate->judging);
    mutant_set_release(&mutate->set);
}
