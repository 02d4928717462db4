/* Packets with descriptors. Both the judge and the init link this file. */
#include "sandbox/protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

union fd_control {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(CHANNEL_MOST_FDS * sizeof(int))];
};

int packet_send(int channel, const struct packet *packet)
{
    if (packet->body_bytes > CHANNEL_BODY_BYTES) {
        errno = E2BIG;
        return -1;
    }
    struct iovec parts[] = {{packet->head, packet->head_bytes}, {packet->body, packet->body_bytes}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    union fd_control control = {.bytes = {0}};
    if (packet->fd_count > 0) {
        size_t size = packet->fd_count * sizeof(int);
        control.header = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(&control.header), packet->fds, size);
        message.msg_control = &control;
        message.msg_controllen = CMSG_SPACE(size);
    }
    return TEMP_FAILURE_RETRY(sendmsg(channel, &message, MSG_NOSIGNAL)) < 0 ? -1 : 0;
}

int packet_receive(int channel, struct packet *packet)
{
    struct iovec parts[] = {{packet->head, packet->head_bytes}, {packet->body, CHANNEL_BODY_BYTES}};
    union fd_control control;
    struct msghdr message = {
        .msg_iov = parts,
        .msg_iovlen = COUNT_OF(parts),
        .msg_control = &control,
        .msg_controllen = sizeof control,
    };
    ssize_t size = TEMP_FAILURE_RETRY(recvmsg(channel, &message, MSG_CMSG_CLOEXEC));
    if (size < 0)
        return -1;

    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    packet->fd_count = header ? (header->cmsg_len - CMSG_LEN(0)) / sizeof(int) : 0;
    if (header)
        memcpy(packet->fds, CMSG_DATA(header), packet->fd_count * sizeof(int));
    if ((size_t)size < packet->head_bytes || (message.msg_flags & MSG_CTRUNC)) {
        errno = size == 0 ? EPIPE : EMFILE;
        return -1;
    }
    packet->body_bytes = (size_t)size - packet->head_bytes;
    packet->body[packet->body_bytes] = '\0';
    return 0;
}

void packet_add_strings(struct buffer *body, const struct strlist *strings)
{
    ARRAY_EACH (string, strings)
        buffer_append(body, *string, strlen(*string) + 1);
}

void packet_read_strings(const char *body, size_t body_bytes, struct strlist *strings)
{
    for (const char *string = body; string < body + body_bytes; string += strlen(string) + 1)
        strlist_add(strings, string);
}
