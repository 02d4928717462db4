/* Legacy code pages, and composed accents.
 *
 * A zip made on Windows holds names in the machine's code page and does not say which that is.
 * Each candidate is tried, and earns a point for every byte that becomes a usual letter of its
 * languages in a likely place. The wrong ones give box drawings, rare ideographs, capitals in the
 * middle of words, or words of mixed scripts. */
#include "codec/charset.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/map.h"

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

/* The length of the character at BYTES, or a negative number if it is not UTF-8. */
static ssize_t read_character(const char *bytes, size_t length, int32_t *character)
{
    return utf8proc_iterate((const uint8_t *)bytes, (ssize_t)length, character);
}

bool charset_is_utf8(const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        int32_t character;
        ssize_t step =
            isascii(bytes[done]) ? 1 : read_character(bytes + done, length - done, &character);
        if (step < 0)
            return false;
        done += (size_t)step;
    }
    return true;
}

void charset_mend(struct buffer *text)
{
    /* From 0x80. The five that the code page leaves open stand for themselves, as on Windows. */
    static const int32_t unlike_latin1[] = {
        0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
    AUTO(buffer) raw = *text;
    *text = (struct buffer){0};
    for (size_t done = 0; done < raw.length;) {
        int32_t character;
        ssize_t step = read_character(raw.data + done, raw.length - done, &character);
        if (step < 0) {
            unsigned char byte = (unsigned char)raw.data[done];
            character = byte < 0xa0 ? unlike_latin1[byte - 0x80] : byte;
        }
        uint8_t bytes[4];
        buffer_append(text, bytes, (size_t)utf8proc_encode_char(character, bytes));
        done += step < 0 ? 1 : (size_t)step;
    }
}

char *charset_composed(const char *text)
{
    AUTO(buffer) mended = {0};
    buffer_append_text(&mended, text);
    charset_mend(&mended);
    char *composed = (char *)utf8proc_NFC((const uint8_t *)buffer_text(&mended));
    if (!composed)
        abort();
    return composed;
}

/* NAME in UTF-8; or null if it is not in that code page, or the host lacks the page. */
static char *decode(const struct code_page *page, const char *name)
{
    iconv_t converter = iconv_open("UTF-8", page->name);
    if ((intptr_t)converter == -1)
        return NULL;
    size_t unread = strlen(name);
    size_t room = 3 * unread;
    AUTO_FREE char *text = xcalloc(room + 1, 1);
    char *from = (char *)name;
    char *to = text;
    size_t status = iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    return status == (size_t)-1 ? NULL : TAKE(text);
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
        size_t step = (size_t)read_character(text, left, &after);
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
    AUTO_FREE char *text = decode(page, name);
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
static char *decode_path(const struct code_page *page, const char *path)
{
    struct buffer decoded = {0};
    for (const char *end; *path; path = *end ? end + 1 : end) {
        end = strchrnul(path, '/');
        AUTO_FREE char *part = xstrndup(path, (size_t)(end - path));
        AUTO_FREE char *text =
            charset_is_utf8(part, strlen(part)) ? xstrdup(part) : decode(page, part);
        if (!text)
            text = decode(&code_pages[0], part);
        buffer_printf(&decoded, "%s%s", text ? text : part, *end ? "/" : "");
    }
    charset_mend(&decoded); /* a host may have no code pages at all */
    return buffer_take(&decoded);
}

void charset_decode_names(struct strlist *names)
{
    AUTO(strlist) samples = {0};
    take_samples(names, &samples);
    if (samples.count == 0)
        return;
    const struct code_page *page = guess(&samples);
    ARRAY_EACH (name, names) {
        if (!charset_is_utf8(*name, strlen(*name)))
            replace_take(name, decode_path(page, *name));
    }
}
