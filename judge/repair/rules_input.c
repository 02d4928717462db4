/* Edits of the formats of scanf and printf, whose conversions must match the types of variables. */
#include <string.h>

#include "base/text.h"
#include "repair/rules.h"
#include "repair/string_literal.h"

static void propose_format(struct proposer *proposer, double weight, int word,
                           const struct string_literal *literal, const char *text,
                           const struct strlist *conversions)
{
    AUTO_FREE char *source = string_literal_spell(literal, text, conversions);
    bool reads = slot_mentions(proposer->structure, proposer_slot(proposer), READING_WORDS);
    if (source)
        propose(proposer, weight, reads ? CHANGE_INPUT : CHANGE_NUMBER_FORMAT, word, word, "%s",
                source);
}

static void propose_conversion(struct proposer *proposer, double weight, int word,
                               const struct string_literal *literal, size_t index,
                               const char *conversion)
{
    AUTO(strlist) conversions = {0};
    strlist_add_all(&conversions, &literal->conversions);
    replace_take(&conversions.items[index], xstrdup(conversion));
    propose_format(proposer, weight, word, literal, literal->text, &conversions);
}

static const char *conversion_for_type(const char *type, bool reads)
{
    static const char *const conversions[][3] = {
        {"int", "%d", "%d"},
        {"long", "%ld", "%ld"},
        {"long int", "%ld", "%ld"},
        {"long long", "%lld", "%lld"},
        {"long long int", "%lld", "%lld"},
        {"float", "%f", "%f"},
        {"double", "%f", "%lf"},
        {"char", "%c", "%c"},
    };
    for (size_t i = 0; i < COUNT_OF(conversions); i++) {
        if (text_equal(conversions[i][0], type))
            return conversions[i][1 + reads];
    }
    return NULL;
}

static void match_argument(struct proposer *proposer, int word,
                           const struct string_literal *literal, size_t index, int argument)
{
    const struct structure *structure = proposer->structure;
    bool reads = slot_mentions(structure, proposer_slot(proposer), READING_WORDS);
    bool has_address = word_is(structure, argument, " & ");
    const struct variable *variable = word_variable(structure, argument + has_address);
    const char *conversion = literal->conversions.items[index];
    if (!variable || (variable->dimensions > 0 && strpbrk(conversion, "s]")))
        return;
    AUTO_FREE char *name = words_text(structure, argument + has_address, argument + has_address);
    const char *fitting = conversion_for_type(variable->type, reads);
    if (fitting)
        propose_conversion(proposer, 2, word, literal, index, fitting);
    if (reads != has_address &&
        (variable->dimensions == 0 || operand_end(structure, argument) > argument))
        propose(proposer, 3, CHANGE_INPUT, argument, argument + has_address, "%s%s",
                reads ? "&" : "", name);
}

static void change_scanning(struct proposer *proposer, int word,
                            const struct string_literal *literal)
{
    static const char *const others[][2] = {
        {"%s", "%[^\\n]"}, {"%s", " %[^\\n]"}, {"%c", " %c"}, {"%i", "%d"}};
    AUTO(buffer) bare = {0};
    for (size_t i = 0; i < literal->conversions.count; i++) {
        buffer_append_text(&bare, i > 0 ? " " VALUE_MARK : VALUE_MARK);
        for (size_t j = 0; j < COUNT_OF(others); j++) {
            if (text_equal(literal->conversions.items[i], others[j][0]))
                propose_conversion(proposer, 1.5, word, literal, i, others[j][1]);
        }
    }
    propose_format(proposer, 2, word, literal, buffer_text(&bare), &literal->conversions);
}

static void change_format(struct proposer *proposer, int word)
{
    const struct structure *structure = proposer->structure;
    AUTO(string_literal) literal = {0};
    if (!string_literal_init(&literal, structure, word) || !literal.is_printf)
        return;
    int close = word_partner(structure, word_enclosure(structure, word));
    int comma = word;
    for (size_t i = 0; i < literal.conversions.count; i++) {
        comma = words_find_outer(structure, comma + 1, close, " , ");
        if (comma < 0)
            break;
        match_argument(proposer, word, &literal, i, comma + 1);
    }
    if (slot_mentions(structure, proposer_slot(proposer), READING_WORDS))
        change_scanning(proposer, word, &literal);
}

void propose_for_input(struct proposer *proposer)
{
    const struct structure *structure = proposer->structure;
    const struct slot *slot = proposer_slot(proposer);
    for (int i = slot->first; i <= slot->last && structure->dialect->syntax == SYNTAX_C; i++)
        change_format(proposer, i);
}
