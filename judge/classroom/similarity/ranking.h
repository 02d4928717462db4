/* Finds the most similar works in a corpus, in a time that grows about as the corpus does. */
#pragma once

#include "classroom/similarity/corpus.h"
#include "model/pair.h"

enum {
    RANKING_MOST_NEIGHBOURS = 20, /* that are scored for each work */
    RANKING_SCORE_STEPS = 1000,   /* a score is a whole number of these */
    RANKING_USUAL_PAIRS = 1000,
};

#define RANKING_USUAL_SCORE 0.25

struct ranking_options {
    double least_score;
    size_t most_pairs;
};

struct ranked_pair {
    size_t a; /* among the works of the corpus; B is the later, or the earlier class's */
    size_t b;
    double score;
    uint64_t shared;             /* the weight of what they share, which decides a tie */
    ARRAY(struct match) matches; /* the files are those of the works */
};

/* A zeroed ranking is empty. */
struct ranking {
    ARRAY(struct ranked_pair) best; /* highest score first */
    size_t found;                   /* with those beyond the most pairs */
};

/* Only works for the same problem are paired, and never two of earlier classes. */
void ranking_init(struct ranking *ranking, const struct corpus *corpus,
                  struct ranking_options options);
void ranking_release(struct ranking *ranking);

/* Sets PAIR to a copy of all that a view needs of RANKED. */
void ranked_pair_describe(const struct ranked_pair *ranked, const struct corpus *corpus,
                          struct pair *pair);

/* Likewise adds all of RANKING to PAIRS. */
void ranking_describe(const struct ranking *ranking, const struct corpus *corpus,
                      struct pairs *pairs);
