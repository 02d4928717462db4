#include "repair/proposals.h"

#include <string.h>

#include "base/strlist.h"
#include "base/text.h"
#include "tests/harness.h"

#define IN_MAIN(code) "int main(void) { " code " }"
#define IN_JAVA(code) "class A { void f(int n, String s) { " code " } }"

enum expectation {
    PROPOSED,
    SECRET, /* proposed, and known to come from a hidden answer */
    NOT_PROPOSED,
};

/* PART is looked for in each edited source, whose runs of blanks are made one space. */
static const struct row {
    const char *language;
    const char *source;
    const char *part;
    const char *output;
    const char *answer;
    const char *other_answer;
    enum expectation expectation;
} rows[] = {
    {"c", IN_MAIN("int i, n; for (i = 0; i < n; i++) f(i);"), "i <= n"},
    {"c", IN_MAIN("int a, b; double d; f(a);"), "f(b)"},
    {"c", IN_MAIN("int a, b; double d; f(a);"), "f(d)", .expectation = NOT_PROPOSED},
    {"c", IN_MAIN("int a; { int b; } f(a);"), "f(b)", .expectation = NOT_PROPOSED},
    {"c", IN_MAIN("int a, b; f(a + b / 2);"), "f((a + b) / 2)"},
    {"c", IN_MAIN("int a, b; f(a / b);"), "f((double)a / b)"},
    {"c", IN_MAIN("int a, b; f(a * b);"), "f(1LL * a * b)"},
    {"c", IN_MAIN("int a, b; if (a = b) f();"), "if (a == b)"},
    {"c", IN_MAIN("int a; if (!a) f(); g();"), "!(!a)", .expectation = NOT_PROPOSED},
    {"c", IN_MAIN("int a; if (1 < a < 5) f();"), "1 < a && a < 5"},
    {"c", IN_MAIN("int c; while ((c = getchar()) != '.') f();"), "!= '.' && c != EOF)"},
    {"c", IN_MAIN("int n; scanf(\"%d\", n);"), "scanf(\"%d\", &n)"},
    {"c", IN_MAIN("double x; scanf(\"%f\", &x);"), "scanf(\"%lf\", &x)"},
    {"c", IN_MAIN("int i; char s[9]; while (g()) s[i++] = 1; puts(s);"), "1; s[i] = '\\0'; puts"},
    {"c", IN_MAIN("int i; while (g()) if (h()) f(i);"), "if (h()) { f(i); i--; }"},
    {"c", IN_MAIN("int s = 0; while (g()) { s += 1; f(s); }"), "s += 1; } f(s);"},
    {"c", IN_MAIN("int s = 0, n; s += n; printf(\"%d %d\", s, 1);"),
     "long long s = 0, n; s += n; printf(\"%lld %d\""},
    {"c", "#define N 50\nint v[N];" IN_MAIN("f();"), "#define N 500"},
    {"c", IN_MAIN("if (a) f(); if (b) g();"), "f(); else if (b)"},
    {"c", IN_MAIN("return *(int *)a - *(int *)b;"), ")ab", .expectation = NOT_PROPOSED},

    {"c", IN_MAIN("printf(\"Number? \"); scanf(\"%d\", &n);"), "{ scanf", "Number? ", "1\n"},
    {"c", IN_MAIN("printf(\"It is %d.\", n);"), "printf(\"%d\\n\", n)", "It is 1.", "1\n"},
    {"c", IN_MAIN("printf(\"%d %f\", m, x);"), "\"%02d at %.2f%%\\n\"", "7 1.500000",
     "07 at 1.50%\n", "12 at 0.25%\n"},
    {"c", IN_MAIN("if (a) printf(\"%d\", 1); else printf(\"%d\", 2);"),
     "\"%d\\n\", 1); else printf(\"%d\\n\"", "1", "1\n"},
    {"c", IN_MAIN("for (int i = 1; i < 4; i++) printf(\"%d \", i);"),
     "{ if (i != 1) printf(\" \"); printf(\"%d\", i); }", "1 2 3 ", "1 2 3"},
    {"c", IN_MAIN("puts(\"Yess\");"), "puts(\"yes\")", "Yess\n", "yes\n", .expectation = SECRET},
    {"c", IN_MAIN("if (a) printf(\"%d is even\\n\", a);"), "printf(\"yes\\n\")", "2 is even\n",
     "yes\n", .expectation = SECRET},

    /* What a case should have computed is never copied into the program. */
    {"c", IN_MAIN("printf(\"\\n\");"), "4711", "\n", "4711\n", "4711\n", NOT_PROPOSED},
    {"c", IN_MAIN("printf(\"\\n\");"), "olleh", "\n", "olleh\n", "dlrow\n", NOT_PROPOSED},

    {"cpp", IN_MAIN("std::cout << \"Sum: \" << s;"), "std::cout << s;", "Sum: 3", "3\n"},
    {"cpp", IN_MAIN("std::cout << s;"), "s; std::cout << \"\\n\";", "3", "3\n"},
    {"java", IN_JAVA("if (s == \"a\") g();"), "java.util.Objects.equals(s, \"a\")"},
    {"java", IN_JAVA("System.out.print(n);"), "System.out.println(n)", "1", "1\n"},
    {"java", IN_JAVA("int k = 0;"), "k = k", .expectation = NOT_PROPOSED},
    {"python3", "def f(n):\n    for i in range(n):\n        g(i)\n", "range(n + 1)"},
    {"python3", "def f(n):\n    print(n / 2)\n", "return n / 2"},
    {"python3", "def f(v):\n    for x in v:\n        g(x)\n        return v\n", "g(x) return v"},
    {"python3", "def f(v):\n    return v[0]\n", "if not v: return 0 return v[0]"},
    {"python3", "def f(v):\n    for i in range(v):\n        g(v[i])\n", "range(len(v))"},
    {"python3", "def f(v):\n    for x in v:\n        g(v[x])\n", "g(x)"},
    {"python3", "def f(v):\n    return v.sort()\n", "v.sort(); return v"},
    {"python3", "n, k = f()\n", "n + 1,", .expectation = NOT_PROPOSED},
    {"python3", "def f(total):\n    return totl\n", "return total"},
    {"python3", "n = input(\"Number? \")\nprint(n)\n", "input()", "Number? 1\n", "1\n"},
    {"python3", "x = 1\nprint(f'{x}')\n", "f'{x:.2f}'", "1\n", "1.00\n", .expectation = SECRET},
};

