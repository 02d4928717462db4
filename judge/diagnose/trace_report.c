/* Reads a tracer's events. The program can forge them, so only places in its source are kept. */
#include "diagnose/trace_report.h"

#include <string.h>

#include "base/text.h"
#include "model/trace_events.h"

enum {
    MOST_SPINS = 64
};

static void places_release(struct places *places)
{
    ARRAY_RELEASE(&places->all);
}

static struct places read_places(char *const *line, const struct user_code *code, bool by_last_part)
{
    struct places places = {0};
    for (; *line && text_starts_with(*line, TRACE_FRAME); line++) {
        struct source_location place =
            user_code_find_text(code, *line + strlen(TRACE_FRAME), by_last_part);
        if (place.file)
            ARRAY_PUSH(&places.all, place);
    }
    return places;
}

/* It may take PLACES. */
static void note_event(struct trace_report *report, const char *event, struct places *places)
{
    struct source_location first =
        places->all.count > 0 ? places->all.items[0] : (struct source_location){0};
    report->read_again |= text_equal(event, TRACE_READ_AGAIN);
    report->input_ended |= text_equal(event, TRACE_INPUT_ENDED);
    report->still_reading |= text_equal(event, TRACE_STILL_READING);
    if (text_equal(event, TRACE_PRINTED)) {
        SWAP(report->printed, *places);
    } else if (text_equal(event, TRACE_STOPPED)) {
        report->was_stopped = true;
        SWAP(report->stopped, *places);
    } else if (text_equal(event, TRACE_SPUN) && first.file && report->spins.count < MOST_SPINS) {
        ARRAY_PUSH(&report->spins, *places);
        *places = (struct places){0};
    } else if (text_starts_with(event, TRACE_RETURNED)) {
        report->returned = first;
        report->returned_nothing = text_equal(event, TRACE_RETURNED_NOTHING);
    } else if (text_equal(event, TRACE_COMPARED_FILL) || text_equal(event, TRACE_SCANNED_FILL)) {
        report->met_fill = true;
        report->fill_place = first;
        report->fill_was_scanned = text_equal(event, TRACE_SCANNED_FILL);
        report->fill_was_late = report->printed.all.count > 0;
    }
}

void trace_report_init(struct trace_report *report, const struct strlist *lines,
                       const struct user_code *code, bool by_last_part)
{
    *report = (struct trace_report){.lines_before_printed = lines->count};
    ARRAY_EACH (line, lines) {
        if (!text_starts_with(*line, TRACE_MARK))
            continue;
        const char *event = *line + strlen(TRACE_MARK);
        AUTO(places) places = read_places(line + 1, code, by_last_part);
        note_event(report, event, &places);
        if (text_equal(event, TRACE_PRINTED))
            report->lines_before_printed = (size_t)(line - lines->items);
    }
}

void trace_report_release(struct trace_report *report)
{
    places_release(&report->printed);
    places_release(&report->stopped);
    ARRAY_EACH (spin, &report->spins)
        places_release(spin);
    ARRAY_RELEASE(&report->spins);
}
