/* Writes results.json. */
#include "report/gradescope.h"

#include "codec/json.h"
#include "report/disclosure.h"
#include "report/text/failure.h"
#include "report/text/feedback.h"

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

static void put_check(struct json_writer *json, const struct check_result *check)
{
    json_begin_object(json, NULL);
    json_put_text(json, "name", check->name);
    json_put_text(json, "status", check->passed ? "passed" : "failed");
    json_put_text(json, "visibility", check->hidden ? "hidden" : "visible");
    json_put_number(json, "score", check->score);
    json_put_number(json, "max_score", check->max_score);
    json_put_text(json, "output", check->message ? check->message : "");
    json_end(json);
}

static void begin_results(struct json_writer *json, double score, const char *text)
{
    json_begin_object(json, NULL);
    if (!isnan(score))
        json_put_number(json, "score", score);
    json_put_text(json, "output", text);
    json_put_text(json, "output_format", "text");
    json_put_text(json, "test_output_format", "text");
    json_put_text(json, "test_name_format", "text");
    json_put_text(json, "stdout_visibility", "hidden");
}

char *gradescope_summary(double score, const char *text)
{
    AUTO(json_writer) json = {0};
    begin_results(&json, score, text);
    json_end(&json);
    return xasprintf("%s\n", buffer_text(&json.text));
}

void gradescope_write(FILE *stream, const struct result *result, const struct problem *problem)
{
    AUTO(result) shown = {0};
    AUTO_FREE bool *open = xcalloc(result->cases.count + 1, sizeof *open);
    disclose(&shown, result, problem, (struct disclosure){0}, open);
    AUTO(page) page = {0};
    feedback_put_result(&page, &shown, NULL);

    AUTO(json_writer) json = {0};
    begin_results(&json, shown.score, buffer_text(&page.text));

    /* Without a score, Gradescope adds up the tests, and an empty list would come to 0. */
    if (shown.verdict != VERDICT_JE) {
        json_begin_array(&json, "tests");
        for (size_t i = 0; i < shown.cases.count; i++)
            put_test(&json, &shown.cases.items[i], open[i]);
        ARRAY_EACH (check, &shown.checks.all)
            put_check(&json, check);
        json_end(&json);
    }
    json_end(&json);
    fprintf(stream, "%s\n", buffer_text(&json.text));
}
