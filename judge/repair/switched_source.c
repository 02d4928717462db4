/* Writes each slot as a chain of conditions, with every form on lines of its own so that a
 * compiler's error names the form that is at fault. */
#include "repair/switched_source.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "base/embed.h"
#include "base/text.h"

#define STEPS_MARK "judge-steps "
#define SLOT_MARK "judge-slot "

EMBED(switch_in_c, "repair/switches/switch.c.in");
EMBED(switch_in_java, "repair/switches/switch.java.in");
EMBED(switch_in_python, "repair/switches/switch.py.in");

/* How to write one form. @TEST is its condition, @CODE its text, and @NEXT a new line. */
struct chain {
    const char *first;
    const char *middle;
    const char *last;
};

#define BRACE_GAP                                                                         \
    {                                                                                     \
        " if (@TEST) { @CODE }", "@NEXTif (@TEST) { @CODE }", "@NEXTif (@TEST) { @CODE }" \
    }
#define BRACE_STATEMENT                                                                     \
    {                                                                                       \
        "{ if (@TEST) { @CODE }", "@NEXTelse if (@TEST) { @CODE }", "@NEXTelse { @CODE } }" \
    }
#define BRACE_VALUE                                                     \
    {                                                                   \
        "(@TEST ? (@CODE)", "@NEXT: @TEST ? (@CODE)", "@NEXT: (@CODE))" \
    }
#define PYTHON_VALUE                                                            \
    {                                                                           \
        "((@CODE) if @TEST", "@NEXTelse (@CODE) if @TEST", "@NEXTelse (@CODE))" \
    }

static const struct switch_syntax {
    const char *runtime;
    const char *ask;    /* the name of the function that counts a step and gives the choice */
    const char *choice; /* and of the array of choices */
    struct chain chains[SLOT_GAP + 1];
} syntaxes[] = {
    [SYNTAX_C] = {switch_in_c,
                  "judge_at",
                  "judge_choice",
                  {
                      [SLOT_STATEMENT] = BRACE_STATEMENT,
                      [SLOT_CONDITION] = {"(@TEST ? !!(@CODE)", "@NEXT: @TEST ? !!(@CODE)",
                                          "@NEXT: !!(@CODE))"},
                      [SLOT_VALUE] = BRACE_VALUE,
                      [SLOT_STEP] = {"(@TEST ? (void)(@CODE)", "@NEXT: @TEST ? (void)(@CODE)",
                                     "@NEXT: (void)(@CODE))"},
                      [SLOT_GAP] = BRACE_GAP,
                  }},
    [SYNTAX_JAVA] = {switch_in_java,
                     "JudgeEdits.at",
                     "JudgeEdits.choice",
                     {
                         [SLOT_STATEMENT] = BRACE_STATEMENT,
                         [SLOT_CONDITION] = BRACE_VALUE,
                         [SLOT_VALUE] = BRACE_VALUE,
                         [SLOT_STEP] = {"JudgeEdits.use(@TEST ? (@CODE)", "@NEXT: @TEST ? (@CODE)",
                                        "@NEXT: (@CODE))"},
                         [SLOT_GAP] = BRACE_GAP,
                     }},
    [SYNTAX_PYTHON] =
        {switch_in_python,
         "judge_at",
         "judge_choice",
         {
             [SLOT_STATEMENT] = {"if @TEST:@NEXT @CODE", "@NEXTelif @TEST:@NEXT @CODE",
                                 "@NEXTelse:@NEXT @CODE"},
             [SLOT_CONDITION] = PYTHON_VALUE,
             [SLOT_VALUE] = PYTHON_VALUE,
             [SLOT_GAP] = {"", "@NEXTif @TEST:@NEXT @CODE", "@NEXTif @TEST:@NEXT @CODE"},
         }},
};

struct writer {
    struct switched_source *switched;
    const struct structure *structure;
    const struct switch_syntax *syntax;
    size_t copied; /* of the source */
    struct line_owner owner;
};

