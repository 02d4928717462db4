/* Folding, by way of utf8proc. */
#include "codec/folding.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"
#include "base/text.h"

static bool is_in_word(utf8proc_int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

/* Only those that Latin, Greek and Cyrillic share. In other scripts a mark may be a vowel. */
static bool is_accent(utf8proc_int32_t code)
{
    return code >= 0x300 && code <= 0x36f;
}

/* The half-space of Persian and the joiner of Sinhala are written within a word. */
static bool is_joiner(utf8proc_int32_t code)
{
    return code == 0x200c || code == 0x200d;
}

static char *join_words(const char *text, const char *joint, bool as_written, size_t most_bytes)
{
    struct buffer words = {0};
    bool parted = false;
    bool follows_uncased = false;
    while (*text) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t read = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        size_t length = read > 0 ? (size_t)read : 1;
        if (words.length + strlen(joint) + length > most_bytes)
            break;
        bool shapes = as_written && is_joiner(code) && follows_uncased;
        utf8proc_category_t category = utf8proc_category(code);
        follows_uncased = category == UTF8PROC_CATEGORY_LO || category == UTF8PROC_CATEGORY_MN;
        if (read < 0 || !(is_in_word(code) || shapes)) {
            parted = words.length > 0;
        } else if (as_written || !is_accent(code)) {
            buffer_append_text(&words, parted ? joint : "");
            buffer_append(&words, text, length);
            parted = false;
        }
        text += length;
    }
    return buffer_take(&words);
}

char *folded(const char *text)
{
    /* Unicode does not take these apart, but people type them without their marks all the same.
     * The dotless i is also what the capital I stands for in Turkish. */
    static const char *const plain_forms[][2] = {{"ı", "i"}, {"ł", "l"}, {"ø", "o"}, {"đ", "d"}};
    AUTO_FREE utf8proc_uint8_t *mapped = NULL;
    utf8proc_option_t options =
        UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD;
    if (utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped, options) < 0)
        return xstrdup("");
    char *words = join_words((const char *)mapped, "", false, SIZE_MAX);
    for (size_t i = 0; i < COUNT_OF(plain_forms); i++) {
        if (strstr(words, plain_forms[i][0]))
            replace_take(&words, text_replaced(words, plain_forms[i][0], plain_forms[i][1]));
    }
    return words;
}

bool folded_is_among(const char *text, const char *words)
{
    AUTO_FREE char *plain = folded(text);
    AUTO_FREE char *wanted = xasprintf(" %s ", plain);
    AUTO_FREE char *all = xasprintf(" %s ", words);
    return strstr(all, wanted) != NULL;
}

char *folded_words(const char *text, size_t most_bytes)
{
    return join_words(text, "_", true, most_bytes);
}
