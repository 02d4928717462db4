#include "classroom/import/download.h"

#include <time.h>

#include "classroom/import/platform.h"
#include "tests/classroom/downloads.h"

#define BLACKBOARD "Homework_3 attempt_j_garcia_attempt_2026-09-"
#define BRIGHTSPACE "1234-5678 - José García - "

struct class_case {
    const struct sample_file *files;
    const char *expected;
};

static int read_class(struct download *download, const char *path, struct error *error)
{
    AUTO(strlist) problems = {0};
    strlist_split(&problems, "sortcards bridgehand", " ");
    return download_read(download, path, &problems, error);
}

static void describe_attempt(struct buffer *out, const struct attempt *attempt)
{
    char time[32] = "";
    struct tm parts;
    if (attempt->time_s)
        strftime(time, sizeof time, "%m-%d %H:%M", gmtime_r(&(time_t){attempt->time_s}, &parts));
    buffer_printf(out, " %s%s%s[", time, attempt->zoned ? "Z" : "", attempt->late ? "late" : "");
    ARRAY_EACH (file, &attempt->files) {
        buffer_printf(out, "%s%s", file == attempt->files.items ? "" : ", ", file->name);
        if (file->fault)
            buffer_printf(out, " %s", file->fault);
        ck_assert(!file->path || (!file->fault && path_is_file(file->path)));
    }
    buffer_append_char(out, ']');
}

/* "LAYOUT; NAME <ID> #PLATFORM_ID +PARTNER TIME[FILE, FILE]; STRAY REASON" */
static void expect_class(const char *path, const char *expected)
{
    AUTO(download) download;
    AUTO(buffer) out = {0};
    ASSERT_OK(read_class(&download, path, &error));
    buffer_append_text(&out, download.platform->title);
    ARRAY_EACH (student, &download.students) {
        buffer_printf(&out, "; %s", student->name);
        if (!text_equal(student->name, student->id))
            buffer_printf(&out, " <%s>", student->id);
        if (student->platform_id)
            buffer_printf(&out, " #%s", student->platform_id);
        ARRAY_EACH (partner, &student->partners)
            buffer_printf(&out, " +%s", *partner);
        ARRAY_EACH (attempt, &student->attempts)
            describe_attempt(&out, attempt);
    }
    ARRAY_EACH (stray, &download.strays)
        buffer_printf(&out, "; %s %s", stray->name, stray->reason);
    ck_assert_str_eq(out.data, expected);
}

