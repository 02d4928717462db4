/* Linked into C and C++ submissions, to say when a segmentation fault really means that the stack
 * or the memory ran out. The language table looks for these lines on stderr.
 *
 * A program may define any name of the C library for its own ends, even sigaction or syscall. So
 * this calls the kernel directly, and the library only by names that are reserved for it. */
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    SPARE_STACK_BYTES = 64 * 1024,
    NEAR_THE_LIMIT_BYTES = 256 * 1024
};

static char spare_stack[SPARE_STACK_BYTES];
static uintptr_t stack_start;

__typeof__(sigaction) library_sigaction __asm__("__sigaction");

/* Returns a negative number if it fails. */
static long call_kernel(long number, long a, long b, long c, long d)
{
#if defined(__x86_64__)
    register long r10 __asm__("r10") = d;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10)
                     : "rcx", "r11", "memory");
    return number;
#elif defined(__aarch64__)
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b;
    register long x2 __asm__("x2") = c;
    register long x3 __asm__("x3") = d;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3) : "memory");
    return x0;
#else
    return syscall(number, a, b, c, d);
#endif
}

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
    struct rlimit64 limit = {0};
    bool first_thread = (uintptr_t)&limit - (uintptr_t)spare_stack < sizeof spare_stack;
    return first_thread && pointer < stack_start &&
           call_kernel(SYS_prlimit64, 0, RLIMIT_STACK, 0, (long)&limit) == 0 &&
           stack_start - pointer + NEAR_THE_LIMIT_BYTES > limit.rlim_cur;
}

#define SAY(text) call_kernel(SYS_write, STDERR_FILENO, (long)(text), sizeof(text) - 1, 0)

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
        call_kernel(SYS_tgkill, call_kernel(SYS_getpid, 0, 0, 0, 0),
                    call_kernel(SYS_gettid, 0, 0, 0, 0), number, 0);
}

__attribute__((constructor(101))) static void watch_for_faults(void)
{
    static const stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    static const struct sigaction action = {
        .sa_sigaction = on_fault,
        .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND),
    };
    stack_start = (uintptr_t)__builtin_frame_address(0);
    if (call_kernel(SYS_sigaltstack, (long)&stack, 0, 0, 0) == 0)
        library_sigaction(SIGSEGV, &action, NULL);
}
