/* A filled gradebook differs from its original only in the grade cells.
 *
 * Each seed writes one gradebook twice over, as it is before and as it must be after, without any
 * help from the reader. The two must then match to the byte. */
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "classroom/roster/gradebook_format.h"
#include "classroom/roster/pairing.h"
#include "tests/harness.h"

#define ONE_OF(book, choices) (choices)[draw(book, COUNT_OF(choices))]

enum {
    BOOKS_FOR_EACH_ENCODING = 400,
    MOST_STUDENTS = 6,
    FIRST_ID = 4711,
};

enum column {
    COLUMN_NAME,
    COLUMN_ID,
    COLUMN_GRADE,
    COLUMN_MAXIMUM, /* in Canvas, a total */
    COLUMN_REMARK,
    COLUMN_COUNT,
};

enum quoting {
    QUOTING_NEEDED,
    QUOTING_ALL,
    QUOTING_ANY,
    QUOTING_COUNT,
};

static const struct encoding {
    const char *name;
    const char *mark;
} encodings[] = {
    {"UTF-8", ""},          {"UTF-8", "\ufeff"}, {"WINDOWS-1252", ""},   {"UTF-16LE", ""},
    {"UTF-16LE", "\ufeff"}, {"UTF-16BE", ""},    {"UTF-16BE", "\ufeff"},
};

struct book {
    unsigned short seed[3];
    bool canvas;
    bool decimal_comma;
    bool ragged;  /* a row leaves out the empty cells at its end */
    bool is_wide; /* it can hold any character */
    char separator;
    enum quoting quoting;
    const char *line_end; /* null for a mixture */
    enum column order[COLUMN_COUNT];
    struct buffer before;
    struct buffer after;
    struct student students[MOST_STUDENTS];
    struct class_marks marks;
};

static void book_release(struct book *book)
{
    buffer_release(&book->before);
    buffer_release(&book->after);
    class_marks_release(&book->marks);
    for (size_t i = 0; i < MOST_STUDENTS; i++)
        student_release(&book->students[i]);
}

static size_t draw(struct book *book, size_t count)
{
    return (size_t)nrand48(book->seed) % count;
}

static void put(struct book *book, const char *text)
{
    buffer_append_text(&book->before, text);
    buffer_append_text(&book->after, text);
}

static void end_line(struct book *book)
{
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    put(book, book->line_end ? book->line_end : ONE_OF(book, ends));
}

static char *as_cell(const struct book *book, const char *text, bool quoted)
{
    if (!quoted && !strchr(text, book->separator) && !strpbrk(text, "\"\r\n"))
        return xstrdup(text);
    AUTO_FREE char *doubled = text_replaced(text, "\"", "\"\"");
    return xasprintf("\"%s\"", doubled);
}

static char *as_number(const struct book *book, const char *text)
{
    return text_replaced(text, ".", book->decimal_comma ? "," : ".");
}

/* A cell that is replaced keeps its quotes, and loses the blanks round it. */
static void put_cell(struct book *book, const char *text, const char *replacement)
{
    bool quoted = book->quoting == QUOTING_ANY ? draw(book, 2) : book->quoting == QUOTING_ALL;
    AUTO_FREE char *cell = as_cell(book, text, quoted);
    AUTO_FREE char *padded = xasprintf(draw(book, 8) ? "%s" : " %s ", cell);
    AUTO_FREE char *filled = replacement ? as_cell(book, replacement, *cell == '"') : NULL;
    buffer_append_text(&book->before, padded);
    buffer_append_text(&book->after, filled ? filled : padded);
}

/* GRADE is what the row's grade becomes, or null. */
static void put_row(struct book *book, const char *const texts[COLUMN_COUNT], const char *grade)
{
    size_t count = COLUMN_COUNT;
    while (book->ragged && count > 1 && !*texts[book->order[count - 1]])
        count--;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            put(book, (char[]){book->separator, '\0'});
        put_cell(book, texts[book->order[i]], book->order[i] == COLUMN_GRADE ? grade : NULL);
    }
    size_t place = 0;
    while (book->order[place] != COLUMN_GRADE)
        place++;
    if (!grade || place < count)
        return;
    for (; count <= place; count++)
        buffer_append_char(&book->after, book->separator);
    AUTO_FREE char *cell = as_cell(book, grade, false);
    buffer_append_text(&book->after, cell);
}

static void put_clutter(struct book *book)
{
    static const char *const lines[] = {"", "  ", "-----", "```"};
    while (draw(book, 5) == 0) {
        if (draw(book, 2))
            put(book, ONE_OF(book, lines));
        else
            put_row(book, (const char *[]){"", "", "", "", ""}, NULL);
        end_line(book);
    }
}

static void put_top(struct book *book, const char *maximum)
{
    static const char *const canvas[] = {"Student", "ID", "Lab (7)", "Final Score", "Notes"};
    static const char *const moodle[] = {"Full name", "Identifier", "Grade", "Maximum Grade",
                                         "Feedback comments"};
    while (draw(book, 3) == 0) {
        put_cell(book, "Algorithms; été, 2026", NULL);
        end_line(book);
        put_clutter(book);
    }
    put_row(book, book->canvas ? canvas : moodle, NULL);
    end_line(book);
    if (!book->canvas)
        return;
    put_row(book, (const char *[]){"    Points Possible", "", maximum, "(read only)", ""}, NULL);
    end_line(book);
}

