/* Makes the secrets, and compares what a request has with them. */
#include "http/access.h"

#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include "base/text.h"

static int make_secret(char *secret, struct error *error)
{
    unsigned char bytes[ACCESS_SECRET_BYTES];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        return error_errno(error, "cannot get random bytes");
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
    return 0;
}

int access_init(struct access *access, int port, struct error *error)
{
    *access = (struct access){.port = port};
    return make_secret(access->token, error) < 0 ? -1 : make_secret(access->ticket, error);
}

static bool is_own_host(const struct access *access, const char *host)
{
    AUTO_FREE char *by_number = xasprintf("127.0.0.1:%d", access->port);
    AUTO_FREE char *by_name = xasprintf("localhost:%d", access->port);
    return text_equal(host, by_number) || text_equal(host, by_name);
}

bool access_allows_headers(const struct access *access, const char *host, const char *origin)
{
    AUTO_FREE char *own = is_own_host(access, host) ? xasprintf("http://%s", host) : NULL;
    return own && (!origin || text_equal(origin, own));
}

bool access_allows_extension(const struct access *access, const char *host, const char *origin)
{
    return is_own_host(access, host) &&
           (!origin || text_starts_with(origin, "chrome-extension://") ||
            text_starts_with(origin, "moz-extension://"));
}

/* The time that it takes does not tell how much of a guess was right. */
const char *access_path_after(const char *secret, const char *path)
{
    size_t length = strlen(secret);
    if (*path++ != '/' || strcspn(path, "/") != length)
        return NULL;
    volatile unsigned difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned char)(secret[i] ^ path[i]);
    return difference == 0 ? path + length : NULL;
}
