/* A zip made on Windows holds names in the machine's DOS code page and does not say which that is.
 * ICU knows none of those pages and uchardet only a few, and both need more text than a name has.
 *
 * So each candidate is tried, and earns a point for every byte that becomes a usual letter of its
 * languages in a likely place. The wrong ones give box drawings, rare ideographs, capitals in the
 * middle of words, or words of mixed scripts. */
#include "codec/name_code_page.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "base/map.h"
#include "codec/charset.h"

enum {
    MOST_SAMPLES = 2000
};

enum script {
    SCRIPT_LATIN, /* its letters stand among ASCII ones */
    SCRIPT_OTHER,
    SCRIPT_WIDE, /* two bytes a character */
};

struct code_page {
    const char *name;    /* as iconv knows it */
    const char *letters; /* the usual ones, in lower case */
    enum script script;

    /* In a wide script the usual characters are those whose bytes lie in these ranges. */
    unsigned char first_lead, last_lead, first_trail;
};

#define WESTERN "áàâãäåæçéèêëíîïñóôõöøúùûüßðþý"
#define CENTRAL "áäăâąćčçďđéěęëíîĺľłńňóôöőřśšşťţúůüűýźżž"
#define CYRILLIC "абвгдеёжзийклмнопрстуфхцчшщыьэюяієї"

/* The earlier one wins a tie. The first is the zip format's own, and has every byte. */
static const struct code_page code_pages[] = {
    {"CP437", WESTERN, .script = SCRIPT_LATIN},
    {"CP850", WESTERN, .script = SCRIPT_LATIN},
    {"CP1252", WESTERN, .script = SCRIPT_LATIN},
    {"CP852", CENTRAL, .script = SCRIPT_LATIN},
    {"CP857", "âçğıiîöşûü", .script = SCRIPT_LATIN},
    {"CP866", CYRILLIC, .script = SCRIPT_OTHER},
    {"CP737", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ", .script = SCRIPT_OTHER},
    {"CP1251", CYRILLIC, .script = SCRIPT_OTHER},
    {"CP932", NULL, SCRIPT_WIDE, 0x82, 0x98, 0x40},
    {"CP949", NULL, SCRIPT_WIDE, 0xb0, 0xc8, 0xa1},
    {"CP936", NULL, SCRIPT_WIDE, 0xb0, 0xd7, 0xa1},
    {"CP950", NULL, SCRIPT_WIDE, 0xa4, 0xc6, 0x40},
};

/* NAME in UTF-8; or null if it is not in that code page, or the host lacks the page. */
static char *decode(const char *code_page, const char *name)
{
    AUTO(buffer) text = {0};
    return charset_decode(code_page, name, strlen(name), &text) ? buffer_take(&text) : NULL;
}

static bool is_ascii_letter(int32_t character)
{
    return character < 0x80 && isalpha(character);
}

static bool is_usual_letter(const struct code_page *page, int32_t character)
{
    uint8_t bytes[5] = {0};
    utf8proc_encode_char(utf8proc_tolower(character), bytes);
    return strstr(page->letters, (const char *)bytes) != NULL;
}

static bool is_likely_letter(const struct code_page *page, int32_t before, int32_t letter,
                             int32_t after)
{
    bool beside_ascii = is_ascii_letter(before) || is_ascii_letter(after);
    bool breaks_case =
        utf8proc_isupper(letter)
            ? utf8proc_islower(before) || (utf8proc_isupper(before) && utf8proc_islower(after))
            : utf8proc_isupper(after);
    bool misplaces_sigma = letter == U'ς' && utf8proc_islower(after);
    return is_usual_letter(page, letter) && beside_ascii == (page->script == SCRIPT_LATIN) &&
           !breaks_case && !misplaces_sigma;
}

static long score_letters(const struct code_page *page, const char *text)
{
    long score = 0;
    int32_t before = ' ';
    int32_t current = ' ';
    for (size_t left = strlen(text) + 1; left > 0;) {
        int32_t after;
        size_t step = (size_t)utf8proc_iterate((const uint8_t *)text, (ssize_t)left, &after);
        if (current >= 0x80)
            score += is_likely_letter(page, before, current, after) ? 1 : -1;
        before = current;
        current = after;
        text += step;
        left -= step;
    }
    return score;
}

static long score_pairs(const struct code_page *page, const char *name)
{
    long score = 0;
    bool after_letter = false;
    for (const unsigned char *next = (const unsigned char *)name; *next; next++) {
        if (isascii(*next) || !next[1]) {
            after_letter = is_ascii_letter(*next);
            continue;
        }
        bool usual = next[0] >= page->first_lead && next[0] <= page->last_lead &&
                     next[1] >= page->first_trail;
        score += usual && !after_letter && !is_ascii_letter(next[2]) ? 2 : -1;
        after_letter = false;
        next++;
    }
    return score;
}

static long score_name(const struct code_page *page, const char *name)
{
    AUTO_FREE char *text = decode(page->name, name);
    if (!text)
        return -(long)strlen(name);
    return page->script == SCRIPT_WIDE ? score_pairs(page, name) : score_letters(page, text);
}

static const struct code_page *guess(const struct strlist *samples)
{
    const struct code_page *best = NULL;
    long best_score = 0;
    for (const struct code_page *page = code_pages; page < code_pages + COUNT_OF(code_pages);
         page++) {
        long score = 0;
        ARRAY_EACH (name, samples)
            score += score_name(page, *name);
        if (!best || score > best_score) {
            best = page;
            best_score = score;
        }
    }
    return best;
}

/* Adds the parts of paths that are not UTF-8. Each counts once, so that the number of files in a
 * folder gives its name no weight. */
static void take_samples(const struct strlist *names, struct strlist *samples)
{
    AUTO(map) seen = {0};
    ARRAY_EACH (name, names) {
        AUTO(strlist) parts = {0};
        if (samples->count < MOST_SAMPLES && !charset_is_utf8(*name, strlen(*name)))
            strlist_split(&parts, *name, "/");
        ARRAY_EACH (part, &parts) {
            if (!charset_is_utf8(*part, strlen(*part)) && !map_get(&seen, *part, NULL))
                strlist_add(samples, *part);
            map_put(&seen, *part, 0);
        }
    }
}

/* Part by part, so that one odd file name cannot change how its folder's name is read. */
static char *decode_path(const char *code_page, const char *path)
{
    struct buffer decoded = {0};
    for (const char *end; *path; path = *end ? end + 1 : end) {
        end = strchrnul(path, '/');
        AUTO_FREE char *part = xstrndup(path, (size_t)(end - path));
        AUTO_FREE char *text =
            charset_is_utf8(part, strlen(part)) ? xstrdup(part) : decode(code_page, part);
        if (text)
            buffer_append_text(&decoded, text);
        else
            charset_decode(code_pages[0].name, part, strlen(part), &decoded);
        buffer_append(&decoded, end, *end ? 1 : 0);
    }
    return buffer_take(&decoded);
}

/* Where Windows saves tables in one of the pages 1250 to 1258, it puts another into zips. */
static bool applies_to_names(const char *code_page)
{
    return code_page && !strstr(code_page, "125");
}

void name_code_page_decode(struct strlist *names)
{
    AUTO(strlist) samples = {0};
    take_samples(names, &samples);
    if (samples.count == 0)
        return;
    const char *code_page =
        applies_to_names(charset_assumed()) ? charset_assumed() : guess(&samples)->name;
    ARRAY_EACH (name, names) {
        if (!charset_is_utf8(*name, strlen(*name)))
            replace_take(name, decode_path(code_page, *name));
    }
}
