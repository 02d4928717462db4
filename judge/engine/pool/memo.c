/* A list of memos. It is short: one for each toolchain, or for each program of a package. */
#include "engine/pool/memo.h"

#include "base/text.h"

struct memo {
    const struct memo_kind *kind;
    char *name;
    bool expired;
    pthread_mutex_t lock; /* held while the thing is made */
    void *thing;
    struct error error;
};

static struct memo *find_or_add(struct memos *memos, const struct memo_kind *kind, const char *name)
{
    ARRAY_EACH (memo, &memos->all) {
        if ((*memo)->kind == kind && !(*memo)->expired && text_equal((*memo)->name, name))
            return *memo;
    }
    struct memo *memo = xmalloc(sizeof *memo);
    *memo = (struct memo){.kind = kind, .name = xstrdup(name), .lock = PTHREAD_MUTEX_INITIALIZER};
    ARRAY_PUSH(&memos->all, memo);
    return memo;
}

const void *memos_get(struct memos *memos, const struct memo_kind *kind, const char *name,
                      void *context, struct error *error)
{
    pthread_mutex_lock(&memos->lock);
    struct memo *memo = find_or_add(memos, kind, name);
    pthread_mutex_unlock(&memos->lock);

    pthread_mutex_lock(&memo->lock);
    if (!memo->thing) {
        memo->thing = xcalloc(1, kind->size);
        if (kind->make(memo->thing, context, &memo->error) == 0)
            error_release(&memo->error);
    }
    pthread_mutex_unlock(&memo->lock);

    if (memo->error.kind == ERROR_NONE)
        return memo->thing;
    error_copy(error, &memo->error);
    return NULL;
}

void memos_expire(struct memos *memos)
{
    pthread_mutex_lock(&memos->lock);
    ARRAY_EACH (memo, &memos->all)
        (*memo)->expired = true;
    pthread_mutex_unlock(&memos->lock);
}

void memos_release(struct memos *memos)
{
    ARRAY_EACH (slot, &memos->all) {
        struct memo *memo = *slot;
        if (memo->kind->release)
            memo->kind->release(memo->thing);
        free(memo->thing);
        free(memo->name);
        error_release(&memo->error);
        free(memo);
    }
    ARRAY_RELEASE(&memos->all);
}

struct digest memo_name_of_program(const struct program *program)
{
    struct hasher *hasher = hasher_new();
    hasher_add_text(hasher, program->name);
    hasher_add_text(hasher, program->language);
    hasher_add_text(hasher, program->entry_point);
    hasher_add_text(hasher, program->home);
    hasher_add_text(hasher, program->folder_name);
    hasher_add_integer(hasher, program->from_package);
    ARRAY_EACH (file, &program->files) {
        hasher_add_text(hasher, file->name);
        hasher_add_text(hasher, file->path);
        hasher_add_integer(hasher, file->uncompiled);
    }
    return hasher_finish(hasher);
}
