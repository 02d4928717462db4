#include "source/edits.h"

#include "base/strlist.h"
#include "tests/harness.h"

#define ANY_KIND (-1)

static const struct {
    const char *language;
    int kind;
    const char *source;
    const char *changes;
} proposals[] = {
    {"c", ANY_KIND, "a <= b != NULL", "`<=` to `<`, `<=` to `>=`, `!=` to `==`"},
    {"c", ANY_KIND, "a == b", "`==` to `!=`, `==` to `<=`, `==` to `>=`"},
    {"c", ANY_KIND, "/* a < 1 */ // b + 2\n\"c - 3\" '<'", ""},
    {"c", ANY_KIND, "#include <a/b-1.h>\n#if A > 1\n#pragma pack(4)\n#endif", ""},
    {"c", ANY_KIND, "void f() { assert((a + 1) < b); }", ""},
    {"c", ANY_KIND, "#define NEXT(x) x + y\n#define A\n#define\n-b", "`+` to `-`, dropped `-`"},
    {"cpp", ANY_KIND, "map<int, vector<pair<long, int *>>> m; bitset<1 << 9> b;", ""},
    {"cpp", ANY_KIND, "template <class T, int N = 2> T f(function<int(T &&)> g);", ""},
    {"cpp", ANY_KIND, "x = static_cast<double>(y); bool operator<(A a);", ""},
    {"cpp", ANY_KIND, "cin >> a; cout << f(b) << (c << d);", "`<<` to `>>`"},
    {"cpp", EDIT_COMPARISON, "a < b && c > d", "`<` to `<=`, `<` to `>`, `>` to `<`, `>` to `>=`"},
    {"cpp", EDIT_COMPARISON, "f(a < b, c > 0)", "`<` to `<=`, `<` to `>`, `>` to `<`, `>` to `>=`"},
    {"cpp", EDIT_COMPARISON, "a < b >> c", "`<` to `<=`, `<` to `>`"},

    {"c", EDIT_BOUND, "for (; i < f(n, m) && j >= k; ) if (a < b);",
     "`< f(n, m)` to `< f(n, m) - 1`, `>= k` to `>= k - 1`"},
    {"c", EDIT_BOUND, "while (i <= n) while (j > 0);", "`<= n` to `<= n + 1`"},

    {"c", EDIT_CONSTANT, "0, 1u", "`0` to `1`, `1u` to `0u`, `1u` to `2u`"},
    {"cpp", EDIT_CONSTANT, "1'000", "`1'000` to `100`, `1'000` to `1001`, `1'000` to `999`"},
    {"c", EDIT_CONSTANT, "0xfe, 0b10",
     "`0xfe` to `0xfd`, `0xfe` to `0xff`, `0b10` to `1`, "
     "`0b10` to `3`"},
    {"c", EDIT_CONSTANT, "1e9, 0.0f",
     "`1e9` to `100000000.0`, `1e9` to `10000000000.0`, "
     "`0.0f` to `1.0f`"},
    {"cpp", EDIT_CONSTANT, "99999999999999999999999, 5ms, 0x1p3, 1e999", ""},

    {"c", EDIT_OPERATOR, "struct s *p = &q; size_t *r = (char *)*t; a = b * c;", "`*` to `+`"},
    {"c", EDIT_OPERATOR, "typedef struct {} T; T *p; a = (T)-b - sizeof(T) * c;",
     "dropped `-`, `-` to `+`, `*` to `+`"},
    {"c", EDIT_OPERATOR, "a = b % m[i] + !c;",
     "dropped `% m[i]`, `%` to `/`, `+` to `-`, "
     "dropped `!`"},
    {"cpp", EDIT_OPERATOR, "vector<T> &v; auto &&w; min = max(a, b);", "`max` to `min`"},

    {"c", EDIT_STATEMENT, "int g; void f() { int a; T b; T *c; a = h(); *c = a; }",
     "dropped `a = h();`, dropped `*c = a;`"},
    {"c", EDIT_STATEMENT, "int f() { if (a) return b; else g(); if (c) { return d; } return e; }",
     "dropped `return b;`, dropped `g();`, dropped `return d;`"},
    {"c", EDIT_STATEMENT, "void f() { for (i = a; i; i++) switch (i) { case A: break; } }",
     "dropped `break;`, `break` to `continue`"},
    {"cpp", EDIT_STATEMENT, "void f() { std::set<T> s; struct {} t; rep(i, n) { v = {i,\n  j}; } }",
     "dropped `v = {i, j};`"},

    {"c", EDIT_TYPE, "int main(int argc) { unsigned long long int a; long double b; unsigned c; }",
     "`long long int` to `int`, `long double` to `double`, `unsigned` to `unsigned short`"},
    {"cpp", EDIT_TYPE, "using ll = int64_t; ll a = 1LL;",
     "`int64_t` to `int32_t`, `ll` to `int`, `1LL` to `1`"},
    {"cpp", EDIT_TYPE, "#define ll long long\ntypedef long L; ll a; L b; unsigned char c;",
     "`long long` to `int`, `long` to `int`, `ll` to `int`, `L` to `int`"},
};

