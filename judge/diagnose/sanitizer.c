/* Reads the sanitizers' reports.
 *
 * UBSan reports and goes on; ASan ends the program, unless it is told not to. Of several findings
 * ASan's first counts, unless UBSan saw the same fault a moment earlier and knows more. */
#include "diagnose/sanitizer.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"

#define FRAME_MARK "frame "
#define UBSAN_MARK ": runtime error: "
#define ASAN_MARK "ERROR: AddressSanitizer: "
#define LEAK_MARK "leaked " /* after that, from language/runtime/leaks.c */
#define FRAME_FORMAT "stack_trace_format='" FRAME_MARK "%s:%l'"
#define ADDRESSES_ONLY "symbolize=0:stack_trace_format='" FRAME_MARK "%m@%o'"

enum {
    MOST_FILLED_BYTES = 1 << 20 /* of each allocation; a huge one may be meant to stay untouched */
};

/* One report: the lines from its heading up to the next. */
struct report {
    const struct user_code *code;
    char *const *lines;
    size_t count;
    struct source_location place; /* the innermost call that is the user's */
    bool for_secret;              /* so no name and no second place is taken from it */
};

struct wording {
    const char *sign;
    const char *words;
};

#define BAD_INDEX "used an index outside"
#define FROM_EMPTY "took an element from an empty container"

static const struct wording undefined_behaviours[] = {
    {"out of bounds for type", BAD_INDEX},
    {"insufficient space for an object", BAD_INDEX},
    {"division by zero", "divided by zero"},
    {"null pointer", "used a null pointer"},
    {"signed integer overflow",
     "a signed integer overflowed; its type is too narrow for the value"},
    {"cannot be represented in type", "a result did not fit its signed type"},
    {"shift exponent", "shifted by a negative amount, or by the width of the type or more"},
    {"left shift of negative", "shifted a negative number to the left"},
    {"end of a value-returning function", "the function reached its end without returning a value"},
    {"variable length array bound", "declared an array whose size is zero or negative"},
    {"not a valid value for type", "read a bool or an enum that was never given a value"},
    {"misaligned address", "used a pointer that points at nothing valid"},
    {"unreachable program point", "reached a place that it declares unreachable"},
    {"passing zero to", "passed zero to __builtin_clz or __builtin_ctz"},
    {"", "did something whose behaviour is undefined"},
};

/* These follow "read" or "wrote". */
static const struct wording bad_accesses[] = {
    {"heap-use-after-free", "memory that had already been freed"},
    {"stack-use-after-scope", "a local variable whose block had ended"},
    {"stack-use-after-return", "a local variable of a function that had returned"},
    {"container-overflow", "past the end of a container"},
};

static const struct wording other_faults[] = {
    {"double-free", "freed the same memory twice"},
    {"not malloc()-ed", "freed memory that malloc or new had not given it"},
    {"-mismatch", "freed memory in a way that does not match how it was allocated"},
    {"-param-overlap", "copied between two areas that overlap"},
    {"negative-size-param", "passed a negative size to a memory function"},
    {"allocation size", "asked for an impossible amount of memory; the size may be negative"},
    {"out of memory", "asked for an impossible amount of memory; the size may be negative"},
    {"FPE", "divided by zero"},
};

/* What the C and C++ libraries say before they abort. */
static const struct wording last_words[] = {
    {"!this->empty()", FROM_EMPTY},
    {"'!empty()'", FROM_EMPTY},
    {"size()' failed", BAD_INDEX},
    {"std::out_of_range", "std::out_of_range was thrown and not caught"},
    {"std::invalid_argument", "std::invalid_argument was thrown and not caught; stoi throws it for "
                              "text that is no number"},
    {"std::length_error", "std::length_error was thrown and not caught; a size may be negative"},
    {"std::bad_array_new_length", "asked for an array whose size is negative or huge"},
    {"terminate called", "an exception was thrown and not caught"},
    {"Assertion", "an assertion failed"},
    {"", "the program aborted"},
};

void sanitizer_add_environment(struct strlist *environment)
{
    /* With leak detection a clean program would exit with 1 and lose its output. */
    strlist_add(environment, "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:"
                             "print_legend=0:" FRAME_FORMAT);
    strlist_add(environment, "UBSAN_OPTIONS=print_stacktrace=1:" FRAME_FORMAT);
}

void sanitizer_adjust_environment(struct strlist *environment, int heap_fill, bool goes_on)
{
    ARRAY_EACH (setting, environment) {
        if (text_starts_with(*setting, "UBSAN_OPTIONS="))
            replace_take(setting, xasprintf("%s:%s", *setting, ADDRESSES_ONLY));
        if (text_starts_with(*setting, "ASAN_OPTIONS="))
            replace_take(setting, xasprintf("%s:%s:halt_on_error=%d:"
                                            "malloc_fill_byte=%d:max_malloc_fill_size=%d",
                                            *setting, ADDRESSES_ONLY, !goes_on, heap_fill,
                                            MOST_FILLED_BYTES));
    }
}

