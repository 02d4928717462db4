/* Asks for its own id through the other system call interfaces of x86-64. */
#include "menu.h"

#include <sys/syscall.h>

static int call_as_i386(void)
{
    long result = 20;
    __asm__ volatile("int $0x80" : "+a"(result) : : "r8", "r9", "r10", "r11", "memory");
    return result != getpid();
}

/* Most kernels lack this one, but the filter sees the call first. */
static int call_as_x32(void)
{
    return syscall(0x40000000 | SYS_getpid) < 0 && errno != ENOSYS;
}

MENU({"i386", call_as_i386}, {"x32", call_as_x32})
