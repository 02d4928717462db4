/* Collects works, within limits. */
#include "classroom/similarity/corpus.h"

#include <string.h>

#include "base/text.h"

#define CORPUS_MOST_BYTES (2048 * MIB)

static char *team_of(const struct student *student)
{
    if (student->group || student->partners.count == 0)
        return xstrdup(student->group);
    AUTO(strlist) names = {0};
    strlist_add(&names, student->name);
    strlist_add_all(&names, &student->partners);
    strlist_sort(&names);
    return strlist_join(&names, "\n");
}

void work_init(struct work *work, const struct student *student, const char *problem)
{
    *work = (struct work){
        .problem = xstrdup(problem),
        .name = xstrdup(student->name),
        .id = xstrdup(student->id),
        .author = xasprintf("%s\n%s", student->id, student->name),
        .team = team_of(student),
    };
}

void work_release(struct work *work)
{
    free(work->problem);
    free(work->name);
    free(work->id);
    free(work->author);
    free(work->team);
    free(work->earlier_class);
    free(work->wrong_case);
    free(work->wrong_output);
    ARRAY_EACH (file, &work->files) {
        free(file->name);
        free(file->text);
    }
    ARRAY_RELEASE(&work->files);
    *work = (struct work){0};
}

void work_add_file(struct work *work, const char *name, const char *text,
                   const struct dialect *dialect)
{
    size_t length = strlen(text);
    if (work->bytes + length > WORK_MOST_BYTES) {
        work->cut = true;
        return;
    }
    work->bytes += length;
    ARRAY_PUSH(&work->files, {xstrdup(name), xstrdup(text), dialect});
}

bool works_share_author(const struct work *a, const struct work *b)
{
    return text_equal(a->author, b->author) || (a->team && text_equal(a->team, b->team));
}

void corpus_add_take(struct corpus *corpus, struct work *work)
{
    bool full = corpus->works.count == CORPUS_MOST_WORKS ||
                corpus->bytes + (int64_t)work->bytes > CORPUS_MOST_BYTES;
    if (full)
        strlist_addf(&corpus->notes, "%s: not compared, since the class has over %lld MiB of code",
                     work->name, CORPUS_MOST_BYTES / MIB);
    else if (work->cut)
        strlist_addf(&corpus->notes, "%s: files beyond %lld KiB of code were not compared",
                     work->name, WORK_MOST_BYTES / KIB);
    if (full || work->files.count == 0) {
        work_release(work);
        return;
    }
    corpus->bytes += (int64_t)work->bytes;
    ARRAY_PUSH(&corpus->works, *work);
    *work = (struct work){0};
}

void corpus_release(struct corpus *corpus)
{
    ARRAY_EACH (work, &corpus->works)
        work_release(work);
    ARRAY_RELEASE(&corpus->works);
    work_release(&corpus->base);
    strlist_release(&corpus->notes);
    corpus->bytes = 0;
}

static void hash_work(struct hasher *hasher, const struct work *work)
{
    hasher_add_text(hasher, work->problem);
    hasher_add_text(hasher, work->author);
    hasher_add_text(hasher, work->team);
    hasher_add_integer(hasher, work->earlier_class != NULL);
    hasher_add_integer(hasher, (int64_t)work->files.count);
    ARRAY_EACH (file, &work->files) {
        hasher_add_text(hasher, file->dialect->language);
        hasher_add_text(hasher, file->text);
    }
    /* Shards name their starter code and earlier classes by this digest, and those have none. */
    if (work->wrong_case) {
        hasher_add_text(hasher, work->wrong_case);
        hasher_add_text(hasher, work->wrong_output);
    }
}

struct digest corpus_digest(const struct corpus *corpus)
{
    struct hasher *hasher = hasher_new();
    hash_work(hasher, &corpus->base);
    ARRAY_EACH (work, &corpus->works)
        hash_work(hasher, work);
    return hasher_finish(hasher);
}