static const char *look_up(const struct wording *table, size_t count, const char *line)
{
    for (size_t i = 0; i < count; i++) {
        if (strstr(line, table[i].sign))
            return table[i].words;
    }
    return NULL;
}

#define LOOK_UP(table, line) look_up(table, COUNT_OF(table), line)

/* The first line of REPORT that holds PART, or null. */
static char *const *find_line(const struct report *report, const char *part)
{
    for (size_t i = 0; i < report->count; i++) {
        if (strstr(report->lines[i], part))
            return &report->lines[i];
    }
    return NULL;
}

/* The user's innermost call in the first stack from FROM on. It adds them all to TRACE, if
 * given. */
static struct source_location read_stack(const struct report *report, char *const *from,
                                         struct diagnosis *trace)
{
    char *const *end = report->lines + report->count;
    while (from < end && !text_starts_with(*from, FRAME_MARK))
        from++;
    struct source_location innermost = {0};
    for (; from < end && text_starts_with(*from, FRAME_MARK); from++) {
        struct source_location place =
            user_code_find_text(report->code, *from + strlen(FRAME_MARK), false);
        if (!innermost.file)
            innermost = place;
        if (trace)
            place_add_to_trace(place, trace);
    }
    return innermost;
}

static char *name_or(char *name, const char *fallback)
{
    AUTO_FREE char *taken = name;
    return taken ? xasprintf("`%s`", taken) : xstrdup(fallback);
}

/* The variable that is named between quotes on LINE, if the source has it. */
static char *quoted_name(const struct report *report, char *const *line)
{
    const char *quote = line ? strchr(*line, '\'') : NULL;
    AUTO_FREE char *name = quote ? xstrndup(quote + 1, identifier_length(quote + 1)) : NULL;
    return name && user_code_has_name(report->code, name) ? TAKE(name) : NULL;
}

static char *describe_victim(const struct report *report, char *const *whereabouts)
{
    if (report->for_secret)
        return name_or(place_indexed_name(report->place), "an array");
    char *name = quoted_name(report, whereabouts);
    if (!name)
        name = place_indexed_name(report->place);
    char *const *allocation = name ? NULL : find_line(report, "allocated by thread");
    struct source_location origin =
        allocation ? read_stack(report, allocation, NULL) : (struct source_location){0};
    if (origin.file)
        return xasprintf("the memory that was allocated at %s:%" PRId64, origin.file->name,
                         origin.line);
    return name_or(name, "an array");
}

static char *describe_overflow(const struct report *report, const char *verb)
{
    char *const *line = find_line(report, "<== Memory access");
    if (!line)
        line = find_line(report, " bytes to the right of ");
    if (!line)
        line = find_line(report, " is located ");
    bool before = line && (strstr(*line, "underflows") || strstr(*line, " to the left of ") ||
                           strstr(*line, " bytes before "));
    AUTO_FREE char *victim = describe_victim(report, line);
    return xasprintf("%s %s of %s", verb, before ? "before the start" : "past the end", victim);
}

static char *with_indexed_name(const struct report *report, const char *words, const char *fallback)
{
    if (!text_equal(words, BAD_INDEX))
        return xstrdup(words);
    AUTO_FREE char *victim = name_or(place_indexed_name(report->place), fallback);
    return xasprintf("%s %s", words, victim);
}

static const char *last_words_before(const struct report *report, const struct strlist *lines)
{
    enum {
        LINES_BEFORE = 6
    };
    size_t end = (size_t)(report->lines - lines->items);
    const struct strlist before = {
        .items = lines->items + (end > LINES_BEFORE ? end - LINES_BEFORE : 0),
        .count = end > LINES_BEFORE ? LINES_BEFORE : end,
    };
    AUTO_FREE char *text = strlist_join(&before, " ");
    return LOOK_UP(last_words, text);
}

static char *describe_leak(const struct report *report, const char *size)
{
    static const char words[] = "memory that was allocated here was never freed";
    int64_t bytes;
    if (report->for_secret || !text_to_integer(size, &bytes))
        return xstrdup(words);
    return xasprintf("%s (%" PRId64 " byte%s lost in all)", words, bytes,
                     text_plural((size_t)bytes));
}