/* A line belongs to the first form that has something on it. */
static void write_bytes(struct writer *writer, const char *text, size_t length)
{
    struct switched_source *switched = writer->switched;
    buffer_append(&switched->text, text, length);
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n')
            ARRAY_PUSH(&switched->lines, {-1, -1});
        else if (ARRAY_LAST(&switched->lines)->slot < 0)
            *ARRAY_LAST(&switched->lines) = writer->owner;
    }
}

static void write_text(struct writer *writer, const char *text)
{
    write_bytes(writer, text, strlen(text));
}

static void copy_source(struct writer *writer, size_t end)
{
    writer->owner = (struct line_owner){-1, -1};
    if (end > writer->copied)
        write_bytes(writer, writer->structure->source->data + writer->copied, end - writer->copied);
    writer->copied = MAX(writer->copied, end);
}

static void write_form(struct writer *writer, const char *pattern, const char *code)
{
    const struct slot *slot = &writer->structure->slots.items[writer->owner.slot];
    bool is_original = writer->owner.proposal < 0;
    AUTO_FREE char *test = is_original
                               ? xasprintf("%s(%d) == 0", writer->syntax->ask, writer->owner.slot)
                               : xasprintf("%s[%d] == %d", writer->syntax->choice,
                                           writer->owner.slot, writer->owner.proposal + 1);
    AUTO_FREE char *next = xasprintf("\n%s", slot_block(writer->structure, slot)->indent);
    for (const char *mark; (mark = strchr(pattern, '@')); pattern = mark + strlen("@TEST")) {
        write_bytes(writer, pattern, (size_t)(mark - pattern));
        write_text(writer, mark[1] == 'T' ? test : mark[1] == 'C' ? code : next);
    }
    write_text(writer, pattern);
}

/* The text of the slot as PROPOSAL changes it, or null if it does not. */
static char *form_of(const struct structure *structure, int index, const struct proposal *proposal)
{
    const struct slot *slot = &structure->slots.items[index];
    bool is_gap = slot->kind == SLOT_GAP;
    size_t start = is_gap ? word_end(structure, slot->last) : word_start(structure, slot->first);
    AUTO(patch) part = {0};
    ARRAY_EACH (change, &proposal->patch.changes) {
        if (change->slot == index) {
            patch_add(&part, change);
            ARRAY_LAST(&part.changes)->offset -= start;
        }
    }
    if (part.changes.count == 0)
        return NULL;
    const struct buffer original = {structure->source->data + start,
                                    word_end(structure, slot->last) - start, 0};
    AUTO(buffer) form = {0};
    patch_apply(&part, &original, &form);
    return form.length == 0 && structure_is_python(structure) ? xstrdup("pass")
                                                              : text_trimmed(buffer_text(&form));
}

/* The last form has no condition, which shows Java that one of them always runs. Without others,
 * that is the original once more. */
static void write_forms(struct writer *writer, int index, const struct proposal *const *proposals,
                        size_t count)
{
    const struct slot *slot = &writer->structure->slots.items[index];
    const struct chain *chain = &writer->syntax->chains[slot->kind];
    AUTO_FREE char *original = words_text(writer->structure, slot->first, slot->last);
    writer->owner = (struct line_owner){index, -1};
    if (slot->kind != SLOT_GAP)
        write_form(writer, chain->first, original);
    AUTO_FREE char *held = NULL;
    for (size_t i = 0; i < count; i++) {
        char *form = proposals[i] ? form_of(writer->structure, index, proposals[i]) : NULL;
        if (!form)
            continue;
        if (held)
            write_form(writer, chain->middle, held);
        replace_take(&held, form);
        writer->owner.proposal = (int)i;
    }
    if (held || slot->kind != SLOT_GAP)
        write_form(writer, chain->last, held ? held : original);
    if (held && !structure_is_python(writer->structure))
        write_text(writer, "\n");
    writer->copied = word_end(writer->structure, slot->last);
}

