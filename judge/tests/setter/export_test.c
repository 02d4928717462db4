/* That an export considers every field of a problem, and names what it cannot carry. */
#include <string.h>

#include "base/text.h"
#include "package/package.h"
#include "setter/export/data_plan.h"
#include "setter/export/tidy_name.h"
#include "tests/harness.h"

/* Each list has its names between spaces. */
static const struct {
    const char *type;
    const char *carried;    /* it is written, or decides what is */
    const char *checked;    /* losses.c or the data plan names it wherever it is not carried */
    const char *irrelevant; /* it changes no verdict, or only matters with a field that is lost */
} fields[] = {
    {"problem",
     " name title path rules scoring points_are_percent interactive passes cases groups "
     "output_validator interactor constants reference base_path ",
     " lower_is_better limits compile_limits validator_limits code_bytes file_writing named_files "
     "languages repeat signature protocol grader inclusions flags built_by_make checks rubric "
     "output_only ",
     " format keeps_dialogue unanswered static_validator executable prelude base base_format notes "
     "communication unpacked made_files attachment further_holders "},
    {"test_case",
     " name input_path answer_path hint description group max_score sample loose_text "
     "add_last_newline answer_from_reference ",
     " files args validator_args is_static repeated match exit_code call output_files any_output "
     "skips_validator ",
     " full_feedback unordered_levels returns "},
    {"group", " name parent first_case end_case max_score ",
     " aggregation stop_on_reject required legacy threshold ", ""},
    {"legacy_grading", " min_score grader_args ",
     " accept_score reject_score verdict_mode ignore_sample accept_if_any_accepted ", ""},
    {"format_rules", " has_legacy_grading ", " macro ",
     " scores_samples stopping_drops_cases awards_ignore_groups validator_sees_submission "
     "has_case_settings explains_each_failure case_list "},
    {"limits", " cpu_ns output_bytes ", " memory_bytes processes ", ""},
    {"inclusion", " files ", " language imported_as ", ""},
    {"materials", " input_validators checks examples time_rules generation statement_path samples ",
     "", " new_cases_folder "},
};

START_TEST(each_field_in_the_headers_is_considered)
{
    AUTO(strlist) names = {0};
    AUTO(strlist) listed = {0};
    harness_list_fields(fields[_i].type, &names);
    strlist_split(&listed, fields[_i].carried, " ");
    strlist_split(&listed, fields[_i].checked, " ");
    strlist_split(&listed, fields[_i].irrelevant, " ");
    ARRAY_EACH (name, &names)
        ck_assert_msg(strlist_contains(&listed, *name),
                      "carry %s.%s in setter/export/ or name it in losses.c, and list it here",
                      fields[_i].type, *name);
    ck_assert_uint_eq(listed.count, names.count);
}
END_TEST

#define MODERN "problem_format_version: 2025-09\n"
#define SCORING MODERN "type: scoring\n"
#define TESTS "tests: [{input: '1', output: '2'}, {input: '1', output: '2', "

/* FILES has a line "PATH" before the lines of each file, and a form feed between files. A package
 * also gets the cases a/1 and b/1 in data/secret. */
static void load(struct package *package, const char *files)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, files, "\f");
    if (text_starts_with(files, "problem.yaml"))
        strlist_split(&parts,
                      "data/secret/a/1.in\n\fdata/secret/a/1.ans\n\f"
                      "data/secret/b/1.in\n\fdata/secret/b/1.ans\n",
                      "\f");
    ARRAY_EACH (part, &parts) {
        size_t length = strcspn(*part, "\n");
        AUTO_FREE char *path = xasprintf("p/%.*s", (int)length, *part);
        harness_write(path, *part + length + 1);
    }
    ASSERT_OK(package_load_for(package, "p", PURPOSE_FULL, &error));
}

