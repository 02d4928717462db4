#include "classroom/assemble/handin.h"

#include "tests/classroom/downloads.h"

#define OTHER_PROGRAM "int main(void) { return 1; }\n"
#define JAVA_MAIN "public static void main(String[] words) {}"
#define COPY_RULE "the copy with the highest number counts, and then the last one"

struct handin_case {
    const struct sample_file *files;
    const char *expected;
};

struct scene {
    struct languages languages;
    struct download download;
    struct handins handins;
};

static void scene_release(struct scene *scene)
{
    handins_release(&scene->handins);
    download_release(&scene->download);
    languages_release(&scene->languages);
}

static void hand_in(struct scene *scene, const struct sample_file *files, const char *problems,
                    bool stand_ins)
{
    AUTO(strlist) names = {0};
    strlist_split(&names, problems, " ");
    write_folder("class/Ann_1_assignsubmission_file", files);
    setenv("XDG_CONFIG_HOME", "/nonexistent", 1);
    ASSERT_OK(languages_init(&scene->languages, &error));
    ASSERT_OK(download_read(&scene->download, "class", &names, &error));
    struct handin_request request = {&scene->languages, &names, stand_ins, NULL};
    ASSERT_OK(handins_prepare(&scene->handins, &scene->download,
                              scene->download.students.items[0].attempts.items, &request, &error));
}

static void describe_program(struct buffer *out, const struct program *program)
{
    ARRAY_EACH (file, &program->files)
        buffer_printf(out, file->uncompiled ? "%s[%s]" : "%s%s",
                      file == program->files.items ? "" : " ", file->name);
    if (program->entry_point)
        buffer_printf(out, " from %s", program->entry_point);
}

/* "SOURCE [OTHER FILE] from ENTRY (flagged); NOTE; if it fails: EXPLANATION | NEXT PROBLEM" */
static void expect(const struct handin_case *row, const char *problems, bool stand_ins)
{
    AUTO(scene) scene = {0};
    hand_in(&scene, row->files, problems, stand_ins);
    AUTO(buffer) out = {0};
    ARRAY_EACH (handin, &scene.handins.all) {
        buffer_append_text(&out, out.length ? " | " : "");
        if (handin->state != HANDIN_READY) {
            buffer_printf(&out, "%s: %s", handin->state == HANDIN_MISSING ? "missing" : "review",
                          handin->reason);
            continue;
        }
        describe_program(&out, &handin->first->program);
        buffer_append_text(&out, handin->first->repairs.flagged ? " (flagged)" : "");
        ARRAY_EACH (note, &handin->first->repairs.notes)
            buffer_printf(&out, "; %s", *note);
        if (handin->fault)
            buffer_printf(&out, "; if it fails: %s", handin->fault);
        ARRAY_EACH (explanation, &handin->first->explanations)
            buffer_printf(&out, "; if it fails: %.28s", *explanation);
    }
    ck_assert_str_eq(out.data, row->expected);
}

