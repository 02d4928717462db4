/* A problem's submissions, each with its verdict on every case or group. */
#pragma once

#include "model/verification.h"
#include "report/text/page.h"

/* It goes by cases if they fit on the page, or if BY_CASES; otherwise by groups. */
void matrix_put(struct page *page, const struct verification *verification, bool by_cases);

enum tone level_tone(enum level level);
