/* Reads the stack traces of Java and Node, and Python's tracebacks. An exception's message often
 * quotes the input, so it never enters a submission's diagnosis. */
#include "diagnose/exception.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "model/program.h"

#define JAVA_HEADING "Exception in thread \""
#define JAVA_CAUSE "Caused by: "
#define JAVA_FRAME "\tat "
#define KOTLIN_LIBRARY_FRAME JAVA_FRAME "kotlin."
#define NODE_ENDING "Node.js v"
#define NODE_FRAME "    at "
#define NODE_URL "file://"
#define PYTHON_HEADING "Traceback (most recent call last):"
#define PYTHON_FRAME "  File \""

/* A table of these ends with null names. */
struct known_exception {
    const char *names;
    const char *meaning;
};

static const struct known_exception known_exceptions[] = {
    {"ArrayIndexOutOfBoundsException", "an index was outside the array"},
    {"StringIndexOutOfBoundsException", "an index was outside the string"},
    {"IndexOutOfBoundsException IndexError",
     "an index was outside the list, or the list was empty"},
    {"NullPointerException KotlinNullPointerException", "a value was null"},
    {"UninitializedPropertyAccessException", "a lateinit property was used before it had a value"},
    {"NotImplementedError", "it reached a part that is not written yet"},
    {"ReadAfterEOFException", "it read past the end of the input"},
    {"ArithmeticException ZeroDivisionError", "it divided by zero"},
    {"NumberFormatException InputMismatchException", "text was read as a number that is none, or "
                                                     "is too large for its type"},
    {"NoSuchElementException EOFError StopIteration", "it read past the end of the input or of a "
                                                      "collection"},
    {"NegativeArraySizeException", "an array's size was negative"},
    {"ClassCastException TypeCastException", "a value was cast to a type that it does not have"},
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
    {0},
};

static const struct known_exception node_exceptions[] = {
    {"TypeError", "a value was undefined or null, or had the wrong type"},
    {"ReferenceError", "a name is not defined, or was used before it had a value"},
    {"RangeError", "the stack ran out, or a size or a number was out of range"},
    {"SyntaxError", "a module is faulty or lacks the name, or text was not valid JSON or a BigInt"},
    {"AssertionError", "an assertion failed"},
    {"Error", NULL},
    {0},
};

/* TEXT begins with the exception's full name. One that is not well known is named only if there is
 * CODE that has it. */