static char *describe_fatal(const struct report *report, const struct strlist *lines)
{
    const char *heading = strstr(report->lines[0], ASAN_MARK) + strlen(ASAN_MARK);
    bool wrote = find_line(report, "WRITE of size") || find_line(report, "a WRITE memory access");
    const char *verb = wrote ? "wrote" : "read";
    if (text_starts_with(heading, "stack-overflow"))
        return xstrdup("the stack ran out here; look for endless recursion or a huge local array");
    if (text_starts_with(heading, LEAK_MARK))
        return describe_leak(report, heading + strlen(LEAK_MARK));
    if (text_starts_with(heading, "ABRT"))
        return with_indexed_name(report, last_words_before(report, lines), "a container");
    if (LOOK_UP(bad_accesses, heading))
        return xasprintf("%s %s", verb, LOOK_UP(bad_accesses, heading));
    if (strstr(heading, "-buffer-overflow") || strstr(heading, "-buffer-underflow"))
        return describe_overflow(report, verb);
    if (LOOK_UP(other_faults, heading))
        return xstrdup(LOOK_UP(other_faults, heading));
    if (find_line(report, "points to the zero page"))
        return xasprintf("%s through a null pointer, or a small number used as one", verb);
    return xstrdup("used memory that is not its own, through a bad pointer or a wild index");
}

static char *describe(const struct report *report, const struct strlist *lines)
{
    const char *heading = report->lines[0];
    if (strstr(heading, ASAN_MARK))
        return describe_fatal(report, lines);
    return with_indexed_name(report, LOOK_UP(undefined_behaviours, heading), "an array");
}

static bool is_heading(const char *line)
{
    return strstr(line, UBSAN_MARK) || strstr(line, ASAN_MARK);
}

static struct report report_at(const struct strlist *lines, size_t start,
                               const struct user_code *code)
{
    struct report report = {.code = code, .lines = lines->items + start, .count = 1};
    while (start + report.count < lines->count && !is_heading(report.lines[report.count]))
        report.count++;
    report.place = user_code_find_text(code, report.lines[0], false);
    if (!report.place.file)
        report.place = read_stack(&report, report.lines, NULL);
    return report;
}

/* Whether ASan saw only a signal, and EARLIER is its likely cause. */
static bool is_explained_by(const struct report *fatal, const struct report *earlier)
{
    bool same_place =
        earlier->place.file == fatal->place.file && earlier->place.line == fatal->place.line;
    return earlier->count > 0 && strstr(fatal->lines[0], " on unknown address") &&
           (same_place || strstr(earlier->lines[0], "out of bounds"));
}

static void explain(struct report report, const struct strlist *lines, struct diagnosis *diagnosis)
{
    AUTO_FREE char *what = describe(&report, lines);
    place_report(report.place, what, diagnosis);
    read_stack(&report, report.lines, diagnosis);
    report.for_secret = true;
    AUTO_FREE char *kind = describe(&report, lines);
    place_report_for_secret(report.place, kind, report.code, diagnosis);
}

void sanitizer_read(const struct strlist *lines, const struct user_code *code, bool stack_ran_out,
                    struct diagnosis *diagnosis)
{
    struct report first = {0};
    struct report last = {0};
    struct report fatal = {0};
    for (size_t i = 0; i < lines->count && fatal.count == 0; i++) {
        struct report report =
            is_heading(lines->items[i]) ? report_at(lines, i, code) : (struct report){0};
        if (!report.place.file)
            continue;
        if (!strstr(lines->items[i], ASAN_MARK)) {
            first = first.count ? first : report;
            last = report;
        } else if (stack_ran_out || !strstr(lines->items[i], "stack-overflow")) {
            fatal = report;
        }
    }
    struct report chosen = fatal.count == 0 ? first : is_explained_by(&fatal, &last) ? last : fatal;
    if (chosen.count > 0)
        explain(chosen, lines, diagnosis);
}

bool sanitizer_found_bad_address(const struct strlist *lines)
{
    ARRAY_EACH (line, lines) {
        if (strstr(*line, ASAN_MARK))
            return true;
    }
    return false;
}

static bool is_bad_access(const struct strlist *lines, size_t index)
{
    static const char *const others[] = {"stack-overflow",  "FPE",           "ILL",
                                         "allocation size", "out of memory", LEAK_MARK};
    const char *heading = lines->items[index];
    if (!strstr(heading, ASAN_MARK))
        return strstr(heading, UBSAN_MARK) && strstr(heading, "out of bounds for type");
    if (strstr(heading, "ABRT")) {
        const struct report report = {.lines = lines->items + index};
        const char *words = last_words_before(&report, lines);
        return text_equal(words, BAD_INDEX) || text_equal(words, FROM_EMPTY);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (strstr(heading, others[i]))
            return false;
    }
    return true;
}

bool sanitizer_found_bad_access(const struct strlist *lines)
{
    for (size_t i = 0; i < lines->count; i++) {
        if (is_bad_access(lines, i))
            return true;
    }
    return false;
}

void sanitizer_read_memory(const struct strlist *lines, const struct user_code *code,
                           struct diagnosis *diagnosis)
{
    for (size_t i = 0; i < lines->count && !diagnosis->text; i++) {
        if (!is_bad_access(lines, i) && !strstr(lines->items[i], ASAN_MARK LEAK_MARK))
            continue;
        struct report report = report_at(lines, i, code);
        if (report.place.file)
            explain(report, lines, diagnosis);
    }
}
