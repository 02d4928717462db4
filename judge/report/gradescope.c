/* Writes results.json. */
#include "report/gradescope.h"

#include "codec/json.h"
#include "report/disclosure.h"
#include "report/failure.h"
#include "report/feedback.h"

enum {
    QUOTED_LINES = 20
};

static void put_test(struct json_writer *json, const struct case_result *item, bool open)
{
    json_begin_object(json, NULL);
    json_put_text(json, "name", item->name);
    json_put_text(json, "status", item->verdict == VERDICT_AC ? "passed" : "failed");
    json_put_text(json, "visibility", open ? "visible" : "hidden");
    if (isfinite(item->score))
        json_put_number(json, "score", item->score);
    AUTO(page) page = {0};
    if (item->verdict != VERDICT_AC)
        failure_put(&page, item, QUOTED_LINES, NULL);
    json_put_text(json, "output", buffer_text(&page.text));
    json_end(json);
}

void gradescope_write(FILE *stream, const struct result *result, const struct problem *problem)
{
    AUTO(result) shown = {0};
    AUTO_FREE bool *open = xcalloc(result->cases.count + 1, sizeof *open);
    disclose(&shown, result, problem, false, open);
    AUTO(page) page = {0};
    feedback_put_result(&page, &shown, NULL);

    AUTO(json_writer) json = {0};
    json_begin_object(&json, NULL);
    if (!isnan(shown.score))
        json_put_number(&json, "score", shown.score);
    json_put_text(&json, "output", buffer_text(&page.text));
    json_put_text(&json, "stdout_visibility", "hidden");
    json_begin_array(&json, "tests");
    for (size_t i = 0; i < shown.cases.count; i++)
        put_test(&json, &shown.cases.items[i], open[i]);
    json_end(&json);
    json_end(&json);
    fprintf(stream, "%s\n", buffer_text(&json.text));
}
