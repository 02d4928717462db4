#include "diagnose/exception.h"
#include "tests/harness.h"

static const char *const reports[][2] = {
    {"making a tree\nTraceback (most recent call last):\n"
     "  File \"/b/source/gen.py\", line 9, in <module>\n    main()\n"
     "  File \"/b/source/lib/tree.py\", line 4, in main\n    random.randint(1, 0)\n"
     "  File \"/usr/lib/python3.11/random.py\", line 362, in randint\n    return x\n"
     "ValueError: empty range\n",
     "lib/tree.py:4: ValueError: empty range"},
    {"Exception in thread \"main\" java.lang.NumberFormatException: For input string: \"x\"\n"
     "\tat java.base/java.lang.Integer.parseInt(Integer.java:668)\n\tat Gen.main(Gen.java:3)\n",
     "Gen.java:3: java.lang.NumberFormatException: For input string: \"x\""},
    {"/b/source/gen.js:2\nthrow new Error('no');\n^\n\nError: no\n"
     "    at Object.<anonymous> (/b/source/gen.js:2:7)\n    at node:internal/main:23:47\n\nNode.js "
     "v18.19.0\n",
     "gen.js:2: Error: no"},
    {"n = 0\nprogram: gen.c:5: main: Assertion `n > 0' failed.\n",
     "program: gen.c:5: main: Assertion `n > 0' failed."},
    {"terminate called after throwing an instance of 'std::invalid_argument'\n  what():  stoi\n",
     "terminate called after throwing an instance of 'std::invalid_argument' what():  stoi"},
    {"thread 'main' panicked at gen.rs:2:5:\n", "thread 'main' panicked at gen.rs:2:5:"},
    {"usage: gen N\n", NULL},
    {"", NULL},
};

START_TEST(quotes_the_exception_and_its_place)
{
    AUTO(strlist) lines = {0};
    strlist_split(&lines, reports[_i][0], "\n");
    AUTO_FREE char *summary = exception_summary(&lines);
    ck_assert_pstr_eq(summary, reports[_i][1]);
}

SUITE("diagnose/exception_summary")
{
    ADD_TABLE_TEST(quotes_the_exception_and_its_place, reports);
}
