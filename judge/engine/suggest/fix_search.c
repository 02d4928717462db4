/* A best-first search over versions of the source.
 *
 * The version that is nearest to the answers, for the fewest edits, gets its next batch of
 * proposals built into one program. Each is run on one failing case, and on the rest of the sample
 * only if it helped there. Those that helped are then combined, still in that build, and the best
 * become versions of their own. Whatever passes the whole sample goes to fix_confirm. */
#include <fcntl.h>
#include <sys/param.h>

#include "base/file.h"
#include "base/path.h"
#include "engine/suggest/version.h"

/* These are in shares of the original's distance. */
#define COSMETIC_PENALTY 0.03
#define EDIT_PENALTY 0.4
#define BATCH_PENALTY 0.1
#define UNSEEN_PENALTY 0.1 /* for an edit that needs its own build, if its weight is a half */

#define LEAST_GAIN 1e-6

/* The share of the distance that a further edit of the logic must remove. */
#define JOINING_GAIN 0.2

enum {
    MOST_STEPS = 5, /* proposals in one fix */
    MOST_COMBINED = 24,
    MOST_CHILDREN = 3, /* of one batch */
};

struct versions {
    ARRAY(struct version *) all;
    double scale; /* the original's distance */
};

/* Some proposals of a batch, by their places in it. */
struct choice {
    size_t items[MOST_STEPS];
    int count;
    double distance;
};

struct batch_trial {
    struct fix_search *search;
    struct versions *versions;
    struct version *version;
    const struct proposal **proposals;
    size_t count;
    struct switched_build build;
    ARRAY(struct choice) helpful;
};

static bool is_over(const struct fix_search *search)
{
    return search->fix.changes.count > 0 || search->left.runs <= 0;
}

int fix_search_write(struct fix_search *search, const struct buffer *text, struct program *program,
                     struct error *error)
{
    AUTO_FREE char *path = path_join(search->workspace.path, "edited");
    program_copy(program, search->original->program);
    program_add_file(program, search->file, path);
    return file_write_at(AT_FDCWD, path, buffer_text(text), text->length, 0600, error);
}

static struct version *version_after(const struct version *parent,
                                     const struct proposal *const *proposals, int count)
{
    struct version *child = xcalloc(1, sizeof *child);
    *child = (struct version){.steps = parent->steps, .penalty = parent->penalty};
    patch_leave_out(&child->patch, &parent->patch, 0, -1);
    bool knows_secret = false; /* a later edit may copy it */
    ARRAY_EACH (change, &parent->patch.changes)
        knows_secret |= change->from_secret;
    AUTO(patch) later = {0};
    for (int i = 0; i < count; i++, child->steps++) {
        ARRAY_EACH (change, &proposals[i]->patch.changes) {
            struct change numbered = *change;
            numbered.step = child->steps;
            numbered.from_secret |= knows_secret;
            patch_add(&later, &numbered);
        }
        child->penalty += proposal_is_cosmetic(proposals[i]) ? COSMETIC_PENALTY : EDIT_PENALTY;
    }
    patch_compose(&child->patch, &later);
    return child;
}

static struct version *version_of_choice(const struct batch_trial *trial,
                                         const struct choice *choice)
{
    const struct proposal *chosen[MOST_STEPS];
    for (int i = 0; i < choice->count; i++)
        chosen[i] = trial->proposals[choice->items[i]];
    struct version *child = version_after(trial->version, chosen, choice->count);
    child->distance = choice->distance;
    return child;
}

static int run_choice(struct batch_trial *trial, const struct choice *choice, size_t index,
                      double *distance, struct error *error)
{
    AUTO(buffer) setting = {0};
    struct switched_run run = {&trial->search->sample.items[index],
                               version_most_steps(trial->version, trial->search, index),
                               .setting = &setting};
    switched_setting_init(&setting, run.most_steps, false);
    for (int i = 0; i < choice->count; i++)
        switched_setting_add(&setting, trial->proposals[choice->items[i]], choice->items[i]);
    int status = switched_build_run(&trial->build, trial->search, &run, error);
    *distance = run.distance;
    return status;
}

/* Adds the distances of the cases other than KNOWN, and stops once the sum reaches BOUND. */
static int run_sample(struct batch_trial *trial, struct choice *choice, int known, double bound,
                      struct error *error)
{
    for (size_t i = 0; i < trial->search->sample.count && choice->distance < bound; i++) {
        double distance = 0;
        if ((int)i != known && run_choice(trial, choice, i, &distance, error) < 0)
            return -1;
        choice->distance += distance;
    }
    return 0;
}

