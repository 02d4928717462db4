/* Times, sizes and scores as people read them. */
#pragma once

#include <stdint.h>

/* It is returned by value, so that `quantity_time(ns).text` can be an argument. */
struct quantity {
    char text[64];
};

/* "0.6 ms", "125 ms", "1.25 s". */
struct quantity quantity_time(int64_t ns);

/* "312 B", "656 KiB", "1.5 MiB". */
struct quantity quantity_size(int64_t bytes);

/* "60", "33.333", "99.99999"; "none" for NO_SCORE. */
struct quantity quantity_score(double score);

/* The same with enough digits to tell two scores apart. */
struct quantity quantity_exact_score(double score);

/* "60 of 100", or the score alone if there is no bound. */
struct quantity quantity_points(double score, double max_score);
