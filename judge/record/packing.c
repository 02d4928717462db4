/* The result of a case or a check as bytes for the cache.
 *
 * JSON would lose raw bytes and the last digits of a score. Here every number is eight bytes, low
 * byte first, and a string is its length and its bytes. One walk over the fields both encodes and
 * decodes, so the two cannot disagree. */
#include <endian.h>
#include <string.h>

#include "record/record.h"

enum {
    PACKING_VERSION = 8 /* raise it with any change to the walk */
};

struct packer {
    struct buffer *out; /* null when decoding */
    const char *rest;   /* what is still to be decoded */
    size_t rest_length;
    bool broken;
};

/* The next LENGTH bytes to decode, or null if there are fewer. */
static const char *take_bytes(struct packer *packer, uint64_t length)
{
    packer->broken |= length > packer->rest_length;
    if (packer->broken)
        return NULL;
    packer->rest += length;
    packer->rest_length -= (size_t)length;
    return packer->rest - length;
}

/* Encodes WORD and returns it, or returns the word that it decodes. */
static uint64_t pack_word(struct packer *packer, uint64_t word)
{
    uint64_t stored = htole64(word);
    if (packer->out) {
        buffer_append(packer->out, &stored, sizeof stored);
        return word;
    }
    const char *bytes = take_bytes(packer, sizeof stored);
    if (!bytes)
        return 0;
    memcpy(&stored, bytes, sizeof stored);
    return le64toh(stored);
}

/* The same for a word that cannot be more than MOST. */
static uint64_t pack_bounded(struct packer *packer, uint64_t word, uint64_t most)
{
    word = pack_word(packer, word);
    packer->broken |= word > most;
    return word > most ? 0 : word;
}

/* A word that does not fit the field is damage. */
#define PACK_INTEGER(packer, field)                            \
    do {                                                       \
        uint64_t word_ = pack_word(packer, (uint64_t)(field)); \
        (field) = (__typeof__(field))word_;                    \
        (packer)->broken |= (uint64_t)(field) != word_;        \
    } while (0)

static void pack_bool(struct packer *packer, bool *value)
{
    *value = pack_bounded(packer, *value, true);
}

static void pack_double(struct packer *packer, double *value)
{
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = pack_word(packer, bits);
    memcpy(value, &bits, sizeof bits);
}

static void pack_buffer(struct packer *packer, struct buffer *buffer)
{
    uint64_t length = pack_word(packer, buffer->length);
    if (packer->out) {
        buffer_append(packer->out, buffer->data, buffer->length);
        return;
    }
    const char *bytes = take_bytes(packer, length);
    if (bytes)
        buffer_append(buffer, bytes, (size_t)length);
}

static void pack_text(struct packer *packer, char **text)
{
    bool present = *text != NULL;
    pack_bool(packer, &present);
    if (!present)
        return;
    struct buffer contents = {.data = *text, .length = *text ? strlen(*text) : 0};
    pack_buffer(packer, &contents);
    packer->broken |= strlen(buffer_text(&contents)) != contents.length;
    *text = buffer_take(&contents);
}

static void pack_sample(struct packer *packer, struct sample *sample)
{
    pack_buffer(packer, &sample->start);
    PACK_INTEGER(packer, sample->total_bytes);
}

static void pack_excerpt(struct packer *packer, struct excerpt *excerpt)
{
    pack_buffer(packer, &excerpt->text);
    PACK_INTEGER(packer, excerpt->line);
    excerpt->highlight = (size_t)pack_bounded(packer, excerpt->highlight, excerpt->text.length);
    excerpt->highlight_length = (size_t)pack_bounded(packer, excerpt->highlight_length,
                                                     excerpt->text.length - excerpt->highlight);
    pack_bool(packer, &excerpt->cut_before);
    pack_bool(packer, &excerpt->cut_after);
    pack_bool(packer, &excerpt->ended);
}

static void pack_list(struct packer *packer, struct strlist *list)
{
    uint64_t count = pack_word(packer, list->count);
    for (uint64_t i = 0; i < count && !packer->broken; i++) {
        char *text = packer->out ? list->items[i] : NULL;
        pack_text(packer, &text);
        packer->broken |= !text;
        if (!packer->out && text)
            strlist_add_take(list, text);
    }
}

static void pack_suggestion(struct packer *packer, struct suggestion *suggestion)
{
    pack_text(packer, &suggestion->text);
    pack_text(packer, &suggestion->secret_text);
    pack_text(packer, &suggestion->file);
    pack_text(packer, &suggestion->kind);
    pack_text(packer, &suggestion->preview);
    PACK_INTEGER(packer, suggestion->generated_inputs);
    pack_bool(packer, &suggestion->from_secret);
    uint64_t count = pack_word(packer, suggestion->edits.count);
    for (uint64_t i = 0; i < count && !packer->broken; i++) {
        if (!packer->out)
            ARRAY_PUSH(&suggestion->edits, {0});
        struct suggested_edit *edit = &suggestion->edits.items[i];
        PACK_INTEGER(packer, edit->line);
        PACK_INTEGER(packer, edit->column);
        pack_text(packer, &edit->before);
        pack_text(packer, &edit->after);
        packer->broken |= !edit->before || !edit->after || !suggestion->text;
    }
}