static const struct handin_case one_problem[] = {
    {FILES({"main.c"}), "main.c"},
    {FILES({"main.c"}, {"__MACOSX/._main.c"}, {"._main.c"}, {".DS_Store"}, {".git/a.c"}, {"a.out"},
           {"main.o"}, {"main.c~"}, {".main.c.swp"}, {"build/CMakeFiles/CMakeCCompilerId.c"}),
     "main.c"},
    {FILES({"main.c"}, {"report.pdf"}, {"Makefile"}), "main.c [Makefile]; left out report.pdf"},
    {FILES({"main.c"}, {"cube.obj"}, {".words"}, {"old.bak/a.c"}, {"draw.py", "f()"}),
     "main.c [.words] [cube.obj] [draw.py] (flagged); chose main.c over draw.py: a file called "
     "main counts"},
    {FILES({"hw/src/main.c"}, {"hw/src/a.txt"}, {"hw/b-1.txt"}, {"hw/c-1.txt"}, {"hw/c-2.txt"}),
     "src/main.c [b-1.txt] [c-1.txt] [c-2.txt] [src/a.txt] [b.txt] [a.txt]"},

    /* Archives. */
    {FILES({"hw.zip", .inner = FILES({"in.ZIP", .inner = FILES({"hw/a.c"})})}),
     "a.c; unpacked hw.zip; unpacked hw.zip/in.ZIP"},
    {FILES({"a.zip", "PK"}, {"main.c"}),
     "main.c [a.zip]; if it fails: a.zip is not a whole zip or tar archive"},
    {FILES({"a.rar", "Rar!"}), "review: a.rar is not a whole zip or tar archive"},
    {FILES({"a.zip", .inner = FILES({"main.c"}, {"../x.c"})}),
     "main.c; unpacked a.zip; left out a.zip/../x.c; "
     "if it fails: a.zip/../x.c leads out of the archive"},
    {FILES({"a.zip", .inner = FILES({"main.c", "../b/main.c", ODD_LINK})}),
     "review: a.zip/main.c is a link"},
    {FILES({"a.zip", .inner = FILES({"main.c", NULL, ODD_ENCRYPTED})}),
     "review: a.zip/main.c needs a password"},
    {FILES({"a.zip", .inner = FILES({"main.c", NULL, ODD_HUGE})}),
     "review: a.zip/main.c would unpack past the limit of 64 MiB"},
    {FILES({"1.zip",
            .inner = FILES(
                {"2.zip",
                 .inner = FILES(
                     {"3.zip", .inner = FILES({"4.zip", .inner = FILES({"5.zip", "PK"})})})})}),
     "review: 1.zip/2.zip/3.zip/4.zip/5.zip is an archive inside 4 others"},
    {FILES({"a.zip", .inner = FILES({"hw/"})}), "review: a.zip is empty"},
    {FILES({"a.zip", .inner = FILES({"a.c"}, {"a.c/b.c", "int b;"})}),
     "review: a.zip/a.c/b.c needs a name that is too long, or is also a folder's"},

    /* Names. */
    {FILES({"Main-1.java", "// public class No\npublic final class Main {" JAVA_MAIN "}"}),
     "Main.java; renamed Main-1.java to Main.java, after its public class"},
    {FILES(
         {"hw.java", "package a.b; class X { public class Y {} } public class Z {" JAVA_MAIN "}"}),
     "a/b/Z.java; renamed hw.java to Z.java, after its public class; "
     "built hw.java as a/b/Z.java, to suit its line \"package a.b\""},
    {FILES({"main.c", "#include \"cards.h\"\n// #include \"old.h\"\n" PROGRAM},
           {"cards-1.h", "#include \"Deck.h\"\n"}, {"deck.h", ""}, {"old-1.h", ""}),
     "main.c [cards.h] [Deck.h] [old-1.h]; renamed cards-1.h to cards.h, the name under which it "
     "is included; "
     "renamed deck.h to Deck.h, the name under which it is included"},
    {FILES({"main.c", "#include \"a.h\"\n#include \"a-1.h\"\n" PROGRAM}, {"a.h", "int a;"},
           {"a-1.h", "int b;"}),
     "main.c [a.h] [a-1.h]"},
    {FILES({"src/main.c", "#include \"a.h\"\n#include \"../inc/b.h\"\n" PROGRAM}, {"inc/a.h", ""},
           {"inc/b.h", ""}),
     "src/main.c [src/a.h] [inc/b.h]; copied inc/a.h to src/a.h, where it is included from"},
    {FILES({"sol-1.py", "import cards\nprint(1)"}, {"cards-2.py", "print(2)"},
           {"junk.py", "def ("}),
     "sol-1.py cards.py junk.py [cards-2.py] from sol-1.py; renamed cards-2.py to cards.py, so "
     "that it can be imported; built sol-1.py, cards-2.py and junk.py together"},
    {FILES({"main.c.txt"}), "main.c; renamed main.c.txt to main.c, as its compiler expects"},
    {FILES({"MAIN.C"}), "MAIN.c; renamed MAIN.C to MAIN.c, as its compiler expects"},
    {FILES({"a.CPP (1).txt"}), "a.cpp; renamed a.CPP (1).txt to a.cpp, as its compiler expects"},

    /* Several files. */
    {FILES({"game.c"}, {"part-1.c", "/* int main() {} */ int f() { puts(\"main() {\"); }"},
           {"part-2.c", "int g() {}\n#ifdef TRY\n" PROGRAM "#endif\n"}),
     "game.c part-1.c part-2.c; built game.c, part-1.c and part-2.c together"},
    {FILES({"main.cpp"}, {"f.c", "int f;"}),
     "main.cpp f.c.cpp; renamed f.c to f.c.cpp, as its compiler expects; "
     "built main.cpp and f.c together"},
    {FILES({"main.c", "#include \"f.c\"\n" PROGRAM}, {"f.c", "int f() {}"}),
     "main.c [f.c]; f.c is included, and is not to be compiled alone"},
    {FILES({"Game.java", "class Game { Deck d;" JAVA_MAIN "}"},
           {"Deck.java", "class Deck { Card c; Game g; }"},
           {"Card.java", "class Card {" JAVA_MAIN "}"},
           {"CardTest.java", "import org.junit.*; class CardTest { Card c; }"}),
     "Game.java Card.java [CardTest.java] Deck.java from Game; "
     "built Game.java, Card.java and Deck.java together"},
    {FILES({"f.c", "int mian() {}"}), "f.c"},
    {FILES({"f.c", "int f;"}, {"g.py", "g = 1"}),
     "review: f.c is C but g.py is Python 3, and neither has a main"},
    {FILES({"main.js", "1"}, {"lib.js", "2"}), "main.js lib.js; built main.js and lib.js together"},
    {FILES({"a.js", "1"}, {"b.js", "2"}),
     "review: cannot tell whether a.js or b.js starts the program"},

    /* Several programs. */
    {FILES({"a.c"}, {"a (1).c", OTHER_PROGRAM}),
     "a (1).c (flagged); chose a (1).c over a.c: " COPY_RULE "; left out a.c"},
    {FILES({"a-2.c"}, {"a-10.c", OTHER_PROGRAM}, {"a - Copy.c"}),
     "a-10.c (flagged); chose a-10.c over a - Copy.c and a-2.c: " COPY_RULE
     "; left out a - Copy.c and a-2.c"},
    {FILES({"a.c"}, {"b.c"}), "b.c; left out a.c"},
    {FILES({"a.c"}, {"b.c", OTHER_PROGRAM}),
     "review: a.c and b.c each hold a program, and no rule says which counts"},
    {FILES({"main.c"}, {"mySortCards.c", OTHER_PROGRAM}),
     "mySortCards.c (flagged); chose mySortCards.c over main.c: a file that is named after the "
     "problem counts; left out main.c"},
    {FILES({"contest.py", "print(1)"}, {"test_it.py", "import contest\nf()"}),
     "contest.py [test_it.py] (flagged); chose contest.py over test_it.py: a file that is named "
     "as a test does not count"},
    {FILES({"main.c"}, {"f.c", "int f() {}"}, {"old/main.c", OTHER_PROGRAM}, {"old/g.c", "int g;"}),
     "main.c f.c (flagged); chose main.c over old/main.c: the file in the fewest folders counts; "
     "built main.c and f.c together; left out old/g.c and old/main.c"},
    {FILES({"main.c"}, {"f.c", "int f() {}"}, {"f (1).c", "int f() { ; }"}),
     "main.c f (1).c (flagged); chose f (1).c over f.c: " COPY_RULE
     "; built main.c and f (1).c together; left out f.c"},
    {FILES({"a.c", "int f() {}" PROGRAM}, {"a (1).c", "int f() {} int mian() {}"}),
     "a.c (flagged); chose a.c over a (1).c: a copy without a main does not count; "
     "left out a (1).c"},

    /* Explanations. */
    {FILES({"a.c", "// “fine”\nchar *a = \"“fine”\";\nchar *b = “bad”;\n" PROGRAM}),
     "a.c; if it fails: a.c:3: has curly quotes, as "},
    {FILES({"a.c", "// \u00a0\nint\u00a0a;\n" PROGRAM}),
     "a.c; if it fails: a.c:2: has a no-break or oth"},
    {FILES({"a.py", "print('\u200b')\n\u200bprint()"}),
     "a.py; if it fails: a.py:2: has a no-break or ot"},
    {FILES({"a.py", "print(\"bad”)"}), "a.py; if it fails: a.py:1: has curly quotes, as"},
    {FILES({"a.c", "#include <conio.h>\nint main() {\nscanf_s(\"\"); }"}),
     "a.c; if it fails: a.c:1: conio.h comes only wi; if it fails: a.c:3: scanf_s comes only wi"},
    {FILES({"a.c", "// <conio.h>\n#define scanf_s scanf\nint main() { scanf_s(\"\"); }"}), "a.c"},

    /* Nothing to grade. */
    {FILES({"main.c", ""}), "review: main.c is empty"},
    {FILES({"main.c", "\n"}, {"f.c", "int f;"}), "review: main.c is empty"},
    {FILES({"main.c", "/* later */\n"}), "review: main.c holds only comments"},
    {FILES({"main.c", "https://example.org/mine\n"}), "review: main.c holds only a link"},
    {FILES({"main.c", "{\\rtf1 int main() {}}"}), "review: main.c is not plain text"},
    {FILES({"main.c", "\177ELF\0\0\0", .length = 7}), "review: main.c is not plain text"},
    {FILES({"a.pdf"}, {"b.png"}, {"link.html"}),
     "review: there is no source code, only a.pdf, b.png and link.html"},
    {FILES({"Main.class"}), "review: there is no source code, only files such as Main.class"},
    {FILES({"hw/"}), "missing: nothing was handed in"},
};

