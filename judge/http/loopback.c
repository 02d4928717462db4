/* TCP has no credentials, but /proc/net/tcp lists the owner of each socket. */
#include "http/loopback.h"

#include <errno.h>
#include <netinet/in.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

enum {
    BACKLOG = 64,
    MOST_TABLE_BYTES = 64 * MIB,

    /* The columns of that table. */
    LOCAL_END = 1,
    REMOTE_END = 2,
    OWNER = 7,
    INODE = 9,
};

int loopback_listen(int *port, struct error *error)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    AUTO_CLOSE int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) < 0)
        return error_errno(error, "cannot make a socket");
    if (bind(fd, (struct sockaddr *)&address, size) < 0 || listen(fd, BACKLOG) < 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) < 0) {
        enum error_kind kind = errno == EADDRINUSE || errno == EACCES ? ERROR_INPUT : ERROR_SYSTEM;
        error_set_errno(error, kind, "cannot listen on port %d", *port);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return fd_take(&fd);
}

/* As the table writes it; "" if it cannot be had. */
static char *name_end(int fd, bool of_peer)
{
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    struct sockaddr *place = (struct sockaddr *)&address;
    if ((of_peer ? getpeername(fd, place, &size) : getsockname(fd, place, &size)) < 0)
        return xstrdup("");
    return xasprintf("%08X:%04X", address.sin_addr.s_addr, ntohs(address.sin_port));
}

bool loopback_peer_is_us(int fd)
{
    AUTO_FREE char *theirs = name_end(fd, true);
    AUTO_FREE char *ours = name_end(fd, false);
    AUTO_FREE char *user = xasprintf("%u", geteuid());
    AUTO(buffer) table = {0};
    AUTO(strlist) rows = {0};
    AUTO(error) unreadable = {0};
    if (file_read_start("/proc/net/tcp", MOST_TABLE_BYTES, &table, &unreadable) < 0)
        return false;
    strlist_split(&rows, buffer_text(&table), "\n");
    ARRAY_EACH (row, &rows) {
        AUTO(strlist) cells = {0};
        strlist_split(&cells, *row, " ");

        /* A socket that its process has closed has no inode, and is listed as root's. */
        if (cells.count > INODE && text_equal(cells.items[LOCAL_END], theirs) &&
            text_equal(cells.items[REMOTE_END], ours))
            return text_equal(cells.items[OWNER], user) && !text_equal(cells.items[INODE], "0");
    }
    return false;
}
