#include "language/language.h"

#include "base/path.h"
#include "tests/harness.h"

static int load(struct languages *languages, const char *settings, struct error *error)
{
    AUTO_FREE char *here = path_resolve(".", error);
    setenv("XDG_CONFIG_HOME", here, 1);
    harness_write("judge/languages.yaml", settings);
    return languages_init(languages, error);
}

static void assert_words(const struct strlist *words, const char *expected)
{
    AUTO_FREE char *joined = strlist_join(words, "|");
    ck_assert_str_eq(joined, expected);
}

START_TEST(gives_every_built_in_language_what_verdicts_need)
{
    AUTO(languages) languages = {0};
    ASSERT_OK(load(&languages, "", &error));
    ck_assert_uint_eq(languages.all.count, 11);
    ARRAY_EACH (language, &languages.all) {
        ck_assert_msg(language->trivial && language->package && language->time_factor == 1 &&
                          language->out_of_memory.count > 0 && language->stack_overflow.count > 0,
                      "%s is incomplete", language->name);
    }
}

START_TEST(overrides_only_the_given_keys)
{
    AUTO(languages) languages = {0};
    ASSERT_OK(load(&languages,
                   "c: {flags: [-O0, -DA=b c], time_factor: 2.5, memory_allowance: 7}\n"
                   "C++: {standard: c++17}\n",
                   &error));
    const struct language *c = languages_lookup(&languages, "c");
    const struct language *cpp = languages_lookup(&languages, "cpp");
    assert_words(&c->flags, "-O0|-DA=b c");
    ck_assert(c->time_factor == 2.5 && c->memory_allowance_mib == 7);
    ck_assert_str_eq(c->standard, "gnu17");
    ck_assert_str_eq(cpp->standard, "c++17");
    assert_words(&cpp->flags, "-O2|-Wall|-pipe");
}

static const struct {
    const char *name;
    const char *counts_as;
} codes[] = {
    {"cpp", "cpp"},   {"pypy3", "python3"}, {"python2", "python2"},
    {"cpp11", "cpp"}, {"ruby", "ruby"},     {"shell", "shell"},
};

START_TEST(counts_a_dialect_as_its_model)
{
    AUTO(languages) languages = {0};
    ASSERT_OK(load(&languages,
                   "cpp11: {like: cpp, standard: c++11}\n"
                   "ruby: {like: python3, extensions: .rb}\n"
                   "shell: {extensions: .sh, compiler: sh, entry: file, run: 'sh {entry}'}\n",
                   &error));
    ck_assert_str_eq(languages_lookup(&languages, codes[_i].name)->counts_as, codes[_i].counts_as);
}

static const struct {
    const char *settings;
    const char *name;
    bool exceptions;
} exception_settings[] = {
    {"", "cpp", false},
    {"", "pypy3", true},
    {"cpp11: {like: cpp, standard: c++11}", "cpp11", false},
    {"shell: {extensions: .sh, compiler: sh, entry: file, run: 'sh {entry}'}", "shell", true},
    {"d: {like: c, extensions: .d, sanitize_flags: []}", "d", true},
    {"go: {sanitize_flags: -asan}", "go", false},
    {"go: {sanitize_flags: -asan, exceptions: true}", "go", true},
};

START_TEST(knows_whether_a_language_has_exceptions)
{
    AUTO(languages) languages = {0};
    ASSERT_OK(load(&languages, exception_settings[_i].settings, &error));
    ck_assert(languages_lookup(&languages, exception_settings[_i].name)->exceptions ==
              exception_settings[_i].exceptions);
}

START_TEST(passes_on_nothing_that_holds_only_for_one_toolchain)
{
    AUTO(languages) languages = {0};
    ASSERT_OK(load(&languages, "c89: {like: c}\nmine: {like: python3}\n", &error));
    ck_assert_str_eq(languages_lookup(&languages, "c")->fallback, "cpp");
    ck_assert_str_eq(languages_lookup(&languages, "python3")->pypy, "pypy3");
    assert_words(&languages_lookup(&languages, "pypy3")->module_files, "__main__.py|__init__.py");
    ck_assert_ptr_null(languages_lookup(&languages, "c89")->fallback);
    ck_assert_ptr_null(languages_lookup(&languages, "mine")->pypy);
    assert_words(&languages_lookup(&languages, "mine")->module_files, "");
}

static const struct {
    const char *settings;
    const char *message;
} faults[] = {
    {"python3: {pypy: pipi}", "there is no language pipi"},
    {"- c\n", "languages.yaml:1: "},
    {"c: gcc\n", "languages.yaml:1: c must be"},
    {"c:\n  flag: -O0\n", ":2: unknown key \"flag\"; did you mean \"flags\"?"},
    {"pyhton3: {time_factor: 3}\n", ":1: unknown key \"pyhton3\"; did you mean \"python3\"?"},
    {"```yaml\nc: {}\n```\n", ":1: not valid YAML: the line is a fence from Markdown"},
    {"c:\n  time_factor: 0\n", ":2: time_factor must be a number from 0.01 to 100"},
    {"c:\n  memory_allowance: 64M\n", ":2: memory_allowance must be"},
    {"c:\n  clock: fake\n", ":2: clock must be one of none, link, preload"},
    {"c:\n  machine_flags: -m64\n", ":2: machine_flags must be"},
    {"c:\n  title: C\n  run: []\n", ":3: run must not be empty"},
    {"c:\n  title: C\n  run: '{outptu}/program'\n", ":3: {outptu} is no placeholder"},
    {"c:\n  compile: cc -x{flags}\n", ":2: {flags} is no placeholder, or must be a word"},
    {"c:\n  environment: A={b}\n", ":2: {b} is no placeholder"},
    {"c:\n  environment: A\n", ":2: \"A\" is not NAME=VALUE"},
    {"c:\n  run: sh {entry}\n", ":2: {entry} needs `entry: file`"},
    {"c:\n  extensions: c\n", ":2: \"c\" is not an extension"},
    {"c:\n  extensions: .c, .h\n", ":2: \".c,\" is not an extension"},
    {"c:\n  paths: ~/lib\n", ":2: the path \"~/lib\" must begin with /"},
    {"c:\n  lone_file: ../main.c\n", ":2: lone_file must be a file name"},
    {"c:\n  prepare: make\n", ":2: `prepare` needs `prepared_file`"},
    {"cpp:\n  prepared_file: ../x\n", ":2: prepared_file must be a path within {output}"},
    {"cpp:\n  prepared_flags: -I{folder}\n", ":2: {folder} is no placeholder"},
    {"c:\n  like: cpp\n", ":2: c exists already"},
    {"d:\n  like: e\n", ":2: there is no language e"},
    {"zig: {time_factor: 2}\n", ":1: zig is a new language, so it needs `extensions` or `like`"},
};

START_TEST(names_the_line_of_a_fault)
{
    AUTO(languages) languages = {0};
    ASSERT_FAILS(load(&languages, faults[_i].settings, &error), ERROR_INPUT, faults[_i].message);
}

SUITE("language/table")
{
    ADD_TEST(gives_every_built_in_language_what_verdicts_need);
    ADD_TEST(overrides_only_the_given_keys);
    ADD_TABLE_TEST(counts_a_dialect_as_its_model, codes);
    ADD_TABLE_TEST(knows_whether_a_language_has_exceptions, exception_settings);
    ADD_TEST(passes_on_nothing_that_holds_only_for_one_toolchain);
    ADD_TABLE_TEST(names_the_line_of_a_fault, faults);
}
