/*
 * The output validator of Bridge Hand:
 *
 *   validate INPUT ANSWER FEEDBACK_DIR/ [valid|varied|even] < OUTPUT
 *
 * A judge that repeats the program leaves all the outputs in FEEDBACK_DIR/runs.txt: a line with
 * their number, then for each a line with its length in bytes, those bytes, and a newline. Without
 * that file, only the hand on standard input is checked.
 */

#include "hand.h"
#include "message.h"
#include "statistics.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The values are the exit codes. A broken call or runs.txt is never the submission's fault. */
enum verdict {
    VALIDATOR_FAILED = 1,
    ACCEPTED = 42,
    WRONG_ANSWER = 43
};

enum {
    MAX_RUNS = 1000000
};

static bool hands_are_valid(const struct tally *tally, struct message *message)
{
    message_set(message, "all %d hands are valid", tally->runs);
    return true;
}

/* What a group asks once every hand has been found valid. The first is the default. */
static const struct group {
    const char *name;
    bool (*passes)(const struct tally *tally, struct message *message);
} groups[] = {
    {"valid", hands_are_valid},
    {"varied", hands_vary},
    {"even", cards_are_even},
};

static const struct group *find_group(int argc, char **argv)
{
    if (argc == 4) {
        return &groups[0];
    }
    for (size_t i = 0; argc == 5 && i < sizeof groups / sizeof groups[0]; i++) {
        if (strcmp(groups[i].name, argv[4]) == 0) {
            return &groups[i];
        }
    }
    return NULL;
}

static bool read_number_line(FILE *file, uint64_t *number)
{
    char line[sizeof "18446744073709551615\n"];
    if (fgets(line, sizeof line, file) == NULL || line[0] < '0' || line[0] > '9') {
        return false;
    }
    char *end = NULL;
    errno = 0;
    *number = strtoull(line, &end, 10);
    return errno == 0 && *end == '\n';
}

static enum verdict malformed(int run, struct message *message)
{
    message_set(message, "runs.txt: run %d is missing or does not have its stated length", run);
    return VALIDATOR_FAILED;
}

static enum verdict read_hands(FILE *file, uint64_t *hands, int runs, struct message *message)
{
    for (int run = 1; run <= runs; run++) {
        struct output output = {.file = file};
        if (!read_number_line(file, &output.remaining_bytes)) {
            return malformed(run, message);
        }
        struct message fault;
        bool valid = hand_read(&output, &hands[run - 1], &fault);
        if (feof(file) || ferror(file) || (valid && getc(file) != '\n')) {
            return malformed(run, message);
        }
        if (!valid) {
            message_set(message, "run %d of %d: %s", run, runs, fault.text);
            return WRONG_ANSWER;
        }
    }
    return ACCEPTED;
}

static void describe_single_hand(struct message *message)
{
    message_set(message, "the hand is valid; a single run cannot test the shuffle");
}

static enum verdict judge_runs(FILE *file, const struct group *group, struct message *message)
{
    uint64_t stated_runs = 0;
    if (!read_number_line(file, &stated_runs) || stated_runs < 1 || stated_runs > MAX_RUNS) {
        message_set(message, "runs.txt: line 1 must be a number from 1 to %d", MAX_RUNS);
        return VALIDATOR_FAILED;
    }
    int runs = (int)stated_runs;

    static uint64_t hands[MAX_RUNS];
    enum verdict verdict = read_hands(file, hands, runs, message);
    if (verdict != ACCEPTED) {
        return verdict;
    }
    if (runs == 1) {
        describe_single_hand(message);
        return ACCEPTED;
    }
    struct tally tally;
    tally_init(&tally, hands, runs);
    return group->passes(&tally, message) ? ACCEPTED : WRONG_ANSWER;
}

static enum verdict judge_standard_input(struct message *message)
{
    struct output output = {.file = stdin, .remaining_bytes = UINT64_MAX};
    uint64_t hand = 0;
    bool valid = hand_read(&output, &hand, message);
    if (ferror(stdin)) {
        message_set(message, "standard input: %s", strerror(errno));
        return VALIDATOR_FAILED;
    }
    if (!valid) {
        return WRONG_ANSWER;
    }
    describe_single_hand(message);
    return ACCEPTED;
}

/* Judges runs.txt in the working directory, or standard input if there is no such file. */
static enum verdict judge(const struct group *group, struct message *message)
{
    FILE *file = fopen("runs.txt", "re");
    if (file == NULL && errno == ENOENT) {
        return judge_standard_input(message);
    }
    if (file == NULL) {
        message_set(message, "runs.txt: %s", strerror(errno));
        return VALIDATOR_FAILED;
    }
    enum verdict verdict = judge_runs(file, group, message);
    fclose(file);
    return verdict;
}

static bool write_feedback(const char *name, const struct message *message)
{
    FILE *file = fopen(name, "we");
    bool written = file != NULL && fprintf(file, "%s\n", message->text) >= 0;
    if (file == NULL || fclose(file) != 0 || !written) {
        perror(name);
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    const struct group *group = find_group(argc, argv);
    if (group == NULL) {
        fputs("usage: validate INPUT ANSWER FEEDBACK_DIR/ [valid|varied|even] < OUTPUT\n", stderr);
        return VALIDATOR_FAILED;
    }
    if (chdir(argv[3]) != 0) {
        perror(argv[3]);
        return VALIDATOR_FAILED;
    }

    struct message message;
    enum verdict verdict = judge(group, &message);
    if (verdict == VALIDATOR_FAILED) {
        fprintf(stderr, "%s\n", message.text);
        return VALIDATOR_FAILED;
    }
    if (!write_feedback("judgemessage.txt", &message) ||
        !write_feedback("teammessage.txt", &message)) {
        return VALIDATOR_FAILED;
    }
    return (int)verdict;
}
