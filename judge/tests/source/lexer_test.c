#include "source/lexer.h"

#include "base/buffer.h"
#include "source/outline.h"
#include "tests/harness.h"

static const char *const languages[] = {"c", "cpp", "java", "python3"};

static const struct {
    const char *language;
    const char *source;
    const char *tokens; /* each with a letter for its kind, and ! if it is not closed */
} splittings[] = {
    {"c", "int a1=b->c<<=2;", "k:int i:a1 o:= i:b o:-> i:c o:<<= n:2 o:;"},
    {"c", "a/* b */c// d\\\ne\nf/*", "i:a i:c i:f"},
    {"c", "1e-3+.5f-0xe+0x1p+2", "n:1e-3 o:+ n:.5f o:- n:0xe o:+ n:0x1p+2"},
    {"c", "L\"a\\\"//\" '\\'' \"b\nc", "s:L\"a\\\"//\" s:'\\'' s:\"b! i:c"},
    {"c", "# include <a/*b.h>\n#include \"c\\\"\na<b>#",
     "d:include h:<a/*b.h> d:include h:\"c\\\" i:a o:< i:b o:> o:#"},
    {"c", "class año=“b”\u00a0", "i:class i:año o:= x:“ i:b x:” x:\u00a0"},
    {"cpp", "class a::b<=>1'000", "k:class i:a o::: i:b o:<=> n:1'000"},
    {"cpp", "R\"x(a)\"\n)x\" R\"(", "s:R\"x(a)\"\n)x\" s:R\"(!"},
    {"java", "\"\"\"\n\"a\"\\\"\"\"\n\"\"\">>>=$b \"\"",
     "s:\"\"\"\n\"a\"\\\"\"\"\n\"\"\" o:>>>= i:$b s:\"\""},
    {"python3", "a//b#c\nrb'\\'' '''\n'''", "i:a o:// i:b s:rb'\\'' s:'''\n'''"},
};

START_TEST(splits_into_tokens)
{
    const char *source = splittings[_i].source;
    struct lexer lexer = lexer_start(dialect_find(splittings[_i].language), source, strlen(source));
    AUTO(buffer) out = {0};
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;)
        buffer_printf(&out, "%s%c:%.*s%s", out.length ? " " : "", "-iknsodhx"[token.kind],
                      (int)token.length, token.text, token.unclosed ? "!" : "");
    ck_assert_str_eq(out.data, splittings[_i].tokens);
}

START_TEST(counts_lines_of_every_kind)
{
    static const char source[] = "a\r\nb\rc /*\n*/ d \\\ne\n#define f \\\ng\nh";
    static const int lines[] = {1, 2, 3, 4, 5, 6, 6, 7, 8};
    struct lexer lexer = lexer_start(dialect_find("c"), source, strlen(source));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct lexeme token = lexer_next(&lexer);
        ck_assert_int_eq(token.line, lines[i]);
        ck_assert_int_eq(token.in_directive, lines[i] == 6 || lines[i] == 7);
    }
}

/* The text has no NUL after it, so that the sanitizers see any read past its end. */
START_TEST(takes_any_bytes)
{
    static const char alphabet[] = "\"'\\/*#<>(){}R0ex.+ \n\r\0\xe2\x80\x9c\xc2";
    const struct dialect *dialect = dialect_find(languages[_i]);
    unsigned seed = 1;
    for (int round = 0; round < 2000; round++) {
        size_t length = 1 + (size_t)rand_r(&seed) % 24;
        AUTO_FREE char *text = xmalloc(length);
        for (size_t i = 0; i < length; i++)
            text[i] = alphabet[(size_t)rand_r(&seed) % sizeof alphabet];
        struct lexer lexer = lexer_start(dialect, text, length);
        const char *end = text;
        size_t count = 0;
        for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
            if (token.text < end || token.text + token.length > text + length || ++count > length)
                ck_abort_msg("a token is out of place in round %d", round);
            end = token.text + token.length;
        }
        AUTO(outline) outline;
        outline_init(&outline, dialect, text, length);
    }
}

