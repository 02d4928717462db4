/* The files have been checked against their digests, so their lines are as long as we made them. */
#include "classroom/output/kept_marks.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "record/rendered_result.h"
#include "record/work.h"

static FILE *open_stream(const char *path, struct error *error)
{
    AUTO_CLOSE int fd = file_open(path, error);
    FILE *stream = fd < 0 ? NULL : fdopen(fd, "r");
    if (stream)
        fd_take(&fd);
    else if (fd >= 0)
        error_set_errno(error, ERROR_SYSTEM, "cannot read %s", path);
    return stream;
}

int kept_marks_init(struct kept_marks *kept, const char *folder, const struct kept_files *names,
                    struct error *error)
{
    AUTO_FREE char *works = path_join(folder, WORKS_FILE);
    *kept = (struct kept_marks){.path = path_join(folder, names->marks)};
    kept->marks = open_stream(kept->path, error);
    kept->works = kept->marks ? open_stream(works, error) : NULL;
    return kept->works ? 0 : -1;
}

void kept_marks_release(struct kept_marks *kept)
{
    if (kept->marks)
        fclose(TAKE(kept->marks));
    if (kept->works)
        fclose(TAKE(kept->works));
    free(TAKE(kept->path));
}

bool kept_marks_at_end(const struct kept_marks *kept)
{
    return ungetc(getc(kept->marks), kept->marks) == EOF;
}

struct kept_place kept_marks_tell(const struct kept_marks *kept)
{
    return (struct kept_place){ftello(kept->marks), ftello(kept->works)};
}

void kept_marks_seek(const struct kept_marks *kept, struct kept_place place)
{
    fseeko(kept->marks, place.marks, SEEK_SET);
    fseeko(kept->works, place.works, SEEK_SET);
}

/* Without its end; "" if there is none. */
static char *read_line(FILE *stream)
{
    AUTO_FREE char *line = NULL;
    size_t room = 0;
    return getline(&line, &room, stream) < 0 ? xstrdup("") : xstrndup(line, strcspn(line, "\n"));
}

int kept_marks_read(const struct kept_marks *kept, struct mark_sheet *sheet,
                    struct rendered_results *rendered, struct error *error)
{
    AUTO_FREE char *line = read_line(kept->marks);
    AUTO(json_tree) record = {0};
    if (json_tree_init(&record, line, strlen(line), error) < 0 ||
        record_read_rendered_results(record.root, sheet, rendered, error) < 0)
        return error_wrap(error, "%s", kept->path);
    ARRAY_EACH (result, &rendered->all) {
        result->work = read_line(kept->works);
        if (!*result->work)
            return error_input(error, "%s: the work of %s is missing", kept->path, sheet->name);
    }
    return 0;
}

int kept_marks_add_sources(const struct kept_marks *kept, struct rendered_results *rendered,
                           struct error *error)
{
    ARRAY_EACH (result, &rendered->all) {
        AUTO(json_tree) work = {0};
        if (json_tree_init(&work, result->work, strlen(result->work), error) < 0)
            return error_wrap(error, "%s", kept->path);
        record_read_sources(work.root, &result->sources);
    }
    return 0;
}