static void write_slot(struct writer *writer, int index, const struct proposal *const *proposals,
                       size_t count, bool is_frozen)
{
    const struct structure *structure = writer->structure;
    const struct slot *slot = &structure->slots.items[index];
    const struct block *block = slot_block(structure, slot);
    copy_source(writer, slot->kind == SLOT_GAP ? word_end(structure, slot->last)
                                               : word_start(structure, slot->first));
    if (block->lacks_braces && index == block->first_gap)
        write_text(writer, " {");
    if (block->lacks_braces && !slot->in_head && structure_is_python(structure)) {
        write_text(writer, "\n");
        write_text(writer, block->indent);
    }
    if (!is_frozen)
        write_forms(writer, index, proposals, count);
    if (block->lacks_braces && index == block->last_gap)
        write_text(writer, " }");
}

/* A precompiled header is used only before any code, and so are Python's future statements. */
static size_t runtime_offset(const struct structure *structure)
{
    if (structure_is_java(structure))
        return structure->source->length;
    int last = (int)structure_code(structure)->words.count - 1;
    int word = 0;
    for (int i = 0; (i = words_find(structure, i, last, " __future__ ")) >= 0; i++) {
        for (word = i; word <= last && !word_at(structure, word)->begins_line;)
            word = passage_skip(structure_code(structure), word);
    }
    return word_start(structure, word);
}

static void write_runtime(struct writer *writer, size_t offset)
{
    AUTO_FREE char *count = xasprintf("%zu", writer->structure->slots.count + 1);
    AUTO_FREE char *runtime = text_replaced(writer->syntax->runtime, "@SLOTS@", count);
    copy_source(writer, offset);
    write_text(writer, "\n");
    write_text(writer, runtime);
}

void switched_source_init(struct switched_source *switched, const struct structure *structure,
                          const struct proposal *const *proposals, size_t count, const bool *frozen)
{
    *switched = (struct switched_source){0};
    ARRAY_PUSH(&switched->lines, {-1, -1});
    struct writer writer = {switched, structure, .syntax = &syntaxes[structure->dialect->syntax]};
    size_t offset = runtime_offset(structure);
    bool comes_first = offset < structure->source->length;
    if (comes_first)
        write_runtime(&writer, offset);
    for (size_t i = 0; i < structure->slots.count; i++)
        write_slot(&writer, (int)i, proposals, count, frozen[i]);
    copy_source(&writer, structure->source->length);
    if (!comes_first)
        write_runtime(&writer, offset);
}

void switched_source_release(struct switched_source *switched)
{
    buffer_release(&switched->text);
    ARRAY_RELEASE(&switched->lines);
}

void switched_setting_init(struct buffer *setting, int64_t most_steps, bool traces)
{
    buffer_printf(setting, "JUDGE_EDITS=%" PRId64 " %d", most_steps, traces);
}

void switched_setting_add(struct buffer *setting, const struct proposal *proposal, size_t number)
{
    ARRAY_EACH (change, &proposal->patch.changes) {
        if (change->slot != NO_SLOT)
            buffer_printf(setting, " %d %zu", change->slot, number + 1);
    }
}

static const char *find_mark(const struct buffer *errors, const char *from, const char *mark)
{
    const char *end = buffer_text(errors) + errors->length;
    const char *found = memmem(from, (size_t)(end - from), mark, strlen(mark));
    return found ? found + strlen(mark) : NULL;
}

int64_t switched_report_read(const struct buffer *errors, bool *ran, size_t slot_count)
{
    int64_t steps = 0;
    for (const char *at = buffer_text(errors); (at = find_mark(errors, at, STEPS_MARK));)
        steps = MAX(steps, MIN(strtoll(at, NULL, 10), INT32_MAX));
    for (const char *at = buffer_text(errors); ran && (at = find_mark(errors, at, SLOT_MARK));) {
        unsigned long slot = strtoul(at, NULL, 10);
        if (slot < slot_count)
            ran[slot] = true;
    }
    return steps;
}