static const struct {
    const char *files;
    const char *kattis; /* the kinds of losses */
    const char *domjudge;
} problems[] = {
    {"problem.yaml\n" MODERN, "", ""},
    {"problem.yaml\n" MODERN "\fjudge.yaml\nrepeat: {runs: 2}", "repeat", "repeat"},
    {"problem.yaml\n" MODERN "\fjudge.yaml\noutput_file: a", "files", "files"},
    {"problem.yaml\n" MODERN "\fjudge.yaml\nprocesses: 2", "limits", "limits"},
    {"problem.yaml\n" MODERN "allow_file_writing: true", "", "files"},
    {"problem.yaml\n" MODERN "languages: [c]", "", "languages"},
    {"problem.yaml\n" MODERN "limits: {code: 1}", "", "limits"},
    {"problem.yaml\n" MODERN "limits: {validation_time: 100}", "", "limits"},
    {"problem.yaml\n" MODERN "limits: {compilation_memory: 100}", "", "limits"},
    {"problem.yaml\n" MODERN "\finclude/c/a.h\n", "", "include"},
    {"problem.yaml\n" MODERN "\finclude/c/a.h\n\finclude/default/b\n", "include", "include"},
    {"problem.yaml\n" MODERN "\fdata/secret/a/1.yaml\nargs: [x]", "cases", "cases"},
    {"problem.yaml\n" MODERN "\fdata/secret/a/1.files/x\n", "cases", "cases"},
    {"problem.yaml\n" MODERN "\fstatic_validator/a.py\n\fdata/secret/test_group.yaml\n"
     "static_validation_score: pass-fail",
     "cases", "cases"},
    {"problem.yaml\n" MODERN "\foutput_validator/a.py\n\fdata/secret/a/1.yaml\n"
     "output_validator_args: [a b]",
     "arguments", "arguments"},
    {"problem.yaml\n" MODERN "type: interactive\foutput_validator/a.py\n\fdata/secret/a/1.yaml\n"
     "output_validator_args: [a]",
     "", "arguments"},
    {"problem.yaml\n" SCORING, "", ""},
    {"task.yaml\n{time_limit: 1, infile: '', outfile: ''}\finput/input0.txt\n\foutput/output0.txt\n"
     "\fsol/grader.py\n",
     "match,build,include", "match,build,include,languages"},
    {"problem.yaml\ntype: scoring", "", "scoring"},
    {"problem.yaml\ntype: scoring\fdata/testdata.yaml\non_reject: continue\n"
     "grader_flags: always_accept",
     "", ""},
    {"problem.yaml\ntype: scoring\fdata/testdata.yaml\ngrader_flags: min\nreject_score: 1", "",
     "scoring"},
    {"problem.yaml\ntype: scoring\ngrading: {objective: min}", "scoring", "scoring"},
    {"problem.yaml\ntype: scoring\fgraders/a.py\n\fdata/testdata.yaml\ngrading: custom", "",
     "scoring"},
    {"problem.yaml\nname: a\fgraders/a.py\n\fdata/testdata.yaml\ngrading: custom", "scoring",
     "scoring"},
    {"judge.yaml\n" TESTS "points: 3}]", "", ""},
    {"judge.yaml\n" TESTS "match: lines}]", "match", "match"},
    {"judge.yaml\n" TESTS "match: regex}]", "cases", "cases"},
    {"judge.yaml\n" TESTS "exit_code: 1}]", "cases", "cases"},
    {"judge.yaml\n" TESTS "points: 3}]\nrubric: {style: 1}", "checks", "checks"},
    {"judge.yaml\n" TESTS "points: 3}]\nbuild: make", "build", "build"},
};

static void assert_losses(const struct package *package, const char *name, const char *expected)
{
    const struct export_target *target = export_target_find(name);
    AUTO(losses) losses = {0};
    AUTO(data_plan) plan = {0};
    ASSERT_OK(losses_find(&losses, package->problem, target, &error));
    ASSERT_OK(
        data_plan_init(&plan, package->problem, &package->materials, target, &losses, &error));
    AUTO_FREE char *kinds = losses_name_kinds(losses.kinds);
    ck_assert_msg(text_equal(kinds, expected), "%s loses \"%s\", not \"%s\"", name, kinds,
                  expected);
}

START_TEST(names_what_each_target_loses)
{
    AUTO(package) package = {0};
    load(&package, problems[_i].files);
    assert_losses(&package, "kattis", problems[_i].kattis);
    assert_losses(&package, "domjudge", problems[_i].domjudge);
}
END_TEST