START_TEST(proposes_changes)
{
    AUTO(buffer) source = {0};
    AUTO(edits) edits;
    AUTO(strlist) changes = {0};
    buffer_append_text(&source, proposals[_i].source);
    edits_init(&edits, dialect_find(proposals[_i].language), source.data, source.length);
    ARRAY_EACH (edit, &edits.all) {
        if (proposals[_i].kind == ANY_KIND || proposals[_i].kind == (int)edit->kind)
            strlist_add_take(&changes, edit_describe(edit, &source));
    }
    AUTO_FREE char *actual = strlist_join(&changes, ", ");
    ck_assert_str_eq(actual, proposals[_i].changes);
}

static const struct {
    const char *source;
    int line; /* of the first edit */
    const char *changed;
} applications[] = {
    {"\n\na==b", 3, "\n\na!=b"},
    {"a+-b", 1, "a- -b"},
    {"return!a", 1, "return a"},
    {"{\nf(a,\nb); g; }", 2, "{\n; \\\n g; }"},
};

START_TEST(keeps_tokens_apart_and_lines_in_place)
{
    AUTO(buffer) source = {0};
    AUTO(buffer) changed = {0};
    AUTO(edits) edits;
    buffer_append_text(&source, applications[_i].source);
    edits_init(&edits, dialect_find("c"), source.data, source.length);
    edit_apply(edits.all.items, &source, &changed);
    ck_assert_int_eq(edits.all.items->line, applications[_i].line);
    ck_assert_str_eq(changed.data, applications[_i].changed);
}

START_TEST(takes_any_tokens)
{
    static const char *const pieces[] = {"(", ")", "{",  "}",   "<",      ">>",       ";",    "%",
                                         "a", "0", "if", "for", "using",  "typedef",  "long", "\n",
                                         ":", "=", "::", "\"",  "return", "\n#define"};
    unsigned state = 1;
    size_t made = 0;
    for (int round = 0; round < 500; round++) {
        AUTO(buffer) source = {0};
        for (int i = 0; i < 30; i++)
            buffer_printf(&source, "%s ", pieces[(size_t)rand_r(&state) % COUNT_OF(pieces)]);
        AUTO(edits) edits;
        edits_init(&edits, dialect_find("cpp"), source.data, source.length);
        bool inside = true;
        ARRAY_EACH (edit, &edits.all)
            inside &= edit->length > 0 && edit->offset + edit->length <= source.length;
        ck_assert_msg(inside, "%s", source.data);
        made += edits.all.count;
    }
    ck_assert_uint_gt(made, 0);
}

SUITE("source/edits")
{
    ADD_TABLE_TEST(proposes_changes, proposals);
    ADD_TABLE_TEST(keeps_tokens_apart_and_lines_in_place, applications);
    ADD_TEST(takes_any_tokens);
}
