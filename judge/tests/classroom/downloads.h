/* Makes classes for the tests, as folders and as zips. */
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "tests/harness.h"

enum oddity {
    ODD_NONE,
    ODD_LINK,        /* the text is where it leads */
    ODD_ENCRYPTED,   /* these are only in zips */
    ODD_BAD_DATA,    /* the checksum is wrong */
    ODD_BAD_HEADER,  /* the header before the data is overwritten */
    ODD_HUGE,        /* it says that it unpacks to 1 GiB */
    ODD_UNDERSTATED, /* it says that it unpacks to 1 byte */
    ODD_SAYS_UTF8,
};

/* A list of these ends with a zeroed one. A name that ends with a slash is a folder. */
struct sample_file {
    const char *name;
    const char *text; /* or null for a program */
    enum oddity oddity;
    size_t length;                   /* if the text holds a NUL */
    const char *unicode_name;        /* for Info-ZIP's extra field */
    const struct sample_file *inner; /* makes it a zip of these */
};

#define FILES(...) ((const struct sample_file[]){__VA_ARGS__, {0}})
#define PROGRAM "int main(void) { return 0; }\n"

static inline void put_number(struct buffer *out, uint64_t number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        buffer_append_char(out, (char)(number >> 8 * i));
}

static inline uint32_t zip_checksum(const char *bytes, size_t length)
{
    uint32_t sum = ~0U;
    for (size_t i = 0; i < 8 * length; i++)
        sum = sum >> 1 ^ ((sum ^ (uint32_t)(uint8_t)bytes[i / 8] >> i % 8) & 1 ? 0xedb88320 : 0);
    return ~sum;
}

static inline struct buffer zip_of(const struct sample_file *files);

static inline struct buffer contents_of(const struct sample_file *file)
{
    if (file->inner)
        return zip_of(file->inner);
    struct buffer contents = {0};
    const char *text = file->text ? file->text : PROGRAM;
    if (!text_ends_with(file->name, "/"))
        buffer_append(&contents, text, file->length ? file->length : strlen(text));
    return contents;
}

/* The fields that an entry's two headers share. */
static inline void put_fields(struct buffer *out, const struct sample_file *file,
                              const struct buffer *data, size_t extra_length)
{
    uint64_t size = file->oddity == ODD_HUGE ? 1024 * MIB : data->length;
    put_number(out, 20, 2);
    put_number(out, (file->oddity == ODD_ENCRYPTED) | (file->oddity == ODD_SAYS_UTF8) << 11, 2);
    put_number(out, 0, 6);
    put_number(out, zip_checksum(data->data, data->length) + (file->oddity == ODD_BAD_DATA), 4);
    put_number(out, data->length, 4);
    put_number(out, file->oddity == ODD_UNDERSTATED ? 1 : size, 4);
    put_number(out, strlen(file->name), 2);
    put_number(out, extra_length, 2);
}

static inline void put_entry(struct buffer *zip, struct buffer *index,
                             const struct sample_file *file)
{
    AUTO(buffer) data = contents_of(file);
    AUTO(buffer) tail = {0};
    buffer_append_text(&tail, file->name);
    if (file->unicode_name) {
        put_number(&tail, 0x7075, 2);
        put_number(&tail, 5 + strlen(file->unicode_name), 2);
        put_number(&tail, 1, 1);
        put_number(&tail, zip_checksum(file->name, strlen(file->name)), 4);
        buffer_append_text(&tail, file->unicode_name);
    }
    buffer_append_text(index, "PK\1\2");
    put_number(index, file->oddity == ODD_LINK ? 0x0314 : 0x0014, 2); /* Unix, or DOS */
    put_fields(index, file, &data, tail.length - strlen(file->name));
    put_number(index, 0, 8);
    put_number(index, file->oddity == ODD_LINK ? 0120777 : 0, 2);
    put_number(index, zip->length, 4);
    buffer_append(index, tail.data, tail.length);

    buffer_append_text(zip, file->oddity == ODD_BAD_HEADER ? "oops" : "PK\3\4");
    put_fields(zip, file, &data, tail.length - strlen(file->name));
    buffer_append(zip, tail.data, tail.length);
    buffer_append(zip, buffer_text(&data), data.length);
}

/* Written field by field, since no archiver will write most of these. Nothing is compressed. */
static inline struct buffer zip_of(const struct sample_file *files)
{
    struct buffer zip = {0};
    AUTO(buffer) index = {0};
    size_t count = 0;
    for (; files[count].name; count++)
        put_entry(&zip, &index, &files[count]);
    size_t start = zip.length;
    buffer_append(&zip, buffer_text(&index), index.length);
    buffer_append_text(&zip, "PK\5\6");
    put_number(&zip, 0, 4);
    put_number(&zip, count, 2);
    put_number(&zip, count, 2);
    put_number(&zip, index.length, 4);
    put_number(&zip, start, 4);
    put_number(&zip, 0, 2);
    return zip;
}

static inline void write_zip(const char *path, const struct sample_file *files)
{
    AUTO(buffer) zip = zip_of(files);
    ASSERT_OK(file_write_at(AT_FDCWD, path, zip.data, zip.length, 0644, &error));
}

static inline void write_folder(const char *folder, const struct sample_file *files)
{
    for (const struct sample_file *file = files; file->name; file++) {
        AUTO_FREE char *path = path_join(folder, file->name);
        AUTO_FREE char *parent = path_parent(path);
        AUTO(buffer) data = contents_of(file);
        ASSERT_OK(tree_make_folders_at(AT_FDCWD, parent, 0755, &error));
        if (file->oddity == ODD_LINK)
            ck_assert(symlink(file->text, path) == 0);
        else if (!text_ends_with(path, "/"))
            ASSERT_OK(file_write_at(AT_FDCWD, path, data.data, data.length, 0644, &error));
    }
}
