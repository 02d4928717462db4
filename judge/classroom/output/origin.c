/* Writes and reads ORIGIN_FILE. */
#include "classroom/output/origin.h"

#include "base/path.h"
#include "base/text.h"
#include "classroom/output/student_output.h"
#include "codec/charset.h"
#include "record/reader.h"
#include "record/record.h"

int origin_stage(const struct output_request *request, struct output_dir *output_dir,
                 struct error *error)
{
    AUTO(error) gone = {0}; /* then it cannot be graded again, which review will say */
    AUTO_FREE char *folder = path_resolve(request->folder, error);
    AUTO_FREE char *working_folder = path_resolve(".", &gone);
    AUTO_FREE char *named = request->overrides ? path_resolve(request->overrides, &gone) : NULL;
    AUTO_FREE char *usual = folder ? path_join(folder, OVERRIDES_FILE) : NULL;
    FILE *stream = folder ? output_dir_open(output_dir, ORIGIN_FILE, error) : NULL;
    if (!stream)
        return -1;
    AUTO(json_writer) record = {0};
    record_begin(&record, "origin");
    json_put_text(&record, "folder", folder);
    json_put_text(&record, "working_folder", working_folder);
    json_put_text(&record, "overrides",
                  text_equal(named, usual) ? NULL
                  : named                  ? named
                                           : request->overrides);
    json_put_text(&record, "encoding", charset_assumed());
    json_put_texts(&record, "arguments", &request->arguments);
    record_write(&record, stream);
    return output_dir_close_take(output_dir, ORIGIN_FILE, stream, error);
}

static int take_record(const char *type, const struct json *record, void *context,
                       struct error *error)
{
    struct origin *origin = context;
    if (!text_equal(type, "origin") || origin->folder)
        return error_input(error, "expected one origin");
    origin->folder = xstrdup(record_text(record, "folder"));
    origin->working_folder = xstrdup(record_text(record, "working_folder"));
    origin->overrides = xstrdup(json_as_text(json_member(record, "overrides")));
    origin->encoding = xstrdup(json_as_text(json_member(record, "encoding")));
    record_texts(record, "arguments", &origin->arguments);
    return 0;
}

int origin_read(struct origin *origin, const char *folder, struct error *error)
{
    *origin = (struct origin){0};
    AUTO_FREE char *path = path_join(folder, ORIGIN_FILE);
    return record_read_each(path, take_record, origin, error);
}

void origin_release(struct origin *origin)
{
    free(origin->folder);
    free(origin->working_folder);
    free(origin->overrides);
    free(origin->encoding);
    strlist_release(&origin->arguments);
}
