/* What the drivers of C and C++ functions call. This text is put before the user's, so all its
 * names begin with judge_. function/binding.h says how a type is written. */

/* A value as a C function takes or returns it. */
struct judge_value {
    union {
        int judge_int;
        long long judge_long;
        double judge_double;
        unsigned char judge_bool;
        void *judge_pointer; /* a string or an array */
    };
    int judge_size;
    int *judge_row_sizes;
};

/* Reads the next argument, or the next bytes of one. */
struct judge_value judge_read(const char *type);
void judge_read_bytes(void *bytes, unsigned long size);

/* Comes before any writing. */
void judge_expect_result(const char *type);
void judge_write(const struct judge_value *result);
void judge_begin_array(int level, unsigned long length);
void judge_end_array(int level);
void judge_write_integer(long long number);
void judge_write_double(double number);
void judge_write_bool(int truth);
void judge_write_text(const char *text, unsigned long length);

/* Has all that follows written in LeetCode's notation, which the rest is for. */
void judge_use_notation(void);
char judge_result_kind(void);              /* the letter of its innermost items */
void judge_write_word(const char *word);   /* a value without quotes */
void judge_write_label(const char *label); /* no comma comes before it or after it */
void judge_fail(const char *reason);
