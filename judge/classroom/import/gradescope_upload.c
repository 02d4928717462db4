/* Reads /autograder/submission, and /autograder/submission_metadata.json. */
#include "classroom/import/gradescope_upload.h"

#include "base/file.h"
#include "base/path.h"
#include "classroom/import/filename.h"
#include "classroom/import/platform.h"
#include "codec/charset.h"
#include "codec/json.h"

#define METADATA "submission_metadata.json"
#define MOST_METADATA_BYTES (64 * MIB)

static bool claim_entry(const char *entry, bool is_folder, struct claim *claim)
{
    (void)is_folder;
    claim->name = xstrdup("submission");
    claim->id = xstrdup(claim->name);
    claim->anonymous = true;
    claim->file = entry;
    return !filename_climbs(entry);
}

static const struct platform upload_platform = {
    .title = "Gradescope", .claim = claim_entry, .gives_times = true};

static void name_student(struct student *student, const struct json *users)
{
    for (size_t i = 0; i < json_count(users); i++) {
        const char *name = json_as_text(json_member(json_item(users, i), "name"));
        if (name && i > 0) {
            strlist_add_take(&student->partners, charset_composed(name));
        } else if (name) {
            replace_take(&student->name, charset_composed(name));
            replace_take(&student->id, xstrdup(student->name));
        }
    }
}

static int read_metadata(struct student *student, const char *path, struct error *error)
{
    AUTO(buffer) text = {0};
    AUTO(json_tree) metadata = {0};
    if (file_read(path, MOST_METADATA_BYTES, &text, error) < 0)
        return error_blame(error, ERROR_INPUT);
    if (json_tree_init(&metadata, buffer_text(&text), text.length, error) < 0)
        return error_wrap(error, "%s", path);
    name_student(student, json_member(metadata.root, "users"));
    gradescope_read_time(json_as_text(json_member(metadata.root, "created_at")),
                         &student->attempts.items[0]);
    return 0;
}

int gradescope_upload_read(struct download *download, const char *path, struct error *error)
{
    if (download_read_one(download, path, &upload_platform, error) < 0)
        return -1;
    AUTO_FREE char *metadata = path_join(path, "../" METADATA);
    return path_exists(metadata) ? read_metadata(&download->students.items[0], metadata, error) : 0;
}
