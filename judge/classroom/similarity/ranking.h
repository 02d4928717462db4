/* Finds the most similar works in a corpus, in a time that grows about as the corpus does. */
#pragma once

#include "classroom/similarity/corpus.h"
#include "classroom/similarity/traits.h"
#include "model/pair.h"

enum {
    RANKING_SCORE_STEPS = 1000,   /* a score is a whole number of these */
    RANKING_STANDOUT_STEPS = 100, /* likewise */
    RANKING_USUAL_PAIRS = 1000,
};

/* In place of a least score: the pairs that stand out from their class. */
#define RANKING_STANDING_OUT (-1.0)

struct ranking_options {
    double least_score;
    size_t most_pairs;
};

struct ranked_trait {
    enum trait_kind kind;
    size_t holders;
    struct trait_place a;
};

struct ranked_pair {
    size_t a; /* among the works of the corpus; B is the later, or the earlier class's */
    size_t b;
    double score;
    double standout;
    enum likeness likeness;
    uint64_t shared;             /* the weight of what they share, which decides a tie */
    ARRAY(struct match) matches; /* the files are those of the works */
    ARRAY(struct ranked_trait) traits;
};

/* The fields are those of struct similar_group, but a member is an index among the works. */
struct ranked_group {
    ARRAY(size_t) members;
    size_t example;
    size_t identical;
    bool may_be_starter_code;
    bool is_short;
};

/* A zeroed ranking is empty. */
struct ranking {
    ARRAY(struct ranked_pair) best; /* highest score first */
    size_t found;                   /* with those beyond the most pairs */

    /* All of them, whatever the options: the largest first, but those of short programs last. */
    ARRAY(struct ranked_group) groups;
};

/* Only works for the same problem are paired, and never two of earlier classes. */
void ranking_init(struct ranking *ranking, const struct corpus *corpus,
                  struct ranking_options options);
void ranking_release(struct ranking *ranking);
