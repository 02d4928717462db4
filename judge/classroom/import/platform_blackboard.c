/* Blackboard: TITLE_LOGIN_attempt_TIME_FILE, beside a receipt that ends in TIME.txt. The title and
 * the login may both hold underscores, so they are parted only once the whole class is known. */
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "classroom/import/platform.h"
#include "classroom/import/scan.h"
#include "classroom/roster/gradebook_format.h"
#include "classroom/upload/upload_format.h"
#include "codec/encoding.h"

#define ATTEMPT "_attempt_"

enum {
    RECEIPT_START_BYTES = 1024
};

static bool claim_entry(const char *entry, bool is_folder, struct claim *claim)
{
    const char *top_end = strchrnul(entry, '/');
    for (const char *end = strstr(entry, ATTEMPT); end && end < top_end;
         end = strstr(end + 1, ATTEMPT)) {
        const char *cursor = end + strlen(ATTEMPT);
        if (!scan_time(&cursor, "%Y-%m-%d-%H-%M-%S", &claim->time_s))
            continue;
        claim->is_receipt = !is_folder && text_equal(cursor, ".txt");
        claim->id = scan_copy(entry, end);
        claim->name = xstrdup(claim->id);
        if (!claim->is_receipt && !scan_text(&cursor, "_"))
            return false;
        claim->file = cursor;
        return true;
    }
    return false;
}

/* Its first line is "Name: FULL NAME (LOGIN)", with the first word in the course's language. */
static void read_receipt(struct student *student, const char *path)
{
    AUTO(buffer) text = {0};
    AUTO(error) unreadable = {0};
    unsigned quirks = 0;
    if (file_read_start(path, RECEIPT_START_BYTES, &text, &unreadable) < 0 ||
        encoding_normalize(&text, &quirks, &unreadable) < 0)
        return;
    AUTO_FREE char *line = xstrndup(buffer_text(&text), strcspn(buffer_text(&text), "\n"));
    char *colon = strchr(line, ':');
    if (!colon)
        return;
    char *open = strrchr(colon, '(');
    if (open) {
        AUTO_FREE char *ending = xasprintf("_%.*s", (int)strcspn(open + 1, ")"), open + 1);
        if (text_ends_with(student->id, ending))
            replace_take(&student->login, xstrdup(ending + 1));
        *open = '\0';
    }
    replace_take(&student->name, text_trimmed(colon + 1));
}

/* The title with its underscore: as a receipt shows it, or else what all the names begin with. */
static char *find_title(const struct download *download)
{
    const char *first = download->students.items[0].id;
    size_t length = strlen(first);
    ARRAY_EACH (student, &download->students) {
        if (student->login)
            return xstrndup(student->id, strlen(student->id) - strlen(student->login));
        while (strncmp(first, student->id, length) != 0)
            length--;
    }
    while (length > 0 && first[length - 1] != '_')
        length--;
    return xstrndup(first, length);
}

static const char *login_after(const char *title, const char *stem)
{
    if (*title && text_starts_with(stem, title))
        return stem + strlen(title);
    const char *underscore = strrchr(stem, '_');
    return underscore ? underscore + 1 : stem;
}

static int complete(struct download *download, const char *index_path, struct error *error)
{
    (void)index_path;
    (void)error;
    ARRAY_EACH (student, &download->students) {
        replace_take(&student->name, NULL);
        replace_take(&student->platform_id, NULL);
        ARRAY_EACH (attempt, &student->attempts) {
            if (attempt->receipt)
                read_receipt(student, attempt->receipt);
        }
    }
    AUTO_FREE char *title = find_title(download);
    ARRAY_EACH (student, &download->students) {
        if (!student->login)
            student->login = xstrdup(login_after(title, student->id));
        replace_take(&student->id, xstrdup(student->login));
    }
    return 0;
}

static bool is_header(const struct row *row, const struct row *next)
{
    (void)next;
    ARRAY_EACH (cell, &row->cells) {
        if (strstr(cell->text, "[Total Pts: "))
            return row_find(row, "Username") != NO_COLUMN;
    }
    return false;
}

/* Lab [Total Pts: 10 Score] |4711. A total has "up to 100" for its points, and a column of letters
 * has "Letter" for "Score". */
static bool read_title(const char *title, struct assignment_title *assignment)
{
    const char *end = strstr(title, "[Total Pts: ");
    const char *maximum = end;
    if (!end || !scan_text(&maximum, "[Total Pts: "))
        return false;
    size_t length = strspn(maximum, TEXT_DIGITS ".,");
    const char *cursor = maximum + length;
    scan_text(&cursor, " Score");
    if (length == 0 || !scan_text(&cursor, "]"))
        return false;
    assignment->name = scan_copy(title, end);
    assignment->maximum = xstrndup(maximum, length);
    return true;
}

static const struct gradebook_format gradebook_format = {
    .is_header = is_header,
    .read_title = read_title,
    .read = gradebook_read_by_title,
};

const struct platform blackboard_platform = {
    .title = "Blackboard",
    .gives_times = true,
    .claim = claim_entry,
    .complete = complete,
    .gradebook = &gradebook_format,
    .upload = &blackboard_upload,
};
