/* By the time the kernel maps a program's variables, exec can no longer fail. If they do not fit it
 * sends SIGSEGV, and nothing tells that from a crash. So we ask for the same memory ourselves. */
#include "sandbox/image.h"

#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"

/* The size of the largest writable segment, or 0 if FILE is not in this machine's format. */
static size_t variable_bytes(int file)
{
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_phentsize != sizeof segment)
        return 0;

    size_t largest = 0;
    for (size_t i = 0; i < header.e_phnum; i++) {
        off_t offset = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(file, &segment, sizeof segment, offset) != sizeof segment)
            return 0;
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) && segment.p_memsz > largest)
            largest = segment.p_memsz;
    }
    return largest;
}

int64_t image_refused_bytes(int folder, const char *path)
{
    AUTO(error) unreadable = {0};
    AUTO_CLOSE int file = file_open_at(folder, path, 0, &unreadable);
    size_t bytes = file < 0 ? 0 : variable_bytes(file);
    if (bytes == 0)
        return 0;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return errno == ENOMEM ? (int64_t)bytes : 0;
    munmap(memory, bytes);
    return 0;
}
