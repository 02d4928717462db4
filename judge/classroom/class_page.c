/* Finds a free name for the page, and stages it. */
#include "classroom/class_page.h"

#include "base/file.h"
#include "report/html.h"

/* A folder may have had an index.html of the teacher's for years, which must not stop grading. */
static const char *choose_name(const struct outbox *outbox)
{
    static const char *const names[] = {CLASS_PAGE_FILE, "judge-report.html"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        AUTO(error) in_the_way = {0};
        if (outbox_check(outbox, names[i], &in_the_way) == 0)
            return names[i];
    }
    return OUTBOX_OWN_FOLDER "/" CLASS_PAGE_FILE;
}

int class_page_stage(struct outbox *outbox, const struct class_marks *marks,
                     const struct pairs *pairs, const char **name, struct error *error)
{
    *name = choose_name(outbox);
    AUTO_CLOSE int works = outbox_read_staged(outbox, WORKS_FILE, error);
    FILE *page = works < 0 ? NULL : outbox_open(outbox, *name, error);
    if (!page)
        return -1;
    if (html_write_class(page, marks, works, pairs, error) < 0) {
        fclose(page);
        return -1;
    }
    return outbox_close_take(outbox, *name, page, error);
}
