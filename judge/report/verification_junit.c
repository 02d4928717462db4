/* Verifications as JUnit tests. */
#include <sys/param.h>

#include "report/junit.h"
#include "report/text/verification.h"

struct tests {
    ARRAY(struct junit_test) list;
    struct strlist reasons; /* owns what the list points to */
    bool strict;
};

static void add_test(struct tests *tests, struct junit_test test, enum level level,
                     const struct strlist *reasons)
{
    if (level == LEVEL_ERROR)
        test.outcome = JUNIT_ERROR;
    else if (level_fails(level, tests->strict))
        test.outcome = JUNIT_FAILED;
    else if (level == LEVEL_SKIPPED)
        test.outcome = JUNIT_SKIPPED;
    strlist_add_take(&tests->reasons, strlist_join(reasons, "\n"));
    test.reason = *ARRAY_LAST(&tests->reasons);
    ARRAY_PUSH(&tests->list, test);
}

static void add_topic(struct tests *tests, const struct verification *verification,
                      enum topic topic)
{
    AUTO(strlist) messages = {0};
    enum level worst = LEVEL_PASSED;
    ARRAY_EACH (finding, &verification->findings.list) {
        if (finding->topic != topic)
            continue;
        strlist_add(&messages, finding->message);
        worst = MAX(worst, finding->level);
    }
    const struct junit_test test = {.suite = verification->problem->name,
                                    .name = topic_name(topic)};
    if (messages.count > 0 || topic == TOPIC_PACKAGE)
        add_test(tests, test, worst, &messages);
}

void verifications_write_junit(FILE *stream, const struct verification *verifications, size_t count,
                               bool strict)
{
    struct tests tests = {.strict = strict};
    for (const struct verification *verification = verifications;
         verification < verifications + count; verification++) {
        for (enum topic topic = TOPIC_PACKAGE; topic <= TOPIC_TIMING; topic++)
            add_topic(&tests, verification, topic);
        ARRAY_EACH (submission, &verification->submissions) {
            const struct junit_test test = {
                .suite = verification->problem->name,
                .name = submission->result.submission,
                .result = submission->level == LEVEL_SKIPPED ? NULL : &submission->result,
            };
            add_test(&tests, test, submission->level, &submission->reasons);
        }
    }
    junit_write(stream, tests.list.items, tests.list.count);
    ARRAY_RELEASE(&tests.list);
    strlist_release(&tests.reasons);
}
