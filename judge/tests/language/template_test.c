#include "language/template.h"

#include "tests/harness.h"

static const struct {
    const char *template;
    const char *words;
} expansions[] = {
    {"{compiler} -std={standard} -o {output}/a", "/my tools/cc|-std=c11|-o|out/a"},
    {"{flags} {sources} {runtime} end", "-m64|-O2|a b.c|{output}.c|end"},
    {"{entry}:{scratch}", "{scratch}.py:/tmp"},
    {"-Xmx{heap_mib}m {stack_kib}", "-Xmx288m|65536"},
    {"{} {A} ${1} {output", "{}|{A}|${1}|{output"},
};

START_TEST(expands_each_placeholder_once)
{
    AUTO(strlist) flags = {0};
    AUTO(strlist) machine_flags = {0};
    AUTO(strlist) sources = {0};
    strlist_add(&flags, "-O2");
    strlist_add(&machine_flags, "-m64");
    strlist_split(&sources, "a b.c|{output}.c", "|");
    const struct language language = {
        .standard = (char *)"c11",
        .flags = flags,
        .machine_flags = machine_flags,
        .memory_allowance_mib = 128,
    };
    const struct toolchain toolchain = {.language = &language, .compiler = (char *)"/my tools/cc"};
    const struct template_values values = {
        .toolchain = &toolchain,
        .output = "out",
        .scratch = "/tmp",
        .entry = "{scratch}.py",
        .sources = &sources,
        .memory_bytes = 256 * MIB,
    };

    AUTO(strlist) template = {0};
    AUTO(strlist) words = {0};
    strlist_split(&template, expansions[_i].template, " ");
    template_expand(&template, &values, &words);
    AUTO_FREE char *joined = strlist_join(&words, "|");
    ck_assert_str_eq(joined, expansions[_i].words);
    ck_assert_ptr_null(template_unknown_placeholder(&template));
}

START_TEST(finds_the_first_unknown_placeholder)
{
    AUTO(strlist) template = {0};
    strlist_split(&template, "{runner} x{one}{two} {three}", " ");
    AUTO_FREE char *unknown = template_unknown_placeholder(&template);
    ck_assert_str_eq(unknown, "{one}");
}

SUITE("language/template")
{
    ADD_TABLE_TEST(expands_each_placeholder_once, expansions);
    ADD_TEST(finds_the_first_unknown_placeholder);
}
