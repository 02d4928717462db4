/* libarchive, which is loaded at its first use. It needs a dozen other libraries, and they would
 * slow every start. This file is private to codec/. */
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "base/error.h"

#define LIBARCHIVE_FUNCTIONS(F)           \
    F(read_new)                           \
    F(read_free)                          \
    F(read_support_format_zip_streamable) \
    F(read_support_format_tar)            \
    F(read_support_filter_gzip)           \
    F(read_support_filter_bzip2)          \
    F(read_support_filter_xz)             \
    F(read_open)                          \
    F(read_open_fd)                       \
    F(read_next_header)                   \
    F(read_data)                          \
    F(write_new)                          \
    F(write_free)                         \
    F(write_set_format_zip)               \
    F(write_open_fd)                      \
    F(write_header)                       \
    F(write_data)                         \
    F(write_close)                        \
    F(error_string)                       \
    F(entry_new)                          \
    F(entry_free)                         \
    F(entry_pathname)                     \
    F(entry_symlink)                      \
    F(entry_hardlink)                     \
    F(entry_mode)                         \
    F(entry_size)                         \
    F(entry_set_pathname)                 \
    F(entry_set_mode)                     \
    F(entry_set_size)                     \
    F(entry_set_mtime)

#define LIBARCHIVE_DECLARE(name) __typeof__(archive_##name) *name;
extern struct libarchive {
    LIBARCHIVE_FUNCTIONS(LIBARCHIVE_DECLARE)
} libarchive;

/* Call it before any of those. */
MUST_CHECK int libarchive_load(struct error *error);
