/* libmicrohttpd, which is loaded at its first use. It brings GnuTLS, and would slow every start.
 * This file is private to http/. */
#pragma once

#include <microhttpd.h>

#include "base/error.h"

#define LIBMICROHTTPD_FUNCTIONS(F) \
    F(start_daemon)                \
    F(stop_daemon)                 \
    F(get_daemon_info)             \
    F(get_timeout)                 \
    F(run)                         \
    F(get_connection_info)         \
    F(lookup_connection_value)     \
    F(create_response_from_buffer) \
    F(create_response_from_fd) F(add_response_header) F(queue_response) F(destroy_response)

#define LIBMICROHTTPD_DECLARE(name) __typeof__(MHD_##name) *name;
extern struct libmicrohttpd {
    LIBMICROHTTPD_FUNCTIONS(LIBMICROHTTPD_DECLARE)
} libmicrohttpd;

/* Call it before any of those, and from one thread. */
MUST_CHECK int libmicrohttpd_load(struct error *error);
