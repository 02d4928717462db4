#include "repair/structure.h"

#include "base/strlist.h"
#include "tests/harness.h"

/* A gap is `_`, and one in which nothing may stand is left out. */
static const struct {
    const char *language;
    const char *source;
    const char *slots;
    const char *variables;
} readings[] = {
    {"c", "int g = 1; int f(int a, char *s); int main(void) { int i = 0, v[9]; i++; return 0; }",
     "0 | _ | i++; | _ | return 0;", "int g, int i, int v[]"},
    {"c", "void f(int n) { for (int i = 0; i < n; i++, n--) if (i) a(); else if (n) b(); else ; }",
     "_ | 0 | i < n | i++ | n-- | _ | i | _ | a(); | _ | n | _ | b(); | _ | _ | _ | _ | _",
     "int n, int i"},
    {"c", "void f() { do x(); while (y); switch (z) { case 1: break; default: w(); } }",
     "_ | _ | x(); | _ | y | _ | _ | break; | _ | w(); | _ | _", ""},
    {"cpp", "struct S { int m; int f() const { rep(i, m) { g(i); } auto [a, b] = p; } };",
     "_ | _ | g(i); | _ | _ | _", "int m, int i, auto a, auto b"},
    {"cpp", "constexpr int f(int n) { return n; } void g() { map<int, long> m; const int k = 2; }",
     "_", "map < int , long > m, int k"},
    {"java",
     "class A { A() { super(); try { x(); } catch (E e) { } while (true) { int[] v = y; } } }",
     "_ | _ | x(); | _ | _ | _ | y | _ | _", "int v[]"},
    {"python3",
     "import sys\ndef f(a, b=1):\n    'doc'\n    for x in a:\n        if x: return (x,\n  b)\n    "
     "n = 0\n",
     "_ | _ | a | _ | x | return (x,\n  b) | _ | _ | n = 0 | _ | _", " a[],  b,  x,  n"},
    {"python3", "if a:\n  b = 1\nelse:\n  pass\n", "a | _ | b = 1 | _ | _ | pass | _ | _", " b"},
};

START_TEST(finds_slots_and_variables)
{
    AUTO(buffer) source = {0};
    buffer_append_text(&source, readings[_i].source);
    AUTO(structure) structure;
    structure_init(&structure, dialect_find(readings[_i].language), &source);
    AUTO(strlist) slots = {0};
    AUTO(strlist) variables = {0};
    ARRAY_EACH (slot, &structure.slots) {
        if (!slot->is_dead)
            strlist_add_take(&slots, slot->kind == SLOT_GAP
                                         ? xstrdup("_")
                                         : words_text(&structure, slot->first, slot->last));
    }
    ARRAY_EACH (variable, &structure.variables) {
        AUTO_FREE char *name = words_text(&structure, variable->name, variable->name);
        strlist_addf(&variables, "%s %s%s", variable->type, name,
                     variable->dimensions > 0 ? "[]" : "");
    }
    AUTO_FREE char *slot_list = strlist_join(&slots, " | ");
    AUTO_FREE char *variable_list = strlist_join(&variables, ", ");
    ck_assert_str_eq(slot_list, readings[_i].slots);
    ck_assert_str_eq(variable_list, readings[_i].variables);
}
END_TEST

START_TEST(passes_over_what_is_nested_too_deeply)
{
    AUTO_FREE char *text = harness_pumped("void f() { «if (a) »b(); }", 5000);
    AUTO(buffer) source = {0};
    buffer_append_text(&source, text);
    AUTO(structure) structure;
    structure_init(&structure, dialect_find("c"), &source);
    ck_assert_uint_le(structure.blocks.count, STRUCTURE_MOST_DEPTH + 2);
}
END_TEST

SUITE("repair/structure")
{
    ADD_TABLE_TEST(finds_slots_and_variables, readings);
    ADD_TEST(passes_over_what_is_nested_too_deeply);
}