static char *describe(const char *text, const struct known_exception *known,
                      const struct user_code *code)
{
    size_t length = identifier_length(text);
    while (length > 0 && text[length] && strchr(".$", text[length])) {
        text += length + 1;
        length = identifier_length(text);
    }
    AUTO_FREE char *name = xstrndup(text, length);
    for (; known->names; known++) {
        AUTO(strlist) names = {0};
        strlist_split(&names, known->names, " ");
        const char *meaning = known->meaning;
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
        if (!open || memchr(line, '/', (size_t)(open - line)) ||
            text_starts_with(line, KOTLIN_LIBRARY_FRAME))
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

/* Adds PLACE to the trace. The first of the user's own is where the exception NAME is reported. */
static void note_place(struct source_location place, const char *name,
                       const struct known_exception *known, const struct user_code *code,
                       struct diagnosis *diagnosis)
{
    if (place.file && !diagnosis->text) {
        AUTO_FREE char *what = describe(name, known, code);
        AUTO_FREE char *kind = describe(name, known, NULL);
        place_report(place, what, diagnosis);
        place_report_for_secret(place, kind, code, diagnosis);
    }
    place_add_to_trace(place, diagnosis);
}

/* Node names an ES module by its URL. This is LINE with the path instead. */
static char *without_url(const char *line)
{
    const char *url = strstr(line, NODE_URL);
    if (!url)
        return xstrdup(line);
    struct buffer plain = {0};
    buffer_append(&plain, line, (size_t)(url - line));
    for (const char *at = url + strlen(NODE_URL); *at; at++) {
        bool is_escape =
            *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        long byte = is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        buffer_append_char(&plain, (char)(byte ? byte : *at));
        at += byte ? 2 : 0;
    }
    return buffer_take(&plain);
}

/* "a.js:3", "    at a.js:3:1", "    at async a.js:3:1" or "    at solve (a.js:3:1)". */
static struct source_location node_place(const char *line, const struct user_code *code)
{
    const char *text = text_starts_with(line, NODE_FRAME) ? line + strlen(NODE_FRAME) : line;
    const char *open = strstr(text, " (");
    struct source_location place = user_code_find_text(code, text, false);
    if (!place.file && open)
        place = user_code_find_text(code, open + strlen(" ("), false);
    if (!place.file && text_starts_with(text, "async "))
        place = user_code_find_text(code, text + strlen("async "), false);
    return place;
}

/* Node prints where the exception was thrown, that line of source, a line of carets, the exception
 * and its calls. A function's driver prints only the last two. */
struct node_report {
    size_t heading; /* each is the index of a line, or SIZE_MAX */
    size_t name;
};

static struct node_report find_node_report(const struct strlist *lines)
{
    struct node_report report = {SIZE_MAX, SIZE_MAX};
    for (size_t i = lines->count - 1; i >= 1; i--) {
        const char *above = lines->items[i - 1];
        if (i >= 3 && text_made_of(above, " \t^") && strchr(above, '^'))
            return (struct node_report){.heading = i - 3, .name = i};
        if (report.name == SIZE_MAX && text_starts_with(lines->items[i], NODE_FRAME) &&
            !text_starts_with(above, NODE_FRAME))
            report.name = i - 1;
    }
    return report;
}

static bool read_node(struct strlist *lines, const struct user_code *code,
                      struct diagnosis *diagnosis)
{
    const struct node_report report = find_node_report(lines);
    size_t name = report.name;
    if (name == SIZE_MAX)
        return false;
    AUTO(strlist) kept = {0};
    bool is_own = false;
    for (size_t i = 0; i + 1 < lines->count; i++) {
        bool is_frame = i > name && text_starts_with(lines->items[i], NODE_FRAME);
        if (!is_frame && i != report.heading) {
            strlist_add(&kept, lines->items[i]);
            continue;
        }
        AUTO_FREE char *line = without_url(lines->items[i]);
        struct source_location place = node_place(line, code);
        note_place(place, lines->items[name], node_exceptions, code, diagnosis);
        is_own |= place.file != NULL;
        if (!place.file && !is_frame)
            i = name - 1; /* what it quotes is not the user's source */
        if (place.file && !(kept.count > 0 && text_equal(line, *ARRAY_LAST(&kept))))
            strlist_add(&kept, line);
        if (is_frame && text_ends_with(line, " {"))
            break; /* the exception's properties follow */
    }
    if (is_own)
        SWAP(*lines, kept);
    return is_own;
}

bool exception_read(struct strlist *lines, const struct user_code *code,
                    struct diagnosis *diagnosis)
{
    if (lines->count > 0 && text_starts_with(*ARRAY_LAST(lines), NODE_ENDING))
        return read_node(lines, code, diagnosis);

    /* The last trace is Java's root cause, and the exception that ended a Python program. */
    struct trace trace = {0};
    for (size_t i = 0; i < lines->count; i++) {
        struct trace candidate = trace_at(lines, i);
        if (candidate.name && has_own_frame(lines, &candidate, code))
            trace = candidate;
    }
    if (!trace.name)
        return false;

    for (size_t step = 0; step < trace.end - trace.first; step++) {
        size_t index = trace.innermost_first ? trace.first + step : trace.end - 1 - step;
        note_place(frame_place(lines->items[index], code), trace.name, known_exceptions, code,
                   diagnosis);
    }
    drop_foreign_frames(lines, code);
    return true;
}

/* "FILE:LINE", if LINE is a call in a file of the program's own; else null. */
static char *own_place(const char *line)
{
    static const char in_build[] = "/" SOURCE_FOLDER "/";
    const char *open = strchr(line, '(');
    if (text_starts_with(line, JAVA_FRAME))
        return open && strchr(open, ':') && !memchr(line, '/', (size_t)(open - line)) &&
                       !text_starts_with(line, KOTLIN_LIBRARY_FRAME)
                   ? xstrndup(open + 1, strcspn(open + 1, ")"))
                   : NULL;
    const char *name = strstr(line, in_build);
    if (!name || (!text_starts_with(line, PYTHON_FRAME) && !text_starts_with(line, NODE_FRAME)))
        return NULL;
    name += strlen(in_build);
    size_t length = strcspn(name, "\":");
    const char *number = name + length + strcspn(name + length, TEXT_DIGITS);
    return xasprintf("%.*s:%.*s", (int)length, name, (int)strspn(number, TEXT_DIGITS), number);
}

/* Each of these begins a message that says where it is from, or is all that there is to know. */
static char *find_abort_message(const struct strlist *lines)
{
    static const struct {
        const char *sign;
        bool goes_on; /* in the next line */
    } messages[] = {
        {": Assertion ", false},  {"terminate called after", true},
        {"' panicked at ", true}, {"panic: ", false},
        {"FAIL ", false},         {"Unhandled exception", false},
    };
    ARRAY_EACH (line, lines) {
        for (size_t i = 0; i < COUNT_OF(messages); i++) {
            if (!strstr(*line, messages[i].sign))
                continue;
            AUTO_FREE char *next = text_trimmed(messages[i].goes_on && line[1] ? line[1] : "");
            return xasprintf("%s%s%s", *line, *next ? " " : "", next);
        }
    }
    return NULL;
}

char *exception_summary(const struct strlist *lines)
{
    struct trace trace = {0};
    for (size_t i = 0; i < lines->count; i++) {
        struct trace candidate = trace_at(lines, i);
        trace = candidate.name ? candidate : trace;
    }
    bool is_node = lines->count > 0 && text_starts_with(*ARRAY_LAST(lines), NODE_ENDING);
    size_t name = is_node ? find_node_report(lines).name : SIZE_MAX;
    if (name != SIZE_MAX)
        trace = (struct trace){lines->items[name], name + 1, lines->count, true};
    if (!trace.name)
        return find_abort_message(lines);
    for (size_t step = 0; step < trace.end - trace.first; step++) {
        size_t index = trace.innermost_first ? trace.first + step : trace.end - 1 - step;
        AUTO_FREE char *place = own_place(lines->items[index]);
        if (place)
            return xasprintf("%s: %s", place, trace.name);
    }
    return xstrdup(trace.name);
}
