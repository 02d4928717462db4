/* The records of a zip, as PKWARE's APPNOTE lays them out. A number after a record's start is the
 * offset of a field in it. */
#include "codec/zip.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum {
    HEADER_BYTES = 30,
    RECORD_BYTES = 46,
    END_BYTES = 22,
    LOCATOR_BYTES = 20,
    END64_BYTES = 56,

    FIELD_ZIP64 = 0x0001,
    FIELD_UNICODE_PATH = 0x7075,
    FLAG_ENCRYPTED = 1,
    MADE_ON_UNIX = 3,
    MADE_ON_MACOS = 19,
    DOS_FOLDER = 0x10,
};

/* Little-endian. What would be negative is out of range for any file in any case. */
static int64_t number_at(const char *bytes, size_t width)
{
    uint64_t number = 0;
    while (width-- > 0)
        number = number << 8 | (unsigned char)bytes[width];
    return number > INT64_MAX / 2 ? INT64_MAX / 2 : (int64_t)number;
}

static void put_number(struct buffer *out, int64_t number, size_t width)
{
    for (size_t i = 0; i < width; i++)
        buffer_append_char(out, (char)(number >> 8 * i));
}

static bool read_at(int fd, int64_t offset, char *bytes, size_t size, const char *signature)
{
    return TEMP_FAILURE_RETRY(pread(fd, bytes, size, offset)) == (ssize_t)size &&
           memcmp(bytes, signature, strlen(signature)) == 0;
}

/* The index must lie just before its end record. That of a zip inside this file does not, since its
 * offsets count from its own start. */
static bool follow_end(struct zip_index *index, const char *end, int64_t position)
{
    char locator[LOCATOR_BYTES];
    char end64[END64_BYTES];
    int64_t size = number_at(end + 12, 4);
    index->next = number_at(end + 16, 4);
    index->end = position;
    if (read_at(index->fd, position - LOCATOR_BYTES, locator, sizeof locator, "PK\6\7") &&
        read_at(index->fd, number_at(locator + 8, 8), end64, sizeof end64, "PK\6\6")) {
        size = number_at(end64 + 40, 8);
        index->next = number_at(end64 + 48, 8);
        index->end = number_at(locator + 8, 8);
    }
    return index->next + size == index->end;
}

bool zip_index_find(struct zip_index *index, int fd)
{
    *index = (struct zip_index){.fd = fd};
    struct stat status;
    if (fstat(fd, &status) < 0)
        return false;
    /* A comment may follow the end record. */
    int64_t size =
        status.st_size < END_BYTES + UINT16_MAX ? status.st_size : END_BYTES + UINT16_MAX;
    int64_t start = status.st_size - size;
    AUTO_FREE char *tail = xmalloc((size_t)size);
    if (!read_at(fd, start, tail, (size_t)size, ""))
        return false;
    for (int64_t at = size - END_BYTES; at >= 0; at--) {
        if (memcmp(tail + at, "PK\5\6", 4) == 0 && follow_end(index, tail + at, start + at))
            return true;
    }
    return false;
}

static uint32_t checksum_of(const char *bytes, size_t length)
{
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < length; i++) {
        sum ^= (unsigned char)bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1 ? 0xedb88320 : 0);
    }
    return ~sum;
}

/* It holds, in this order, just those numbers that did not fit in the record. */
static void read_zip64(struct zip_record *record, const char *field, size_t length)
{
    int64_t *const numbers[] = {&record->size, &record->packed_size, &record->offset};
    for (size_t i = 0, used = 0; i < COUNT_OF(numbers) && used + 8 <= length; i++) {
        if (*numbers[i] == UINT32_MAX) {
            *numbers[i] = number_at(field + used, 8);
            used += 8;
        }
    }
}

static void read_fields(struct zip_record *record, const char *fields, size_t left)
{
    while (left >= 4) {
        int64_t tag = number_at(fields, 2);
        size_t length = (size_t)number_at(fields + 2, 2);
        const char *field = fields + 4;
        if (length > left - 4)
            return;
        if (tag == FIELD_ZIP64)
            read_zip64(record, field, length);
        /* The checksum shows whether a tool has renamed the entry and left this field behind. */
        if (tag == FIELD_UNICODE_PATH && length > 5 &&
            number_at(field + 1, 4) == checksum_of(record->name, strlen(record->name)))
            replace_take(&record->name, xstrndup(field + 5, length - 5));
        fields = field + length;
        left -= 4 + length;
    }
}

static mode_t mode_of(const char *fixed, const char *name)
{
    int64_t maker = number_at(fixed + 5, 1);
    bool has_mode = maker == MADE_ON_UNIX || maker == MADE_ON_MACOS;
    mode_t mode = has_mode ? (mode_t)number_at(fixed + 40, 2) : 0;
    if (S_ISLNK(mode))
        return mode;
    bool is_folder =
        S_ISDIR(mode) || (number_at(fixed + 38, 1) & DOS_FOLDER) || text_ends_with(name, "/");
    return (mode & ALLPERMS) | (is_folder ? S_IFDIR : S_IFREG);
}

int zip_index_next(struct zip_index *index, struct zip_record *record)
{
    char fixed[RECORD_BYTES];
    if (index->next == index->end)
        return 0;
    if (!read_at(index->fd, index->next, fixed, sizeof fixed, "PK\1\2"))
        return -1;
    size_t name_length = (size_t)number_at(fixed + 28, 2);
    size_t length = name_length + (size_t)number_at(fixed + 30, 2);
    AUTO_FREE char *rest = xmalloc(length);
    if (!read_at(index->fd, index->next + RECORD_BYTES, rest, length, ""))
        return -1;
    index->next += RECORD_BYTES + (int64_t)length + number_at(fixed + 32, 2);

    free(record->name);
    *record = (struct zip_record){
        .name = xstrndup(rest, name_length),
        .encrypted = number_at(fixed + 8, 2) & FLAG_ENCRYPTED,
        .method = (unsigned)number_at(fixed + 10, 2),
        .checksum = (uint32_t)number_at(fixed + 16, 4),
        .packed_size = number_at(fixed + 20, 4),
        .size = number_at(fixed + 24, 4),
        .offset = number_at(fixed + 42, 4),
    };
    read_fields(record, rest + name_length, length - name_length);
    record->mode = mode_of(fixed, record->name);
    return index->next <= index->end ? 1 : -1;
}

int64_t zip_data_offset(const struct zip_index *index, const struct zip_record *record)
{
    char header[HEADER_BYTES];
    if (!read_at(index->fd, record->offset, header, sizeof header, "PK\3\4"))
        return -1;
    return record->offset + HEADER_BYTES + number_at(header + 26, 2) + number_at(header + 28, 2);
}

void zip_write_header(struct buffer *out, const struct zip_record *record)
{
    buffer_append_text(out, "PK\3\4");
    put_number(out, 45, 2); /* the version that brought zip64 */
    put_number(out, 0, 2);  /* the flags */
    put_number(out, record->method, 2);
    put_number(out, 0, 4); /* the time */
    put_number(out, record->checksum, 4);
    put_number(out, -1, 8); /* both sizes are in the zip64 field */
    put_number(out, 1, 2);  /* the lengths of the name and of that field */
    put_number(out, 20, 2);
    buffer_append_char(out, 'x');
    put_number(out, FIELD_ZIP64, 2);
    put_number(out, 16, 2);
    put_number(out, record->size, 8);
    put_number(out, record->packed_size, 8);
}
