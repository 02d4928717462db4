/* In any folder of hand-ins, each student gets an id of their own, and a program or a reason. */
#include "base/map.h"
#include "classroom/assemble/handin.h"
#include "tests/fuzz/fuzz.h"

static void check_program(const struct program *program)
{
    AUTO(map) names = {0};
    ARRAY_EACH (file, &program->files) {
        REQUIRE(*file->name && !filename_climbs(file->name) && path_is_file(file->path));
        REQUIRE(!map_get(&names, file->name, NULL));
        map_put(&names, file->name, 0);
    }
}

static void check_attempt(const struct download *download, const struct attempt *attempt,
                          const struct handin_request *request)
{
    AUTO(handins) handins = {0};
    char complaint[] = "a.c:1: undefined reference; b.c:2";
    const struct result last = {.verdict = attempt->files.count % 2 ? VERDICT_CE : VERDICT_RTE,
                                .message = complaint};
    REQUIRE_OK(handins_prepare(&handins, download, attempt, request, &error));
    REQUIRE(handins.all.count == request->problems->count);
    ARRAY_EACH (handin, &handins.all) {
        REQUIRE(handin->state == HANDIN_READY ? handin->first != NULL : handin->reason != NULL);
        for (const struct candidate_program *next = handin->first; next;) {
            REQUIRE(program_present(&next->program));
            check_program(&next->program);
            REQUIRE_OK(candidates_next(&handin->candidates, &last, &next, &error));
        }
    }
}

static void check_students(const struct download *download, const struct handin_request *request)
{
    AUTO(map) ids = {0};
    REQUIRE(download->students.count > 0);
    ARRAY_EACH (student, &download->students) {
        REQUIRE(is_utf8(student->name) && is_utf8(student->id) && student->attempts.count > 0);
        REQUIRE(!map_get(&ids, student->id, NULL));
        map_put(&ids, student->id, 0);
        ARRAY_EACH (attempt, &student->attempts) {
            REQUIRE(attempt == student->attempts.items || attempt[-1].time_s <= attempt->time_s);
            check_attempt(download, attempt, request);
        }
    }
}

static void fuzz(struct buffer *input)
{
    static struct languages languages;
    static bool loaded;
    if (!loaded)
        REQUIRE_OK(languages_init(&languages, &error));
    loaded = true;

    uint8_t choice = take_choice(input);
    AUTO(strlist) problems = {0};
    strlist_split(&problems, choice & 1 ? "cards twice" : "cards", " ");
    AUTO(workspace) folder = {0};
    REQUIRE_OK(workspace_init(&folder, NULL, &error));
    write_folder(folder.fd, input);

    AUTO(download) download = {0};
    AUTO(error) refusal = {0};
    if (download_read(&download, folder.path, &problems, &refusal) == 0)
        check_students(&download,
                       &(struct handin_request){&languages, &problems, choice & 2, NULL});
    else
        REQUIRE(blames_file(&refusal, folder.path));
}