static void pack_diagnosis(struct packer *packer, struct diagnosis *diagnosis)
{
    pack_suggestion(packer, &diagnosis->suggestion);
    pack_text(packer, &diagnosis->text);
    pack_text(packer, &diagnosis->secret_text);
    pack_text(packer, &diagnosis->file);
    PACK_INTEGER(packer, diagnosis->line);
    pack_text(packer, &diagnosis->mistake);
    pack_list(packer, &diagnosis->trace);
    pack_list(packer, &diagnosis->warnings);
}

static void pack_files(struct packer *packer, struct evidence *evidence)
{
    uint64_t count = pack_word(packer, evidence->files.count);
    for (uint64_t i = 0; i < count && !packer->broken; i++) {
        if (!packer->out)
            ARRAY_PUSH(&evidence->files, {0});
        struct shown_file *file = &evidence->files.items[i];
        pack_text(packer, &file->name);
        packer->broken |= !file->name;
        pack_sample(packer, &file->contents);
    }
}

static void pack_evidence(struct packer *packer, struct evidence **slot)
{
    bool present = *slot != NULL;
    pack_bool(packer, &present);
    if (!present)
        return;
    if (!*slot)
        *slot = xcalloc(1, sizeof **slot);
    struct evidence *evidence = *slot;
    pack_text(packer, &evidence->call);
    pack_list(packer, &evidence->args);
    pack_files(packer, evidence);
    pack_sample(packer, &evidence->input);
    pack_sample(packer, &evidence->output);
    pack_text(packer, &evidence->output_file);
    evidence->match = (enum match_mode)pack_bounded(packer, evidence->match, MATCH_WHITE_DIFF);
    pack_sample(packer, &evidence->answer);
    pack_buffer(packer, &evidence->errors);
    pack_bool(packer, &evidence->has_difference);
    pack_excerpt(packer, &evidence->difference.expected);
    pack_excerpt(packer, &evidence->difference.actual);
    pack_text(packer, &evidence->hint);
    pack_diagnosis(packer, &evidence->diagnosis);
}

static void pack_case(struct packer *packer, struct case_result *item)
{
    packer->broken |= pack_word(packer, PACKING_VERSION) != PACKING_VERSION;
    pack_text(packer, &item->name);
    item->verdict = (enum verdict)pack_bounded(packer, item->verdict, VERDICT_COUNT - 1);
    PACK_INTEGER(packer, item->cpu_ns);
    PACK_INTEGER(packer, item->wall_ns);
    PACK_INTEGER(packer, item->memory_bytes);
    PACK_INTEGER(packer, item->exit_code);
    PACK_INTEGER(packer, item->signal);
    PACK_INTEGER(packer, item->runs);
    PACK_INTEGER(packer, item->text_quirks);
    pack_bool(packer, &item->cached);
    pack_bool(packer, &item->borderline);
    pack_bool(packer, &item->wall_clock);
    pack_bool(packer, &item->stack_ran_out);
    pack_bool(packer, &item->process_denied);
    pack_bool(packer, &item->stray_exit);
    pack_bool(packer, &item->extra_text);
    pack_bool(packer, &item->needs_last_newline);
    item->award.kind = (enum award_kind)pack_bounded(packer, item->award.kind, AWARD_MULTIPLIER);
    pack_double(packer, &item->award.value);
    pack_double(packer, &item->score);
    pack_text(packer, &item->message);
    pack_text(packer, &item->judge_message);
    pack_text(packer, &item->team_message);
    pack_evidence(packer, &item->evidence);
}

void record_case_encode(const struct case_result *result, struct buffer *bytes)
{
    AUTO(case_result) copy = {0}; /* the walk stores every field that it passes */
    case_result_copy(&copy, result);
    pack_case(&(struct packer){.out = bytes}, &copy);
}

bool record_case_decode(const void *bytes, size_t length, struct case_result *result)
{
    struct packer packer = {.rest = bytes, .rest_length = length};
    *result = (struct case_result){0};
    pack_case(&packer, result);
    if (!packer.broken && packer.rest_length == 0)
        return true;
    case_result_release(result);
    return false;
}

static void pack_check(struct packer *packer, struct check_result *item)
{
    pack_text(packer, &item->name);
    packer->broken |= !item->name;
    pack_bool(packer, &item->passed);
    pack_text(packer, &item->message);
    pack_text(packer, &item->public_message);
}

void record_checks_encode(const struct check_results *results, struct buffer *bytes)
{
    struct packer packer = {.out = bytes};
    pack_word(&packer, PACKING_VERSION);
    pack_word(&packer, results->all.count);
    ARRAY_EACH (item, &results->all) {
        struct check_result copy = *item;
        pack_check(&packer, &copy);
    }
}

bool record_checks_decode(const void *bytes, size_t length, struct check_results *results)
{
    struct packer packer = {.rest = bytes, .rest_length = length};
    packer.broken |= pack_word(&packer, 0) != PACKING_VERSION;
    for (uint64_t left = pack_word(&packer, 0); left > 0 && !packer.broken; left--)
        pack_check(&packer, check_results_add_take(results, NULL, false, NULL));
    if (!packer.broken && packer.rest_length == 0 && results->all.count > 0)
        return true;
    check_results_release(results);
    return false;
}