START_TEST(refuses_a_protocol_that_it_does_not_know)
{
    AUTO(losses) losses = {0};
    const struct problem problem = {.protocol = PROTOCOL_TESTING_TOOL};
    ASSERT_FAILS(losses_find(&losses, &problem, export_target_find("kattis"), &error), ERROR_INPUT,
                 "Kattis cannot run");
    const struct problem outputs = {.output_only = true};
    ASSERT_FAILS(losses_find(&losses, &outputs, export_target_find("kattis"), &error), ERROR_INPUT,
                 "it is output-only");
}
END_TEST

/* A folder is "NAME(ITEMS)" if it sums and "NAME[ITEMS]" if it takes the minimum, with "=SCORE"
 * after it if it holds cases. */
static void draw(struct buffer *out, const struct data_item *item)
{
    buffer_append_text(out, item->name);
    if (item->test)
        return;
    buffer_append_char(out, item->aggregation == AGGREGATE_SUM ? '(' : '[');
    ARRAY_EACH (inner, &item->items) {
        buffer_append_text(out, inner == item->items.items ? "" : " ");
        draw(out, inner);
    }
    buffer_append_char(out, item->aggregation == AGGREGATE_SUM ? ')' : ']');
    if (item->items.items->test)
        buffer_printf(out, "=%.9g", item->score);
}

#define THIRDS "problem.yaml\n" SCORING "\fdata/secret/c.in\n\fdata/secret/c.ans\n"

static const char *const plans[][3] = {
    {"2.in\n\f2.ans\n\f10.in\n\f10.ans\n\fsample é.in\n\fsample é.ans\n", "kattis",
     "[sample[sample___]=0 secret[1-2 2-10]=0]"},
    {"sample1.in\n\fsample1.ans\n", "kattis", "[sample[sample1]=0 secret[sample1]=0]"},
    {"problem.yaml\n" MODERN "\fdata/secret/b/1.yaml\noutput_validator_args: [case_sensitive]",
     "domjudge", "[secret[a-1[a-1]=0 b-1[b-1]=0]]"},
    {THIRDS, "kattis", "(secret(a-1 b-1 c)=33.3333333)"},
    {THIRDS, "domjudge", "(secret(a-1[a-1]=33.333333 b-1[b-1]=33.333334 c[c]=33.333333))"},
    {"problem.yaml\n" SCORING "\fdata/secret/a/test_group.yaml\nmax_score: 30\f"
     "data/secret/b/test_group.yaml\nmax_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a",
     "kattis", "(secret(a[1]=30 b[1-required[a-1]=70 2-own(1)=70]))"},
};

START_TEST(plans_the_folders_of_the_data)
{
    AUTO(package) package = {0};
    AUTO(losses) losses = {0};
    AUTO(data_plan) plan = {0};
    AUTO(buffer) drawing = {0};
    load(&package, plans[_i][0]);
    ASSERT_OK(data_plan_init(&plan, package.problem, &package.materials,
                             export_target_find(plans[_i][1]), &losses, &error));
    draw(&drawing, &plan.root);
    ck_assert_str_eq(drawing.data, plans[_i][2]);
}
END_TEST

static const char *const names[][2] = {
    {"a.1-b_C", "a.1-b_C"}, {"a/b c+", "a-b_c_"}, {"..", "_."}, {"-x", "_x"}, {"", "_"}};

START_TEST(tidies_names)
{
    AUTO_FREE char *tidy = tidy_name(names[_i][0]);
    ck_assert_str_eq(tidy, names[_i][1]);
    ck_assert(tidy_path_is(tidy));
}
END_TEST

SUITE("setter/export")
{
    ADD_TABLE_TEST(each_field_in_the_headers_is_considered, fields);
    ADD_TABLE_TEST(names_what_each_target_loses, problems);
    ADD_TEST(refuses_a_protocol_that_it_does_not_know);
    ADD_TABLE_TEST(plans_the_folders_of_the_data, plans);
    ADD_TABLE_TEST(tidies_names, names);
}