/* One that fails on a new case may still be on the way to a fix. One that does not compile as it is
 * written is not. */
static int confirm_choice(struct batch_trial *trial, struct choice *choice, struct error *error)
{
    struct version *child = version_of_choice(trial, choice);
    bool learned = false;
    int status = trial->search->left.builds > -MOST_STEPS
                     ? fix_confirm(trial->search, &child->patch, &learned, error)
                     : 0;
    version_free(child);
    choice->distance = learned ? trial->version->distance / 2 : INFINITY;
    return status;
}

static int try_alone(struct batch_trial *trial, size_t index, struct error *error)
{
    const struct version *version = trial->version;
    struct choice choice = {{index}, .count = 1};
    int lead = version_lead_case(version, trial->proposals[index]->slot);
    trial->search->tried_edits++;
    if (run_choice(trial, &choice, (size_t)lead, &choice.distance, error) < 0)
        return -1;
    if (choice.distance > version->cases.items[lead].distance - LEAST_GAIN)
        return 0;
    if (run_sample(trial, &choice, lead, version->distance - LEAST_GAIN, error) < 0 ||
        (choice.distance == 0 && confirm_choice(trial, &choice, error) < 0))
        return -1;
    if (choice.distance < version->distance - LEAST_GAIN)
        ARRAY_PUSH(&trial->helpful, choice);
    return 0;
}

static int by_distance(const void *left, const void *right)
{
    const struct choice *a = left;
    const struct choice *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->items[0] > b->items[0]) - (a->items[0] < b->items[0]);
}

static int steps_left(const struct fix_search *search, const struct version *version)
{
    return MOST_STEPS - (version->steps - search->initial_values);
}

static bool may_join(const struct batch_trial *trial, const struct choice *choice, size_t index)
{
    bool is_apart = choice->count < steps_left(trial->search, trial->version);
    for (int i = 0; i < choice->count; i++)
        is_apart &=
            proposals_are_apart(trial->proposals[choice->items[i]], trial->proposals[index]);
    return is_apart;
}

/* Adds to the most helpful proposal each other one that helps enough. */
static int combine(struct batch_trial *trial, struct choice *best, struct error *error)
{
    size_t count = MIN(trial->helpful.count, MOST_COMBINED);
    for (size_t i = 1; i < count && !is_over(trial->search); i++) {
        size_t index = trial->helpful.items[i].items[0];
        if (!may_join(trial, best, index))
            continue;
        struct choice joined = *best;
        joined.items[joined.count++] = index;
        joined.distance = 0;
        double gain = proposal_is_cosmetic(trial->proposals[index]) ? LEAST_GAIN
                                                                    : best->distance * JOINING_GAIN;
        if (run_sample(trial, &joined, -1, best->distance - gain, error) < 0 ||
            (joined.distance == 0 && confirm_choice(trial, &joined, error) < 0))
            return -1;
        if (joined.distance < best->distance - gain)
            *best = joined;
    }
    return 0;
}

static void add_version_take(struct versions *versions, const struct fix_search *search,
                             struct version *version)
{
    if (steps_left(search, version) > 0 || version->must_improve)
        ARRAY_PUSH(&versions->all, version);
    else
        version_free(version);
}

/* Proposals that are equally near are mostly the same fix, written in other ways. */
static int keep_best(struct batch_trial *trial, struct error *error)
{
    ARRAY_SORT(&trial->helpful, by_distance);
    struct choice best = trial->helpful.items[0];
    if (combine(trial, &best, error) < 0)
        return -1;
    if (best.count > 1)
        add_version_take(trial->versions, trial->search, version_of_choice(trial, &best));
    size_t kept = 0;
    ARRAY_EACH (choice, &trial->helpful) {
        if (kept == MOST_CHILDREN || (kept > 0 && choice->distance == choice[-1].distance))
            continue;
        add_version_take(trial->versions, trial->search, version_of_choice(trial, choice));
        kept++;
    }
    return 0;
}

static bool touches_frozen(const struct version *version, const struct proposal *proposal)
{
    ARRAY_EACH (change, &proposal->patch.changes) {
        if (change->slot != NO_SLOT && version->frozen[change->slot])
            return true;
    }
    return false;
}

