/* The report of `judge doctor`. */
#include "report/text/doctor_report.h"

#include "base/text.h"
#include "model/quantity.h"
#include "report/text/page.h"

enum {
    TEXT_COLUMN = 14
};

static void heading(struct page *page, const char *text)
{
    if (page->rows > 0)
        page_end_line(page);
    page_put(page, TONE_STRONG, "%s", text);
    page_end_line(page);
}

static void label(struct page *page, enum tone tone, const char *text)
{
    page_put(page, tone, "  %s ", text);
    page_pad(page, TEXT_COLUMN);
}

static void write_sandbox(struct page *page, const struct doctor_report *report)
{
    heading(page, "Sandbox");
    ARRAY_EACH (tier, &report->better_tiers) {
        label(page, TONE_WARNING, tier->name);
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "does not work: %s", tier->obstacle);
        label(page, TONE_PLAIN, "");
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", tier->remedy);
    }
    if (!report->tier) {
        page_flow(page, TONE_BAD, PAGE_PROSE_ROWS, "  No tier works, so nothing can be judged.");
        return;
    }
    bool open = text_equal(report->tier, "limits");
    label(page, open ? TONE_WARNING : TONE_GOOD, report->tier);
    page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "is in force%s",
              open ? "; programs can read and change your files" : "");
    if (!report->supervised) {
        label(page, TONE_PLAIN, "");
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS,
                  "Single system calls cannot be supervised here, so --processes is not exact.");
    }
    if (text_equal(report->tier, "landlock")) {
        label(page, TONE_PLAIN, "");
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS,
                  "Programs have TMPDIR and tmpfile, but no /tmp and no /dev/shm.");
    }
    ARRAY_EACH (limit, &report->low_limits) {
        label(page, TONE_WARNING, "ulimit");
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", *limit);
    }
}

static void write_toolchains(struct page *page, const struct doctor_report *report)
{
    heading(page, "Languages");
    ARRAY_EACH (toolchain, &report->toolchains) {
        label(page, toolchain->obstacle ? TONE_FAINT : TONE_GOOD, toolchain->language);
        if (toolchain->obstacle)
            page_flow(page, TONE_FAINT, PAGE_PROSE_ROWS, "%s", toolchain->obstacle);
        else
            page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s, at %s", toolchain->version,
                      toolchain->program);
        if (toolchain->note) {
            label(page, TONE_PLAIN, "");
            page_flow(page, TONE_WARNING, PAGE_PROSE_ROWS, "%s", toolchain->note);
        }
    }
}

void doctor_report_write(FILE *stream, const struct doctor_report *report,
                         const struct terminal *terminal)
{
    AUTO(page) page = {.terminal = *terminal};
    heading(&page, "Machine");
    page_put(&page, TONE_PLAIN, "  ");
    page_flow(&page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s, Landlock version %d, %d core%s, %s free",
              report->kernel, report->landlock_version, report->cores,
              text_plural((size_t)report->cores), quantity_size(report->memory_bytes).text);
    write_sandbox(&page, report);
    write_toolchains(&page, report);

    heading(&page, "Timing");
    ARRAY_EACH (finding, &report->timing) {
        page_put(&page, TONE_WARNING, "  - ");
        page_flow(&page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", *finding);
    }
    if (report->timing.count == 0) {
        page_put(&page, TONE_PLAIN, "  Nothing was found that would disturb it.");
        page_end_line(&page);
    }
    page_write(&page, stream);
}
