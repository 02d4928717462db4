/* The report of `judge doctor`. */
#include "report/checkup.h"

#include "base/text.h"
#include "report/page.h"
#include "report/quantity.h"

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

static void write_sandbox(struct page *page, const struct checkup *checkup)
{
    heading(page, "Sandbox");
    ARRAY_EACH (tier, &checkup->better_tiers) {
        label(page, TONE_WARNING, tier->name);
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "does not work: %s", tier->obstacle);
        label(page, TONE_PLAIN, "");
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", tier->remedy);
    }
    if (!checkup->tier) {
        page_flow(page, TONE_BAD, PAGE_PROSE_ROWS, "  No tier works, so nothing can be judged.");
        return;
    }
    bool open = text_equal(checkup->tier, "limits");
    label(page, open ? TONE_WARNING : TONE_GOOD, checkup->tier);
    page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "is in force%s",
              open ? "; programs can read and change your files" : "");
    if (!checkup->supervised) {
        label(page, TONE_PLAIN, "");
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS,
                  "Single system calls cannot be supervised here, so --processes is not exact.");
    }
    if (text_equal(checkup->tier, "landlock")) {
        label(page, TONE_PLAIN, "");
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS,
                  "Programs have TMPDIR and tmpfile, but no /tmp and no /dev/shm.");
    }
    ARRAY_EACH (limit, &checkup->low_limits) {
        label(page, TONE_WARNING, "ulimit");
        page_flow(page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", *limit);
    }
}

static void write_toolchains(struct page *page, const struct checkup *checkup)
{
    heading(page, "Languages");
    ARRAY_EACH (toolchain, &checkup->toolchains) {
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

void checkup_write(FILE *stream, const struct checkup *checkup, const struct terminal *terminal)
{
    AUTO(page) page = {.terminal = *terminal};
    heading(&page, "Machine");
    page_put(&page, TONE_PLAIN, "  ");
    page_flow(&page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s, Landlock version %d, %d core%s, %s free",
              checkup->kernel, checkup->landlock_version, checkup->cores,
              text_plural((size_t)checkup->cores), quantity_size(checkup->memory_bytes).text);
    write_sandbox(&page, checkup);
    write_toolchains(&page, checkup);

    heading(&page, "Timing");
    ARRAY_EACH (finding, &checkup->timing) {
        page_put(&page, TONE_WARNING, "  - ");
        page_flow(&page, TONE_PLAIN, PAGE_PROSE_ROWS, "%s", *finding);
    }
    if (checkup->timing.count == 0) {
        page_put(&page, TONE_PLAIN, "  Nothing was found that would disturb it.");
        page_end_line(&page);
    }
    page_write(&page, stream);
}
