/* At most one task runs at a time. A new mark ends the writer, whose work would be old at once. */
#include "classroom/review/review.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "classroom/review/rewriting.h"
#include "classroom/review/saving.h"
#include "record/reader.h"

#define LOCK OUTPUT_DIR_OWN_FOLDER "/review"

#define PAUSE_NS NS_PER_SECOND /* in the marking, before the slow files are written */
#define RETRY_NS (3 * NS_PER_SECOND)

static int lock_out_others(struct review *review, struct error *error)
{
    AUTO_FREE char *path = path_join(review->folder, LOCK);
    AUTO_CLOSE int lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (lock < 0)
        return error_input_errno(error, "cannot write in %s", review->folder);
    if (flock(lock, LOCK_EX | LOCK_NB) < 0)
        return errno == EWOULDBLOCK
                   ? error_input(error,
                                 "another `judge review` has %s open; use its address, or stop it",
                                 review->folder)
                   : error_errno(error, "cannot lock %s", path);
    review->lock = fd_take(&lock);
    return 0;
}

int review_last_port(const struct review *review)
{
    uint16_t port = 0;
    return pread(review->lock, &port, sizeof port, 0) == sizeof port ? port : 0;
}

void review_remember_port(const struct review *review, int port)
{
    AUTO(error) ignored = {0}; /* any port will do next time */
    if (fd_write_all(review->lock, &(uint16_t){(uint16_t)port}, sizeof(uint16_t), &ignored) < 0)
        error_release(&ignored);
}

/* Locks the folder, and reads it again if somebody else has written it. */
static int open_folder(struct review *review, struct output_dir *output_dir, struct error *error)
{
    if (output_dir_init_briefly(output_dir, review->folder, error) < 0)
        return -1;
    int64_t stamp = output_dir_stamp(review->folder);
    if (review->reviewed && stamp == review->stamp)
        return 0;
    struct reviewed_class *reviewed = reviewed_class_new(review->folder, output_dir, error);
    if (!reviewed || saving_follow_file(reviewed, error) < 0) {
        reviewed_class_free(reviewed);
        return -1;
    }
    reviewed_class_free(review->reviewed);
    review->reviewed = reviewed;
    review->stamp = stamp;
    review->generation++;
    return 0;
}

int review_init(struct review *review, const char *folder, struct error *error)
{
    *review = (struct review){.folder = folder};
    AUTO(output_dir) output_dir = {0};
    if (reviewed_class_check_folder(folder, error) < 0 || lock_out_others(review, error) < 0)
        return -1;
    return open_folder(review, &output_dir, error);
}

static void stop_writer(struct review *review)
{
    background_task_stop(&review->writer, SIGKILL);
    if (review->writers_dir.folder)
        review->stamp = output_dir_stamp(review->folder);
    output_dir_release(&review->writers_dir);
}

void review_release(struct review *review)
{
    stop_writer(review);
    background_task_stop(&review->regrade, SIGTERM);
    reviewed_class_free(review->reviewed);
    free(review->files_fault);
    free(review->tried_choices);
    free(review->regrade_fault);
    if (review->lock > 0)
        close(review->lock);
}

static void note_files_fault(struct review *review, const struct error *error)
{
    replace_take(&review->files_fault, xstrdup(error->message));
    review->retry_at_ns = clock_now_ns() + (error->code == EWOULDBLOCK ? 0 : RETRY_NS);
}

static bool marks_are_unwritten(const struct review *review)
{
    return rewriting_is_due(review->reviewed) ||
           (!review->writer.pid && output_dir_stamp(review->folder) != review->stamp);
}

static int write_marks(struct review *review, struct error *error)
{
    stop_writer(review);
    AUTO(output_dir) output_dir = {0};
    if (open_folder(review, &output_dir, error) < 0)
        return -1;
    int status = rewriting_write_marks(review->reviewed, &output_dir, error);
    if (status < 0)
        output_dir_withdraw(&output_dir, UPLOAD_FILES);
    review->stamp = output_dir_stamp(review->folder);
    review->class_is_unwritten = true;
    review->write_class_at_ns = clock_now_ns() + PAUSE_NS;
    return status;
}

/* Runs in the writer. TEXT gets the steps for the upload, or else the fault. */
static bool write_class(void *context, struct buffer *text)
{
    struct review *review = context;
    AUTO(error) error = {0};
    AUTO(json_writer) record = {0};
    close(review->lock);
    if (rewriting_write_class(review->reviewed, &review->writers_dir, &error) < 0) {
        buffer_append_text(text, error.message);
        return false;
    }
    json_begin_object(&record, NULL);
    json_put_texts(&record, "steps", &review->reviewed->graded_class.summary.upload);
    json_end(&record);
    SWAP(*text, record.text);
    return true;
}

static int start_writer(struct review *review, struct error *error)
{
    if (open_folder(review, &review->writers_dir, error) == 0 &&
        !rewriting_is_due(review->reviewed) &&
        background_task_fork(&review->writer, write_class, review, error) == 0)
        return 0;
    output_dir_release(&review->writers_dir);
    return error->kind == ERROR_NONE ? 0 : -1;
}