static char *edited_text(const struct patch *patch, const struct buffer *source)
{
    AUTO(buffer) edited = {0};
    AUTO(strlist) words = {0};
    patch_apply(patch, source, &edited);
    strlist_split(&words, buffer_text(&edited), TEXT_BLANKS);
    return strlist_join(&words, " ");
}

START_TEST(proposes_edits)
{
    const struct row *row = &rows[_i];
    AUTO(buffer) source = {0};
    buffer_append_text(&source, row->source);
    AUTO(structure) structure;
    structure_init(&structure, dialect_find(row->language), &source);
    AUTO_FREE double *suspicion = xcalloc(structure.slots.count, sizeof *suspicion);
    for (size_t i = 0; i < structure.slots.count; i++)
        suspicion[i] = 1;
    struct wrong_output wrong = {row->output, row->answer, row->expectation == SECRET};
    const char *answers[] = {row->answer, row->other_answer};
    const struct symptoms symptoms = {suspicion,
                                      {&wrong, row->answer != NULL},
                                      {answers, (size_t) !!row->answer + !!row->other_answer},
                                      .crashes = true,
                                      .has_large_numbers = true};
    AUTO(proposals) proposals;
    proposals_init(&proposals, &structure, &symptoms);

    enum expectation found = NOT_PROPOSED;
    ARRAY_EACH (proposal, &proposals.all) {
        AUTO_FREE char *text = edited_text(&proposal->patch, &source);
        if (found != PROPOSED && strstr(text, row->part))
            found = proposal->patch.changes.items->from_secret ? SECRET : PROPOSED;
    }
    ck_assert_uint_gt(proposals.all.count, 0);
    ck_assert_msg(found == row->expectation, "%s in %s: %d", row->part, row->source, found);
}
END_TEST

static const struct {
    const char *language;
    const char *source;
    const char *edited;
} initial_values[] = {
    {"c", IN_MAIN("int a, b, c; scanf(\"%d\", &a); b = 1; c += b;"),
     IN_MAIN("int a, b, c = 0; scanf(\"%d\", &a); b = 1; c += b;")},
    {"c", IN_MAIN("int a; if (f()) a = 1;"), IN_MAIN("int a = 0; if (f()) a = 1;")},
    {"c", IN_MAIN("int n = 2; char s[9], t[n];"), IN_MAIN("int n = 2; char s[9] = \"\", t[n];")},
    {"java", IN_JAVA("int a; String b; boolean c;"),
     IN_JAVA("int a = 0; String b = null; boolean c = false;")},
};

START_TEST(gives_values_to_what_may_be_unset)
{
    AUTO(buffer) source = {0};
    buffer_append_text(&source, initial_values[_i].source);
    AUTO(structure) structure;
    structure_init(&structure, dialect_find(initial_values[_i].language), &source);
    AUTO(patch) patch = {0};
    propose_initial_values(&patch, &structure);
    AUTO_FREE char *text = edited_text(&patch, &source);
    ck_assert_str_eq(text, initial_values[_i].edited);
}
END_TEST

SUITE("repair/proposals")
{
    ADD_TABLE_TEST(proposes_edits, rows);
    ADD_TABLE_TEST(gives_values_to_what_may_be_unset, initial_values);
}
