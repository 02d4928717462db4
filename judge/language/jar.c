/* Reads a jar file's manifest. */
#include "language/jar.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "codec/unpacker.h"

#define MANIFEST_NAME "META-INF/MANIFEST.MF"
#define VERSION_KEY "\nImplementation-Version: "

enum {
    MOST_MANIFEST_BYTES = 1 << 20
};

/* Leaves TEXT empty if there is no manifest. */
static int read_manifest(const char *path, struct buffer *text, struct error *error)
{
    AUTO(unpacker) unpacker;
    if (unpacker_init(&unpacker, path, error) < 0)
        return -1;
    int status;
    do
        status = unpacker_next(&unpacker, error);
    while (status > 0 && !text_equal(unpacker.entry.name, MANIFEST_NAME));
    if (status <= 0 || unpacker.entry.size > MOST_MANIFEST_BYTES)
        return status < 0 ? -1 : 0;

    AUTO_CLOSE int copy = memfd_create("manifest", MFD_CLOEXEC);
    if (copy < 0)
        return error_errno(error, "cannot read the manifest");
    if (unpacker_save(&unpacker, copy, error) < 0)
        return -1;
    lseek(copy, 0, SEEK_SET);
    return fd_read_up_to(copy, MOST_MANIFEST_BYTES, text, error);
}

char *jar_version(const char *path, struct error *error)
{
    AUTO(buffer) manifest = {0};
    if (read_manifest(path, &manifest, error) < 0) {
        error_add_context(error, "%s", path);
        return NULL;
    }
    const char *key = strstr(buffer_text(&manifest), VERSION_KEY);
    const char *version = key ? key + strlen(VERSION_KEY) : "of unknown version";
    return xstrndup(version, strcspn(version, "\r\n"));
}