static const struct {
    const char *language;
    const char *source;
    const char *expected;
} outlines[] = {
    {"c", "static int f(int a) { g(); }\nvoid\nmain (void)\n{}", "void main; defines f main"},
    {"c", "int main(); int domain() { main(); } char *s = \"main() {\";", "defines domain"},
    {"c", "#if 0\n#include \"a.h\"\n#if 1\n#endif\nmain() {\n#else\nf() {}\n#endif", "defines f"},
    {"c", "#ifdef TRY\nmain() {}\n#endif", "defines main"},
    {"c", "#if A\n#ifndef B\nmain() {}\n#endif\n#endif", "defines main"},
    {"c", "#endif\n#if __A\n#if 0\n#endif\nf() {}\n#else\nmain() {}", "main; defines f main"},
    {"c", "/*\nvoid main() */\n#ifndef TRY\nmain() {}\n#endif", "main; defines main"},
    {"c", "#define F(x) {\n#include \"a.h\"\n#include <b.h>\nint t[] = {1};", "imports a.h"},
    {"cpp", "struct A { int main() {} }; auto main() -> int {}", "main; defines main"},
    {"java", "package a . b; @X({1}) public class C<T> { public class D {} } record E(int f) {}",
     "defines C E; package a.b; public C"},
    {"java", "class A { void main() {} } public enum B { C; static void main(String[] d) {} }",
     "main; defines A B; public B; starts B"},
    {"java", "/* package a; */ class A { class B { static void main(String[] c) {} } }",
     "main; defines A"},
    {"python3", "import a.b as c, d\nfrom e import (f,\ng)\n'import h'", "imports a b d e f g"},
    {"python3", "@wrap(1)\ndef f(\na=g()):\n    import b\n    h()\nclass C(D): pass", "imports b"},
    {"python3", "def f(): pass\nif __name__ == '__main__':\n    f()", "main"},
    {"python3", "# print(1)\n", "no code"},
};

static void add_part(struct strlist *parts, const char *label, const char *text)
{
    if (text && *text)
        strlist_addf(parts, "%s %s", label, text);
}

START_TEST(outlines_a_file)
{
    const char *source = outlines[_i].source;
    AUTO(outline) outline;
    outline_init(&outline, dialect_find(outlines[_i].language), source, strlen(source));
    AUTO_FREE char *definitions = strlist_join(&outline.definitions, " ");
    AUTO_FREE char *imports = strlist_join(&outline.imports, " ");
    AUTO(strlist) parts = {0};
    if (!outline.has_code)
        strlist_add(&parts, "no code");
    if (outline.has_main)
        strlist_add(&parts, outline.void_main ? "void main" : "main");
    add_part(&parts, "defines", definitions);
    add_part(&parts, "imports", imports);
    add_part(&parts, "package", outline.package);
    add_part(&parts, "public", outline.public_type);
    add_part(&parts, "starts", outline.main_type);
    AUTO_FREE char *actual = strlist_join(&parts, "; ");
    ck_assert_str_eq(actual, outlines[_i].expected);
}

START_TEST(outlines_many_methods_of_a_type_with_a_long_name)
{
    AUTO_FREE char *source =
        harness_pumped("public class «Aaaaaaaaaaaaaaaa» { «void main »}", 400000);
    AUTO(outline) outline;
    outline_init(&outline, dialect_find("java"), source, strlen(source));
    ck_assert_uint_eq(strlen(outline.main_type), 16 * 400000);
}

SUITE("source/lexer")
{
    ADD_TABLE_TEST(splits_into_tokens, splittings);
    ADD_TEST(counts_lines_of_every_kind);
    ADD_TABLE_TEST(takes_any_bytes, languages);
    ADD_TABLE_TEST(outlines_a_file, outlines);
    ADD_TEST(outlines_many_methods_of_a_type_with_a_long_name);
}
