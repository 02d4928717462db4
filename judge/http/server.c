/* libmicrohttpd calls back once for the headers, once for each piece of the body, and once more. */
#include "http/server.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "http/access.h"
#include "http/libmicrohttpd.h"
#include "http/loopback.h"

enum {
    MOST_CONNECTIONS = 256,
    IDLE_SECONDS = 30,
    MOST_BODY_BYTES = 16 * MIB,
};

struct http_server {
    struct MHD_Daemon *daemon;
    struct access access;
    enum http_clients clients;
    http_handler *handle;
    void *context;
};

static struct MHD_Response *make_response(struct http_response *response)
{
    struct stat status;
    if (response->file <= 0 || fstat(response->file, &status) < 0)
        return libmicrohttpd.create_response_from_buffer(response->body.length, response->body.data,
                                                         MHD_RESPMEM_MUST_COPY);
    return libmicrohttpd.create_response_from_fd((size_t)status.st_size, response->file);
}

/* LOCATION may be null. */
static enum MHD_Result send_take(struct MHD_Connection *connection, struct http_response *response,
                                 const char *location)
{
    const char *const headers[][2] = {
        {"Content-Type", response->type ? response->type : "text/plain; charset=utf-8"},
        {"Cache-Control", "no-store"},
        {"Content-Security-Policy", "frame-ancestors 'none'"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Referrer-Policy", "no-referrer"},
        {"X-Content-Type-Options", "nosniff"},
        {"Location", location},
    };
    struct MHD_Response *made = make_response(response);
    buffer_release(&response->body);
    if (!made)
        return MHD_NO;
    for (size_t i = 0; i < COUNT_OF(headers) && headers[i][1]; i++)
        libmicrohttpd.add_response_header(made, headers[i][0], headers[i][1]);
    enum MHD_Result result = libmicrohttpd.queue_response(connection, response->status, made);
    libmicrohttpd.destroy_response(made);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, enum http_status status,
                              const char *reason)
{
    struct http_response response = {.status = status};
    buffer_printf(&response.body, "%s\n", reason);
    return send_take(connection, &response, NULL);
}

static enum MHD_Result lead_in(const struct http_server *server, struct MHD_Connection *connection)
{
    AUTO_FREE char *location = xasprintf("/%s/", server->access.token);
    return send_take(connection, &(struct http_response){.status = HTTP_SEE_OTHER}, location);
}

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    return libmicrohttpd.lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool spend_ticket(struct access *access, struct MHD_Connection *connection, const char *url)
{
    if (access->ticket_is_spent || !access_path_after(access->ticket, url))
        return false;
    const union MHD_ConnectionInfo *socket =
        libmicrohttpd.get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    access->ticket_is_spent = socket && loopback_peer_is_us(socket->connect_fd);
    return access->ticket_is_spent;
}

/* These set *BODY if the request is let in. No byte of a body is read before that. */
static enum MHD_Result admit(struct MHD_Connection *connection, void **body)
{
    const char *length = header_of(connection, "Content-Length");
    int64_t bytes = 0;
    if (length && (!text_to_integer(length, &bytes) || bytes > MOST_BODY_BYTES))
        return refuse(connection, HTTP_TOO_LARGE, "The request is too large.");
    *body = xcalloc(1, sizeof(struct buffer));
    return MHD_YES;
}

/* Even a browser that hid the origin would have to ask before it let a page send this type. */
static enum MHD_Result admit_extension(const struct http_server *server,
                                       struct MHD_Connection *connection, const char *method,
                                       void **body)
{
    const char *type = header_of(connection, "Content-Type");
    if (!access_allows_extension(&server->access, header_of(connection, "Host"),
                                 header_of(connection, "Origin")) ||
        !text_equal(method, "POST") || !type || !text_starts_with(type, "application/json"))
        return refuse(connection, HTTP_FORBIDDEN,
                      "This server takes only JSON from an extension, and nothing from a page.");
    return admit(connection, body);
}

static enum MHD_Result admit_own_page(struct http_server *server, struct MHD_Connection *connection,
                                      const char *url, void **body)
{
    const char *path = access_path_after(server->access.token, url);
    if (!access_allows_headers(&server->access, header_of(connection, "Host"),
                               header_of(connection, "Origin")))
        return refuse(connection, HTTP_FORBIDDEN,
                      "This server answers only its own pages, at its own address.");
    if (text_equal(path, "") || spend_ticket(&server->access, connection, url))
        return lead_in(server, connection);
    if (!path)
        return refuse(
            connection, HTTP_FORBIDDEN,
            "Open the address that judge printed in the terminal. It is a new one at each start.");
    return admit(connection, body);
}

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **state)
{
    (void)version;
    struct http_server *server = context;
    struct buffer *body = *state;
    bool needs_token = server->clients == HTTP_OWN_PAGES;
    if (!body)
        return needs_token ? admit_own_page(server, connection, url, state)
                           : admit_extension(server, connection, method, state);
    if (*piece_size > MOST_BODY_BYTES - body->length)
        return MHD_NO; /* no answer can be sent in the middle of a body */
    if (*piece_size > 0) {
        buffer_append(body, piece, *piece_size);
        *piece_size = 0;
        return MHD_YES;
    }
    const struct http_request request = {
        method, needs_token ? access_path_after(server->access.token, url) : url, body};
    struct http_response response = {.status = HTTP_OK};
    server->handle(server->context, &request, &response);
    return send_take(connection, &response, NULL);
}

static void forget(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode reason)
{
    (void)context;
    (void)connection;
    (void)reason;
    if (*state)
        buffer_release(*state);
    free(TAKE(*state));
}

struct http_server *http_server_new(int port, enum http_clients clients, http_handler *handle,
                                    void *context, struct error *error)
{
    AUTO_FREE struct http_server *server = xmalloc(sizeof *server);
    *server = (struct http_server){.clients = clients, .handle = handle, .context = context};
    AUTO_CLOSE int listener = libmicrohttpd_load(error) < 0 ? -1 : loopback_listen(&port, error);
    if (listener < 0 || access_init(&server->access, port, error) < 0)
        return NULL;
    server->daemon = libmicrohttpd.start_daemon(
        MHD_USE_EPOLL, 0, NULL, NULL, answer, server, MHD_OPTION_LISTEN_SOCKET, fd_take(&listener),
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED, forget, NULL, MHD_OPTION_END);
    if (!server->daemon)
        error_set(error, ERROR_SYSTEM, "libmicrohttpd could not start a server");
    return server->daemon ? TAKE(server) : NULL;
}

void http_server_free(struct http_server *server)
{
    if (server)
        libmicrohttpd.stop_daemon(server->daemon);
    free(server);
}

int http_server_port(const struct http_server *server)
{
    return server->access.port;
}

char *http_server_address(const struct http_server *server)
{
    return xasprintf("http://127.0.0.1:%d/%s/", server->access.port, server->access.token);
}

char *http_server_ticket_address(const struct http_server *server)
{
    return xasprintf("http://127.0.0.1:%d/%s", server->access.port, server->access.ticket);
}

int http_server_fd(const struct http_server *server)
{
    return libmicrohttpd.get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

int http_server_patience_ms(const struct http_server *server, int most_ms)
{
    MHD_UNSIGNED_LONG_LONG wanted_ms = 0;
    bool wants = libmicrohttpd.get_timeout(server->daemon, &wanted_ms) == MHD_YES;
    return wants && wanted_ms < (unsigned)most_ms ? (int)wanted_ms : most_ms;
}

void http_server_run(struct http_server *server)
{
    libmicrohttpd.run(server->daemon);
}