static void collect_writer(struct review *review)
{
    bool succeeded = false;
    if (!review->writer.pid || !background_task_collect(&review->writer, &succeeded))
        return;
    const struct buffer *text = &review->writer.text;
    struct strlist *steps = &review->reviewed->graded_class.summary.upload;
    AUTO(error) error = {0};
    AUTO(json_tree) record = {0};
    if (!succeeded)
        error_set(&error, ERROR_SYSTEM, "%s",
                  text->length > 0 ? text->data : "their writer was killed");
    if (succeeded && json_tree_init(&record, buffer_text(text), text->length, &error) == 0) {
        strlist_release(steps);
        record_texts(record.root, "steps", steps);
        review->class_is_unwritten = false;
        free(TAKE(review->files_fault));
    } else {
        note_files_fault(review, &error);
    }
    stop_writer(review);
}

static int start_regrade(struct review *review, struct error *error)
{
    const struct origin *origin = &review->reviewed->origin;
    if (origin->arguments.count == 0)
        return error_input(
            error,
            "this class was merged; grade its shards again with --overrides %s, and merge them",
            review->reviewed->overrides.path);
    if (review->reviewed->has_moved)
        return error_input(
            error,
            "%s has been moved or copied since it was graded; run `judge grade` into it again",
            review->folder);
    AUTO(strlist) argv = {0};
    strlist_split(&argv, "/proc/self/exe grade --quiet -o", " ");
    strlist_add(&argv, origin->folder);
    strlist_add_all(&argv, &origin->arguments);
    if (!path_is_folder(origin->working_folder))
        return error_input(error, "it was graded in %s, which is gone; run `judge grade` again",
                           origin->working_folder);
    stop_writer(review);
    return background_task_run(&review->regrade, &argv, origin->working_folder, error);
}

static void collect_regrade(struct review *review)
{
    bool succeeded = false;
    if (!review->regrade.pid || !background_task_collect(&review->regrade, &succeeded))
        return;
    AUTO_FREE char *said = text_trimmed(buffer_text(&review->regrade.text));
    if (!succeeded)
        replace_take(&review->regrade_fault,
                     *said ? TAKE(said) : xstrdup("`judge grade` was stopped"));
    background_task_stop(&review->regrade, SIGTERM);
    review->retry_at_ns = 0;
}

/* A regrade that has failed is not tried again for the same choices. */
static void judge_choices(struct review *review)
{
    AUTO_FREE char *choices = reviewed_class_unjudged_choices(review->reviewed);
    if (choices && text_equal(choices, review->tried_choices))
        return;
    SWAP(choices, review->tried_choices);
    free(TAKE(review->regrade_fault));
    AUTO(error) error = {0};
    if (review->tried_choices && start_regrade(review, &error) < 0)
        review->regrade_fault = xstrdup(error.message);
}

void review_catch_up(struct review *review)
{
    AUTO(error) in_overrides = {0}; /* the class keeps it */
    AUTO(error) error = {0};
    collect_writer(review);
    collect_regrade(review);
    if (saving_follow_file(review->reviewed, &in_overrides) < 0)
        error_release(&in_overrides);
    if (review->regrade.pid || clock_now_ns() < review->retry_at_ns)
        return;
    if (marks_are_unwritten(review)) {
        free(TAKE(review->files_fault));
        if (write_marks(review, &error) < 0)
            note_files_fault(review, &error);
    }
    if (error.code != EWOULDBLOCK)
        judge_choices(review);
    bool is_idle = !review->regrade.pid && !review->writer.pid && error.kind == ERROR_NONE;
    if (is_idle && review->class_is_unwritten && clock_now_ns() >= review->write_class_at_ns &&
        start_writer(review, &error) < 0)
        note_files_fault(review, &error);
}

int review_task_fd(const struct review *review)
{
    return review->regrade.pid  ? review->regrade.output
           : review->writer.pid ? review->writer.output
                                : -1;
}

void review_retry(struct review *review)
{
    free(TAKE(review->tried_choices));
    review->retry_at_ns = 0;
}

bool review_files_are_current(const struct review *review)
{
    return !review->class_is_unwritten && !review->regrade.pid && !marks_are_unwritten(review);
}

int review_finish(struct review *review, struct error *error)
{
    background_task_stop(&review->regrade, SIGTERM);
    stop_writer(review);
    AUTO(error) in_overrides = {0};
    int followed = saving_follow_file(review->reviewed, &in_overrides);
    if (marks_are_unwritten(review) && write_marks(review, error) < 0)
        return -1;
    AUTO(output_dir) output_dir = {0};
    if (review->class_is_unwritten &&
        (open_folder(review, &output_dir, error) < 0 ||
         rewriting_write_class(review->reviewed, &output_dir, error) < 0))
        return -1;
    struct graded_class *graded_class = &review->reviewed->graded_class;
    entry_log_tell_conflicts(review->folder, entry_log_length(review->folder), &graded_class->marks,
                             &graded_class->summary.conflicts);
    return followed < 0 ? error_copy(error, &in_overrides) : 0;
}
