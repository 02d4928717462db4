/* Loads libarchive. */
#include "codec/libarchive.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>

#define LIBRARY "libarchive.so.13"

struct libarchive libarchive;
static bool loaded;

static void load(void)
{
    void *handle = dlopen(LIBRARY, RTLD_LAZY);
    loaded = handle != NULL;
#define RESOLVE(name) \
    loaded = loaded && (libarchive.name = dlsym(handle, "archive_" #name)) != NULL;
    LIBARCHIVE_FUNCTIONS(RESOLVE)
}

int libarchive_load(struct error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return loaded ? 0 : error_system(error, "archives need " LIBRARY "; install libarchive13");
}
