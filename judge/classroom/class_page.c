/* Finds a free name for the page, and stages it. */
#include "classroom/class_page.h"

#include "base/file.h"
#include "classroom/student_files.h"
#include "report/html.h"

#define PAGE_FILE "index.html"

/* A folder may have had an index.html of the teacher's for years, which must not stop grading. */
static const char *choose_name(const struct outbox *outbox)
{
    static const char *const names[] = {PAGE_FILE, "judge-report.html"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (outbox_is_free(outbox, names[i]))
            return names[i];
    }
    return OUTBOX_OWN_FOLDER "/" PAGE_FILE;
}

int class_page_stage(struct outbox *outbox, struct class_summary *summary,
                     const struct pairs *pairs, struct error *error)
{
    summary->page = choose_name(outbox);
    AUTO_CLOSE int works = outbox_read_staged(outbox, WORKS_FILE, error);
    FILE *page = works < 0 ? NULL : outbox_open(outbox, summary->page, error);
    if (!page)
        return -1;
    if (html_write_class(page, summary, works, pairs, error) < 0) {
        fclose(page);
        return -1;
    }
    return outbox_close_take(outbox, summary->page, page, error);
}
