/* The line of progress. */
#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "report/text/progress.h"
#include "tests/harness.h"

#define ERASED "\r\x1b[K"

static const struct {
    int width;
    size_t total; /* 0 for a text alone */
    size_t failed;
    const char *line;
} rows[] = {
    {80, 0, 0, "my\\x1bfile.c"},
    {10, 0, 0, "my\\x1b..."},
    {80, 40, 0, "my\\x1bfile.c ######------------------ 10/40"},
    {40, 40, 3, "my\\x1bfile.c ##------- 10/40, 3 failed"},
    {25, 40, 3, "my\\x... 10/40, 3 failed"},
    {12, 40, 3, " 10/40, ..."},
};

START_TEST(draws_the_latest_news_and_erases_it)
{
    int ends[2];
    ck_assert_int_eq(pipe2(ends, O_CLOEXEC), 0);
    AUTO_CLOSE int screen = ends[0];
    FILE *stream = fdopen(ends[1], "w");
    struct progress *progress = progress_new(stream, &(struct terminal){.width = rows[_i].width});
    if (rows[_i].total > 0)
        progress_count(progress, "my\033file.c", 10, rows[_i].total, rows[_i].failed);
    else
        progress_say(progress, "my\033%s", "file.c");

    char first; /* this waits for the drawing */
    ck_assert_int_eq(fd_read_full(screen, &first, 1), 1);
    progress_free(progress);
    fclose(stream);
    AUTO(buffer) rest = {0};
    ASSERT_OK(fd_read_up_to(screen, KIB, &rest, &error));
    AUTO_FREE char *expected = xasprintf("%s\x1b[K" ERASED, rows[_i].line);
    ck_assert_int_eq(first, '\r');
    ck_assert_str_eq(rest.data, expected);
}
END_TEST

START_TEST(draws_no_more_often_than_every_50_ms)
{
    AUTO_FREE char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    int64_t start_ns = clock_now_ns();
    struct progress *progress = progress_new(stream, &(struct terminal){.width = 80});
    for (size_t done = 0; done < 100; done++) {
        progress_count(progress, "x", done, 100, 0);
        usleep(1000);
    }
    progress_free(progress);
    fclose(stream);
    int64_t drawings = 0;
    for (const char *at = text; *at; at++)
        drawings += *at == 'x';
    ck_assert_int_le(drawings, (clock_now_ns() - start_ns) / (50 * NS_PER_MS));
}
END_TEST

START_TEST(is_absent_without_a_terminal)
{
    struct progress *progress = progress_new(stderr, &(struct terminal){0});
    ck_assert_ptr_null(progress);
    progress_say(progress, "x");
    progress_count(progress, "x", 1, 2, 0);
    progress_free(progress);
}
END_TEST

SUITE("report/progress")
{
    ADD_TABLE_TEST(draws_the_latest_news_and_erases_it, rows);
    ADD_TEST(draws_no_more_often_than_every_50_ms);
    ADD_TEST(is_absent_without_a_terminal);
}