/* Enters a hand-in, and returns its grade out of 20; or null if there is none. */
static char *hand_in(struct book *book, size_t index, const char *id)
{
    static const struct {
        double percent;
        const char *grade;
    } grades[] = {{0, "0"}, {62.5, "12.5"}, {66.67, "13.33"}, {100, "20"}, {NO_SCORE, NULL}};
    if (index > 0 && draw(book, 5) == 0)
        return NULL;
    struct student *student = &book->students[index];
    *student = (struct student){.name = xstrdup(id), .id = xstrdup(id), .platform_id = xstrdup(id)};
    pairing_add_student(&book->marks, student);
    size_t choice = draw(book, COUNT_OF(grades));
    ARRAY_LAST(&book->marks.sheets)->grade = grades[choice].percent;
    return grades[choice].grade ? as_number(book, grades[choice].grade) : NULL;
}

static void put_student(struct book *book, size_t index, const char *maximum)
{
    static const char *const names[] = {"García, José", "Zoë \"Z\" O’Neill", "Lee;Ann", "Bo\tEk"};
    static const char *const remarks[] = {"", "", "1,2", "a\r\nb\n", "=1+1", "\"", "|", "€ 3.5"};
    static const char *const earlier[] = {"", "", "-", "7.25", "20.00", "EX"};
    AUTO_FREE char *number = xasprintf("%zu", FIRST_ID + index);
    AUTO_FREE char *id = xasprintf(book->canvas ? "%s" : "Participant %s", number);
    AUTO_FREE char *grade = hand_in(book, index, number);
    AUTO_FREE char *old = as_number(book, ONE_OF(book, earlier));
    bool stays = text_equal(old, "EX") || (text_equal(old, maximum) && text_equal(grade, "20"));
    const char *name = book->is_wide && draw(book, 3) == 0 ? "陈雨欣 🂡" : ONE_OF(book, names);
    const char *total = book->canvas && draw(book, 2) ? "" : maximum;
    put_row(book, (const char *[]){name, id, old, total, ONE_OF(book, remarks)},
            stays ? NULL : grade);
}

static void write_book(struct book *book, const struct encoding *encoding)
{
    static const char separators[] = {',', ';', '\t', '|'};
    static const char *const line_ends[] = {"\n", "\r\n", "\r", NULL};
    book->canvas = draw(book, 2);
    book->decimal_comma = draw(book, 2);
    book->ragged = draw(book, 2);
    book->is_wide = text_starts_with(encoding->name, "UTF");
    book->separator = ONE_OF(book, separators);
    book->quoting = (enum quoting)draw(book, QUOTING_COUNT);
    book->line_end = ONE_OF(book, line_ends);
    book->marks.scale = 100;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        size_t other = draw(book, i + 1);
        book->order[i] = book->order[other];
        book->order[other] = (enum column)i;
    }

    AUTO_FREE char *maximum = as_number(book, "20.00");
    put(book, encoding->mark);
    put_top(book, maximum);
    size_t count = 1 + draw(book, MOST_STUDENTS);
    for (size_t i = 0; i < count; i++) {
        put_clutter(book);
        put_student(book, i, maximum);
        if (i + 1 < count || draw(book, 3))
            end_line(book);
    }
}

static struct buffer encoded(const struct buffer *text, const char *encoding)
{
    struct buffer bytes = {0};
    iconv_t converter = iconv_open(encoding, "UTF-8");
    char *from = text->data;
    size_t unread = text->length;
    size_t room = 2 * unread;
    char *to = buffer_reserve(&bytes, room);
    ck_assert(iconv(converter, &from, &unread, &to, &room) == 0);
    iconv_close(converter);
    buffer_set_length(&bytes, (size_t)(to - bytes.data));
    return bytes;
}

static int fill(struct book *book, const struct buffer *original, struct buffer *filled,
                struct error *error)
{
    const struct gradebook_request request = {.path = "book.csv"};
    AUTO(gradebook) gradebook = {0};
    AUTO(strlist) remarks = {0};
    if (file_write_at(AT_FDCWD, request.path, original->data, original->length, 0644, error) < 0 ||
        gradebook_read(&gradebook, &request, error) < 0)
        return error_wrap(error, "%s", book->before.data);
    if (gradebook.platform->gradebook->has_download_ids)
        gradebook.roster.platform = gradebook.platform;
    pairing_enrol(&gradebook.roster, &book->marks);
    return gradebook_fill(&gradebook, &book->marks, filled, &remarks, error);
}

START_TEST(changes_the_grade_cells_and_no_other_byte)
{
    const struct encoding *encoding = &encodings[_i];
    for (unsigned seed = 0; seed < BOOKS_FOR_EACH_ENCODING; seed++) {
        AUTO(book) book = {
            .seed = {(unsigned short)_i, (unsigned short)seed, (unsigned short)seed}};
        write_book(&book, encoding);
        AUTO(buffer) original = encoded(&book.before, encoding->name);
        AUTO(buffer) expected = encoded(&book.after, encoding->name);
        AUTO(buffer) filled = {0};
        ASSERT_OK(fill(&book, &original, &filled, &error));
        ck_assert_msg(filled.length == expected.length &&
                          memcmp(filled.data, expected.data, filled.length) == 0,
                      "seed %u: this\n%s\nshould become\n%s", seed, book.before.data,
                      book.after.data);
    }
}

SUITE("classroom/gradebook_property")
{
    ADD_TABLE_TEST(changes_the_grade_cells_and_no_other_byte, encodings);
}
