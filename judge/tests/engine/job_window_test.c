/* The ordered window, over tasks that finish out of order. */
#include <poll.h>
#include <semaphore.h>
#include <sys/eventfd.h>

#include "base/file.h"
#include "engine/job_window.h"
#include "engine/pool/worker.h"
#include "tests/harness.h"

enum {
    ITEMS = 20
};

enum event {
    NOTHING,
    TAKING_ENDS,
    TAKING_FAILS,
    STARTING_FAILS,
    STOP_COMES,
};

static const struct row {
    size_t width;
    int workers;
    enum event event;
    size_t at; /* the item with which that happens; later ones run until they are cancelled */
    size_t taken;
} rows[] = {
    {1, 1, NOTHING, ITEMS, ITEMS}, {6, 1, NOTHING, ITEMS, ITEMS},  {2, 2, NOTHING, ITEMS, ITEMS},
    {7, 4, NOTHING, ITEMS, ITEMS}, {50, 3, NOTHING, ITEMS, ITEMS}, {6, 1, TAKING_ENDS, 5, 6},
    {6, 4, TAKING_ENDS, 5, 6},     {6, 4, TAKING_FAILS, 9, 10},    {1, 1, STARTING_FAILS, 3, 3},
    {6, 4, STARTING_FAILS, 0, 0},  {6, 2, STOP_COMES, 5, ITEMS},
};

struct series {
    const struct row *row;
    struct job_window window;
    size_t started;
    size_t taken;
    struct item {
        struct job job;
        sem_t overtaken;
        bool returned;
    } items[ITEMS];
};

/* Where there is room for it, each even item waits until the next has come back. */
static int work(struct job *job, struct worker *worker, struct error *error)
{
    const struct series *series = job->context;
    struct item *item = (struct item *)job;
    size_t number = (size_t)(item - series->items);
    if (number > series->row->at) {
        poll(&(struct pollfd){.fd = worker->cancel, .events = POLLIN}, 1, -1);
        return error_cancelled(error);
    }
    if (number % 2 == 0 && series->row->workers > 1)
        sem_wait(&item->overtaken);
    return 0;
}

static void after_work(struct job *job)
{
    const struct series *series = job->context;
    struct item *item = (struct item *)job;
    item->returned = true;
    if (item > series->items)
        sem_post(&item[-1].overtaken);
}

static enum job_window_answer start(void *context, size_t number, struct error *error)
{
    struct series *series = context;
    ck_assert_uint_eq(number, series->started);
    ck_assert_uint_lt(number - series->taken, series->row->width);
    if (series->row->event == STARTING_FAILS && number == series->row->at)
        return error_system(error, "the item failed");
    if (number == ITEMS)
        return WINDOW_END;
    struct item *item = &series->items[series->started++];
    item->job = (struct job){.task = work, .on_done = after_work, .context = series};
    sem_init(&item->overtaken, 0, 0);
    engine_submit(series->window.engine, &item->job);
    return WINDOW_GO_ON;
}

static bool is_ready(void *context, size_t number)
{
    return ((const struct series *)context)->items[number].returned;
}

static enum job_window_answer take(void *context, size_t number, struct error *error)
{
    struct series *series = context;
    const struct item *item = &series->items[number];
    ck_assert_uint_eq(number, series->taken);
    ck_assert(item->returned);
    ck_assert_int_eq(error_is_cancel(&item->job.error), number > series->row->at);
    series->taken++;

    enum event event = number == series->row->at ? series->row->event : NOTHING;
    if (event == STOP_COMES)
        eventfd_write(series->window.stop, 1);
    if (event == TAKING_FAILS)
        return error_system(error, "the item failed");
    return event == TAKING_ENDS ? WINDOW_END : WINDOW_GO_ON;
}

START_TEST(takes_items_in_order_and_leaves_the_engine_idle)
{
    const struct row *row = &rows[_i];
    struct engine *engine = harness_new_engine(row->workers);
    AUTO_CLOSE int stop = row->event == STOP_COMES ? eventfd(0, EFD_CLOEXEC) : -1;
    struct series series = {row, {engine, row->width, stop, &series, start, is_ready, take}};

    if (row->event == TAKING_FAILS || row->event == STARTING_FAILS)
        ASSERT_FAILS(job_window_run(&series.window, &error), ERROR_SYSTEM, "the item failed");
    else
        ASSERT_OK(job_window_run(&series.window, &error));
    ck_assert_uint_eq(series.taken, row->taken);
    ck_assert(!engine_step(engine));
    engine_free(engine);
    for (size_t i = 0; i < ITEMS; i++)
        job_release(&series.items[i].job);
}
END_TEST

SUITE("engine/job_window")
{
    ADD_TABLE_TEST(takes_items_in_order_and_leaves_the_engine_idle, rows);
}
