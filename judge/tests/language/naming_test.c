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

SUITE("language/naming")
{
    ADD_TABLE_TEST(names_a_file_for_its_compiler, names);
    ADD_TABLE_TEST(names_java_after_its_public_type, java_sources);
}
