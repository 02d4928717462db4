/* The memory and the folders of a program that waits for a ruling. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

/* These return how many bytes could be moved, or -1. */
ssize_t peek(pid_t pid, uint64_t address, void *bytes, size_t size);
ssize_t poke(pid_t pid, uint64_t address, void *bytes, size_t size);

/* A link to what the program has open as FOLDER, which may be AT_FDCWD. */
char *peek_folder(pid_t pid, int folder);
