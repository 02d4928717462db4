/* Asks ICU for encodings, and converts with iconv. */
#include "codec/charset.h"

#include <ctype.h>
#include <dlfcn.h>
#include <iconv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unicode/ucsdet.h>
#include <utf8proc.h>

#include "base/text.h"

/* ICU's headers add its version to the name of each function. */
#define LIBRARY "libicui18n.so." U_ICU_VERSION_SHORT
#define QUOTED(name) #name
#define FUNCTIONS(F)    \
    F(ucsdet_open)      \
    F(ucsdet_close)     \
    F(ucsdet_setText)   \
    F(ucsdet_detectAll) \
    F(ucsdet_getName)   \
    F(ucsdet_getConfidence)

enum {
    SAMPLE_BYTES = 64 * 1024,
    UTF16_SAMPLE_BYTES = 32,

    /* With any less, ICU takes Chinese names for Korean, and French ones for Russian. */
    SURE_CONFIDENCE = 100,

    /* UTF-16 starts at 10, and each Latin character adds 10. A JPEG's header reaches 30. */
    UTF16_BASE_CONFIDENCE = 10,
    UTF16_CONFIDENCE = 50,
};

#define DECLARE(name) __typeof__(name) *(name);
static struct {
    FUNCTIONS(DECLARE)
    bool loaded;
} icu;

static char *assumed;

static void load_icu(void)
{
    void *handle = dlopen(LIBRARY, RTLD_LAZY);
    icu.loaded = handle != NULL;
#define RESOLVE(name) icu.loaded = icu.loaded && (icu.name = dlsym(handle, QUOTED(name))) != NULL;
    FUNCTIONS(RESOLVE)
}

/* The likeliest of CANDIDATES, which ends with a null, if it has that confidence; or null. */
static const char *detect(const char *bytes, size_t length, const char *const *candidates,
                          size_t least_confidence)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_icu);
    if (!icu.loaded)
        return NULL;
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = icu.ucsdet_open(&status);
    icu.ucsdet_setText(detector, bytes, (int32_t)length, &status);
    int32_t count = 0;
    const UCharsetMatch **matches = icu.ucsdet_detectAll(detector, &count, &status);
    const char *found = NULL;
    for (int32_t i = 0; i < count && !found; i++) {
        if ((size_t)icu.ucsdet_getConfidence(matches[i], &status) < least_confidence)
            break;
        for (const char *const *name = candidates; *name; name++) {
            if (text_equal(*name, icu.ucsdet_getName(matches[i], &status)))
                found = *name;
        }
    }
    icu.ucsdet_close(detector);
    return found;
}

const char *charset_find_utf16(const char *start, size_t length)
{
    static const char *const candidates[] = {"UTF-16LE", "UTF-16BE", NULL};
    length = MIN(length, UTF16_SAMPLE_BYTES);
    if (length % 2 != 0 || !memchr(start, '\0', length))
        return NULL;
    /* A short text has too few characters for more than half of them to be asked for. */
    size_t half_latin = UTF16_BASE_CONFIDENCE + 10 * (length / 2) / 2;
    return detect(start, length, candidates, MIN(half_latin, UTF16_CONFIDENCE));
}

const char *charset_find_code_page(const char *bytes, size_t length)
{
    /* ICU is never sure of a page with one byte to a character. */
    static const char *const candidates[] = {"Shift_JIS", "EUC-JP", "EUC-KR",
                                             "GB18030",   "Big5",   NULL};
    return assumed ? assumed
                   : detect(bytes, MIN(length, SAMPLE_BYTES), candidates, SURE_CONFIDENCE);
}

/* Windows means more by these names than iconv does, whose Shift_JIS has no backslash. */
static iconv_t open_converter(const char *to, const char *from)
{
    static const char *const on_windows[][2] = {
        {"Shift_JIS", "CP932"}, {"Shift-JIS", "CP932"}, {"SJIS", "CP932"},
        {"GB2312", "CP936"},    {"EUC-KR", "CP949"},
    };
    for (size_t i = 0; i < COUNT_OF(on_windows); i++) {
        if (strcasecmp(from, on_windows[i][0]) == 0)
            from = on_windows[i][1];
    }
    iconv_t converter = iconv_open(to, from);
    return (intptr_t)converter == -1 ? NULL : converter;
}