START_TEST(prepares_one_problem)
{
    expect(&one_problem[_i], "sortcards", false);
}

#define NOT_FOR_THIS "missing: nothing was handed in for this problem"

static const struct handin_case three_problems[] = {
    {FILES({"Sort_Cards-1.c"}, {"ann-sort.c"}, {"README.md"}),
     "Sort_Cards-1.c [README.md] | ann-sort.c [README.md] | " NOT_FOR_THIS},
    {FILES({"SORTCARDS/main.c"}, {"p1.zip", .inner = FILES({"main.py", "f()"})}),
     "main.c | " NOT_FOR_THIS " | main.py; unpacked p1.zip"},
    {FILES({"sort_p1.zip", .inner = FILES({"sort.c"}, {"p1.c"})}),
     NOT_FOR_THIS " | sort.c; unpacked sort_p1.zip | p1.c; unpacked sort_p1.zip"},
    {FILES({"sort.c", "#include \"io.h\"\n" PROGRAM}, {"io.h", ""}, {"io.c", "int io;"}),
     NOT_FOR_THIS " | sort.c io.c [io.h]; built sort.c and io.c together | " NOT_FOR_THIS},
    {FILES({"sort.c"}, {"p10.c"}),
     "review: cannot tell which problem p10.c is for | sort.c; left out p10.c | "
     "review: cannot tell which problem p10.c is for"},
    {FILES({"sort_p1.c"}, {"sortcards.pdf"}),
     "review: there is no source code, only sortcards.pdf | "
     "review: cannot tell which problem sort_p1.c is for | "
     "review: cannot tell which problem sort_p1.c is for"},
    {FILES({"sortcards.zip", "PK"}, {"sort.c"}),
     "review: sortcards.zip is not a whole zip or tar archive | sort.c | " NOT_FOR_THIS},
};

