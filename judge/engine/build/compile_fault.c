/* Looks for signs in a compiler's messages. */
#include "engine/build/compile_fault.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "engine/run/run_verdict.h"

/* The C library's words for a lack of resources, and then those of particular tools. */
static const char *const host_signs[] = {
    "Cannot allocate memory",
    "Resource temporarily unavailable",
    "Too many open files",
    "Input/output error",
    "Stale file handle",
    "error while loading shared libraries",
    "Killed signal terminated program", /* GCC */
    "limit exceeded signal terminated program",
    "terminated with signal 9",
    "cannot execute '",
    "cannot execute ‘",
    "out of memory allocating",
    "memory exhausted",
    "unable to execute command: Killed", /* Clang */
    "LLVM ERROR: out of memory",
    "Error occurred during initialization of VM", /* Java */
    "insufficient memory for the Java Runtime",
    "unable to create native thread",
    "(signal: 9, SIGKILL", /* Rust */
    "runtime: failed to create new OS thread",
    "runtime: out of memory",
};

/* After any fatal error, GCC does not list what it has read. */
static const char *const missing_signs[] = {
    "fatal error",   "compilation terminated", "cannot find -l",
    "couldn't read", "file not found",         "can't find crate",
};

static bool is_in_source(const char *text, const struct recipe *recipe)
{
    ARRAY_EACH (file, &recipe->files) {
        if (memmem(buffer_text(&file->contents), file->contents.length, text, strlen(text)))
            return true;
    }
    return false;
}

char *compile_fault_of_host(const struct buffer *log, enum sandbox_shortage shortage,
                            const struct recipe *recipe)
{
    /* An inherited limit is reported with every failure, and so does not excuse a plain mistake. */
    if (shortage == SHORTAGE_OF_TASKS || shortage == SHORTAGE_OF_TMP ||
        (shortage != SHORTAGE_NONE && !compile_fault_is_in_source(log, recipe)))
        return xstrdup(shortage_describe(shortage));
    for (size_t i = 0; i < COUNT_OF(host_signs); i++) {
        const char *sign = strstr(buffer_text(log), host_signs[i]);
        if (!sign || is_in_source(host_signs[i], recipe))
            continue;
        const char *line_end = memrchr(log->data, '\n', (size_t)(sign - log->data));
        return message_first_line(line_end ? line_end + 1 : log->data);
    }
    return NULL;
}

/* As in `a.c:3`, `a.cs(3,1)` and `"a.py", line 3`. */
static bool gives_line_number(const char *after_name)
{
    return ((*after_name == ':' || *after_name == '(') && isdigit((unsigned char)after_name[1])) ||
           text_starts_with(after_name, "\", line ") || text_starts_with(after_name, ", line ");
}

bool compile_fault_is_in_source(const struct buffer *log, const struct recipe *recipe)
{
    if (strstr(buffer_text(log), "undefined reference") ||
        strstr(buffer_text(log), "multiple definition"))
        return true;
    ARRAY_EACH (file, &recipe->files) {
        const char *name = path_name(file->given_name ? file->given_name : file->name);
        for (const char *at = buffer_text(log); (at = strstr(at, name)); at++) {
            if (gives_line_number(at + strlen(name)))
                return true;
        }
    }
    return false;
}

bool compile_fault_is_missing_file(const char *log)
{
    for (size_t i = 0; i < COUNT_OF(missing_signs); i++) {
        if (strstr(log, missing_signs[i]))
            return true;
    }
    return false;
}
