/* Students and their attempts. */
#include "model/student.h"

static void handed_file_release(struct handed_file *file)
{
    free(file->name);
    free(file->path);
    free(file->fault);
    *file = (struct handed_file){0};
}

struct arrival attempt_arrival(const struct attempt *attempt)
{
    return (struct arrival){attempt->time_s, attempt->zoned, attempt->late, attempt->due_s};
}

struct attempt attempt_copy(const struct attempt *attempt)
{
    struct attempt copy = {
        .time_s = attempt->time_s,
        .zoned = attempt->zoned,
        .late = attempt->late,
        .draft = attempt->draft,
        .due_s = attempt->due_s,
        .ignored = xstrdup(attempt->ignored),
    };
    ARRAY_EACH (file, &attempt->files)
        ARRAY_PUSH(&copy.files, {xstrdup(file->name), xstrdup(file->path), xstrdup(file->fault)});
    return copy;
}

void attempt_release(struct attempt *attempt)
{
    ARRAY_EACH (file, &attempt->files)
        handed_file_release(file);
    ARRAY_RELEASE(&attempt->files);
    free(attempt->ignored);
    free(attempt->receipt);
}

void student_release(struct student *student)
{
    free(student->name);
    free(student->id);
    free(student->platform_id);
    free(student->login);
    free(student->school_id);
    free(student->email);
    free(student->other_id);
    free(student->feedback_entry);
    free(student->group);
    strlist_release(&student->partners);
    ARRAY_EACH (attempt, &student->attempts)
        attempt_release(attempt);
    ARRAY_RELEASE(&student->attempts);
    *student = (struct student){0};
}
