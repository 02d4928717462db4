/* Times, sizes and scores as people read them. */
#include "model/quantity.h"

#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/memory.h"

static PRINTF_LIKE(1) struct quantity spell(const char *format, ...)
{
    struct quantity quantity;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(quantity.text, sizeof quantity.text, format, arguments);
    va_end(arguments);
    return quantity;
}

/* STEPS is 10 for one decimal place, 100 for two, and so on. */
static double rounded(double value, double steps)
{
    return round(value * steps) / steps;
}

struct quantity quantity_time(int64_t ns)
{
    double ms = (double)ns / NS_PER_MS;
    if (ms < 999.5)
        return spell("%.15g ms", rounded(ms, ms < 10 ? 10 : 1));
    return spell("%.15g s", rounded(ms / 1000, ms < 10000 ? 1000 : 10));
}

struct quantity quantity_size(int64_t bytes)
{
    if (bytes < KIB)
        return spell("%d B", (int)bytes);
    double kib = (double)bytes / KIB;
    if (kib < 1023.5)
        return spell("%.15g KiB", rounded(kib, kib < 10 ? 10 : 1));
    return spell("%.15g MiB", rounded(kib / KIB, 10));
}

struct quantity quantity_exact_score(double score)
{
    return isnan(score) ? spell("none") : spell("%.12g", score == 0 ? 0 : score);
}

struct quantity quantity_score(double score)
{
    /* Rounding must not make a score look whole, and so perhaps full or nothing. */
    double brief = rounded(score, 1000);
    return quantity_exact_score(brief == trunc(brief) ? score : brief);
}

struct quantity quantity_points(double score, double max_score)
{
    struct quantity points = quantity_score(score);
    return isfinite(max_score) ? spell("%s of %s", points.text, quantity_score(max_score).text)
                               : points;
}
