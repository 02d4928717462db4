/* The loop to blame is the innermost one that the program never left while the tracer looked. */
#include "diagnose/stuck.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

#include "source/loops.h"

#define KEPT_READING "kept reading after the end of the input"

enum {
    RECURSIVE_CALLS = 3
};

struct found_loop {
    struct source_location place; /* nowhere if there is no loop */
    bool uses_cin;
    bool uses_stdio;
};

/* The loop around all those of PLACES that are in the file of the first. */
static struct found_loop find_loop(const struct source_location *places, size_t count,
                                   const struct dialect *dialect)
{
    const struct user_file *file = places[0].file;
    int first = INT_MAX;
    int last = 0;
    for (size_t i = 0; i < count; i++) {
        first = places[i].file == file ? MIN(first, (int)places[i].line) : first;
        last = places[i].file == file ? MAX(last, (int)places[i].line) : last;
    }
    struct found_loop found = {0};
    if (!dialect)
        return found;
    const struct source source = {.text = buffer_text(&file->text), .length = file->text.length};
    AUTO(token_list) tokens;
    token_list_init(&tokens, dialect, &source, &(struct strlist){0});
    struct loop_span loop;
    if (!loop_find_around(&tokens, dialect, first, last, &loop) ||
        (size_t)loop.condition_line > file->lines.count)
        return found;
    found.place = (struct source_location){file, loop.condition_line};
    for (const struct lexeme *token = loop.first; token < loop.end; token++) {
        found.uses_cin |= lexeme_is(token, "cin");
        found.uses_stdio |= lexeme_among(token, " getchar getc fgetc scanf fscanf fgets ");
    }
    return found;
}

static struct source_location find_recursion(const struct places *stack)
{
    ARRAY_EACH (place, &stack->all) {
        size_t calls = 0;
        ARRAY_EACH (other, &stack->all)
            calls += other->file == place->file && other->line == place->line;
        if (calls >= RECURSIVE_CALLS)
            return *place;
    }
    return (struct source_location){0};
}

static void report_passing(struct source_location place, enum verdict verdict, const char *where,
                           const struct user_code *code, struct diagnosis *diagnosis)
{
    const char *what = verdict == VERDICT_OLE   ? "the output grew past its limit"
                       : verdict == VERDICT_MLE ? "the memory ran out"
                                                : "the time ran out";
    AUTO_FREE char *text = xasprintf("%s %s", what, where);
    place_report_for_all(place, text, code, diagnosis);
}

void stuck_explain(const struct trace_report *report, enum verdict verdict,
                   const struct user_code *code, struct diagnosis *diagnosis)
{
    struct found_loop loop = {0};
    for (size_t i = 0; i < report->spins.count && !loop.place.file; i++) {
        const struct places *spin = &report->spins.items[i];
        loop = find_loop(spin->all.items, spin->all.count, code->dialect);
    }

    /* Then no line ever ended, as in `while (1);` or a long call of the library. */
    bool stood_still = report->spins.count == 0 && report->stopped.all.count > 0;
    if (stood_still)
        loop = find_loop(report->stopped.all.items, 1, code->dialect);
    struct source_location recursion = find_recursion(&report->stopped);

    /* Once cin has failed, it does not even try to read, so no tracer can see that it is asked. */
    if (loop.place.file && (report->still_reading || (report->input_ended && loop.uses_cin)))
        place_report_for_all(loop.place, "this loop " KEPT_READING, code, diagnosis);
    else if (loop.place.file)
        report_passing(loop.place, verdict, "in this loop", code, diagnosis);
    else if (recursion.file)
        report_passing(recursion, verdict, "in these recursive calls", code, diagnosis);
}

void stuck_add_late_reading(const struct trace_report *report, const struct user_code *code,
                            struct diagnosis *diagnosis)
{
    if (!report->read_again || !diagnosis->file || !strstr(diagnosis->text, "wrote past the end"))
        return;
    struct source_location place = user_code_find(code, diagnosis->file, diagnosis->line, false);
    if (place.file && find_loop(&place, 1, code->dialect).uses_stdio)
        diagnosis_append(diagnosis, ", in a loop that " KEPT_READING);
}
