/* Writes out the embedded templates, one over the other. */
#include "setter/generate/scaffold.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/random.h>
#include <sys/stat.h>

#include "base/embed.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"

#define STATEMENT "statement/problem.en.md"
#define REFERENCE "submissions/accepted/reference.c"
#define WRONG_ANSWER "submissions/wrong_answer/overflows.c"

#define EMBED_TEXT(symbol, name) EMBED(symbol##_text, "setter/generate/" name)

EMBED_TEXT(metadata, "template/problem.yaml");
EMBED_TEXT(settings, "template/judge.yaml");
EMBED_TEXT(statement, "template/" STATEMENT);
EMBED_TEXT(sample_input, "template/data/sample/01.in");
EMBED_TEXT(sample_answer, "template/data/sample/01.ans");
EMBED_TEXT(small_input, "template/data/secret/01-one.in");
EMBED_TEXT(small_answer, "template/data/secret/01-one.ans");
EMBED_TEXT(large_input, "template/data/secret/02-many.in");
EMBED_TEXT(large_answer, "template/data/secret/02-many.ans");
EMBED_TEXT(invalid_input, "template/data/invalid_input/01-too-few.in");
EMBED_TEXT(validator, "template/input_validators/validate.c");
EMBED_TEXT(generator, "template/generators/generate.c");
EMBED_TEXT(reference, "template/" REFERENCE);
EMBED_TEXT(wrong_answer, "template/" WRONG_ANSWER);

EMBED_TEXT(checker, "checker_template/output_validator/check.c");
EMBED_TEXT(checker_statement, "checker_template/" STATEMENT);
EMBED_TEXT(valid_output, "checker_template/data/valid_output/01-twice.out");
EMBED_TEXT(invalid_output, "checker_template/data/invalid_output/01-too-large.out");

EMBED_TEXT(interactor, "interactor_template/output_validator/interact.c");
EMBED_TEXT(interactor_settings, "interactor_template/judge.yaml");
EMBED_TEXT(interactor_statement, "interactor_template/" STATEMENT);
EMBED_TEXT(interaction, "interactor_template/data/sample/01.interaction");
EMBED_TEXT(interactor_reference, "interactor_template/" REFERENCE);
EMBED_TEXT(interactor_wrong_answer, "interactor_template/" WRONG_ANSWER);

EMBED_TEXT(small_group, "subtasks_template/small.yaml");
EMBED_TEXT(large_group, "subtasks_template/large.yaml");
EMBED_TEXT(scoring, "subtasks_template/scoring.md");
EMBED_TEXT(scores, "subtasks_template/submissions.yaml");

EMBED_TEXT(assignment, "assignment_template/judge.yaml");
EMBED_TEXT(assignment_solution, "assignment_template/solution.c");
EMBED_TEXT(assignment_statement, "assignment_template/README.md");

struct template_file {
    const char *name;
    const char *text;
    enum template_use {
        REPLACES, /* what an earlier template has under this name */
        CONTINUES,
    } use;
};

static const struct template_file package_files[] = {
    {"problem.yaml", metadata_text, REPLACES},
    {"judge.yaml", settings_text, REPLACES},
    {STATEMENT, statement_text, REPLACES},
    {"data/sample/01.in", sample_input_text, REPLACES},
    {"data/sample/01.ans", sample_answer_text, REPLACES},
    {"data/{{small}}/01-one.in", small_input_text, REPLACES},
    {"data/{{small}}/01-one.ans", small_answer_text, REPLACES},
    {"data/{{large}}/02-many.in", large_input_text, REPLACES},
    {"data/{{large}}/02-many.ans", large_answer_text, REPLACES},
    {"data/invalid_input/01-too-few.in", invalid_input_text, REPLACES},
    {"input_validators/validate.c", validator_text, REPLACES},
    {"generators/generate.c", generator_text, REPLACES},
    {REFERENCE, reference_text, REPLACES},
    {WRONG_ANSWER, wrong_answer_text, REPLACES},
    {0},
};

static const struct template_file checker_files[] = {
    {STATEMENT, checker_statement_text, REPLACES},
    {"output_validator/check.c", checker_text, REPLACES},
    {"data/valid_output/01-twice.in", sample_input_text, REPLACES},
    {"data/valid_output/01-twice.ans", sample_answer_text, REPLACES},
    {"data/valid_output/01-twice.out", valid_output_text, REPLACES},
    {"data/invalid_output/01-too-large.in", sample_input_text, REPLACES},
    {"data/invalid_output/01-too-large.ans", sample_answer_text, REPLACES},
    {"data/invalid_output/01-too-large.out", invalid_output_text, REPLACES},
    {0},
};

