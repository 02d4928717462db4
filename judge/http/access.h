/* Who may talk to a server on loopback.
 *
 * Other users of the machine can connect, so each path has to begin with a secret token. It is no
 * cookie, since a browser sends those to every port. A web page can make the browser connect too,
 * so Host and Origin have to be ours.
 *
 * Everyone can read the command line that starts a browser. That gets a ticket instead, which leads
 * to the token once, and only for our own user. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

enum {
    ACCESS_SECRET_BYTES = 16
};

struct access {
    int port;
    char token[2 * ACCESS_SECRET_BYTES + 1];
    char ticket[2 * ACCESS_SECRET_BYTES + 1];
    bool ticket_is_spent;
};

MUST_CHECK int access_init(struct access *access, int port, struct error *error);

/* Either header may be null, but only Origin may be missing. */
bool access_allows_headers(const struct access *access, const char *host, const char *origin);

/* For a server without a token. A browser names the origin of every POST, and a page cannot pass
 * itself off as an extension. Either header may be null. */
bool access_allows_extension(const struct access *access, const char *host, const char *origin);

/* What follows "/SECRET" in PATH, which is "" or begins with a slash; or null. */
const char *access_path_after(const char *secret, const char *path);
