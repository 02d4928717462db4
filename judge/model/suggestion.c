/* Ownership of a suggestion. */
#include "model/suggestion.h"

void suggestion_release(struct suggestion *suggestion)
{
    free(suggestion->text);
    free(suggestion->secret_text);
    free(suggestion->file);
    free(suggestion->kind);
    free(suggestion->preview);
    ARRAY_EACH (edit, &suggestion->edits) {
        free(edit->before);
        free(edit->after);
    }
    ARRAY_RELEASE(&suggestion->edits);
    *suggestion = (struct suggestion){0};
}

void suggestion_copy(struct suggestion *copy, const struct suggestion *original)
{
    *copy = (struct suggestion){
        .text = xstrdup(original->text),
        .secret_text = xstrdup(original->secret_text),
        .file = xstrdup(original->file),
        .kind = xstrdup(original->kind),
        .preview = xstrdup(original->preview),
        .generated_inputs = original->generated_inputs,
        .from_secret = original->from_secret,
    };
    ARRAY_EACH (edit, &original->edits)
        ARRAY_PUSH(&copy->edits,
                   {edit->line, edit->column, xstrdup(edit->before), xstrdup(edit->after)});
}
