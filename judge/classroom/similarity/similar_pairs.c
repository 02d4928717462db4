/* Keeps the ranking beside the grades, under the digest of the code that it is of. */
#include "classroom/similarity/similar_pairs.h"

#include "base/file.h"
#include "base/path.h"
#include "classroom/similarity/description.h"
#include "classroom/similarity/ranking_cache.h"
#include "record/pair.h"

#define RANKING_FILE OUTPUT_DIR_OWN_FOLDER "/ranking"

enum {
    MOST_RANKING_BYTES = 256 * MIB
};

static bool recall(const struct output_dir *output_dir, const struct corpus *corpus,
                   const struct digest *key, struct ranking *ranking)
{
    AUTO_FREE char *path = path_join(output_dir->folder, RANKING_FILE);
    AUTO(buffer) text = {0};
    AUTO(error) ignored = {0};
    return file_read(path, MOST_RANKING_BYTES, &text, &ignored) == 0 &&
           ranking_decode(ranking, corpus, key, buffer_text(&text));
}

static int stage_pairs(struct similar_pairs *similar, struct output_dir *output_dir,
                       struct error *error)
{
    similar->file = output_dir_is_free(output_dir, PAIRS_FILE) ? PAIRS_FILE
                                                               : OUTPUT_DIR_OWN_FOLDER
                        "/" PAIRS_FILE;
    FILE *stream = output_dir_open(output_dir, similar->file, error);
    if (!stream)
        return -1;
    ARRAY_EACH (pair, &similar->pairs.all)
        record_write_pair(stream, pair);
    ARRAY_EACH (group, &similar->pairs.groups)
        record_write_similar_group(stream, group);
    return output_dir_close_take(output_dir, similar->file, stream, error);
}

/* Appends the ranking to TEXT, as it is to be kept. */
static void rank(struct similar_pairs *similar, const struct output_dir *output_dir,
                 const struct corpus *corpus, bool may_reuse, struct buffer *text)
{
    const struct ranking_options options = {RANKING_STANDING_OUT, RANKING_USUAL_PAIRS};
    const struct digest key = ranking_key(corpus, options);
    AUTO(ranking) ranking = {0};
    similar->reused = may_reuse && recall(output_dir, corpus, &key, &ranking);
    if (!similar->reused)
        ranking_init(&ranking, corpus, options);
    similar->found = ranking.found;
    ranking_describe(&ranking, corpus, &similar->pairs);
    ranking_encode(&ranking, &key, text);
}

int similar_pairs_stage(struct similar_pairs *similar, struct output_dir *output_dir,
                        const struct corpus *corpus, bool may_reuse, struct error *error)
{
    bool intact = output_dir_is_free(output_dir, RANKING_FILE);
    AUTO(buffer) text = {0};
    rank(similar, output_dir, corpus, may_reuse && intact, &text);
    if (intact && output_dir_put(output_dir, RANKING_FILE, text.data, text.length, error) < 0)
        return -1;
    return stage_pairs(similar, output_dir, error);
}

void similar_pairs_find(struct similar_pairs *similar, const struct output_dir *output_dir,
                        const struct corpus *corpus)
{
    AUTO(buffer) text = {0};
    rank(similar, output_dir, corpus, output_dir_is_free(output_dir, RANKING_FILE), &text);
}

void similar_pairs_release(struct similar_pairs *similar)
{
    pairs_release(&similar->pairs);
}
