/* Finds a free name for the page, and stages it. */
#include "classroom/output/class_page.h"

#include "report/html/html.h"

#define PAGE_FILE "index.html"

/* A folder may have had an index.html of the teacher's for years, which must not stop grading. */
static const char *choose_name(const struct output_dir *output_dir)
{
    static const char *const names[] = {PAGE_FILE, "judge-report.html"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (output_dir_is_free(output_dir, names[i]))
            return names[i];
    }
    return OUTPUT_DIR_OWN_FOLDER "/" PAGE_FILE;
}

int class_page_stage(struct output_dir *output_dir, struct class_summary *summary, int works,
                     const struct pairs *pairs, struct error *error)
{
    summary->page = choose_name(output_dir);
    FILE *page = output_dir_open(output_dir, summary->page, error);
    if (!page)
        return -1;
    if (html_write_class(page, &(struct class_report){summary, works, pairs, NULL}, error) < 0) {
        fclose(page);
        return -1;
    }
    return output_dir_close_take(output_dir, summary->page, page, error);
}
