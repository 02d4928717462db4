/* A web server on loopback for the user's own browser; see access.h. It has no thread, and does its
 * work in http_server_run. It never reads a file by a name from a request. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

enum http_status {
    HTTP_OK = 200,
    HTTP_SEE_OTHER = 303,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_UNAVAILABLE = 503,
};

/* One that has been let in. */
struct http_request {
    const char *method;
    const char *path; /* what follows the token, if one is needed */
    const struct buffer *body;
};

/* The server releases it. */
struct http_response {
    enum http_status status;
    const char *type; /* plain text, if it is left null */
    struct buffer body;
    int file; /* is sent in place of the body, if it is set */
};

typedef void http_handler(void *context, const struct http_request *request,
                          struct http_response *response);

enum http_clients {
    HTTP_OWN_PAGES,  /* which have the token */
    HTTP_EXTENSIONS, /* of a browser, and programs. They may only POST JSON. */
};

/* A PORT of 0 takes any. Returns null with ERROR set. */
struct http_server *http_server_new(int port, enum http_clients clients, http_handler *handle,
                                    void *context, struct error *error);
void http_server_free(struct http_server *server);

int http_server_port(const struct http_server *server);

/* The address for the user's eyes, and the one for a command line. */
char *http_server_address(const struct http_server *server);
char *http_server_ticket_address(const struct http_server *server);

/* Call http_server_run when this descriptor is readable, and at the latest after so many
 * milliseconds, which are at most MOST_MS. */
int http_server_fd(const struct http_server *server);
int http_server_patience_ms(const struct http_server *server, int most_ms);
void http_server_run(struct http_server *server);
