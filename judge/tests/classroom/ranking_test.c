#include "classroom/similarity/ranking.h"

#include "base/buffer.h"
#include "classroom/similarity/description.h"
#include "classroom/similarity/grams.h"
#include "classroom/similarity/neighbours.h"
#include "classroom/similarity/ranking_cache.h"
#include "tests/harness.h"

static const struct ranking_options everything = {0, SIZE_MAX};
static const struct ranking_options standing_out = {RANKING_STANDING_OUT, SIZE_MAX};

static struct work work_of(const char *name, const char *language, const char *text)
{
    AUTO_FREE char *own = xstrdup(name);
    struct work work;
    work_init(&work, &(struct student){.name = own, .id = own}, NULL);
    work_add_file(&work, "file", text, dialect_find(language));
    return work;
}

static void add(struct corpus *corpus, const char *name, const char *text)
{
    struct work work = work_of(name, "c", text);
    corpus_add_take(corpus, &work);
}

static uint32_t draw(uint64_t *state, uint32_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33) % bound;
}

/* A function of 20 lines for each letter of RECIPE. Equal letters give equal functions, and each
 * "?" one that only this AUTHOR has. */
static char *invent(const char *recipe, size_t author)
{
    static const char *const operators[] = {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"};
    AUTO(buffer) text = {0};
    for (size_t i = 0; recipe[i]; i++) {
        uint64_t state = recipe[i] == '?' ? 1000 * (author + 1) + i : (uint64_t)recipe[i];
        buffer_printf(&text, "int f%zu()\n{\n", i);
        for (int line = 0; line < 17; line++) {
            for (int term = 0; term < 4; term++) {
                uint32_t digit = draw(&state, 10);
                buffer_printf(&text, "%u %s ", digit, operators[draw(&state, COUNT_OF(operators))]);
            }
            buffer_append_text(&text, "x;\n");
        }
        buffer_append_text(&text, "}\n");
    }
    return buffer_take(&text);
}

static void add_invented(struct corpus *corpus, const char *recipe, size_t students)
{
    for (size_t i = 0; i < students; i++) {
        AUTO_FREE char *name = xasprintf("s%zu", corpus->works.count);
        AUTO_FREE char *text = invent(recipe, corpus->works.count);
        add(corpus, name, text);
    }
}

static const struct {
    const char *language;
    const char *a;
    const char *b;
    bool same;
} variants[] = {
    {"c", "f(){for(i=0;i<n;i++)a[i]=a[i+1];}",
     "g() { for (k = 0; /* x */ k < m; k++) {\nv[k] = v[k + 1];\n} }", true},
    {"c", "for(i=0;i<n;i++)a[i]=a[i+1];", "for(i=0;i<n;i++)a[i]=b[j+1];", false},
    {"c", "for(i=0;i<n;i++)a[i]=a[i+1];", "for(i=0;i<n;i++)a[i]=a[i-1];", false},
    {"c", "#include <a.h>\nint a[100]={f(\"x\",1),};", "static unsigned long b[128]={g(\"y\",1)};",
     true},
    {"c", "int f(int a){return a*a+1;} void g(int b){b=b/2-b;}",
     "void p(int x){x=x/2-x;} int q(int y){return y*y+1;}", true},
    {"c", "#define A(x) (x)\n}}) {f(a,b,c,d,e);", "#define B(y) (y)\n) {f(a,b,c,d,e);", true},
    {"cpp", "using namespace std;\nvector<int> v(n); cin >> v[0];",
     "std::vector<long> w(m); std::cin >> w[0];", true},
    {"java", "import a.b;\nclass A{int f(int a){return a*a;} void g() throws E{h(1,2,3,4);}}",
     "class B{private void p() throws E{k(1,2,3,4);} static int q(int z){return z*z;}}", true},
    {"python3", "def f(a):\n return a*a+1\ndef g(b):\n return b/2-b\nprint(f(1), g(2))",
     "from x import (a,\nb)\ndef q(y):\n\t'doc'\n\treturn y/2-y\ndef p(x): return x*x+1\n"
     "print(\np(1),\nq(2),\n) # end",
     true},
    {"python3", "a = [\n'x'\n]; b = f(a, 1, 2)", "a = []; b = f(a, 1, 2)", false},
};

static void fingerprint(const char *language, const char *text, struct hashes *fingerprints)
{
    AUTO(work) work = work_of("a", language, text);
    AUTO(grams) grams;
    grams_init(&grams, &work, &(struct hashes){0});
    ARRAY_EACH (hash, &grams.hashes.all) {
        if (*hash != NO_GRAM)
            ARRAY_PUSH(&fingerprints->all, *hash);
    }
    hashes_make_set(fingerprints);
    ck_assert_uint_gt(fingerprints->all.count, 0);
}

START_TEST(sees_through_disguises_only)
{
    AUTO(hashes) a = {0};
    AUTO(hashes) b = {0};
    fingerprint(variants[_i].language, variants[_i].a, &a);
    fingerprint(variants[_i].language, variants[_i].b, &b);
    bool same = a.all.count == b.all.count &&
                memcmp(a.all.items, b.all.items, a.all.count * sizeof *a.all.items) == 0;
    ck_assert_int_eq(same, variants[_i].same);
}

/* The score of the first two students. */
static const struct {
    const char *recipe;
    size_t students;
    const char *rest;
    size_t others;
    const char *base;
    double least;
    double most;
} classes[] = {
    {"ab", 2, "", 0, "", 1, 1},          /* a class of two */
    {"ab", 5, "??", 3, "", 1, 1},        /* a ring that is most of a small class */
    {"abc?", 5, "????", 25, "", .6, .7}, /* a ring that made changes */
    {"ab??", 2, "????", 8, "", .45, .55},
    {"abc?", 30, "", 0, "", 0, .05},     /* starter code that is not declared */
    {"a", 90, "?", 10, "", 0, .1},       /* and handed in untouched */
    {"abc?", 2, "", 0, "cba", 0, .03},   /* declared */
    {"abcd", 2, "abc?", 1, "abc", 1, 1}, /* it does not hide the rest */
    {"ab", 1, "??b????a", 1, "", 1, 1},  /* padding */
};

START_TEST(weighs_code_by_how_common_it_is)
{
    AUTO(corpus) corpus = {0};
    add_invented(&corpus, classes[_i].recipe, classes[_i].students);
    add_invented(&corpus, classes[_i].rest, classes[_i].others);
    AUTO_FREE char *base = invent(classes[_i].base, 0);
    corpus.base = work_of("base", "c", base);
    AUTO(ranking) ranking;
    ranking_init(&ranking, &corpus, everything);
    double score = 0;
    ARRAY_EACH (ranked, &ranking.best) {
        if (ranked->a == 0 && ranked->b == 1)
            score = ranked->score;
    }
    ck_assert_double_ge(score, classes[_i].least);
    ck_assert_double_le(score, classes[_i].most);
}

START_TEST(gives_tiny_programs_no_high_score)
{
    static const char sum[] = "int main() { int a, b; scanf(\"%d %d\", &a, &b);\n"
                              "printf(\"%d\\n\", a + b); return 0; }";
    AUTO(corpus) corpus = {0};
    add(&corpus, "a", sum);
    add(&corpus, "b", sum);
    AUTO(ranking) ranking;
    ranking_init(&ranking, &corpus, everything);
    ck_assert_uint_eq(ranking.found, 1);
    ck_assert_double_lt(ranking.best.items[0].score, .25);
}

START_TEST(finds_the_lines_of_moved_functions)
{
    AUTO(corpus) corpus = {0};
    add_invented(&corpus, "ab?cd", 1);
    add_invented(&corpus, "d?abc", 1);
    AUTO_FREE char *base = invent("c", 0);
    corpus.base = work_of("base", "c", base);
    AUTO(ranking) ranking;
    ranking_init(&ranking, &corpus, everything);
    AUTO(buffer) lines = {0};
    ARRAY_EACH (match, &ranking.best.items[0].matches)
        buffer_printf(&lines, "%d-%d=%d-%d ", match->a.first_line, match->a.last_line,
                      match->b.first_line, match->b.last_line);
    ck_assert_str_eq(lines.data, "1-39=41-79 81-99=1-19 ");
}

static char *list_pairs(const struct corpus *corpus, struct ranking_options options)
{
    AUTO(ranking) ranking;
    AUTO(buffer) list = {0};
    ranking_init(&ranking, corpus, options);
    ARRAY_EACH (ranked, &ranking.best)
        buffer_printf(&list, "%zu+%zu ", ranked->a, ranked->b);
    buffer_printf(&list, "of %zu", ranking.found);
    return buffer_take(&list);
}

START_TEST(breaks_ties_by_size_and_then_by_order)
{
    AUTO(corpus) corpus = {0};
    add_invented(&corpus, "a", 3);
    add_invented(&corpus, "bc", 2);
    AUTO_FREE char *list = list_pairs(&corpus, (struct ranking_options){.9, 3});
    ck_assert_str_eq(list, "3+4 0+1 0+2 of 4");
}

START_TEST(pairs_no_partners_selves_or_two_of_the_past)
{
    AUTO(corpus) corpus = {0};
    add_invented(&corpus, "ab", 5);
    add_invented(&corpus, "??", 5);
    struct work *works = corpus.works.items;
    works[0].team = xstrdup("s0 and s1");
    works[1].team = xstrdup("s0 and s1");
    works[2].earlier_class = xstrdup("2019");
    works[3].earlier_class = xstrdup("2020");
    replace_take(&works[3].author, xstrdup(works[1].author));
    works[4].problem = xstrdup("another");
    AUTO_FREE char *list = list_pairs(&corpus, (struct ranking_options){.5, 100});
    ck_assert_str_eq(list, "0+2 0+3 1+2 of 3");
}

START_TEST(finds_a_pair_beyond_a_crowd_and_lists_no_square)
{
    AUTO(corpus) corpus = {0};
    add_invented(&corpus, "a?", 300);
    add_invented(&corpus, "ab", 2);
    AUTO(ranking) ranking;
    ranking_init(&ranking, &corpus, (struct ranking_options){0, 1});
    ck_assert_uint_eq(ranking.best.items[0].a, 300);
    ck_assert_uint_eq(ranking.best.items[0].b, 301);
    ck_assert_uint_le(ranking.found, corpus.works.count * MOST_NEIGHBOURS);
}

/* The groups, and how many pairs stand out. */
static char *list_findings(const struct corpus *corpus)
{
    AUTO(ranking) ranking;
    AUTO(buffer) list = {0};
    ranking_init(&ranking, corpus, standing_out);
    ARRAY_EACH (group, &ranking.groups)
        buffer_printf(&list, "%zu with %zu identical%s%s; ", group->members.count, group->identical,
                      group->may_be_starter_code ? ", starter" : "",
                      group->is_short ? ", short" : "");
    buffer_printf(&list, "%zu pairs", ranking.found);
    return buffer_take(&list);
}

static const struct {
    struct {
        const char *recipe;
        size_t students;
    } parts[3];
    const char *base;
    const char *findings;
} shown[] = {
    {{{"ab", 30}, {"??", 10}}, "", "30 with 30 identical, starter; 0 pairs"},
    {{{"ab", 30}, {"??", 10}}, "ab", "0 pairs"},
    {{{"ab", 10}, {"??", 30}}, "", "10 with 10 identical; 0 pairs"},
    {{{"ab", 3}, {"??", 7}}, "", "3 with 3 identical; 3 pairs"},
    {{{"ab", 2}}, "", "1 pairs"},
    {{{"ab", 5}, {"ba", 6}, {"??", 20}}, "", "11 with 6 identical; 0 pairs"},
    {{{"a", 5}, {"b", 6}, {"?", 20}}, "", "6 with 6 identical; 5 with 5 identical; 0 pairs"},
    /* A few left the starter code untouched, in a class too large for it to weigh anything. */
    {{{"ab?", 400}, {"ab", 5}}, "", "5 with 5 identical, starter; 0 pairs"},
    /* The starter code is nearly all of each program, and two also share the rest. */
    {{{"abcdefghijklmnopqrstuvwx?", 10}, {"abcdefghijklmnopqrstuvwxy", 2}},
     "",
     "12 with 2 identical, starter; 1 pairs"},
    {{{"abc?", 30}}, "", "0 pairs"},
    {{{"abc?", 8}, {"????", 32}}, "", "28 pairs"},             /* a ring that made changes */
    {{{"ab", 1}, {"??b????a", 1}, {"??", 10}}, "", "1 pairs"}, /* padding */
    {{{"a????????", 2}, {"?????????", 10}}, "", "0 pairs"},    /* a scrap */
    {{{"abc?", 2}, {"def?", 2}, {"ghi?", 2}}, "", "3 pairs"},  /* everybody copied */
};

START_TEST(shows_groups_and_the_pairs_that_stand_out)
{
    AUTO(corpus) corpus = {0};
    for (size_t i = 0; i < COUNT_OF(shown[_i].parts); i++)
        add_invented(&corpus, shown[_i].parts[i].recipe, shown[_i].parts[i].students);
    AUTO_FREE char *base = invent(shown[_i].base, 0);
    corpus.base = work_of("base", "c", base);
    AUTO_FREE char *findings = list_findings(&corpus);
    ck_assert_str_eq(findings, shown[_i].findings);

    struct work *works = corpus.works.items;
    for (size_t i = 0; i < corpus.works.count / 2; i++)
        SWAP(works[i], works[corpus.works.count - 1 - i]);
    AUTO_FREE char *reversed = list_findings(&corpus);
    ck_assert_str_eq(reversed, findings);
}

/* Two share a third of their code, and the others may share as much with their neighbours. */
static const struct {
    const char *others[4];
    const char *pairs;
} surroundings[] = {
    {{"???", "???", "???", "???"}, "0+1 of 1"},
    {{"bc?", "cd?", "de?", "eb?"}, "of 0"},
};

START_TEST(measures_a_pair_against_its_class)
{
    AUTO(corpus) corpus = {0};
    add_invented(&corpus, "a??", 2);
    for (size_t i = 0; i < COUNT_OF(surroundings[_i].others); i++)
        add_invented(&corpus, surroundings[_i].others[i], 1);
    add_invented(&corpus, "z????????????", 3);
    AUTO_FREE char *list = list_pairs(&corpus, standing_out);
    ck_assert_str_eq(list, surroundings[_i].pairs);
}

#define TINY(name, blank)                                                                          \
    "int main() { int " name ", b; scanf(\"%d %d\", &" name ", &b);" blank "return " name " + b; " \
    "}"
#define MODEST(name, prompt)                                                                 \
    "int main() { int " name "[9], n = 0, s = 0; puts(\"" prompt "\");\n"                    \
    "while (n < 9 && scanf(\"%d\", &" name "[n]) == 1) n++;\n"                               \
    "for (int i = 1; i < n; i++) if (" name "[i] > " name "[i - 1]) s += i * 2; else s--;\n" \
    "do { s = s / 2 + (s & 1 ? n : -n); } while (s > 7 || !n);\n"                            \
    "printf(\"%d\", s % 3 == 0 ? s : n << 1); return 0; }"

static const struct {
    const char *programs[3];
    size_t groups;
} trios[] = {
    {{TINY("a", " "), "// by Bo\n" TINY("a", " "), TINY("a", " ") "\n\n"}, 1},
    {{TINY("a", " "), TINY("a", " "), TINY("a", "\n")}, 0},
    {{TINY("a", " "), TINY("a", " "), TINY("x", " ")}, 0},
    {{MODEST("a", "Numbers?"), MODEST("v", "Numbers?"), MODEST("list", "Numbers?")}, 1},
    {{MODEST("a", "Numbers?"), MODEST("a", "Numbers?"), MODEST("a", "Type them")}, 0},
};

START_TEST(asks_more_of_shorter_programs_for_a_group)
{
    static const char *const names[] = {"ann", "bo", "cy"};
    AUTO(corpus) corpus = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        add(&corpus, names[i], trios[_i].programs[i]);
    AUTO(ranking) ranking;
    ranking_init(&ranking, &corpus, standing_out);
    ck_assert_uint_eq(ranking.groups.count, trios[_i].groups);
    if (trios[_i].groups > 0)
        ck_assert_int_eq(ranking.groups.items[0].is_short, _i == 0);
}

START_TEST(makes_no_group_of_a_team_or_of_the_past)
{
    AUTO(corpus) corpus = {0};
    add_invented(&corpus, "ab", 4);
    for (size_t i = 0; i < 2; i++)
        corpus.works.items[i].team = xstrdup("s0 and s1");
    corpus.works.items[2].earlier_class = xstrdup("2019");
    AUTO_FREE char *two = list_findings(&corpus);
    ck_assert_str_eq(two, "5 pairs");
    add_invented(&corpus, "ab", 1);
    AUTO_FREE char *three = list_findings(&corpus);
    ck_assert_str_eq(three, "5 with 5 identical, starter; 0 pairs");
}

START_TEST(pairs_a_student_with_each_of_many_earlier_copies)
{
    AUTO(corpus) corpus = {0};
    add_invented(&corpus, "ab", 9);
    for (size_t i = 1; i < corpus.works.count; i++)
        corpus.works.items[i].earlier_class = xstrdup("2019");
    AUTO_FREE char *findings = list_findings(&corpus);
    ck_assert_str_eq(findings, "8 pairs");
}

/* What follows the code of the first two, of the eight others, and of the base. */
static const struct {
    const char *a;
    const char *b;
    const char *others;
    const char *base;
    const char *evidence;
} traits[] = {
    {"/* Swap them,\n * i gues! */", "// I GUES", "", "", "comment:i gues "},
    {"// 交换", "/* 交换 */", "", "", "comment:交换 "},
    {"int tmpp = 1009;", "long tmpp = 1009;", "", "", "name:tmpp number:1009 "},
    {"f(\"no anser\");", "g(\"no anser\");", "", "", "string:\"no anser\" "},
    {"f(\"// no anser\");", "// no anser", "", "", ""},
    {"f(\"%d\", q, 7); // end", "f(\"%d\", q, 7); // end", "", "", ""},
    {"// fill this in", "// fill this in", "// fill this in", "", ""},
    {"// fill this in", "// fill this in", "", "// fill this in", ""},
};

static void add_with_ending(struct corpus *corpus, const char *recipe, const char *ending)
{
    AUTO_FREE char *name = xasprintf("s%zu", corpus->works.count);
    AUTO_FREE char *code = invent(recipe, corpus->works.count);
    AUTO_FREE char *text = xasprintf("%s%s", code, ending);
    add(corpus, name, text);
}

START_TEST(gives_rare_traits_as_evidence)
{
    AUTO(corpus) corpus = {.base = work_of("base", "c", traits[_i].base)};
    add_with_ending(&corpus, "a?", traits[_i].a);
    add_with_ending(&corpus, "a?", traits[_i].b);
    for (int i = 0; i < 8; i++)
        add_with_ending(&corpus, "??", traits[_i].others);
    AUTO(ranking) ranking;
    ranking_init(&ranking, &corpus, standing_out);
    ck_assert_uint_eq(ranking.found, 1);
    AUTO(pair) pair;
    ranked_pair_describe(&ranking.best.items[0], &corpus, &pair);
    AUTO(buffer) list = {0};
    ARRAY_EACH (trait, &pair.evidence) {
        ck_assert_uint_eq(trait->programs, 2);
        buffer_printf(&list, "%s:%s ", trait_kind_name(trait->kind), trait->text);
    }
    ck_assert_str_eq(buffer_text(&list), traits[_i].evidence);
}

START_TEST(lets_traits_raise_the_standout_and_not_the_score)
{
    struct ranked_pair found[2];
    for (int shared = 0; shared < 2; shared++) {
        AUTO(corpus) corpus = {0};
        add_with_ending(&corpus, "a?????", "// one two\n// three four\n// five six");
        add_with_ending(&corpus, "a?????", shared ? "// one two\n// three four\n// five six" : "");
        add_invented(&corpus, "z????????????", 5);
        AUTO(ranking) ranking;
        ranking_init(&ranking, &corpus, everything);
        found[shared] = ranking.best.items[0];
    }
    ck_assert_double_eq(found[1].score, found[0].score);
    ck_assert_double_gt(found[1].standout, found[0].standout);
}

START_TEST(stores_a_ranking_and_takes_no_broken_or_stale_one)
{
    AUTO(corpus) corpus = {0};
    add_with_ending(&corpus, "a?b", "// odd words");
    add_with_ending(&corpus, "a?b", "// odd words");
    add_invented(&corpus, "c", 3);
    AUTO(ranking) ranking;
    ranking_init(&ranking, &corpus, everything);
    ck_assert_uint_eq(ranking.groups.count, 1);
    const struct digest key = ranking_key(&corpus, everything);
    AUTO(buffer) text = {0};
    AUTO(buffer) again = {0};
    ranking_encode(&ranking, &key, &text);

    AUTO(ranking) stored = {0};
    ck_assert(ranking_decode(&stored, &corpus, &key, text.data));
    ranking_encode(&stored, &key, &again);
    ck_assert_str_eq(again.data, text.data);
    ranking_release(&stored);
    buffer_set_length(&again, (size_t)(strrchr(again.data, ' ') - again.data));
    ck_assert(!ranking_decode(&stored, &corpus, &key, again.data));
    AUTO_FREE char *stranger = xasprintf("%s 1 1\n0 5 500 100 0 0 0\n0\n", key.hex);
    ck_assert(!ranking_decode(&stored, &corpus, &key, stranger));
    AUTO_FREE char *beyond = xasprintf("%s 1 1\n0 1 500 100 0 0 1 1 2 0 9 99999\n0\n", key.hex);
    ck_assert(!ranking_decode(&stored, &corpus, &key, beyond));

    corpus.works.items[2].files.items[0].text[0] = ' ';
    const struct digest later = ranking_key(&corpus, everything);
    ck_assert(!ranking_decode(&stored, &corpus, &later, text.data));
}

START_TEST(notes_a_work_that_is_too_large)
{
    AUTO_FREE char *text = xcalloc(WORK_MOST_BYTES + 2, 1);
    memset(text, ';', WORK_MOST_BYTES + 1);
    AUTO(corpus) corpus = {0};
    add(&corpus, "Ann", text);
    ck_assert_uint_eq(corpus.works.count, 0);
    harness_assert_contains(corpus.notes.items[0], "Ann: files beyond 512 KiB");
}

static const char *const languages[] = {"c", "cpp", "java", "python3"};

START_TEST(takes_any_text)
{
    static const char *const parts[] = {"{", "}",    "(",  ")",       ";",    "\n",     " ",   "x",
                                        ",", "def ", "\"", "import ", "std ", "\n#if ", "int "};
    uint64_t state = 1;
    AUTO(corpus) corpus = {0};
    for (size_t i = 0; i < 100; i++) {
        AUTO(buffer) text = {0};
        for (size_t length = 0; length < 3 * i; length++)
            buffer_append_text(&text, parts[draw(&state, COUNT_OF(parts))]);
        for (int twin = 0; twin < 2; twin++) {
            AUTO_FREE char *name = xasprintf("%zu", corpus.works.count);
            struct work work = work_of(name, languages[_i], buffer_text(&text));
            corpus_add_take(&corpus, &work);
        }
    }
    AUTO(ranking) ranking;
    ranking_init(&ranking, &corpus, everything);
    ck_assert_uint_gt(ranking.found, 0);
    ARRAY_EACH (ranked, &ranking.best)
        ck_assert(ranked->score <= 1 && ranked->matches.count > 0);
}

SUITE("classroom/ranking")
{
    ADD_TABLE_TEST(sees_through_disguises_only, variants);
    ADD_TABLE_TEST(weighs_code_by_how_common_it_is, classes);
    ADD_TEST(gives_tiny_programs_no_high_score);
    ADD_TEST(finds_the_lines_of_moved_functions);
    ADD_TEST(breaks_ties_by_size_and_then_by_order);
    ADD_TEST(pairs_no_partners_selves_or_two_of_the_past);
    ADD_TEST(finds_a_pair_beyond_a_crowd_and_lists_no_square);
    ADD_TABLE_TEST(shows_groups_and_the_pairs_that_stand_out, shown);
    ADD_TABLE_TEST(measures_a_pair_against_its_class, surroundings);
    ADD_TABLE_TEST(asks_more_of_shorter_programs_for_a_group, trios);
    ADD_TEST(makes_no_group_of_a_team_or_of_the_past);
    ADD_TEST(pairs_a_student_with_each_of_many_earlier_copies);
    ADD_TABLE_TEST(gives_rare_traits_as_evidence, traits);
    ADD_TEST(lets_traits_raise_the_standout_and_not_the_score);
    ADD_TEST(stores_a_ranking_and_takes_no_broken_or_stale_one);
    ADD_TEST(notes_a_work_that_is_too_large);
    ADD_TABLE_TEST(takes_any_text, languages);
}
