/* Calls in C and C++. They are compiled at the end of one of the submission's own files.
 *
 * C cannot list the members of a struct, nor tell how many items a pointer leads to. So the shape
 * of the expected value, but nothing of its contents, says what the driver writes down. */
#include <ctype.h>
#include <string.h>

#include "base/embed.h"
#include "base/path.h"
#include "base/text.h"
#include "compare/literal.h"
#include "engine/call/call_code.h"
#include "engine/call/call_language.h"
#include "engine/call/driver_files.h"
#include "language/support.h"

#define INCLUDE_VALUES "#include \"judge_values.h\"\n"
#define HIDE_WRAPPER "#define __wrap_main judge_function_main"
#define INCLUDE_CALLS "#include \"judge_calls.h\""

EMBED(call_runtime, "language/runtime/call.h");
EMBED(c_values, "engine/drivers/values.h.in");
EMBED(cpp_values, "engine/drivers/values.hpp.in");

static void list_hosts(const struct recipe *recipe, const struct calls *calls,
                       struct call_hosts *hosts)
{
    ARRAY_EACH (name, &recipe->sources) {
        const struct recipe_file *file = recipe_find_file(recipe, *name);
        size_t score = calls_score_code(calls, buffer_text(&file->contents), file->contents.length);
        ARRAY_PUSH(&hosts->all, {.file = (size_t)(file - recipe->files.items), .score = score});
    }
}

/* The name of the member that ITEM gives the value of, or null. */
static const char *member_of(const struct literal *item)
{
    const char *name = item->key ? buffer_text(&item->key->text) : "";
    name += *name == '.';
    for (const char *at = name; *at; at++) {
        if (!isalnum((unsigned char)*at) && *at != '_')
            return NULL;
    }
    return *name ? name : NULL;
}

static bool is_struct(const struct literal *shape)
{
    bool named = shape->items.count > 0;
    ARRAY_EACH (item, &shape->items)
        named &= member_of(item) != NULL;
    return named;
}

static void write_value(struct buffer *code, const char *value, const struct literal *shape,
                        int depth);

static void write_struct(struct buffer *code, const struct literal *shape, int depth)
{
    buffer_printf(code, "if (JUDGE_OPEN(JUDGE_ADDRESS(judge_%d), \"{\")) {\n", depth);
    ARRAY_EACH (item, &shape->items) {
        AUTO_FREE char *member = xasprintf("JUDGE_ADDRESS(judge_%d)->%s", depth, member_of(item));
        buffer_printf(code, "judge_put_text(\"%s.%s = \");\n",
                      item > shape->items.items ? ", " : "", member_of(item));
        write_value(code, member, item, depth + 1);
    }
    buffer_append_text(code, "judge_put_text(\"}\"); }\n");
}

/* Rows may differ in their shapes, so each has its own code. The last serves any that follow. */
static void write_list(struct buffer *code, const struct literal *shape, int depth)
{
    size_t distinct = 0;
    for (size_t i = 0; i < shape->items.count; i++)
        distinct = shape->items.items[i].kind == LITERAL_LIST ? i + 1 : distinct;
    AUTO_FREE char *item = xasprintf("judge_%d[judge_at_%d]", depth, depth);
    buffer_printf(code, "JUDGE_EACH(%d, %zu)\n", depth, shape->items.count);
    for (size_t i = 0; i < distinct; i++) {
        buffer_printf(code, "if (judge_at_%d == %zu) ", depth, i);
        write_value(code, item, &shape->items.items[i], depth + 1);
        buffer_append_text(code, "else ");
    }
    write_value(code, item, shape->items.count > 0 ? ARRAY_LAST(&shape->items) : NULL, depth + 1);
    buffer_append_text(code, "JUDGE_END_EACH\n");
}

/* Leaves its block open, so that the value is still a variable when the program exits. */
static void begin_value(struct buffer *code, const char *value, const struct literal *shape,
                        int depth)
{
    buffer_printf(code, "{ JUDGE_TAKE(%d, (%s))\n", depth, value);
    if (!shape || shape->kind != LITERAL_LIST)
        buffer_printf(code, "JUDGE_PUT(%d)\n", depth);
    else if (is_struct(shape))
        write_struct(code, shape, depth);
    else
        write_list(code, shape, depth);
}