START_TEST(matches_files_to_problems)
{
    expect(&three_problems[_i], "sortcards sort p1", false);
}

static const struct {
    struct sample_file file;
    const char *text; /* that the engine is given */
    const char *note;
} conversions[] = {
    {{"a.c", "\xef\xbb\xbfint a;"},
     "\xef\xbb\xbfint a;",
     "converted a.c, which was saved with a byte-order mark"},
    {{"a.c", "char *a = \"\xe9\";"}, "char *a = \"\xe9\";", NULL},
    {{"a.c", "#include <conio.h>\nchar *a = \"\xe9\";"},
     "#include \"judge_conio.h\"\nchar *a = \"\xe9\";",
     "supplied a stand-in for conio.h to a.c"},
    {{"A.java", "class A {} // Jos\xe9 \x80"},
     "class A {} // José €",
     "converted A.java from Windows-1252"},
    {{"a.py", "# coding: latin-1\nprint('\xe9')"}, "# coding: latin-1\nprint('\xe9')", NULL},
    {{"a.c", "#include <conio.h> // keys\nint a;"},
     "#include \"judge_conio.h\" // keys\nint a;",
     "supplied a stand-in for conio.h to a.c"},
    {{"a.c", "int f() { scanf_s(); }"},
     "#include \"judge_secure.h\"\n#line 1\nint f() { scanf_s(); }",
     "supplied a stand-in for scanf_s to a.c"},
};

