/* Makes a package's checker speak the protocol of an ICPC output validator.
 *
 *     adapter MODE FOLDER INPUT ANSWER FEEDBACK/ [case_worth=N] [case_needs=N] [ARG...]
 *
 * It runs FOLDER/interactor/run and FOLDER/validator/run, whichever there are, and exits with 42
 * for a right output and 43 for a wrong one. MODE says what those programs are:
 *
 *     icpc     an output validator, whose score_multiplier.txt has to become a score.txt
 *     testlib  testlib programs in a pass-fail problem
 *     points   testlib programs whose points are the score of the case
 *     percent  testlib programs whose points are a percentage of it
 *
 * case_worth is the full score. With case_needs, the case is in a group that is all or nothing: it
 * earns the full score if it gets that many points, and is wrong otherwise. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define POINTS "points "
#define PARTLY "partially correct ("

enum {
    RIGHT = 42,
    WRONG = 43,
    BROKEN = 1,
    MESSAGE_BYTES = 1 << 16,
};

struct call {
    const char *mode;
    const char *folder;
    char *input;
    char *answer;
    char *feedback;
    char **args;
    size_t arg_count;
    double worth; /* these two are NAN if they are not given */
    double needs;
};

static _Noreturn void fail(const char *cause)
{
    fprintf(stderr, "adapter: %s\n", cause);
    exit(BROKEN);
}

