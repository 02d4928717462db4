/* Things that are made once, by whichever thread needs them first, and then shared. */
#pragma once

#include <pthread.h>

#include "codec/digest.h"
#include "model/program.h"

struct memo_kind {
    size_t size;
    int (*make)(void *thing, void *context, struct error *error); /* THING starts zeroed */
    void (*release)(void *thing);                                 /* may be null */
};

struct memos {
    pthread_mutex_t lock; /* guards the list, but not what is in the memos */
    ARRAY(struct memo *) all;
};

#define NO_MEMOS ((struct memos){.lock = PTHREAD_MUTEX_INITIALIZER})

/* The thing of this KIND and NAME, or null with the error that making it gave. It is valid until
 * MEMOS is released. */
const void *memos_get(struct memos *memos, const struct memo_kind *kind, const char *name,
                      void *context, struct error *error);

/* Has each thing made anew when it is next asked for. Those who have the old one may keep it. */
void memos_expire(struct memos *memos);

/* Leaves MEMOS empty. */
void memos_release(struct memos *memos);

/* Tells PROGRAM from the other programs of its problem, without reading its files. */
struct digest memo_name_of_program(const struct program *program);
