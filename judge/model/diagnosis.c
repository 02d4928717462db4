/* Ownership of a diagnosis. */
#include "model/diagnosis.h"

void diagnosis_release(struct diagnosis *diagnosis)
{
    suggestion_release(&diagnosis->suggestion);
    free(diagnosis->text);
    free(diagnosis->secret_text);
    free(diagnosis->file);
    free(diagnosis->mistake);
    strlist_release(&diagnosis->trace);
    strlist_release(&diagnosis->warnings);
    *diagnosis = (struct diagnosis){0};
}

void diagnosis_copy(struct diagnosis *copy, const struct diagnosis *original)
{
    *copy = (struct diagnosis){
        .text = xstrdup(original->text),
        .secret_text = xstrdup(original->secret_text),
        .file = xstrdup(original->file),
        .line = original->line,
        .mistake = xstrdup(original->mistake),
    };
    suggestion_copy(&copy->suggestion, &original->suggestion);
    strlist_add_all(&copy->trace, &original->trace);
    strlist_add_all(&copy->warnings, &original->warnings);
}
