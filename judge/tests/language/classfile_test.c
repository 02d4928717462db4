#include "language/classfile.h"

#include <fcntl.h>

#include "base/file.h"
#include "tests/harness.h"

enum {
    JAVA_17 = 61,
    JAVA_25 = 69,
    PUBLIC = 0x1,
    PRIVATE = 0x2,
    STATIC = 0x8,
};

#define ARGUMENTS "([Ljava/lang/String;)V"

static const struct method {
    size_t version;
    size_t access;
    const char *name;
    const char *descriptor;
    bool is_main;
} methods[] = {
    {JAVA_17, PUBLIC | STATIC, "main", ARGUMENTS, true},
    {JAVA_17, PUBLIC | STATIC, "mainly", ARGUMENTS, false},
    {JAVA_17, PUBLIC | STATIC, "main", "()V", false},
    {JAVA_17, PUBLIC, "main", ARGUMENTS, false},
    {JAVA_17, STATIC, "main", ARGUMENTS, false},
    {JAVA_25, 0, "main", "()V", true},
    {JAVA_25, STATIC, "main", ARGUMENTS, true},
    {JAVA_25, PRIVATE, "main", "()V", false},
    {JAVA_25, PUBLIC, "main", "(I)V", false},
};

/* Most numbers in a class file have two bytes. */
#define PUT(out, ...) put(out, (size_t[]){__VA_ARGS__}, COUNT_OF(((size_t[]){__VA_ARGS__})))

static void put(struct buffer *out, const size_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_append(out, (char[]){(char)(numbers[i] >> 8), (char)numbers[i]}, 2);
}

static void put_text(struct buffer *out, const char *text)
{
    buffer_append_char(out, 1);
    PUT(out, strlen(text));
    buffer_append_text(out, text);
}

static void make_class(struct buffer *out, const struct method *method)
{
    PUT(out, 0xcafe, 0xbabe, 0, method->version, 5);
    buffer_append_char(out, 5); /* a long, which takes the indexes 1 and 2 */
    PUT(out, 0, 0, 0, 0);
    put_text(out, method->name);
    put_text(out, method->descriptor);
    PUT(out, 0, 0, 0, 1, 0);                           /* the class, with one interface */
    PUT(out, 1, PUBLIC | STATIC, 3, 4, 1, 0, 0, 2, 0); /* a field, with one attribute */
    PUT(out, 1, method->access, 3, 4, 0);
}

START_TEST(knows_a_main_method)
{
    AUTO(buffer) class = {0};
    make_class(&class, &methods[_i]);
    ck_assert(classfile_has_main(class.data, class.length) == methods[_i].is_main);
}

START_TEST(stays_within_a_file_that_is_cut_short)
{
    AUTO(buffer) class = {0};
    make_class(&class, &methods[0]);
    for (size_t length = 1; length < class.length - 2; length++) {
        AUTO_FREE char *start = memcpy(xmalloc(length), class.data, length);
        ck_assert(!classfile_has_main(start, length));
    }
}

START_TEST(lists_classes_by_their_full_names)
{
    AUTO(buffer) class = {0};
    make_class(&class, &methods[0]);
    static const char *const paths[] = {"a/b/C.class", "A$B.class", "notes.txt"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        ASSERT_OK(file_write_at(AT_FDCWD, paths[i], class.data, class.length, 0644, &error));
    harness_write("Other.class", "not a class");

    AUTO(main_classes) classes = {0};
    ASSERT_OK(classfile_find_mains(AT_FDCWD, &classes, &error));
    ck_assert_uint_eq(classes.all.count, 2);
    ck_assert_str_eq(classes.all.items[0].name, "A$B");
    ck_assert_str_eq(classes.all.items[1].name, "a.b.C");
}

SUITE("language/classfile")
{
    ADD_TABLE_TEST(knows_a_main_method, methods);
    ADD_TEST(stays_within_a_file_that_is_cut_short);
    ADD_TEST(lists_classes_by_their_full_names);
}
