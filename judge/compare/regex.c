/* Searches with PCRE2.
 *
 * Its own match limit starts afresh at each place in the text, and so does not bound a search. A
 * callout before each item of the pattern does. */
#include "compare/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    MOST_REGEX_STEPS = 100000000,
    MOST_HEAP_KIB = 256 * 1024,
    BYTES_IN_A_STEP = 8,
};

struct work {
    size_t steps;
    size_t place;
};

static int count_step(pcre2_callout_block *block, void *context)
{
    struct work *work = context;
    size_t place = block->current_position;
    size_t moved = place > work->place ? place - work->place : work->place - place;
    work->place = place;
    work->steps += 1 + moved / BYTES_IN_A_STEP;
    return work->steps > MOST_REGEX_STEPS ? PCRE2_ERROR_MATCHLIMIT : 0;
}

static char *describe(int code)
{
    PCRE2_UCHAR words[256];
    pcre2_get_error_message(code, words, sizeof words);
    return xstrdup((const char *)words);
}

static pcre2_code *compile(const struct buffer *pattern, uint32_t options, struct error *error)
{
    size_t length = pattern->length;
    while (length > 0 && (pattern->data[length - 1] == '\n' || pattern->data[length - 1] == '\r'))
        length--;
    if (length == 0) {
        error_set(error, ERROR_INPUT, "the pattern is empty, so any output would match");
        return NULL;
    }
    int code;
    PCRE2_SIZE offset;
    options |= PCRE2_MULTILINE | PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF;
    pcre2_code *compiled = pcre2_compile((PCRE2_SPTR)pattern->data, length,
                                         options | PCRE2_AUTO_CALLOUT, &code, &offset, NULL);
    if (!compiled) {
        AUTO_FREE char *cause = describe(code);
        error_set(error, ERROR_INPUT, "the pattern has a mistake at byte %zu: %s", offset, cause);
    }
    return compiled;
}

int regex_check(const struct buffer *pattern, struct error *error)
{
    pcre2_code *compiled = compile(pattern, 0, error);
    int status = compiled ? 0 : -1;
    pcre2_code_free(compiled);
    return status;
}

static int run(const pcre2_code *compiled, const struct buffer *text)
{
    struct work work = {0};
    pcre2_match_context *context = pcre2_match_context_create(NULL);
    pcre2_match_data *data = pcre2_match_data_create(1, NULL);
    if (!context || !data)
        abort();
    pcre2_set_callout(context, count_step, &work);
    pcre2_set_match_limit(context, MOST_REGEX_STEPS);
    pcre2_set_depth_limit(context, MOST_REGEX_STEPS);
    pcre2_set_heap_limit(context, MOST_HEAP_KIB);
    int code =
        pcre2_match(compiled, (PCRE2_SPTR)buffer_text(text), text->length, 0, 0, data, context);
    pcre2_match_data_free(data);
    pcre2_match_context_free(context);
    return code;
}

int regex_search(const struct buffer *pattern, bool ignores_case, const struct buffer *text,
                 bool *found, struct error *error)
{
    pcre2_code *compiled = compile(pattern, ignores_case ? PCRE2_CASELESS : 0, error);
    if (!compiled)
        return -1;
    AUTO(buffer) plain = {0};
    buffer_append(&plain, text->data, text->length);
    buffer_replace(&plain, "\r\n", "\n");
    int code = run(compiled, &plain);
    pcre2_code_free(compiled);
    *found = code >= 0;
    if (code >= 0 || code == PCRE2_ERROR_NOMATCH)
        return 0;
    AUTO_FREE char *cause = describe(code);
    return error_system(error, "the search for the pattern was cut off (%s); make it simpler",
                        cause);
}