START_TEST(converts_a_copy)
{
    const struct sample_file *file = &conversions[_i].file;
    AUTO(scene) scene = {0};
    hand_in(&scene, FILES(*file), "sortcards", true);
    const struct candidate_program *first = scene.handins.all.items[0].first;
    const struct strlist *notes = &first->repairs.notes;
    AUTO(buffer) text = {0};
    ASSERT_OK(file_read(first->program.files.items[0].path, KIB, &text, &error));
    ck_assert_str_eq(text.data, conversions[_i].text);
    ck_assert_pstr_eq(notes->count ? notes->items[0] : NULL, conversions[_i].note);

    AUTO(buffer) given = contents_of(file);
    AUTO(buffer) original = {0};
    AUTO_FREE char *path = path_join("class/Ann_1_assignsubmission_file", file->name);
    ASSERT_OK(file_read(path, KIB, &original, &error));
    ck_assert(original.length == given.length &&
              memcmp(buffer_text(&original), buffer_text(&given), given.length) == 0);
}

/* Each program that is offered while all of them get VERDICT. */
static const struct {
    const struct sample_file *files;
    enum verdict verdict;
    const char *programs;
} alternatives[] = {
    {FILES({"hw/a.c"}), VERDICT_CE, "a.c"},
    {FILES({"a.zip", .inner = FILES({"hw/main.py", "f()"}, {"hw/f.py", "f = 1"})}), VERDICT_RTE,
     "main.py f.py"},
    {FILES({"Main-1.java", "public class Main {" JAVA_MAIN "}"}), VERDICT_CE, "Main.java"},
    {FILES({"main.c"}, {"f.c", "int f;"}, {"README.md"}), VERDICT_WA, "main.c f.c [README.md]"},
    {FILES({"main.c"}, {"input.txt"}), VERDICT_WA, "main.c [input.txt] | main.c"},
    {FILES({"MAIN.C"}), VERDICT_CE, "MAIN.c | MAIN.cpp | MAIN.C"},
    {FILES({"main.c"}, {"f.c", "int f;"}), VERDICT_CE, "main.c f.c | main.c [f.c]"},
    {FILES({"main.c"}, {"b.c", OTHER_PROGRAM}), VERDICT_WA, "main.c | b.c main.c | rival b.c"},
    {FILES({"a.c"}, {"b.c", OTHER_PROGRAM}), VERDICT_CE, "a.c b.c"},
    {FILES({"a/main.c"}, {"b/main.c", OTHER_PROGRAM}), VERDICT_CE, "a/main.c b/main.c"},
    {FILES({"main.py", "f()"}, {"junk.py", "def ("}), VERDICT_CE,
     "main.py junk.py | main.py [junk.py]"},
    {FILES({"a.c", "// \xe9\n" PROGRAM}), VERDICT_WA, "a.c | a.c"},
};

START_TEST(offers_each_alternative_once)
{
    AUTO(scene) scene = {0};
    AUTO(buffer) out = {0};
    hand_in(&scene, alternatives[_i].files, "sortcards", false);
    struct handin *handin = scene.handins.all.items;
    for (const struct candidate_program *next = handin->first; next;) {
        buffer_printf(&out, "%s%s", out.length ? " | " : "", next->rival ? "rival " : "");
        describe_program(&out, &next->program);
        ASSERT_OK(candidates_next(&handin->candidates,
                                  &(struct result){.verdict = alternatives[_i].verdict}, &next,
                                  &error));
    }
    ck_assert_str_eq(out.data, alternatives[_i].programs);
}

START_TEST(stops_headers_that_multiply)
{
    const struct handin_case row = {FILES({"main.c", "#include \"a.h\"\n" PROGRAM},
                                          {"a.h", "#include \"x/b.h\"\n#include \"y/b.h\"\n"},
                                          {"b.h", "#include \"z/a.h\"\n"}),
                                    "review: main.c includes too many files"};
    expect(&row, "sortcards", false);
}

SUITE("classroom/handin")
{
    ADD_TABLE_TEST(prepares_one_problem, one_problem);
    ADD_TABLE_TEST(matches_files_to_problems, three_problems);
    ADD_TABLE_TEST(converts_a_copy, conversions);
    ADD_TABLE_TEST(offers_each_alternative_once, alternatives);
    ADD_TEST(stops_headers_that_multiply);
}
