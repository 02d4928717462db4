/* Keeps the ranking beside the grades, under the digest of the code that it is of. */
#include "classroom/similar_pairs.h"

#include "base/file.h"
#include "base/path.h"
#include "record/pair.h"
#include "similarity/storage.h"

#define RANKING_FILE OUTBOX_OWN_FOLDER "/ranking"

enum {
    MOST_RANKING_BYTES = 256 * MIB
};

static bool recall(const struct outbox *outbox, const struct corpus *corpus,
                   const struct digest *key, struct ranking *ranking)
{
    AUTO_FREE char *path = path_join(outbox->folder, RANKING_FILE);
    AUTO(buffer) text = {0};
    AUTO(error) ignored = {0};
    return file_read(path, MOST_RANKING_BYTES, &text, &ignored) == 0 &&
           ranking_decode(ranking, corpus, key, buffer_text(&text));
}

static int stage_pairs(struct similar_pairs *similar, struct outbox *outbox, struct error *error)
{
    similar->file =
        outbox_is_free(outbox, PAIRS_FILE) ? PAIRS_FILE : OUTBOX_OWN_FOLDER "/" PAIRS_FILE;
    FILE *stream = outbox_open(outbox, similar->file, error);
    if (!stream)
        return -1;
    ARRAY_EACH (pair, &similar->pairs.all)
        record_write_pair(stream, pair);
    return outbox_close_take(outbox, similar->file, stream, error);
}

int similar_pairs_stage(struct similar_pairs *similar, struct outbox *outbox,
                        const struct corpus *corpus, bool may_reuse, struct error *error)
{
    const struct ranking_options options = {RANKING_USUAL_SCORE, RANKING_USUAL_PAIRS};
    const struct digest key = ranking_key(corpus, options);
    bool intact = outbox_is_free(outbox, RANKING_FILE);
    AUTO(ranking) ranking = {0};
    similar->reused = may_reuse && intact && recall(outbox, corpus, &key, &ranking);
    if (!similar->reused)
        ranking_init(&ranking, corpus, options);
    similar->found = ranking.found;
    ranking_describe(&ranking, corpus, &similar->pairs);

    AUTO(buffer) text = {0};
    ranking_encode(&ranking, &key, &text);
    if (intact && outbox_put(outbox, RANKING_FILE, text.data, text.length, error) < 0)
        return -1;
    return stage_pairs(similar, outbox, error);
}

void similar_pairs_release(struct similar_pairs *similar)
{
    pairs_release(&similar->pairs);
}
