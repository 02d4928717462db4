/* judge merge: joins the shards of a class into what one run of grade would have written. */
#include "classroom/shard/merge.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/marks/overrides.h"
#include "cli/common/grade_output.h"
#include "cli/common/message.h"

static int check_folder(const struct shards *shards, const char *folder, struct error *error)
{
    ARRAY_EACH (head, &shards->all) {
        if (grade_output_lies_in(folder, head->folder))
            return error_input(error, "%s is, or is in, the shard %s; merge into another folder",
                               folder, head->folder);
    }
    return 0;
}

/* Marks that were put into a shard's folder after it was graded would be lost. */
static int check_stray_overrides(const struct shards *shards, const char *applied,
                                 struct error *error)
{
    struct digest wanted = {0};
    if (applied && digest_file(applied, &wanted, error) < 0)
        return error_blame(error, ERROR_INPUT);
    ARRAY_EACH (head, &shards->all) {
        AUTO_FREE char *path = path_join(head->folder, OVERRIDES_FILE);
        struct digest found;
        if (!path_exists(path))
            continue;
        if (digest_file(path, &found, error) < 0)
            return error_blame(error, ERROR_INPUT);
        if (!text_equal(found.hex, wanted.hex))
            return error_input(error,
                               "%s would not be applied; move its rows to the " OVERRIDES_FILE
                               " of the folder that you merge into",
                               path);
    }
    return 0;
}

/* Of two different files neither may win, since the grades in the other would be lost. */
static int apply_overrides(const struct invocation *invocation, const struct shards *shards,
                           struct graded_class *graded_class, struct error *error)
{
    const struct shard_head *first = &shards->all.items[0];
    const char *path = NULL;
    if (grade_output_find_overrides(invocation, graded_class, &path, error) < 0)
        return -1;
    const char *graded_with = facts_get(&first->files, SHARD_OVERRIDES_FILE);
    AUTO_FREE char *kept = graded_with ? path_join(first->folder, SHARD_OVERRIDES_FILE) : NULL;
    struct digest digest;
    if (path && kept) {
        if (digest_file(path, &digest, error) < 0)
            return error_blame(error, ERROR_INPUT);
        if (!text_equal(digest.hex, graded_with))
            return error_input(error,
                               "the shards were graded with other overrides than %s; keep them in "
                               "one file, and grade the shards again without it",
                               path);
    }
    const char *applied = path ? path : kept;
    if (check_stray_overrides(shards, applied, error) < 0)
        return -1;
    return applied ? overrides_apply(applied, &graded_class->marks, error) : 0;
}

static void warn_of_hosts(const struct shards *shards)
{
    AUTO(strlist) warnings = {0};
    shards_compare_hosts(shards, &warnings);
    ARRAY_EACH (warning, &warnings)
        message_warning("%s", *warning);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO(output) output = {0};
    AUTO(graded_class) graded_class = {.summary.merged = true};
    AUTO(shards) shards = {0};
    if (grade_output_begin(invocation, &graded_class, error) < 0 ||
        output_init(&output, invocation, REPORT_TEXT | REPORT_JSON, error) < 0 ||
        shards_read(&shards, &invocation->operands, error) < 0 ||
        check_folder(&shards, graded_class.summary.folder, error) < 0 ||
        shards_gather(&shards, &graded_class, error) < 0 ||
        apply_overrides(invocation, &shards, &graded_class, error) < 0)
        return -1;
    warn_of_hosts(&shards);

    AUTO(output_dir) output_dir = {0};
    AUTO(student_output) files = {.marks = &graded_class.marks, .output_dir = &output_dir};
    if (grade_output_open_folder(&graded_class, &output_dir, error) < 0 ||
        student_output_open(&files, error) < 0 || shards_enter(&shards, &files, error) < 0 ||
        student_output_close(&files, error) < 0 ||
        grade_output_stage_class(&graded_class, &output_dir, true, error) < 0)
        return -1;
    return grade_output_finish(&graded_class, &output_dir, &output, error);
}

const struct command command_merge = {
    .name = "merge",
    .operands = "DIR... -o DIR",
    .summary = "Join the shards of a graded class",
    .description =
        "Joins the folders of `grade --shard`, in any order, into what one run of grade\n"
        "would have written. It needs neither the problems nor the class, and judges\n"
        "nothing. Run it again after a change to your overrides.\n",
    .example = "judge merge shards/* -o out",
    .flags = (const struct flag *const[]){&flag_folder, &flag_overrides, &flag_format, &flag_json,
                                          &flag_verbose, &flag_quiet, NULL},
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
