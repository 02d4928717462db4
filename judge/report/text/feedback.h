/* What a student is told, as plain text. It holds no times, so an unchanged mark gives the same
 * text again. */
#pragma once

#include "model/problem.h"
#include "report/disclosure.h"
#include "report/feedback_facts.h"
#include "report/text/page.h"

struct shown_work {
    const struct problem *problem;
    const struct result *result; /* null or without a verdict if nothing was judged */
    const struct strlist *notes; /* shown as they are; may be null */
    struct disclosure disclosure;
};

/* The part about WORK that no override can change. */
char *feedback_details(const struct mark *mark, const struct shown_work *work);

char *feedback_text(const struct feedback *feedback);

/* The verdict, the groups and the first failure of SHOWN, which disclose has made. NOTES may be
 * null. */
void feedback_put_result(struct page *page, const struct result *shown,
                         const struct strlist *notes);