static const struct class_case layouts[] = {
    {FILES({"garcíalópezjosé_LATE_123_456_Main-1.java"}, {"garcíalópezjosé_LATE_123_99_a_1_2_b.h"},
           {"lee_7_text.html"}, {"lee_8_link.html"}, {"._lee_8_link.html"}, {"rubric.pdf"},
           {"van_dyke_9_10_main.c~"}),
     "Canvas; garcíalópezjosé <123> #123 late[a_1_2_b.h, Main-1.java]; lee <7> #7 [text.html]; "
     "lee <8> #8 [link.html]; van_dyke <9> #9 []; "
     "rubric.pdf is not named as Canvas names a student's file"},
    {FILES({"ann_1_70_a.c"}, {"bo_2_71_a.c"}, {"cy_3_70_a.c"}),
     "Canvas; ann <1> #1 +cy [a.c]; bo <2> #2 [a.c]; cy <3> #3 +ann [a.c]"},
    {FILES({"ann_1_70_a.c"}, {"bo_2_70_a.c"}), "Canvas; ann <1> #1 [a.c]; bo <2> #2 [a.c]"},
    {FILES({"Default group_assignsubmission_file/a.c"}, {"Team A_3_assignsubmission_file_a.c"}),
     "Moodle; Default group [a.c]; Team A <3> #3 [a.c]"},
    {FILES({"9-5678 - Bo - Sept 3, 2026 215 PM/a.c"}), "Brightspace; Bo <9> #9 09-03 14:15[a.c]"},
    {FILES({"LATE_anon_x7Kq2_456_a.c"}, {"anon_12345_text.html"}),
     "Canvas; anon_12345 <12345> [text.html]; anon_x7Kq2 <x7Kq2> late[a.c]"},
    {FILES({"José García_4711_assignsubmission_file/main.c"},
           {"José García_4711_assignsubmission_onlinetext_/onlinetext.html"},
           {"José García_4712_assignsubmission_file_/src/a.c"},
           {"Participant_13_assignsubmission_file__a_1_2_b.c"},
           {". Singh_5_assignsubmission_file/a.c"}),
     "Moodle; . Singh <5> #5 [a.c]; José García <4711> #4711 [main.c, onlinetext.html]; "
     "José García <4712> #4712 [src/a.c]; Participant <13> #13 [_a_1_2_b.c]"},
    {FILES({BLACKBOARD "20-21-35-07_main.c"},
           {BLACKBOARD "20-21-35-07.txt", "Name: José (Pepe) García (j_garcia)\r\nAssignment: x"},
           {BLACKBOARD "09-08-00-00_my_attempt_2026-01-01-00-00-00_a.txt"},
           {"Homework_3 attempt_k_lee_attempt_2026-09-21-01-02-03_a.c"}),
     "Blackboard; José (Pepe) García <j_garcia> 09-09 08:00[my_attempt_2026-01-01-00-00-00_a.txt] "
     "09-20 21:35[main.c]; k_lee 09-21 01:02[a.c]"},
    {FILES({"HW_1_a_x_attempt_2026-09-21-01-02-03_a.c"},
           {"HW_1_b_attempt_2026-09-21-01-02-03_a.c"}),
     "Blackboard; a_x 09-21 01:02[a.c]; b 09-21 01:02[a.c]"},
    {FILES({BRIGHTSPACE "Sep 20, 2026 935 PM/main.c"}, {BRIGHTSPACE "Sep 20, 2026 1005 AM/b.c"},
           {BRIGHTSPACE "Oct 1, 2026 1201 AM - a - b.c"}, {BRIGHTSPACE "Sep 20, 2026 1201 PM/c.c"},
           {"9-5678 - Ann - Marie - 3 September 2026 1415/a.c"}, {"index.html"},
           {"8-5678 - Luc - 20 août 2026 935/a.c"}),
     "Brightspace; Ann - Marie <9> #9 09-03 14:15[a.c]; José García <1234> #1234 09-20 10:05[b.c] "
     "09-20 12:01[c.c] 09-20 21:35[main.c] 10-01 00:01[a - b.c]; "
     "Luc <8> #8 [20 août 2026 935/a.c]"},
    {FILES({"assignment_1_export/submission_22/main.c"}, {"assignment_1_export/submission_23/a.c"},
           {"assignment_1_export/submission_24/b.c"},
           {"assignment_1_export/submission_metadata.yml",
            "---\nsubmission_22:\n  :submitters:\n"
            "  - {':name': Ann, ':sid': '007', ':email': ann@example.org}\n"
            "  - :name: Bo\n    :sid:\n    :email: bo@example.org\n"
            "  :created_at: 2026-09-20 21:35:07.123456000 -07:00\n"
            "  :results: {output: \"\\0\", tests: [{a: 1, a: 2}]}\n"
            "submission_23:\n  :submitters:\n  - :name: Ann\n    :sid: 8\n"
            "  :created_at: 2026-09-20T10:00:00Z\n"
            "submission_25:\n  :submitters:\n  - :name: Cy\n"}),
     "Gradescope; Ann <007> +Bo 09-21 04:35Z[main.c]; Ann <8> 09-20 10:00Z[a.c]; "
     "Bo <bo@example.org> +Ann 09-21 04:35Z[main.c]; "
     "Cy [submission_25 is in the metadata, but not in the download]; submission_24 [b.c]"},
    {FILES({"alice/main.c"}, {"alice/.git/HEAD"}, {"alice/.git/x.c"}, {"alice/main.o"}, {"bob.c"},
           {"bob.h"}, {"carol.tar.gz"}, {"dan/"}, {"e.smith.c.txt"}, {"fay.pdf"}, {"grades.csv"},
           {".DS_Store"}, {"__MACOSX/._bob.c"}, {"Alice/main.c"}),
     "plain; Alice [main.c]; alice [main.c]; bob [bob.c, bob.h]; carol [carol.tar.gz]; dan []; "
     "e.smith [e.smith.c.txt]; fay [fay.pdf]; "
     "grades.csv is not a kind of file that students hand in"},
    {FILES({"ann.lee/a.c"}, {"ann.lee/a.bak"}, {"bo/a.c"}, {"jan.bak/a.c"}, {"jan.bak/b.c"},
           {"._jan.bak"}),
     "plain; ann.lee [a.bak, a.c]; bo [a.c]; jan.bak [a.c, b.c]"},

    /* Wrapping folders. */
    {FILES({"hw/alice.c"}, {"hw/bob.c"}, {"hw/main.c"}, {"README.md"}),
     "plain; alice [alice.c]; bob [bob.c]; main [main.c]; "
     "README.md lies outside hw/, which holds the class"},
    {FILES({"a/b/ann_1_2_a.c"}, {"__MACOSX/a/b/._ann_1_2_a.c"}), "Canvas; ann <1> #1 [a.c]"},
    {FILES({"hw/alice/main.c"}), "plain; alice [main.c]"},
    {FILES({"alice/main.c"}, {"alice/cards.c"}, {"alice/cards.h"}),
     "plain; alice [cards.c, cards.h, main.c]"},
    {FILES({"hw/ann.c"}, {"hw/bo.pdf"}), "plain; ann [ann.c]; bo [bo.pdf]"},
    {FILES({"hw/s-1.c"}, {"hw/s-2.c"}), "plain; s-1 [s-1.c]; s-2 [s-2.c]"},
    {FILES({"ann/a.c"}, {"ann/a (1).c"}, {"ann/report.pdf"}),
     "plain; ann [a (1).c, a.c, report.pdf]"},
    {FILES({"ann/SortCards.c"}, {"ann/bridge_hand/a.c"}),
     "plain; ann [SortCards.c, bridge_hand/a.c]"},
    {FILES({"alice/src/sort.c"}), "plain; alice [src/sort.c]"},
    {FILES({"alice.pdf"}, {"bob/a.c"}, {"bob/b.c"}), "plain; alice [alice.pdf]; bob [a.c, b.c]"},

    /* No student's names decide for the class. */
    {FILES({"alice.c"}, {"bob_1_2_a.c"}, {"bob_1_3_b.c"}, {"bob_1_4_c.c"}),
     "plain; alice [alice.c]; bob_1_2_a [bob_1_2_a.c]; bob_1_3_b [bob_1_3_b.c]; "
     "bob_1_4_c [bob_1_4_c.c]"},
    {FILES({"alice/x_1_2_a.c"}, {"alice/y_3_4_a.c"}, {"bob/problem.yaml"}),
     "plain; alice [x_1_2_a.c, y_3_4_a.c]; bob [problem.yaml]"},
    {FILES({"ann_2026_01_hw.c"}, {"bo_2026_01_hw.c"}),
     "plain; ann_2026_01_hw [ann_2026_01_hw.c]; bo_2026_01_hw [bo_2026_01_hw.c]"},
    {FILES({"ann_1_2_5_assignsubmission_file_a.c"}, {"ann_1_3_6_assignsubmission_file_a.c"},
           {"bo_2_4_a.c"}),
     "Canvas; ann <1> #1 [5_assignsubmission_file_a.c, 6_assignsubmission_file_a.c]; "
     "bo <2> #2 [a.c]"},

    /* Names. */
    {FILES({"Jose\u0301/n\u0303.c"}, {"李明/a.c"}), "plain; José [ñ.c]; 李明 [a.c]"},
    {FILES({"Jose\u0301/a.c"}, {"José/b.c"}, {"José (2)/c.c"}),
     "plain; José [a.c]; José <José (3)> [b.c]; José (2) [c.c]"},
    {FILES({"Jos\x82/a.c"}, {"M\x81ller/a.c"}), "plain; José [a.c]; Müller [a.c]"},

    /* Links. */
    {FILES({"alice/main.c", "../bob/main.c", ODD_LINK}, {"bob/main.c"}, {"cy", "bob", ODD_LINK},
           {"bob/venv/python", "nowhere", ODD_LINK}),
     "plain; alice [main.c is a link]; bob [main.c]; cy [cy is a link]"},
};

