/* Reads Java's stack traces and Python's tracebacks. An exception's message often quotes the input,
 * so it never enters the diagnosis. */
#include "diagnose/exception.h"

#include <string.h>

#include "base/text.h"

#define JAVA_HEADING "Exception in thread \""
#define JAVA_CAUSE "Caused by: "
#define JAVA_FRAME "\tat "
#define PYTHON_HEADING "Traceback (most recent call last):"
#define PYTHON_FRAME "  File \""

static const struct {
    const char *names;
    const char *meaning;
} known_exceptions[] = {
    {"ArrayIndexOutOfBoundsException", "an index was outside the array"},
    {"StringIndexOutOfBoundsException", "an index was outside the string"},
    {"IndexOutOfBoundsException IndexError",
     "an index was outside the list, or the list was empty"},
    {"NullPointerException", "a value was null"},
    {"ArithmeticException ZeroDivisionError", "it divided by zero"},
    {"NumberFormatException InputMismatchException", "text was read as a number that is none, or "
                                                     "is too large for its type"},
    {"NoSuchElementException EOFError StopIteration", "it read past the end of the input or of a "
                                                      "collection"},
    {"NegativeArraySizeException", "an array's size was negative"},
    {"ClassCastException", "a value was cast to a type that it does not have"},
    {"ConcurrentModificationException", "a collection was changed while a loop went over it"},
    {"EmptyStackException", "the stack was empty"},
    {"StackOverflowError", "the stack ran out; look for endless recursion"},
    {"RecursionError", "the recursion is endless, or deeper than sys.setrecursionlimit allows"},
    {"OutOfMemoryError MemoryError", "it ran out of memory"},
    {"AssertionError", "an assertion failed"},
    {"KeyError", "a key was not in the dictionary or the set"},
    {"ValueError", "a value had the wrong form, such as text given to int() or too few to unpack"},
    {"TypeError", "a value had the wrong type, or a call the wrong arguments"},
    {"NameError UnboundLocalError", "a name was used before it had a value"},
    {"AttributeError", "an object lacks the attribute or the method"},
    {"OverflowError", "a number was too large for a float"},
    {"ModuleNotFoundError ImportError", "a module is not installed, or lacks the name"},
    {"FileNotFoundError FileNotFoundException NoSuchFileException",
     "a file does not exist; the input usually comes on stdin"},
    {"IllegalArgumentException IllegalStateException UnsupportedOperationException "
     "RuntimeException "
     "ExceptionInInitializerError IOException RuntimeError OSError PermissionError",
     NULL},
};

/* TEXT begins with the exception's full name. One that is not well known is named only if there is
 * CODE that has it. */
static char *describe(const char *text, const struct user_code *code)
{
    size_t length = identifier_length(text);
    while (length > 0 && text[length] && strchr(".$", text[length])) {
        text += length + 1;
        length = identifier_length(text);
    }
    AUTO_FREE char *name = xstrndup(text, length);
    for (size_t i = 0; i < COUNT_OF(known_exceptions); i++) {
        AUTO(strlist) names = {0};
        strlist_split(&names, known_exceptions[i].names, " ");
        const char *meaning = known_exceptions[i].meaning;
        if (strlist_contains(&names, name))
            return xasprintf("uncaught %s%s%s", name, meaning ? ": " : "", meaning ? meaning : "");
    }
    return xasprintf("uncaught %s", code && user_code_has_name(code, name) ? name : "exception");
}

static struct source_location frame_place(const char *line, const struct user_code *code)
{
    if (text_starts_with(line, JAVA_FRAME)) {
        /* A frame of the JDK's own begins with its module, as in "java.base/". */
        const char *open = strchr(line, '(');
        if (!open || memchr(line, '/', (size_t)(open - line)))
            return (struct source_location){0};
        return user_code_find_text(code, open + 1, true);
    }
    const char *end = text_starts_with(line, PYTHON_FRAME) ? strstr(line, "\", line ") : NULL;
    const char *start = end ? line + strlen(PYTHON_FRAME) : NULL;
    if (!end || end < start)
        return (struct source_location){0};
    AUTO_FREE char *path = xstrndup(start, (size_t)(end - start));
    return user_code_find(code, path, strtoll(end + strlen("\", line "), NULL, 10), false);
}

/* The exception, and the lines that hold its calls. */
struct trace {
    const char *name;
    size_t first;
    size_t end;
    bool innermost_first;
};

static bool has_own_frame(const struct strlist *lines, const struct trace *trace,
                          const struct user_code *code)
{
    for (size_t i = trace->first; i < trace->end; i++) {
        if (frame_place(lines->items[i], code).file)
            return true;
    }
    return false;
}

/* The trace that line INDEX heads; its name is null if it heads none. */
static struct trace trace_at(const struct strlist *lines, size_t index)
{
    const char *line = lines->items[index];
    const char *thread = strstr(line, JAVA_HEADING);
    const char *thread_end = thread ? strstr(thread + strlen(JAVA_HEADING), "\" ") : NULL;
    struct trace trace = {.first = index + 1, .end = index + 1, .innermost_first = true};
    if (thread_end || text_starts_with(line, JAVA_CAUSE)) {
        trace.name = thread_end ? thread_end + strlen("\" ") : line + strlen(JAVA_CAUSE);
        while (trace.end < lines->count && !text_starts_with(lines->items[trace.end], JAVA_CAUSE) &&
               !strstr(lines->items[trace.end], JAVA_HEADING))
            trace.end++;
    } else if (text_ends_with(line, PYTHON_HEADING)) {
        while (trace.end < lines->count && strchr(" [", *lines->items[trace.end]))
            trace.end++;
        trace.name = lines->items[trace.end];
        trace.innermost_first = false;
    }
    return trace;
}

/* Python shows the source of a call on the lines after it, indented further. */
static void drop_foreign_frames(struct strlist *lines, const struct user_code *code)
{
    struct strlist kept = {0};
    bool dropping = false;
    ARRAY_EACH (line, lines) {
        if (text_starts_with(*line, JAVA_FRAME) || text_starts_with(*line, PYTHON_FRAME))
            dropping = !frame_place(*line, code).file;
        else if (!text_starts_with(*line, "    "))
            dropping = text_starts_with(*line, "\t... ");
        bool repeats = text_starts_with(*line, JAVA_FRAME) && kept.count > 0 &&
                       text_equal(*line, *ARRAY_LAST(&kept));
        if (!dropping && !repeats)
            strlist_add(&kept, *line);
    }
    strlist_release(lines);
    *lines = kept;
}

bool exception_read(struct strlist *lines, const struct user_code *code,
                    struct diagnosis *diagnosis)
{
    /* The last trace is Java's root cause, and the exception that ended a Python program. */
    struct trace trace = {0};
    for (size_t i = 0; i < lines->count; i++) {
        struct trace candidate = trace_at(lines, i);
        if (candidate.name && has_own_frame(lines, &candidate, code))
            trace = candidate;
    }
    if (!trace.name)
        return false;

    AUTO_FREE char *what = describe(trace.name, code);
    AUTO_FREE char *kind = describe(trace.name, NULL);
    for (size_t step = 0; step < trace.end - trace.first; step++) {
        size_t index = trace.innermost_first ? trace.first + step : trace.end - 1 - step;
        struct source_location place = frame_place(lines->items[index], code);
        if (place.file && !diagnosis->text) {
            place_report(place, what, diagnosis);
            place_report_for_secret(place, kind, code, diagnosis);
        }
        place_add_to_trace(place, diagnosis);
    }
    drop_foreign_frames(lines, code);
    return true;
}
