/* The line of progress.
 *
 * Drawing in the callers, and skipping news that comes too soon, would leave a stale line on show
 * for as long as the next case runs. A thread of its own always draws the latest. */
#include "report/text/progress.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "report/text/page.h"

#define ERASE_TO_END "\x1b[K"
#define REDRAW_NS (50 * NS_PER_MS)

enum {
    WIDEST_BAR = 24,
    NARROWEST_BAR = 6,
};

struct progress_update {
    char *text;
    size_t done;
    size_t total; /* 0 for a text alone */
    size_t failed;
    int64_t left_ns; /* 0 if it is not known */
};

struct progress {
    FILE *stream;
    struct terminal terminal;
    pthread_t thread;

    pthread_mutex_t lock; /* guards the stream and all below */
    pthread_cond_t ending;
    struct progress_update news;
    bool fresh; /* the news has not been drawn */
    bool visible;
    bool ended;
};

static void put_bar(struct page *page, const struct progress_update *news, size_t columns)
{
    size_t full = columns * MIN(news->done, news->total) / news->total;
    page_put(page, TONE_PLAIN, " ");
    for (size_t i = 0; i < columns; i++)
        page_put(page, i < full ? TONE_PLAIN : TONE_FAINT, "%s",
                 page_symbol(page, i < full ? SYMBOL_BAR_FULL : SYMBOL_BAR_EMPTY));
}

/* A line that wrapped could not be erased, so all is cut to ROOM. The numbers go last. */
static void put_count(struct page *page, const struct progress_update *news, size_t room)
{
    AUTO_FREE char *widest =
        xasprintf(" %zu/%zu, %zu failed", news->total, news->total, news->total);
    size_t spare = room - MIN(room, page_measure(widest));
    page_put_within(page, TONE_PLAIN, spare, news->text);
    if (spare - page->column > NARROWEST_BAR)
        put_bar(page, news, MIN(spare - page->column - 1, WIDEST_BAR));

    AUTO_FREE char *count = xasprintf(" %zu/%zu", news->done, news->total);
    page_put_within(page, TONE_PLAIN, room - page->column, count);
    AUTO_FREE char *failures = xasprintf(", %zu failed", news->failed);
    if (news->failed > 0)
        page_put_within(page, TONE_BAD, room - page->column, failures);
    if (news->left_ns > 0) {
        long long seconds = howmany(news->left_ns, NS_PER_SECOND);
        AUTO_FREE char *left = seconds < 100 ? xasprintf(", %lld s left", seconds)
                                             : xasprintf(", %lld min left", (seconds + 30) / 60);
        page_put_within(page, TONE_FAINT, room - page->column, left);
    }
}

static void draw(struct progress *progress)
{
    AUTO(page) page = {.terminal = progress->terminal};
    size_t room = page_room(&page) - 1; /* some terminals wrap on reaching the last column */
    if (progress->news.total > 0)
        put_count(&page, &progress->news, room);
    else
        page_put_within(&page, TONE_PLAIN, room, progress->news.text);
    fprintf(progress->stream, "\r%s" ERASE_TO_END, buffer_text(&page.text));
    fflush(progress->stream);
    progress->fresh = false;
    progress->visible = true;
}

static void *keep_drawing(void *argument)
{
    struct progress *progress = argument;
    pthread_mutex_lock(&progress->lock);
    while (!progress->ended) {
        struct timespec next = ns_to_timespec(clock_now_ns() + REDRAW_NS);
        pthread_cond_clockwait(&progress->ending, &progress->lock, CLOCK_MONOTONIC, &next);
        if (progress->fresh && !progress->ended)
            draw(progress);
    }
    pthread_mutex_unlock(&progress->lock);
    return NULL;
}

struct progress *progress_new(FILE *stream, const struct terminal *terminal)
{
    if (terminal->width <= 0)
        return NULL;
    AUTO_FREE struct progress *progress = xmalloc(sizeof *progress);
    *progress = (struct progress){
        .stream = stream,
        .terminal = *terminal,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .ending = PTHREAD_COND_INITIALIZER,
    };

    /* The thread inherits this mask, and so never takes a signal that another is waiting for. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int status = pthread_create(&progress->thread, NULL, keep_drawing, progress);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status == 0 ? TAKE(progress) : NULL;
}

void progress_free(struct progress *progress)
{
    if (!progress)
        return;
    pthread_mutex_lock(&progress->lock);
    progress->ended = true;
    pthread_cond_signal(&progress->ending);
    pthread_mutex_unlock(&progress->lock);
    pthread_join(progress->thread, NULL);
    if (progress->visible) {
        fputs("\r" ERASE_TO_END, progress->stream);
        fflush(progress->stream);
    }
    free(progress->news.text);
    free(progress);
}

static void note_take(struct progress *progress, struct progress_update news)
{
    pthread_mutex_lock(&progress->lock);
    free(progress->news.text);
    progress->news = news;
    progress->fresh = true;
    pthread_mutex_unlock(&progress->lock);
}

void progress_say(struct progress *progress, const char *format, ...)
{
    if (!progress)
        return;
    va_list arguments;
    va_start(arguments, format);
    note_take(progress, (struct progress_update){.text = xvasprintf(format, arguments)});
    va_end(arguments);
}

void progress_count(struct progress *progress, const char *label, size_t done, size_t total,
                    size_t failed)
{
    if (progress)
        note_take(progress, (struct progress_update){xstrdup(label), done, total, failed, 0});
}

void progress_expect(struct progress *progress, int64_t left_ns)
{
    if (!progress)
        return;
    pthread_mutex_lock(&progress->lock);
    progress->news.left_ns = left_ns;
    progress->fresh = true;
    pthread_mutex_unlock(&progress->lock);
}