static const struct template_file interactor_files[] = {
    {"judge.yaml", interactor_settings_text, CONTINUES},
    {STATEMENT, interactor_statement_text, REPLACES},
    {"output_validator/interact.c", interactor_text, REPLACES},
    {"data/sample/01.interaction", interaction_text, REPLACES},
    {"data/sample/01.ans", "", REPLACES},
    {"data/{{small}}/01-one.ans", "", REPLACES},
    {"data/{{large}}/02-many.ans", "", REPLACES},
    {REFERENCE, interactor_reference_text, REPLACES},
    {WRONG_ANSWER, interactor_wrong_answer_text, REPLACES},
    {0},
};

static const struct template_file subtasks_files[] = {
    {STATEMENT, scoring_text, CONTINUES},
    {"data/{{small}}/test_group.yaml", small_group_text, REPLACES},
    {"data/{{large}}/test_group.yaml", large_group_text, REPLACES},
    {"submissions/submissions.yaml", scores_text, REPLACES},
    {0},
};

static const struct template_file assignment_files[] = {
    {"judge.yaml", assignment_text, REPLACES},
    {"solution.c", assignment_solution_text, REPLACES},
    {"README.md", assignment_statement_text, REPLACES},
    {0},
};

struct scaffold_writer {
    const char *path;
    const struct scaffold *scaffold;
    const char *uuid;
};

/* Of version 4, which is random. */
static char *new_uuid(struct error *error)
{
    unsigned short parts[8];
    if (getrandom(parts, sizeof parts, 0) < 0) {
        error_set_errno(error, ERROR_SYSTEM, "cannot get random bytes");
        return NULL;
    }
    return xasprintf("%04x%04x-%04x-4%03x-%04x-%04x%04x%04x", parts[0], parts[1], parts[2],
                     parts[3] & 0xfff, 0x8000 | (parts[4] & 0x3fff), parts[5], parts[6], parts[7]);
}

static const char *type_of(const struct scaffold *scaffold)
{
    if (scaffold->has_subtasks)
        return scaffold->has_interactor ? "[scoring, interactive]" : "scoring";
    return scaffold->has_interactor ? "interactive" : "pass-fail";
}

static void append_filled(struct buffer *text, const struct scaffold_writer *writer,
                          const char *template)
{
    bool has_subtasks = writer->scaffold->has_subtasks;
    buffer_append_text(text, template);
    buffer_replace(text, "{{small}}", has_subtasks ? "secret/1-small" : "secret");
    buffer_replace(text, "{{large}}", has_subtasks ? "secret/2-large" : "secret");
    buffer_replace(text, "{{type}}", type_of(writer->scaffold));
    buffer_replace(text, "{{uuid}}", writer->uuid);
    buffer_replace(text, "{{name}}", path_name(writer->path));
}

static int write_template(const struct scaffold_writer *writer, const struct template_file *file,
                          struct error *error)
{
    for (; file->name; file++) {
        AUTO(buffer) name = {0};
        AUTO(buffer) text = {0};
        append_filled(&name, writer, file->name);
        AUTO_FREE char *path = path_join(writer->path, name.data);
        if (file->use == CONTINUES && file_read(path, MIB, &text, error) < 0)
            return -1;
        append_filled(&text, writer, file->text);
        if (file_write_at(AT_FDCWD, path, buffer_text(&text), text.length, 0644, error) < 0)
            return -1;
    }
    return 0;
}

static int write_files(const char *path, const struct scaffold *scaffold, struct error *error)
{
    const struct template_file *const templates[] = {
        scaffold->is_assignment ? assignment_files : package_files,
        scaffold->has_checker ? checker_files : NULL,
        scaffold->has_interactor ? interactor_files : NULL,
        scaffold->has_subtasks ? subtasks_files : NULL,
    };
    AUTO_FREE char *uuid = new_uuid(error);
    const struct scaffold_writer writer = {path, scaffold, uuid};
    for (size_t i = 0; uuid && i < COUNT_OF(templates); i++) {
        if (templates[i] && write_template(&writer, templates[i], error) < 0)
            return -1;
    }
    return uuid ? 0 : -1;
}

int scaffold_create(const char *path, const struct scaffold *scaffold, struct error *error)
{
    const char *name = path_name(path);
    if (!scaffold->is_assignment && !text_made_of(name, "abcdefghijklmnopqrstuvwxyz" TEXT_DIGITS))
        return error_input(error, "\"%s\": a problem's name has only lower-case letters and digits",
                           name);
    AUTO_FREE char *parent = path_parent(path);
    if (tree_make_folders_at(AT_FDCWD, parent, 0755, error) < 0)
        return error_blame(error, ERROR_INPUT);
    if (mkdir(path, 0777) < 0)
        return errno == EEXIST ? error_input(error, "%s already exists", path)
                               : error_input_errno(error, "cannot create %s", path);
    if (write_files(path, scaffold, error) == 0)
        return 0;
    AUTO(error) left_over = {0};
    return tree_remove_at(AT_FDCWD, path, &left_over) < 0
               ? error_wrap(error, "%s is incomplete", path)
               : -1;
}