START_TEST(reads_a_folder)
{
    write_folder("class", layouts[_i].files);
    expect_class("class", layouts[_i].expected);
}

START_TEST(reads_a_zip)
{
    write_zip("class.zip", layouts[_i].files);
    expect_class("class.zip", layouts[_i].expected);
}

static const struct class_case zips[] = {
    {FILES({"Jos_/a.c", .unicode_name = "Josź/a.c"}, {"\x8f/a.c", .unicode_name = "Ж/a.c"}),
     "plain; Josź [a.c]; Ж [a.c]"},
    {FILES({"Jose\u0301/a.c", NULL, ODD_SAYS_UTF8}, {"M\x81ller/a.c", NULL, ODD_SAYS_UTF8}),
     "plain; José [a.c]; Müller [a.c]"},
    {FILES({"hw\\alice\\a.c"}, {"hw\\Jos\x82\\src\\a.c"}, {"./hw/bob/./a.c"}),
     "plain; José [src/a.c]; alice [a.c]; bob [a.c]"},
    {FILES({"alice/../bob/main.c"}, {"bob/main.c"}, {"../up.c"}, {"/top.c"}, {"cy/.git/../../x"}),
     "plain; alice [../bob/main.c leads out of the archive]; bob [main.c]; "
     "cy [.git/../../x leads out of the archive]; ../up.c leads out of the archive; "
     "/top.c leads out of the archive"},
    {FILES({"ann_1_2_../a.c"}, {"bo_2_3_a.c"}),
     "Canvas; ann <1> #1 [../a.c leads out of the archive]; bo <2> #2 [a.c]"},
    {FILES({"a.c", NULL, ODD_ENCRYPTED}, {"b.c", NULL, ODD_BAD_DATA}, {"c.c", NULL, ODD_HUGE},
           {"d.c", NULL, ODD_UNDERSTATED}, {"e.c", NULL, ODD_BAD_HEADER}, {"f.c"},
           {"f.mp4", NULL, ODD_HUGE}),
     "plain; a [a.c needs a password]; b [b.c is damaged, or packed in a way that is not known]; "
     "c [c.c would unpack past the limit of 64 MiB]; "
     "d [d.c is damaged, or packed in a way that is not known]; "
     "e [e.c is damaged, or packed in a way that is not known]; f [f.c, f.mp4]"},
    {FILES({"a/x.c"}, {"a/x.c"}, {"b/x"}, {"b/x/y.c"}), "plain; a [x.c, x.c]; b [x, x/y.c]"},
};

