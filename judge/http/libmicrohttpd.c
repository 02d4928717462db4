/* Loads libmicrohttpd. */
#include "http/libmicrohttpd.h"

#include <dlfcn.h>
#include <stdbool.h>

#define LIBRARY "libmicrohttpd.so.12"

struct libmicrohttpd libmicrohttpd;

int libmicrohttpd_load(struct error *error)
{
    void *handle = dlopen(LIBRARY, RTLD_LAZY);
    bool loaded = handle != NULL;
#define RESOLVE(name) loaded = loaded && (libmicrohttpd.name = dlsym(handle, "MHD_" #name)) != NULL;
    LIBMICROHTTPD_FUNCTIONS(RESOLVE)
    return loaded ? 0 : error_system(error, "a server needs " LIBRARY "; install libmicrohttpd12");
}
