/* Lists checks, each with its points and what it found. */
#include "report/text/checks.h"

#include "model/quantity.h"

enum {
    OUTCOME_COLUMNS = sizeof "FAIL  " - 1
};

static void put_remark(struct page *page, const char *lead, const char *text)
{
    if (!text)
        return;
    page_pad(page, PAGE_LABEL_COLUMNS + OUTCOME_COLUMNS);
    page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s%s", lead, text);
}

static void put_check(struct page *page, const struct check_result *check)
{
    page_label(page, "");
    page_put(page, check->passed ? TONE_GOOD : TONE_BAD, "%-*s", OUTCOME_COLUMNS,
             check->passed ? "ok" : "FAIL");
    bool has_points = check->max_score > 0;
    page_flow(page, TONE_STRONG, 2, "%s%s%s", check->name, has_points ? ", " : "",
              has_points ? quantity_points(check->score, check->max_score).text : "");
    AUTO(strlist) words = {0};
    strlist_split(&words, check->hint ? check->hint : "", "\r\n");
    AUTO_FREE char *hint = strlist_join(&words, " ");
    put_remark(page, "", check->message);
    put_remark(page, "Hint: ", *hint ? hint : NULL);
}

void checks_put(struct page *page, const struct result *result, bool with_passed)
{
    const struct check_results *checks = &result->checks;
    if (checks->all.count == 0 || result->verdict == VERDICT_CE)
        return;
    page_fact(page, "Checks", "%zu of %zu passed",
              checks->all.count - check_results_count_failed(checks), checks->all.count);
    ARRAY_EACH (check, &checks->all) {
        if (with_passed || !check->passed)
            put_check(page, check);
    }
    if (result->unmet_check)
        page_fact(page, "Required", "\"%s\" failed, so the tests and checks give no points",
                  result->unmet_check);
}
