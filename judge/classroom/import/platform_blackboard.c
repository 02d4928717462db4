/* Blackboard: TITLE_LOGIN_attempt_TIME_FILE, beside a receipt that ends in TIME.txt. The title and
 * the login may both hold underscores, so they are parted only once the whole class is known. */
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "classroom/import/platform.h"
#include "classroom/import/scan.h"
#include "codec/encoding.h"

#define MARK "_attempt_"

enum {
    RECEIPT_START_BYTES = 1024
};

static bool claim_entry(const char *entry, bool is_folder, struct claim *claim)
{
    const char *top_end = strchrnul(entry, '/');
    for (const char *end = strstr(entry, MARK); end && end < top_end; end = strstr(end + 1, MARK)) {
        const char *cursor = end + strlen(MARK);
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
static char *find_title(const struct intake *intake)
{
    const char *first = intake->students.items[0].id;
    size_t length = strlen(first);
    ARRAY_EACH (student, &intake->students) {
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

static int complete(struct intake *intake, const char *index_path, struct error *error)
{
    (void)index_path;
    (void)error;
    ARRAY_EACH (student, &intake->students) {
        replace_take(&student->name, NULL);
        replace_take(&student->platform_id, NULL);
        ARRAY_EACH (attempt, &student->attempts) {
            if (attempt->receipt)
                read_receipt(student, attempt->receipt);
        }
    }
    AUTO_FREE char *title = find_title(intake);
    ARRAY_EACH (student, &intake->students) {
        if (!student->login)
            student->login = xstrdup(login_after(title, student->id));
        replace_take(&student->id, xstrdup(student->login));
    }
    return 0;
}

const struct platform blackboard_platform = {
    .title = "Blackboard", .claim = claim_entry, .complete = complete, .gives_times = true};