static void write_value(struct buffer *code, const char *value, const struct literal *shape,
                        int depth)
{
    begin_value(code, value, shape, depth);
    buffer_append_text(code, "}\n");
}

/* It exits where the call's variables are alive, so that what they lead to is no leak. */
static void write_c_body(struct buffer *code, const struct call_code *call,
                         const struct literal *shape)
{
    if (call->value)
        begin_value(code, call->value, shape, 0);
    buffer_printf(code, "judge_call_end(); __builtin_exit(0);%s\n", call->value ? " }" : "");
}

static void write_cpp_body(struct buffer *code, const struct call_code *call,
                           const struct literal *shape)
{
    long count = shape && shape->kind == LITERAL_LIST ? (long)shape->items.count : -1;
    if (call->value)
        buffer_printf(code, "judge_driver::finish(((%s), judge_driver::mark{%ld}));\n", call->value,
                      count);
}

static char *write_calls(const struct calls *calls, bool is_c)
{
    struct buffer code = {0};
    buffer_printf(&code,
                  "#undef __wrap_main\n#pragma GCC diagnostic ignored \"-Wpedantic\"\n%s%s\n",
                  is_c ? "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n" : "",
                  calls->problem->prelude ? calls->problem->prelude : "");
    AUTO(buffer) choices = {0};
    ARRAY_EACH (test, &calls->tests) {
        size_t number = call_number(calls->problem, *test);
        AUTO(call_code) call;
        AUTO(literal) shape = {0};
        call_code_init(&call, calls->dialect, *test);
        bool has_shape = (*test)->returns && literal_parse(&shape, (*test)->returns);
        buffer_printf(&code, "static void judge_call_%zu(void) {\n%s\n", number, call.statements);
        (is_c ? write_c_body : write_cpp_body)(&code, &call, has_shape ? &shape : NULL);
        buffer_append_text(&code, "}\n");
        buffer_printf(&choices, "case %zu: judge_call_%zu(); break;\n", number, number);
    }
    buffer_printf(&code,
                  "%ssigned __wrap_main(void) {\nswitch (judge_call_begin()) {\n%s}\n"
                  "judge_call_end();\nreturn 0;\n}\n",
                  is_c ? "" : "extern \"C\" ", choices.data);
    return buffer_take(&code);
}

static void add_driver(struct recipe *recipe, const char *support, const struct calls *calls,
                       bool is_c)
{
    struct recipe_file *host = &recipe->files.items[calls->host->file];
    AUTO_FREE char *folder = xstrndup(host->name, (size_t)(path_name(host->name) - host->name));
    if (calls->headers_last)
        driver_surround(host, HIDE_WRAPPER, INCLUDE_VALUES INCLUDE_CALLS);
    else
        driver_surround(host, INCLUDE_VALUES HIDE_WRAPPER, INCLUDE_CALLS);
    AUTO_FREE char *values_name = xasprintf("%sjudge_values.h", folder);
    AUTO_FREE char *calls_name = xasprintf("%sjudge_calls.h", folder);
    AUTO_FREE char *values =
        xasprintf("#pragma GCC system_header\n%s%s", call_runtime, is_c ? c_values : cpp_values);
    AUTO_FREE char *code = write_calls(calls, is_c);
    recipe_supply(recipe, values_name, values);
    recipe_supply(recipe, calls_name, code);

    /* The compiler would work out abs(-3) itself, whatever the submission's abs does. */
    strlist_split(&recipe->last_flags, "-Wno-error -fno-builtin", " ");
    support_link(support, SUPPORT_CALL, &recipe->link_words);
    recipe->bypasses_main = true;
}

static void add_c_driver(struct recipe *recipe, const char *support, const struct calls *calls)
{
    add_driver(recipe, support, calls, true);
}

static void add_cpp_driver(struct recipe *recipe, const char *support, const struct calls *calls)
{
    add_driver(recipe, support, calls, false);
}

const struct call_language calls_in_c = {
    .language = "c", .list_hosts = list_hosts, .add_driver = add_c_driver};
const struct call_language calls_in_cpp = {
    .language = "cpp", .list_hosts = list_hosts, .add_driver = add_cpp_driver};
