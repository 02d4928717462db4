/* Finds the guesses in a program, and tells which kind of failure each could cause. */
#include "classroom/assemble/program_doubts.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "classroom/assemble/supplied_main.h"
#include "classroom/import/filename.h"
#include "codec/charset.h"
#include "source/lexer.h"

#define PROGRAM_NAMES BUNDLE_USUAL_STARTS " solution.*"

void program_doubts_release(struct program_doubts *doubts)
{
    free(doubts->clash);
    free(doubts->misnamed_output);
    free(doubts->guessed_encoding);
    free(doubts->data_loss);
    free(doubts->other_program);
    free(doubts->c_as_cpp);
    strlist_release(&doubts->package_signs);
}

static bool has_accents_in_code(const struct student_file *file)
{
    struct lexer lexer = lexer_start(file->dialect, buffer_text(&file->text), file->text.length);
    for (struct lexeme token; (token = lexer_next(&lexer)).kind != LEXEME_END;) {
        for (size_t i = 0; token.kind == LEXEME_STRING && i < token.length; i++) {
            if (token.text[i] & 0x80)
                return true;
        }
    }
    return false;
}

static void add_package_signs(struct strlist *signs, const struct student_file *file)
{
    AUTO(strlist) parts = {0};
    strlist_split(&parts, file->name, "/");
    for (size_t i = 0; i + 1 < parts.count; i++) {
        AUTO_FREE char *sign = xasprintf("No module named '%s'", parts.items[i]);
        strlist_add_unique(signs, sign);
    }
    strlist_add_unique(signs, "attempted relative import");
}

static void doubt_placed_file(struct program_doubts *doubts, const struct placed_file *placed,
                              const struct student_file *lead)
{
    const struct student_file *file = placed->file;
    if (student_file_has_syntax(file, SYNTAX_PYTHON))
        add_package_signs(&doubts->package_signs, file);
    if (placed->role == FILE_ROLE_SPARE)
        return;
    if (!doubts->guessed_encoding && placed->recoded && !charset_assumed() && file->dialect &&
        !student_file_has_syntax(file, SYNTAX_C) && has_accents_in_code(file))
        doubts->guessed_encoding =
            xasprintf("%s is not UTF-8, and its strings may not be in %s either; " CHARSET_ADVICE,
                      file->name, file->code_page);
    if (!doubts->c_as_cpp && placed->role == FILE_ROLE_COMPILED &&
        file->language != lead->language && student_file_has_syntax(file, SYNTAX_C))
        doubts->c_as_cpp = xasprintf("%s is C, and was compiled as C++", file->name);
}

/* A copy of the problem's own file is meant to be replaced. The student's only work is not. */
static char *find_replaced(const struct placed_files *placed_files, const char *supplied_name)
{
    AUTO(selection) sources = placed_files_select(placed_files, FILE_ROLE_COMPILED);
    ARRAY_EACH (placed, &placed_files->all) {
        if (placed->role == FILE_ROLE_COMPILED && text_equal(placed->name, supplied_name) &&
            (sources.files.count == 1 || !placed->file->outline.has_main))
            return xasprintf("%s was replaced by the problem's own file of that name",
                             placed->file->name);
    }
    return NULL;
}

/* A notebook, a text file or a source in a language that we lack may be the program. If what was
 * run is only a helper or a test, any of them may be; otherwise one that is named so. */
static char *find_unjudged(const struct selection *pool, const struct student_file *lead,
                           bool is_aside)
{
    ARRAY_EACH (entry, &pool->files) {
        const struct student_file *file = *entry;
        enum file_kind kind = filename_kind(file->name);
        bool is_text = kind == FILE_OTHER || path_matches(file->name, "*.ipynb");
        if (student_file_is_code(file) || filename_is_prose(file->name))
            continue;
        if (is_aside ? is_text || kind == FILE_DOCUMENT
                     : is_text && path_matches(file->name, PROGRAM_NAMES))
            return xasprintf("%s was judged, and %s may be the real program", lead->name,
                             file->name);
    }
    return NULL;
}

static char *find_misnamed_makefile(const struct selection *pool)
{
    ARRAY_EACH (entry, &pool->files) {
        if (path_matches((*entry)->name, "makefile.*"))
            return xasprintf("%s may be meant as its Makefile", (*entry)->name);
    }
    return NULL;
}

void program_doubts_find(struct program_doubts *doubts, const struct placed_files *placed_files,
                         const struct student_file *lead, const struct selection *pool,
                         const struct problem *problem)
{
    ARRAY_EACH (placed, &placed_files->all) {
        if (placed->role != FILE_ROLE_DATA)
            doubt_placed_file(doubts, placed, lead);
    }
    const char *supplied = lead->language ? problem_supplied_main(problem, lead->language) : NULL;
    bool needs_main = !supplied && !(problem && signature_present(&problem->signature));
    doubts->other_program = supplied ? find_replaced(placed_files, supplied) : NULL;
    if (!doubts->other_program && problem && problem->built_by_make)
        doubts->other_program = find_misnamed_makefile(pool);
    if (!doubts->other_program)
        doubts->other_program = find_unjudged(
            pool, lead, choice_is_test(lead) || (needs_main && !lead->outline.has_main));
}

static bool shows_package_sign(const struct program_doubts *doubts, const struct result *result)
{
    ARRAY_EACH (item, &result->cases) {
        ARRAY_EACH (sign, &doubts->package_signs) {
            if (item->evidence && strstr(buffer_text(&item->evidence->errors), *sign))
                return true;
        }
    }
    return false;
}

const char *program_doubts_raise(const struct program_doubts *doubts, const struct result *result,
                                 bool got_nothing)
{
    bool crashed = result->verdict == VERDICT_RTE;
    bool failed_to_link = result->verdict == VERDICT_CE && result->message &&
                          strstr(result->message, "undefined reference");
    const char *const raised[] = {
        doubts->clash,
        doubts->misnamed_output,
        result->verdict == VERDICT_WA ? doubts->guessed_encoding : NULL,
        got_nothing || crashed ? doubts->data_loss : NULL,
        got_nothing ? doubts->other_program : NULL,
        failed_to_link ? doubts->c_as_cpp : NULL,
        crashed && shows_package_sign(doubts, result)
            ? "it may have to be started as a package, with `python3 -m`"
            : NULL,
    };
    for (size_t i = 0; i < COUNT_OF(raised); i++) {
        if (raised[i])
            return raised[i];
    }
    return NULL;
}
