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
    free(evidence->call);
    free(evidence->output_file);
    strlist_release(&evidence->args);
    ARRAY_EACH (file, &evidence->files) {
        free(file->name);
        buffer_release(&file->contents.start);
    }
    ARRAY_RELEASE(&evidence->files);
    buffer_release(&evidence->answer.start);
    buffer_release(&evidence->input.start);
    buffer_release(&evidence->output.start);
    buffer_release(&evidence->errors);
    buffer_release(&evidence->dialogue);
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

static struct sample duplicate_sample(const struct sample *original)
{
    return (struct sample){duplicate_buffer(&original->start), original->total_bytes};
}

static struct evidence *duplicate_evidence(const struct evidence *original)
{
    if (!original)
        return NULL;
    struct evidence *copy = xmalloc(sizeof *copy);
    *copy = (struct evidence){.call = xstrdup(original->call),
                              .input = duplicate_sample(&original->input),
                              .output = duplicate_sample(&original->output),
                              .output_file = xstrdup(original->output_file),
                              .match = original->match,
                              .answer = duplicate_sample(&original->answer),
                              .has_difference = original->has_difference,
                              .difference = original->difference};
    strlist_add_all(&copy->args, &original->args);
    ARRAY_EACH (file, &original->files)
        ARRAY_PUSH(&copy->files, {xstrdup(file->name), duplicate_sample(&file->contents)});
    copy->errors = duplicate_buffer(&original->errors);
    copy->dialogue = duplicate_buffer(&original->dialogue);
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
    buffer_release(&result->errors);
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
    copy->errors = duplicate_buffer(&original->errors);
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
    ARRAY_EACH (trial, &result->trials)
        case_result_release(trial);
    ARRAY_RELEASE(&result->trials);
    check_results_release(&result->checks);
    free(result->unmet_check);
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

bool result_passed(const struct result *result)
{
    return result->verdict == VERDICT_AC && !check_results_failure(&result->checks);
}

bool result_is_clean(const struct result *result)
{
    ARRAY_EACH (trial, &result->trials) {
        if (trial->verdict != VERDICT_NONE)
            return false;
    }
    return result_passed(result) || (result->verdict == VERDICT_NONE && result->trials.count > 0);
}

const struct diagnosis *result_diagnosis(const struct result *result)
{
    const struct case_result *failure = result_failure(result);
    const struct evidence *evidence = failure ? failure->evidence : NULL;
    const struct diagnosis *diagnosis = evidence ? &evidence->diagnosis : NULL;
    bool says_something = diagnosis && (diagnosis->text || diagnosis->warnings.count > 0 ||
                                        diagnosis->suggestion.edits.count > 0);
    return says_something ? diagnosis : NULL;
}