static void fill_batch(struct batch_trial *trial, size_t size)
{
    struct version *version = trial->version;
    while (trial->count < size && version->tried < version->proposals.all.count) {
        const struct proposal *proposal = &version->proposals.all.items[version->tried++];
        if (proposal->slot != NO_SLOT && !touches_frozen(version, proposal))
            trial->proposals[trial->count++] = proposal;
    }
    version->is_spent = version->tried == version->proposals.all.count;
}

static int try_batch(struct fix_search *search, struct versions *versions, struct version *version,
                     struct error *error)
{
    size_t size = version->tried == 0 ? search->left.first_batch : search->left.later_batch;
    AUTO_FREE const struct proposal **proposals = xcalloc(size, sizeof(struct proposal *));
    struct batch_trial trial = {search, versions, version, .proposals = proposals};
    fill_batch(&trial, MIN(size, (size_t)search->left.runs));
    if (trial.count == 0)
        return 0;
    int status = switched_build_init(&trial.build, search, &version->structure, proposals,
                                     trial.count, version->frozen, error);
    for (size_t i = 0; i < trial.count && status == 0 && trial.build.is_usable && !is_over(search);
         i++)
        status = proposals[i] ? try_alone(&trial, i, error) : 0;
    if (status == 0 && !is_over(search) && trial.helpful.count > 0)
        status = keep_best(&trial, error);
    version->penalty += BATCH_PENALTY;
    switched_build_finish(&trial.build, search);
    ARRAY_RELEASE(&trial.helpful);
    return status;
}

/* No run can switch to these, so each is a version on trust. */
static void add_unseen_versions(struct versions *versions, const struct fix_search *search,
                                const struct version *parent)
{
    ARRAY_EACH (proposal, &parent->proposals.all) {
        if (proposal->slot != NO_SLOT || steps_left(search, parent) == 0)
            continue;
        const struct proposal *only = proposal;
        struct version *child = version_after(parent, &only, 1);
        child->distance = parent->distance;
        child->penalty = parent->penalty + UNSEEN_PENALTY * (1 / proposal->weight - 1);
        child->must_improve = true;
        add_version_take(versions, search, child);
    }
}

static int open_version(struct fix_search *search, struct versions *versions,
                        struct version *version, struct error *error)
{
    double estimate = version->distance;
    bool learned = false;
    if (version_open(version, search, error) < 0)
        return -1;
    if (version->is_spent)
        return 0;
    if (version->distance == 0 && fix_confirm(search, &version->patch, &learned, error) < 0)
        return -1;
    if (learned) {
        struct version *again = version_after(version, NULL, 0);
        again->distance = estimate / 2;
        add_version_take(versions, search, again);
    }
    version->is_spent = learned || steps_left(search, version) == 0 ||
                        (version->must_improve && version->distance > estimate - LEAST_GAIN);
    if (versions->scale == 0)
        versions->scale = version->distance;
    if (!version->is_spent && !is_over(search)) {
        version_propose(version, search);
        add_unseen_versions(versions, search, version);
    }
    return 0;
}

static struct version *most_promising(const struct versions *versions)
{
    struct version *best = NULL;
    double least = INFINITY;
    ARRAY_EACH (each, &versions->all) {
        double cost = (*each)->distance / MAX(versions->scale, LEAST_GAIN) + (*each)->penalty;
        if (!(*each)->is_spent && cost < least) {
            best = *each;
            least = cost;
        }
    }
    return best;
}

static void versions_release(struct versions *versions)
{
    ARRAY_EACH (version, &versions->all)
        version_free(*version);
    ARRAY_RELEASE(&versions->all);
}

int fix_search_run(struct fix_search *search, struct error *error)
{
    AUTO(versions) versions = {0};
    AUTO(structure) structure;
    struct version *version = xcalloc(1, sizeof *version);
    ARRAY_PUSH(&versions.all, version);
    structure_init(&structure, search->dialect, &search->source);
    propose_initial_values(&version->patch, &structure);
    search->initial_values = version->steps = (int)version->patch.changes.count;

    while (!is_over(search) && search->left.builds > 0 && (version = most_promising(&versions))) {
        if ((version->is_open ? try_batch : open_version)(search, &versions, version, error) < 0)
            return -1;
    }
    return 0;
}
