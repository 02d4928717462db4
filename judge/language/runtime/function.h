/* What the drivers of C and C++ functions call. This text is put before the user's, so all its
 * names begin with judge_. A kind is one of the letters in model/signature.h. */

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

/* A length that is stated as -1 is read from the input. */
struct judge_value judge_read(int kind, int depth, int outer_length, int inner_length);
int judge_read_length(int stated);
long long judge_read_integer(void);
double judge_read_double(void);
int judge_read_bool(void);
const char *judge_read_text(int kind); /* lasts until the next read */

/* Comes before any writing, and says which lengths are part of the output. */
void judge_expect_result(int kind, int depth, int outer_is_counted, int inner_is_counted);
void judge_write(const struct judge_value *result);
void judge_begin_array(int level, unsigned long length);
void judge_end_array(int level);
void judge_write_integer(long long number);
void judge_write_double(double number);
void judge_write_bool(int truth);
void judge_write_text(const char *text, unsigned long length);
