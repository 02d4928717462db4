/* Programs, parted by form feeds, are ranked in order, with matches at lines that they have. Blank
 * lines before a program change none of its fingerprints. */
#include <string.h>

#include "classroom/similarity/grams.h"
#include "classroom/similarity/ranking.h"
#include "tests/fuzz/fuzz.h"

static struct work work_of(const char *text, const struct dialect *dialect, size_t number)
{
    AUTO_FREE char *id = xasprintf("%zu", number);
    struct work work;
    work_init(&work, &(struct student){.name = id, .id = id}, NULL);
    work_add_file(&work, "a", text, dialect);
    return work;
}

static struct hashes fingerprints_of(const char *text, const struct dialect *dialect)
{
    AUTO(work) work = work_of(text, dialect, 0);
    AUTO(grams) grams = {0};
    struct hashes fingerprints = {0};
    grams_init(&grams, &work, &(struct hashes){0});
    grams_winnow(&grams, &fingerprints);
    return fingerprints;
}

static void check_fingerprints(const char *text, const struct dialect *dialect)
{
    AUTO_FREE char *lowered = xasprintf("\n\n%s", text);
    AUTO(hashes) first = fingerprints_of(text, dialect);
    AUTO(hashes) second = fingerprints_of(lowered, dialect);
    REQUIRE(first.all.count == second.all.count);
    for (size_t i = 0; i < first.all.count; i++) {
        uint64_t hash = first.all.items[i];
        REQUIRE(hash == second.all.items[i] && hash != NO_GRAM && hash >> GRAM_BITS == 0);
        REQUIRE(gram_syntax(hash) == dialect->syntax && (i == 0 || first.all.items[i - 1] < hash));
    }
}

static void check_passage(const struct matched_lines *passage, const struct work *work)
{
    int lines = 1;
    for (const char *at = work->files.items[0].text; *at; at++)
        lines += *at == '\n';
    REQUIRE(passage->first_line >= 1 && passage->first_line <= passage->last_line);
    REQUIRE(passage->last_line <= lines);
}

static void fuzz(struct buffer *input)
{
    static const char *const languages[] = {"c", "cpp", "java", "python3"};
    const struct dialect *dialect = dialect_find(languages[take_choice(input) % 4]);
    charset_mend(input);
    AUTO_FREE char *text = text_replaced(buffer_text(input), "\r", "\n");
    AUTO(strlist) texts = {0};
    strlist_split(&texts, text, "\f");
    if (texts.count == 0)
        return;
    check_fingerprints(texts.items[0], dialect);
    strlist_add(&texts, texts.items[0]);

    AUTO(corpus) corpus = {0};
    for (size_t i = 0; i < texts.count; i++) {
        struct work work = work_of(texts.items[i], dialect, i);
        corpus_add_take(&corpus, &work);
    }
    AUTO(ranking) ranking = {0};
    ranking_init(&ranking, &corpus, (struct ranking_options){.most_pairs = 5});
    REQUIRE(ranking.best.count <= 5 && ranking.best.count <= ranking.found);
    ARRAY_EACH (pair, &ranking.best) {
        REQUIRE(pair->a < pair->b && pair->b < corpus.works.count);
        REQUIRE(pair->score >= 0 &&
                pair->score <= (pair == ranking.best.items ? 1 : pair[-1].score));
        ARRAY_EACH (match, &pair->matches) {
            check_passage(&match->a, &corpus.works.items[pair->a]);
            check_passage(&match->b, &corpus.works.items[pair->b]);
        }
        ARRAY_EACH (trait, &pair->traits) {
            const char *source = corpus.works.items[pair->a].files.items[0].text;
            REQUIRE(trait->a.offset + trait->a.length <= strlen(source) && trait->holders >= 2);
        }
    }
    ARRAY_EACH (group, &ranking.groups)
        REQUIRE(group->members.count >= 3 && group->identical <= group->members.count);
}
