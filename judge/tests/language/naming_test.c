#include "language/language.h"

#include "tests/language/support.h"

static const struct {
    const char *language;
    const char *name;
    bool alone;
    const char *expected;
} names[] = {
    {"cpp", "a.b.cc", true, "a.b.cc"},    {"cpp", "a.txt", true, "a.cpp"},
    {"cpp", "a", true, "a.cpp"},          {"cpp", "a.h", false, "a.h"},
    {"go", "a_test.go", true, "main.go"}, {"go", "a.go", false, "a.go"},
    {"java", "a.txt", true, "A.java"},    {"java", "p/A (1).java", false, "p/A.java"},
    {"kotlin", "b.kt", true, "b.kt"},
};

START_TEST(names_a_file_for_its_compiler)
{
    AUTO(languages) languages = {0};
    load_built_in(&languages);
    AUTO_FREE char *name = language_file_name(languages_lookup(&languages, names[_i].language),
                                              names[_i].name, "public class A {}", names[_i].alone);
    ck_assert_str_eq(name, names[_i].expected);
}

static const struct {
    const char *text;
    const char *name;
} java_sources[] = {
    {"package p; import q.*;\npublic final class A<T> {}", "A.java"},
    {"public/**/enum\tÉ_$1{}", "É_$1.java"},
    {"public record A(int x) {}", "A.java"},
    {"public @interface A {}", "A.java"},
    {"public @B(C.class) interface A {}", "A.java"},
    {"class B { public class C {} } public class A {}", "A.java"},
    {"// public class B\r/* public class C */ public class A {}", "A.java"},
    {"class B { char c = '}', d = '\\''; String s = \"\\\"{\"; } public class A {}", "A.java"},
    {"class B { String s = \"\"\"\n\" } public class C\n\"\"\"; } public class A {}", "A.java"},
    {"class A { public static void main(String[] args) {} }", "mine.java"},
    {"public void main() {} class A {}", "mine.java"},
    {"public record Point(int x) {} void main() {}", "mine.java"},
    {"public class /", "mine.java"},
    {"public class", "mine.java"},
    {"/* public class A", "mine.java"},
    {"\"\\", "mine.java"},
};

START_TEST(names_java_after_its_public_type)
{
    AUTO(languages) languages = {0};
    load_built_in(&languages);
    AUTO_FREE char *name = language_file_name(languages_lookup(&languages, "java"), "mine.java",
                                              java_sources[_i].text, true);
    ck_assert_str_eq(name, java_sources[_i].name);
}

static const char *const compact_names[][2] = {
    {"Main.java", "Main.java"}, {"Main-1.java", "_Main_1.java"}, {"p/a b.txt", "p/_a_b.java"},
    {"1A.java", "_1A.java"},    {"switch.java", "_switch.java"},
};

START_TEST(names_a_compact_source_file_as_a_class)
{
    AUTO(languages) languages = {0};
    load_built_in(&languages);
    AUTO_FREE char *name = language_file_name(languages_lookup(&languages, "java"),
                                              compact_names[_i][0], "void main() {}", true);
    ck_assert_str_eq(name, compact_names[_i][1]);
}

SUITE("language/naming")
{
    ADD_TABLE_TEST(names_a_compact_source_file_as_a_class, compact_names);
    ADD_TABLE_TEST(names_a_file_for_its_compiler, names);
    ADD_TABLE_TEST(names_java_after_its_public_type, java_sources);
}
