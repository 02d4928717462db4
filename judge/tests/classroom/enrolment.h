/* Enrols a class as grade does, from the files of a test. */
#pragma once

#include "classroom/roster/enrolment.h"
#include "tests/classroom/downloads.h"

/* A zeroed one may be released. */
struct enrolled {
    struct graded_class graded_class;
    struct download download;
    struct policy policy;
    struct roster roster;
};

static inline void enrolled_release(struct enrolled *class)
{
    graded_class_release(&class->graded_class);
    download_release(&class->download);
    policy_release(&class->policy);
    roster_release(&class->roster);
}

/* Each text may be null. `missing` is always zero. */
struct class_files {
    const struct sample_file *download;
    const char *gradebook;
    const char *roster;
    const char *policy;
};

static inline int enrol_class(struct enrolled *class, const struct class_files *files,
                              struct error *error)
{
    *class = (struct enrolled){.graded_class.marks = {.scale = 100, .missing_is_zero = true}};
    write_zip("class.zip", files->download);
    harness_write("book.csv", files->gradebook ? files->gradebook : "");
    harness_write("roster.csv", files->roster ? files->roster : "");
    harness_write("policy.yaml", files->policy ? files->policy : "");
    const struct gradebook_request request = {.path = "book.csv"};
    if (policy_init(&class->policy, "policy.yaml", error) < 0 ||
        download_read(&class->download, "class.zip", &(struct strlist){0}, error) < 0 ||
        (files->gradebook && gradebook_read(&class->graded_class.gradebook, &request, error) < 0) ||
        (files->roster && roster_read(&class->roster, "roster.csv", error) < 0))
        return -1;
    return enrolment_make(&class->graded_class, &class->download, &class->roster, &class->policy,
                          error);
}

/* Appends the text of the first file that counts for SHEET, which has a student. */
static inline void append_work(struct buffer *out, const struct mark_sheet *sheet)
{
    AUTO(buffer) text = {0};
    ASSERT_OK(file_read(sheet->student->attempts.items[0].files.items[0].path, KIB, &text, &error));
    buffer_append_text(out, buffer_text(&text));
}
