/* Ownership of results. */
#include "model/result.h"

static void excerpt_release(struct excerpt *excerpt)
{
    buffer_release(&excerpt->text);
    *excerpt = (struct excerpt){0};
}

void difference_release(struct difference *difference)
{
    excerpt_release(&difference->expected);
    excerpt_release(&difference->actual);
}

void evidence_free(struct evidence *evidence)
{
    if (!evidence)
        return;
    buffer_release(&evidence->input.start);
    buffer_release(&evidence->output.start);
    buffer_release(&evidence->errors);
    difference_release(&evidence->difference);
    free(evidence->hint);
    diagnosis_release(&evidence->diagnosis);
    free(evidence);
}

static struct buffer duplicate_buffer(const struct buffer *original)
{
    struct buffer copy = {0};
    buffer_append(&copy, original->data, original->length);
    return copy;
}

static struct evidence *duplicate_evidence(const struct evidence *original)
{
    if (!original)
        return NULL;
    struct evidence *copy = xmalloc(sizeof *copy);
    *copy = *original;
    copy->input.start = duplicate_buffer(&original->input.start);
    copy->output.start = duplicate_buffer(&original->output.start);
    copy->errors = duplicate_buffer(&original->errors);
    copy->difference.expected.text = duplicate_buffer(&original->difference.expected.text);
    copy->difference.actual.text = duplicate_buffer(&original->difference.actual.text);
    copy->hint = xstrdup(original->hint);
    diagnosis_copy(&copy->diagnosis, &original->diagnosis);
    return copy;
}

void case_result_release(struct case_result *result)
{
    free(result->name);
    free(result->message);
    free(result->judge_message);
    free(result->team_message);
    evidence_free(result->evidence);
    *result = (struct case_result){0};
}

void case_result_copy(struct case_result *copy, const struct case_result *original)
{
    *copy = *original;
    copy->name = xstrdup(original->name);
    copy->message = xstrdup(original->message);
    copy->judge_message = xstrdup(original->judge_message);
    copy->team_message = xstrdup(original->team_message);
    copy->evidence = duplicate_evidence(original->evidence);
}

void result_release(struct result *result)
{
    ARRAY_EACH (group, &result->groups) {
        free(group->name);
        free(group->message);
    }
    ARRAY_RELEASE(&result->groups);
    ARRAY_EACH (item, &result->cases)
        case_result_release(item);
    ARRAY_RELEASE(&result->cases);
    strlist_release(&result->notes);
    free(result->source_note);
    free(result->problem);
    free(result->submission);
    free(result->language);
    free(result->message);
    free(result->sandbox);
    free(result->compiler_output);
    *result = (struct result){0};
}

const struct case_result *result_failure(const struct result *result)
{
    const struct case_result *first = NULL;
    ARRAY_EACH (item, &result->cases) {
        if (item->verdict == VERDICT_JE)
            return item;
        if (!first && item->verdict != VERDICT_AC)
            first = item;
    }
    return first;
}

const struct diagnosis *result_diagnosis(const struct result *result)
{
    const struct case_result *failure = result_failure(result);
    const struct evidence *evidence = failure ? failure->evidence : NULL;
    return evidence && evidence->diagnosis.text ? &evidence->diagnosis : NULL;
}