static char *join(const char *folder, const char *name)
{
    char *path;
    if (asprintf(&path, "%s/%s", folder, name) < 0)
        fail("out of memory");
    return path;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool has_mode(const struct call *call, const char *mode)
{
    return strcmp(call->mode, mode) == 0;
}

static FILE *open_feedback(const struct call *call, const char *name, const char *how)
{
    char *path = join(call->feedback, name);
    FILE *file = fopen(path, how);
    free(path);
    if (!file && *how == 'w')
        fail("cannot write in the feedback folder");
    return file;
}

static void remove_feedback(const struct call *call, const char *name)
{
    char *path = join(call->feedback, name);
    unlink(path);
    free(path);
}

static bool has_program(const struct call *call, const char *name)
{
    char *path = join(call->folder, name);
    bool found = access(path, X_OK) == 0;
    free(path);
    return found;
}

/* Returns its exit code. It takes over stdin and stdout, so that the submission sees it close
 * them. ERRORS is its stderr. */
static int run(const struct call *call, const char *name, char *const files[3], int errors)
{
    pid_t pid = fork();
    if (pid == 0) {
        char **argv = calloc(call->arg_count + 5, sizeof *argv);
        if (!argv || dup2(errors, STDERR_FILENO) < 0)
            abort();
        argv[0] = join(call->folder, name);
        memcpy(argv + 1, files, 3 * sizeof *argv);
        memcpy(argv + 4, call->args, call->arg_count * sizeof *argv);
        execv(argv[0], argv);
        abort();
    }
    int status;
    if (pid < 0 || !freopen("/dev/null", "r", stdin) || !freopen("/dev/null", "w", stdout) ||
        waitpid(pid, &status, 0) != pid)
        fail("cannot run the checker");
    if (!WIFEXITED(status))
        fail("the checker crashed");
    return WEXITSTATUS(status);
}

static void write_score(const struct call *call, double score)
{
    if (isnan(call->worth))
        return;
    if (!(score >= 0 && score <= call->worth + 1e-6) || isinf(score))
        fail("the score is not between 0 and what the case is worth");
    FILE *file = open_feedback(call, "score.txt", "w");
    fprintf(file, "%.9f\n", fmin(score, call->worth));
    if (fclose(file) != 0)
        fail("cannot write the score");
}

/* Without a bound, the case keeps the score that its group gives it. */
static void write_share(const struct call *call, double share)
{
    if (!isinf(call->worth))
        write_score(call, share * call->worth);
}

static double read_number(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    if (end == text)
        fail("the checker's points are not a number");
    return number;
}

static int run_icpc(const struct call *call)
{
    char *const files[] = {call->input, call->answer, call->feedback};
    int code = run(call, "validator/run", files, STDERR_FILENO);
    FILE *file = open_feedback(call, "score_multiplier.txt", "r");
    if (!file)
        return code;
    char line[128];
    double multiplier = read_number(fgets(line, sizeof line, file) ? line : "");
    fclose(file);
    remove_feedback(call, "score_multiplier.txt");
    if (code == RIGHT)
        write_share(call, multiplier);
    return code;
}

/* TEXT is what follows "points", or the percentage of "partially correct". */
static int award(const struct call *call, const char *text, bool is_points)
{
    bool is_pass_fail = has_mode(call, "testlib");
    if (starts_with(text, "points_info=")) {
        if (!isnan(call->worth))
            fail("the checker gave points_info and no points");
        return RIGHT;
    }
    double value = read_number(text);
    if (value <= 0 || (is_pass_fail && !is_points && value < 100))
        return WRONG;
    bool is_all_or_nothing = !isnan(call->needs);
    if (!is_points || has_mode(call, "percent"))
        write_share(call, (is_all_or_nothing ? fmin(value, 100) : value) / 100);
    else if (!is_all_or_nothing)
        write_score(call, value);
    else if (value < call->needs * (1 - 1e-9))
        return WRONG;
    return RIGHT;
}

static bool says_wrong(const char *line)
{
    return starts_with(line, "wrong answer") || starts_with(line, "wrong output format") ||
           starts_with(line, "unexpected eof");
}

/* The first line that begins as one of testlib's verdicts, or "". Later ones may quote the output.
 */
static const char *find_verdict_line(const char *line)
{
    while (*line && !says_wrong(line) && !starts_with(line, "FAIL") && !starts_with(line, POINTS) &&
           !starts_with(line, PARTLY) && !(starts_with(line, "ok") && strchr(" \n", line[2]))) {
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return line;
}

/* Partial results share their exit codes with the others, so the message has a say. */
static int read_verdict(const struct call *call, int code, const char *message)
{
    const char *line = find_verdict_line(message);
    if (starts_with(line, POINTS))
        return award(call, line + strlen(POINTS), true);
    if (starts_with(line, PARTLY))
        return award(call, line + strlen(PARTLY), false);
    if (starts_with(line, "FAIL") || code == RIGHT || code == WRONG)
        return BROKEN;
    if (code == 0)
        return RIGHT;

    /* An uncaught exception exits with the code of a wrong answer. */
    bool crashed = !*line && (strstr(message, "Traceback (most recent call last)") ||
                              strstr(message, "Exception in thread"));
    return says_wrong(line) || ((code == 1 || code == 2) && !crashed) ? WRONG : BROKEN;
}

static int run_testlib_program(const struct call *call, const char *name, char *output)
{
    static char message[MESSAGE_BYTES];
    char *const files[] = {call->input, output, call->answer};
    FILE *errors = open_feedback(call, "judgemessage.txt", "w+");
    int code = run(call, name, files, fileno(errors));
    rewind(errors);
    message[fread(message, 1, sizeof message - 1, errors)] = '\0';
    fclose(errors);
    remove_feedback(call, "score.txt"); /* the checker's word replaces the interactor's */
    int verdict = read_verdict(call, code, message);
    if (verdict == BROKEN)
        fputs(message, stderr);
    return verdict;
}

/* A testlib checker reads a file: the submission's output, or what the interactor has written. */
static int run_testlib(const struct call *call)
{
    static char chunk[MESSAGE_BYTES];
    bool is_interactive = has_program(call, "interactor/run");
    FILE *file = open_feedback(call, "output.tmp", "w");
    for (size_t count; !is_interactive && (count = fread(chunk, 1, sizeof chunk, stdin)) > 0;)
        fwrite(chunk, 1, count, file);
    if (ferror(stdin) || ferror(file) || fclose(file) != 0)
        fail("cannot copy the output");

    char *output = join(call->feedback, "output.tmp");
    int verdict = is_interactive ? run_testlib_program(call, "interactor/run", output) : RIGHT;
    if (verdict == RIGHT && has_program(call, "validator/run"))
        verdict = run_testlib_program(call, "validator/run", output);
    unlink(output);
    free(output);
    return verdict;
}

static double take_option(struct call *call, const char *prefix)
{
    if (call->arg_count == 0 || !starts_with(*call->args, prefix))
        return NAN;
    call->arg_count--;
    return read_number(*call->args++ + strlen(prefix));
}

int main(int argc, char **argv)
{
    if (argc < 6)
        fail("too few arguments");
    struct call call = {.mode = argv[1],
                        .folder = argv[2],
                        .input = argv[3],
                        .answer = argv[4],
                        .feedback = argv[5],
                        .args = argv + 6,
                        .arg_count = (size_t)argc - 6};
    call.worth = take_option(&call, "case_worth=");
    call.needs = take_option(&call, "case_needs=");

    /* testlib would die of writing to a submission that has ended, before it gives its verdict. */
    signal(SIGPIPE, SIG_IGN);
    return has_mode(&call, "icpc") ? run_icpc(&call) : run_testlib(&call);
}
