/* How a package makes inputs and answers, and which of its files are made so. Every path is
 * absolute. */
#pragma once

#include <stdint.h>

#include "model/program.h"

/* What an index is where it stands for nothing. */
#define NO_INDEX SIZE_MAX

/* What stands for the seed in the arguments of a generator with SEEDING_MARKED. */
#define SEED_MARK "{seed}"

/* How a generator is told to make another input of the same kind. */
enum seeding {
    SEEDING_UNKNOWN,  /* one of its numbers is presumably the seed */
    SEEDING_NONE,     /* its numbers are all taken for sizes */
    SEEDING_MARKED,   /* its calls say where the seed goes, if there is one */
    SEEDING_ANY_WORD, /* all its arguments together are the seed, as in testlib */
};

struct generator {
    struct program program;
    char *word; /* with which a call names it; null for a problem's only generator */
    enum seeding seeding;

    /* It may write the files of its case into its working folder, as GENERATED_STEM ".in" and so
     * on, instead of printing the input. */
    bool writes_files;
};

#define GENERATED_STEM "testcase"

struct generator_call {
    char *name; /* of the case that it makes */
    size_t generator;
    struct strlist args;
    uint32_t seed; /* these two are for SEEDING_MARKED */
    int tries;     /* each with the next seed, until one does not fail */
    bool is_model; /* it makes an input that submissions are judged on */
};

/* A call with gaps, for `judge stress`. */
struct stress_call {
    size_t generator;
    char *args; /* a line that model/args_template.h can read */
};

/* A file that is written without running anything. */
struct planned_file {
    char *path;
    enum planned_kind {
        PLANNED_TEXT,
        PLANNED_SETTINGS, /* the same, but it may be laid out in any way that YAML allows */
        PLANNED_COPY,
        PLANNED_LINK,
    } kind;
    char *source; /* the text, or the path of the file to copy or to link to */
};

/* A case whose files are made. None of them need exist. */
struct planned_case {
    char *name;       /* null if it is only the settings of a group */
    char *input_path; /* these two are null if it has none */
    char *answer_path;
    size_t call;                      /* that makes its input, or NO_INDEX */
    ARRAY(struct planned_file) files; /* these replace any that the generator writes */

    /* If it has no answer by then, it gets one in this way. */
    enum answer_source {
        ANSWER_FROM_SOLUTION,
        ANSWER_EMPTY,
        ANSWER_NOT_NEEDED,
        ANSWER_NOT_MADE, /* it needs one, so that is a fault */
    } answer_source;
    size_t solution;        /* NO_INDEX for the reference */
    char *interaction_path; /* where the solution's dialogue goes, unless it is given; or null */

    /* Regular expressions that should each be found. */
    struct strlist input_patterns;
    struct strlist answer_patterns;

    ARRAY(struct linked_case {
        char *name;
        char *stem; /* the path of its files, without their extensions */
    }) links;       /* other cases, whose files are links to those of this one */
};

struct generation {
    ARRAY(struct generator) generators;
    ARRAY(struct generator_call) calls;
    ARRAY(struct stress_call) stress_calls;
    bool calls_from_user; /* the stress calls are not the package's, so neither are their faults */

    struct program reference;        /* may be absent */
    ARRAY(struct program) solutions; /* that give the answers of some cases instead */
    bool first_solution_is_usual;    /* so it can stand in for the reference */
    bool empty_answers;              /* otherwise an answer is what the reference prints */

    ARRAY(struct planned_case) cases;
    char *planned_folder; /* in which every file of data should be a planned one; or null */
};

/* The extensions of the files that a case in a planned folder may have, and then null. */
extern const char *const case_extensions[];

/* The one that PATH ends with, or null. */
const char *case_extension_of(const char *path);

/* No visualizer is run here, so a picture that is lost could not be made again. */
bool case_file_is_picture(const char *path);

/* Adds a case with no call and no files, and returns it. The pointer lasts until the next call. */
struct planned_case *generation_add_case(struct generation *generation, const char *name);

/* The generator that has this WORD, which may be null; or NO_INDEX. */
size_t generation_find_generator(const struct generation *generation, const char *word);

/* Adds the arguments for attempt number TRY, from 0. */
void generation_call_args(const struct generation *generation, const struct generator_call *call,
                          int try, struct strlist *args);

/* Takes the generators of OTHER, with their calls. Neither may then make any case. */
void generation_swap_generators(struct generation *generation, struct generation *other);

void generation_clear_cases(struct generation *generation);
void generation_clear_stress_calls(struct generation *generation);
void generation_release(struct generation *generation);
