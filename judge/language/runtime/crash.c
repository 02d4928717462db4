/* Linked into C and C++ submissions, to say when a segmentation fault really means that the stack
 * or the memory ran out. The language table looks for these lines on stderr.
 *
 * It calls nothing that a solver might define too, such as write or raise. */
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    SPARE_STACK_BYTES = 64 * 1024,
    NEAR_THE_LIMIT_BYTES = 256 * 1024
};

static char spare_stack[SPARE_STACK_BYTES];
static uintptr_t stack_start;

static uintptr_t stack_pointer(const ucontext_t *context, const siginfo_t *fault)
{
#if defined(__x86_64__)
    (void)fault;
    return (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
    (void)fault;
    return context->uc_mcontext.sp;
#else
    /* A fault shortly below the stack is a fair stand-in. */
    (void)context;
    uintptr_t address = (uintptr_t)fault->si_addr;
    return address > stack_start / 2 ? address : stack_start;
#endif
}

static bool stack_ran_out(uintptr_t pointer)
{
    /* Only the first thread has the spare stack, and only its own stack is known. */
    struct rlimit limit;
    bool first_thread = (uintptr_t)&limit - (uintptr_t)spare_stack < sizeof spare_stack;
    return first_thread && pointer < stack_start && getrlimit(RLIMIT_STACK, &limit) == 0 &&
           stack_start - pointer + NEAR_THE_LIMIT_BYTES > limit.rlim_cur;
}

#define SAY(text) (void)!writev(STDERR_FILENO, &(struct iovec){(char *)text, sizeof text - 1}, 1)

static void on_fault(int number, siginfo_t *fault, void *context)
{
    bool refused = errno == ENOMEM;
    if (stack_ran_out(stack_pointer(context, fault)))
        SAY("\njudge: the stack ran out\n");
    else if (refused)
        SAY("\njudge: memory was refused, and the program used it anyway\n");

    /* The handler is gone by now, so a fault kills when it recurs. A signal that was sent does not
     * recur. */
    if (fault->si_code <= 0)
        pthread_kill(pthread_self(), number);
}

__attribute__((constructor(101))) static void watch_for_faults(void)
{
    const stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    const struct sigaction action = {
        .sa_sigaction = on_fault,
        .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND),
    };
    stack_start = (uintptr_t)__builtin_frame_address(0);
    if (sigaltstack(&stack, NULL) == 0)
        sigaction(SIGSEGV, &action, NULL);
}