START_TEST(reads_an_odd_zip)
{
    write_zip("class.zip", zips[_i].files);
    expect_class("class.zip", zips[_i].expected);
}

static const struct class_case refusals[] = {
    {FILES({"problem.yaml"}, {"data/secret/1.in"}, {"submissions/accepted/a.c"}),
     "class.zip: holds problem.yaml, so it is a problem and not a class"},
    {FILES({"hello/problem.xml"}, {"hello/tests/01"}),
     "holds hello/problem.xml, so it is a problem"},
    {FILES({"1.in"}, {"1.ans"}, {".DS_Store"}),
     "class.zip: holds nothing that a student handed in"},
    {FILES({"submission_1/a.c"}, {"submission_metadata.yml", "submission_1: [\n"}),
     "class.zip: submission_metadata.yml:2: not valid YAML"},
    {FILES({"submission_1/a.c"}, {"submission_metadata.yml", "a: b", ODD_BAD_DATA}),
     "class.zip: submission_metadata.yml is damaged"},
};

START_TEST(refuses_what_is_no_class)
{
    AUTO(download) download;
    write_zip("class.zip", refusals[_i].files);
    ASSERT_FAILS(read_class(&download, "class.zip", &error), ERROR_INPUT, refusals[_i].expected);
}

/* What is left ends with a student's zip, which must not pass for the class. */
START_TEST(refuses_a_download_that_was_cut_short)
{
    AUTO(buffer) zip = zip_of(FILES({"ann.zip", .inner = FILES({"a.c"}, {"b.c"})}, {"bo.c"}));
    for (size_t length = 0; length < zip.length; length++) {
        AUTO(download) download;
        ASSERT_OK(file_write_at(AT_FDCWD, "class.zip", zip.data, length, 0644, &error));
        ASSERT_FAILS(read_class(&download, "class.zip", &error), ERROR_INPUT, "class.zip: ");
    }
}

START_TEST(gives_each_student_their_own_limits)
{
    AUTO(strlist) names = {0};
    for (int i = 1; i <= 2001; i++)
        strlist_addf(&names, "ann/%d.c", i);
    strlist_add(&names, "bo/a.c");
    AUTO_FREE struct sample_file *files = xcalloc(names.count + 1, sizeof *files);
    for (size_t i = 0; i < names.count; i++)
        files[i].name = names.items[i];
    write_zip("class.zip", files);

    AUTO(download) download;
    ASSERT_OK(read_class(&download, "class.zip", &error));
    const struct attempt *ann = download.students.items[0].attempts.items;
    const struct attempt *bo = download.students.items[1].attempts.items;
    ck_assert_pstr_eq(ann->files.items[1999].fault, NULL);
    ck_assert_pstr_eq(ann->files.items[2000].fault, "is past the limit of 2000 files");
    ck_assert_int_eq(file_size(bo->files.items[0].path), strlen(PROGRAM));
}

START_TEST(reads_metadata_of_any_size)
{
    AUTO(buffer) metadata = {0};
    buffer_append_text(&metadata, "submission_1:\n  :history:\n");
    while (metadata.length < 5 * MIB)
        buffer_printf(&metadata, "  - :output: %01000d\n", 0);
    buffer_append_text(&metadata, "  :submitters:\n  - :name: Ann\n    :email: a@example.org\n");
    write_folder("class", FILES({"submission_1/a.c"}, {"submission_metadata.yml", metadata.data}));
    expect_class("class", "Gradescope; Ann <a@example.org> [a.c]");
}

SUITE("classroom/download")
{
    ADD_TABLE_TEST(reads_a_folder, layouts);
    ADD_TABLE_TEST(reads_a_zip, layouts);
    ADD_TABLE_TEST(reads_an_odd_zip, zips);
    ADD_TABLE_TEST(refuses_what_is_no_class, refusals);
    ADD_TEST(refuses_a_download_that_was_cut_short);
    ADD_TEST(gives_each_student_their_own_limits);
    ADD_TEST(reads_metadata_of_any_size);
}
