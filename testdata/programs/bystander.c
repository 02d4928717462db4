/* Something for intruder.c to aim at: a process that listens on the loopback interface and on two
 * local sockets. It prints its id and its port, which is 0 where there is no loopback interface.
 *
 * Usage: bystander SOCKET_PATH. The path is also the name of its abstract socket. */
#include <netinet/in.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static int listen_on_loopback(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(fd, (struct sockaddr *)&address, size) < 0 || listen(fd, 16) < 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) < 0)
        return 0;
    return ntohs(address.sin_port);
}

static int bind_locally(const char *name, int abstract)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path + abstract, sizeof address.sun_path - 1, "%s", name);
    return bind(socket(AF_UNIX, SOCK_DGRAM, 0), (struct sockaddr *)&address, sizeof address);
}

int main(int argc, char **argv)
{
    if (argc != 2 || bind_locally(argv[1], 0) < 0 || bind_locally(argv[1], 1) < 0) {
        perror("bystander");
        return 1;
    }
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); /* or Yama would do the sandbox's work */
    printf("%d %d\n", getpid(), listen_on_loopback());
    fclose(stdout);
    sleep(600);
    return 0;
}
