/* Which loop is the innermost around some lines. */
#include "source/loops.h"

#include <string.h>

#include "tests/harness.h"

#define NESTED "while (a) {\n  for (;;)\n    b();\n  c();\n}\nd();\n"
#define BARE "for (;;)\n  if (a)\n    b();\n  else\n    c();\nd();\n"
#define INDENTED "while a:\n  for b in c:\n    d()\n  e = [f\n    for f in g]\nh()\n"

static const struct {
    const char *language;
    const char *text;
    int first_line;
    int last_line;
    int condition_line; /* 0 for no loop */
} loops[] = {
    {"c", NESTED, 3, 3, 2},
    {"c", NESTED, 2, 4, 1},
    {"c", NESTED, 4, 4, 1},
    {"c", NESTED, 4, 6, 0},
    {"c", BARE, 5, 5, 1},
    {"c", BARE, 6, 6, 0},
    {"c", "do {\n  a();\n} while (b);\nc();\n", 2, 3, 3},
    {"c", "do\n  a();\nwhile (b);\nc();\n", 4, 4, 0},
    {"c", "while (a);\nb();\n", 2, 2, 0},
    {"c", "/* while (a) { */\nb(\"for (;;) {\");\nc();\n", 3, 3, 0},
    {"c", "while (a) {\n  b(", 2, 2, 1},
    {"c", "for", 1, 1, 1},
    {"cpp", "for (auto a : b)\n  if constexpr (c) {\n    d();\n  }\ne();\n", 5, 5, 0},
    {"java", "for (int a : b) {\n  c(() -> {\n    d();\n  });\n}\n", 3, 3, 1},
    {"python3", INDENTED, 3, 3, 2},
    {"python3", INDENTED, 5, 5, 1},
    {"python3", INDENTED, 6, 6, 0},
};

START_TEST(finds_the_innermost_loop)
{
    const struct dialect *dialect = dialect_find(loops[_i].language);
    const struct source source = {.text = loops[_i].text, .length = strlen(loops[_i].text)};
    AUTO(token_list) tokens;
    token_list_init(&tokens, dialect, &source, &(struct strlist){0});
    struct loop_span loop;
    bool found =
        loop_find_around(&tokens, dialect, loops[_i].first_line, loops[_i].last_line, &loop);
    ck_assert_int_eq(found ? loop.condition_line : 0, loops[_i].condition_line);
}
END_TEST

SUITE("source/loops")
{
    ADD_TABLE_TEST(finds_the_innermost_loop, loops);
}
