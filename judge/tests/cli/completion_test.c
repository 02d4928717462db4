#include "cli/common/completion.h"

#include "tests/package/fixture.h"

/* In a line, _ is an empty word. An answer has | between its lines. */
static const struct {
    const char *line;
    const char *answer;
} lines[] = {
    {"ver", "|verify|"},
    {"--v", "|--version|"},
    {"help do", "|doctor|"},
    {"nothing _", "|"},
    {"doctor _", "|"},
    {"cache _", "|clear|prepare|"},
    {"cache prepare cpp java", "|java|javascript|"},
    {"cache clear _", "|"},
    {"new _", "|"},
    {"new -", "|--checker|--interactor|--subtasks|--assignment|--help|"},
    {"list _", "directory|"},
    {"run --no-", "|--no-cache|--no-quick-start|--no-diagnose|"},
    {"run --unknown -t x --tol", "|--tolerance|"},
    {"run -- --tol", "file|"},
    {"run two", "file|two-sum|"},
    {"run -t 1 --all two", "file|two-sum|"},
    {"run two-sum two", "file|"},
    {"run -t _", "|"},
    {"run -vo _", "file|"},
    {"run --sandbox l", "|landlock|limits|"},
    {"run --lang pyt", "|python3|python2|"},
    {"run TwoSum a.c --case _", "|1|12|"},
    {"run problems/two-sum/a.c --case 12", "|12|"},
    {"run --case _", "|"},
    {"run gone a.c --case _", "|"},
    {"new two-sum _", "|"},
    {"grade two-sum two", "file|two-sum|"},
    {"grade -o _", "directory|"},
    {"grade --policy _", "file|"},
    {"similar --against _", "file|"},
    {"compare a b _", "directory|"},
    {"exec -- _", "command|"},
    {"exec cat --t", "file|"},
};

START_TEST(completes_a_line)
{
    write_files("problems", "two-sum/1.*|two-sum/12.*|two-sum/a.c|two\nlines/1.*|two\x1b/1.*");
    AUTO(strlist) words = {0};
    strlist_split(&words, lines[_i].line, " ");
    if (text_equal(*ARRAY_LAST(&words), "_"))
        **ARRAY_LAST(&words) = '\0';

    AUTO_FREE char *printed = NULL;
    size_t length;
    FILE *stream = open_memstream(&printed, &length);
    completion_print(stream, words.items);
    fclose(stream);
    AUTO_FREE char *answer = text_replaced(printed, "\n", "|");
    ck_assert_str_eq(answer, lines[_i].answer);
}

SUITE("cli/completion")
{
    ADD_TABLE_TEST(completes_a_line, lines);
}