/* Returns the number of bytes that it could convert. */
static size_t convert(iconv_t converter, const char *bytes, size_t length, struct buffer *out)
{
    char *from = (char *)bytes; /* iconv does not write there */
    size_t unread = length;
    size_t room = 3 * length;
    char *to = buffer_reserve(out, room);
    iconv(converter, &from, &unread, &to, &room);
    iconv(converter, NULL, NULL, &to, &room); /* it may hold a letter back for an accent */
    buffer_set_length(out, (size_t)(to - out->data));
    return length - unread;
}

ssize_t charset_convert(const char *to, const char *from, const char *bytes, size_t length,
                        struct buffer *out)
{
    iconv_t converter = open_converter(to, from);
    if (!converter)
        return -1;
    size_t done = convert(converter, bytes, length, out);
    iconv_close(converter);
    return (ssize_t)done;
}

/* Whether TEXT, which is UTF-8, means the same in ENCODING. */
static bool reads_alike(const char *encoding, const char *text)
{
    AUTO(buffer) read = {0};
    return charset_decode(encoding, text, strlen(text), &read) && text_equal(read.data, text);
}

int charset_assume(const char *name, struct error *error)
{
    if (!name)
        return 0;
    iconv_t converter = *name && !strchr(name, '/') ? open_converter("UTF-8", name) : NULL;
    if (!converter)
        return error_input(error, "no encoding is called \"%s\"; `iconv -l` lists them", name);
    iconv_close(converter);
    if (!reads_alike(name, "\tAz09 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\r\n"))
        return error_input(
            error, "%s is not a code page such as CP1251 or GBK; UTF-16 needs no flag", name);

    /* UTF-8, by any of its names, says nothing of the text that is not in it. */
    replace_take(&assumed, reads_alike(name, "é") ? NULL : xstrdup(name));
    return 0;
}

const char *charset_assumed(void)
{
    return assumed;
}

/* How many of BYTES, from the first, are UTF-8. */
static size_t utf8_length(const char *bytes, size_t length)
{
    size_t done = 0;
    while (done < length) {
        int32_t character;
        ssize_t step = isascii(bytes[done])
                           ? 1
                           : utf8proc_iterate((const uint8_t *)bytes + done,
                                              (ssize_t)(length - done), &character);
        if (step < 0)
            break;
        done += (size_t)step;
    }
    return done;
}

bool charset_is_utf8(const char *bytes, size_t length)
{
    return utf8_length(bytes, length) == length;
}

bool charset_decode(const char *code_page, const char *bytes, size_t length, struct buffer *text)
{
    iconv_t converter = open_converter("UTF-8", code_page ? code_page : CHARSET_USUAL);
    bool had_all = true;
    for (size_t done = 0, step; done < length; done += step) {
        step = code_page ? 0 : utf8_length(bytes + done, length - done);
        buffer_append(text, bytes + done, step);
        if (step == 0 && converter)
            step = convert(converter, bytes + done, code_page ? length - done : 1, text);
        if (step == 0) {
            uint8_t latin1[4];
            buffer_append(text, latin1, (size_t)utf8proc_encode_char((uint8_t)bytes[done], latin1));
            had_all = false;
            step = 1;
        }
    }
    if (converter)
        iconv_close(converter);
    return had_all;
}

const char *charset_mend(struct buffer *text)
{
    if (charset_is_utf8(text->data, text->length))
        return NULL;
    AUTO(buffer) raw = *text;
    *text = (struct buffer){0};
    const char *code_page = charset_find_code_page(raw.data, raw.length);
    charset_decode(code_page, raw.data, raw.length, text);
    return code_page ? code_page : CHARSET_USUAL;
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
