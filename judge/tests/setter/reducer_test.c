/* The reducer on the usual formats. Each has a reader here that is both its validator and its
 * bug. */
#include "setter/shrink/reducer.h"

#include <stdlib.h>
#include <string.h>

#include "tests/harness.h"

enum {
    MOST_ITEMS = 64
};

/* Reads strictly: a row must end where it should. */
struct reader {
    const char *rest;
    bool broken;
};

static const char *read_word(struct reader *reader, size_t *length, bool last)
{
    const char *word = reader->rest;
    *length = strcspn(word, " \n");
    reader->broken |= *length == 0 || word[*length] != (last ? '\n' : ' ');
    reader->rest += reader->broken ? 0 : *length + 1;
    return word;
}

static int read_number(struct reader *reader, int least, int most, bool last)
{
    size_t length;
    char *end;
    const char *word = read_word(reader, &length, last);
    long number = strtol(word, &end, 10);
    reader->broken |= end != word + length || number < least || number > most;
    return reader->broken ? least : (int)number;
}

static int read_count(struct reader *reader, bool last)
{
    return read_number(reader, 1, MOST_ITEMS - 1, last);
}

static int read_value(struct reader *reader, bool last)
{
    return read_number(reader, 1, 2000000000, last);
}

/* Each of these returns whether the bug strikes. */

static bool sum_overflows(struct reader *reader)
{
    long long sum = 0;
    for (int left = read_count(reader, true); left > 0; left--)
        sum += read_number(reader, 1, 1000, left == 1);
    return sum >= 1500;
}

static bool some_sum_overflows(struct reader *reader)
{
    bool strikes = false;
    for (int left = read_count(reader, true); left > 0; left--)
        strikes |= sum_overflows(reader);
    return strikes;
}

static bool sums_until_zero(struct reader *reader)
{
    bool strikes = false;
    while (!reader->broken && strcmp(reader->rest, "0\n") != 0)
        strikes |= sum_overflows(reader);
    read_number(reader, 0, 0, true);
    return strikes;
}

static bool own_count_has_a_descent(struct reader *reader)
{
    bool strikes = false;
    for (int left = read_count(reader, false), previous = 0; left > 0; left--) {
        int value = read_value(reader, left == 1);
        strikes |= value < previous;
        previous = value;
    }
    return strikes;
}

static bool permutation_falls_twice(struct reader *reader)
{
    bool seen[MOST_ITEMS] = {false};
    int count = read_count(reader, true);
    int falls = 0;
    for (int i = 1, previous = 0; i <= count; i++) {
        int value = read_number(reader, 1, count, i == count);
        reader->broken |= seen[value];
        seen[value] = true;
        falls += value < previous;
        previous = value;
    }
    return falls >= 2;
}

static bool sorted_list_has_a_gap(struct reader *reader)
{
    bool strikes = false;
    for (int left = read_count(reader, true), previous = 0; left > 0; left--) {
        int value = read_number(reader, previous + 1, 1000, left == 1);
        strikes |= previous > 0 && value > previous + 10;
        previous = value;
    }
    return strikes;
}

/* Reads a simple graph. Returns whether some vertex has three edges, and counts those that close a
 * cycle. */
static bool read_edges(struct reader *reader, int vertices, int edges, int *cycles)
{
    bool joined[MOST_ITEMS][MOST_ITEMS] = {{false}};
    int degrees[MOST_ITEMS] = {0};
    int parents[MOST_ITEMS] = {0};
    bool forks = false;
    for (*cycles = 0; edges > 0; edges--) {
        int a = read_number(reader, 1, vertices, false);
        int b = read_number(reader, 1, vertices, true);
        reader->broken |= a == b || joined[a][b];
        joined[a][b] = joined[b][a] = true;
        forks |= (++degrees[a] == 3) | (++degrees[b] == 3);
        while (parents[a])
            a = parents[a];
        while (parents[b])
            b = parents[b];
        *cycles += a == b;
        parents[a] = a == b ? 0 : b;
    }
    return forks;
}

static bool graph_has_a_cycle(struct reader *reader)
{
    int cycles;
    int vertices = read_count(reader, false);
    read_edges(reader, vertices, read_count(reader, true), &cycles);
    return cycles > 0;
}

static bool tree_forks(struct reader *reader)
{
    int cycles;
    int vertices = read_count(reader, true);
    bool forks = read_edges(reader, vertices, vertices - 1, &cycles);
    reader->broken |= cycles > 0;
    return forks;
}

static bool parent_has_three_children(struct reader *reader)
{
    int children[MOST_ITEMS] = {0};
    int count = read_number(reader, 2, MOST_ITEMS - 1, true);
    bool strikes = false;
    for (int vertex = 2; vertex <= count; vertex++) {
        int parent = read_number(reader, 1, vertex - 1, vertex == count);
        strikes |= ++children[parent] == 3 && parent > 1;
    }
    return strikes;
}

static bool row_holds(struct reader *reader, int wanted_length, const char *part)
{
    size_t length;
    const char *word = read_word(reader, &length, true);
    reader->broken |= length != (size_t)wanted_length;
    return memmem(word, length, part, strlen(part)) != NULL;
}

static bool string_holds_aba(struct reader *reader)
{
    return row_holds(reader, read_count(reader, true), "aba");
}

static bool bits_hold_101(struct reader *reader)
{
    bool strikes = false;
    for (int left = read_count(reader, true); left > 0; left--)
        strikes |= row_holds(reader, read_count(reader, true), "101");
    return strikes;
}

static bool grid_has_a_wall(struct reader *reader)
{
    int rows = read_count(reader, false);
    int columns = read_count(reader, true);
    bool strikes = false;
    for (int i = 0; i < rows; i++)
        strikes |= row_holds(reader, columns, "##");
    return strikes;
}

static bool matrix_has_a_seven_off_the_diagonal(struct reader *reader)
{
    int size = read_count(reader, true);
    bool strikes = false;
    for (int i = 0; i < size * size; i++)
        strikes |= read_value(reader, i % size == size - 1) == 7 && i / size != i % size;
    return strikes;
}

static bool query_spans_a_nine(struct reader *reader)
{
    int values[MOST_ITEMS];
    int count = read_count(reader, false);
    int queries = read_count(reader, true);
    bool strikes = false;
    for (int i = 1; i <= count; i++)
        values[i] = read_value(reader, i == count);
    while (queries-- > 0) {
        int left = read_number(reader, 1, count, false);
        int right = read_number(reader, left, count, true);
        strikes |= right > left && values[right] == 9;
    }
    return strikes;
}

/* Two numbers, and then as many pairs as the second says, all in one row. */
static bool flat_pairs_hold_a_double(struct reader *reader)
{
    bool strikes = false;
    read_value(reader, false);
    for (int left = read_count(reader, false); left > 0; left--) {
        int first = read_value(reader, false);
        strikes |= read_value(reader, left == 1) == first;
    }
    return strikes;
}

static const struct format {
    bool (*strikes)(struct reader *reader);
    const char *input;
    const char *witnesses; /* set apart by bars */
    const char *smallest;
} formats[] = {
    {sum_overflows, "6\n10 900 35 800 7 1\n", "1\n5\n|3\n4 4 2\n|2\n9 1\n", "2\n700 800\n"},
    {some_sum_overflows, "3\n2\n5 6\n4\n1 1000 2 999\n1\n8\n", "1\n2\n4 4\n|2\n1\n3\n3\n7 2 9\n",
     "1\n2\n1000 500\n"},
    {sums_until_zero, "2\n5 6\n4\n1 1000 2 999\n1\n8\n0\n", "2\n4 4\n0\n|1\n3\n3\n7 2 9\n0\n",
     "2\n1000 500\n0\n"},
    {own_count_has_a_descent, "5 10 20 30 25 40\n", "1 5\n|3 4 4 2\n", "2 2 1\n"},
    {permutation_falls_twice, "9\n3 9 1 4 8 2 5 7 6\n", "2\n2 1\n|4\n1 3 4 2\n", "3\n3 2 1\n"},
    {sorted_list_has_a_gap, "5\n100 104 500 501 509\n", "2\n5 6\n|3\n1 8 9\n", "2\n1 12\n"},
    {graph_has_a_cycle, "7 7\n1 2\n7 3\n4 5\n5 7\n2 6\n3 5\n6 4\n", "3 1\n1 3\n|4 2\n2 1\n3 4\n",
     "3 3\n1 2\n2 3\n3 1\n"},
    {graph_has_a_cycle, "6 6\n1 2\n6 3\n4 5\n5 6\n2 6\n3 5\n",
     "6 6\n1 2\n1 3\n1 4\n1 5\n1 6\n3 2\n|6 6\n2 1\n3 1\n4 1\n2 3\n2 4\n3 4\n",
     "3 3\n3 1\n2 3\n1 2\n"},
    {tree_forks, "9\n1 2\n2 3\n9 3\n9 4\n4 5\n9 6\n6 7\n8 7\n", "2\n2 1\n|3\n1 3\n2 3\n",
     "4\n1 2\n2 3\n2 4\n"},
    {parent_has_three_children, "9\n1 1 2 3 4 4 6 4\n", "2\n1\n|4\n1 2 1\n", "5\n1 2 2 2\n"},
    {string_holds_aba, "12\nbbbbaabaaabb\n", "2\nab\n|5\nbbbbb\n", "3\naba\n"},
    {bits_hold_101, "2\n4\n1100\n7\n1001011\n", "1\n2\n01\n|2\n3\n111\n1\n0\n", "1\n3\n101\n"},
    {grid_has_a_wall, "4 4\n.#..\n#..#\n.##.\n....\n", "1 3\n.#.\n|3 2\n..\n#.\n..\n", "1 2\n##\n"},
    {grid_has_a_wall, "3 3\n.#.\n#.#\n.##\n", "3 3\n...\n#..\n..#\n|3 3\n#.#\n...\n.#.\n",
     "1 2\n##\n"},
    {matrix_has_a_seven_off_the_diagonal, "4\n1 2 3 4\n5 6 2 7\n9 1 2 3\n4 5 6 8\n",
     "1\n4\n|2\n2 1\n3 3\n", "2\n1 7\n1 1\n"},
    {query_spans_a_nine, "6 3\n4 8 15 16 9 42\n1 2\n2 5\n6 6\n",
     "2 1\n7 7\n1 2\n|3 2\n5 1 3\n2 2\n1 3\n", "2 1\n1 9\n1 2\n"},
};

static bool stands(const struct format *format, const struct buffer *candidate, bool careful)
{
    struct reader reader = {.rest = buffer_text(candidate)};
    bool strikes = format->strikes(&reader);
    bool valid = !reader.broken && !*reader.rest;

    /* Without a validator nothing would stop an invalid input that fails. */
    ck_assert_msg(valid || !careful || !strikes, "invalid: %s", buffer_text(candidate));
    return valid && strikes;
}

/* Asks for AHEAD more proposals before it accepts one, as several workers would. */
static char *reduce(const struct format *format, bool careful, int ahead)
{
    struct buffer best = {0};
    AUTO(strlist) witnesses = {0};
    buffer_append_text(&best, format->input);
    ck_assert(stands(format, &best, false));
    strlist_split(&witnesses, format->witnesses, "|");
    struct reducer *reducer = reducer_new(&best, &witnesses, careful);
    for (enum proposal proposal = PROPOSAL_PENDING; proposal != PROPOSAL_NONE;) {
        AUTO(buffer) candidate = {0};
        struct bookmark bookmark;
        proposal = reducer_propose(reducer, &candidate, &bookmark);
        if (proposal != PROPOSAL_MADE)
            continue;
        if (!stands(format, &candidate, careful)) {
            reducer_reject(reducer, &candidate);
            continue;
        }
        for (int i = 0; i < ahead; i++) {
            AUTO(buffer) unused = {0};
            reducer_propose(reducer, &unused, &(struct bookmark){0});
        }
        reducer_accept(reducer, &candidate, &bookmark);
        buffer_set_length(&best, 0);
        buffer_append(&best, candidate.data, candidate.length);
    }
    reducer_free(reducer);
    return buffer_take(&best);
}

START_TEST(finds_the_smallest_with_a_validator)
{
    AUTO_FREE char *smallest = reduce(&formats[_i], false, 0);
    ck_assert_str_eq(smallest, formats[_i].smallest);
}

START_TEST(stays_valid_without_one)
{
    const struct format *format = &formats[_i];
    AUTO_FREE char *smallest = reduce(format, true, 0);
    ck_assert_msg(strlen(smallest) == strlen(format->smallest), "got %s", smallest);
}

START_TEST(looking_ahead_changes_nothing)
{
    AUTO_FREE char *smallest = reduce(&formats[_i], false, 100);
    ck_assert_str_eq(smallest, formats[_i].smallest);
}

START_TEST(a_validator_makes_up_for_a_format_that_no_input_format_explains)
{
    const struct format format = {flat_pairs_hold_a_double, "50 4 1 2 3 4 8 8 5 6\n",
                                  "7 1 2 3\n|9 2 1 2 4 3\n"};
    AUTO_FREE char *smallest = reduce(&format, false, 0);
    ck_assert_str_eq(smallest, "1 1 1 1\n");
}

static int readings;

static bool leaves_three_by_seven(struct reader *reader)
{
    ck_assert_int_lt(++readings, 1000);
    return read_value(reader, true) % 7 == 3;
}

START_TEST(does_not_crawl_where_a_remainder_matters)
{
    const struct format format = {leaves_three_by_seven, "639456513\n", ""};
    AUTO_FREE char *smallest = reduce(&format, false, 0);
    ck_assert_uint_lt(strlen(smallest), 4);
}

static bool holds_the_odd_byte(struct reader *reader)
{
    bool strikes = strchr(reader->rest, '\xff') != NULL;
    reader->rest = "";
    return strikes;
}

static const struct format oddities[] = {
    {holds_the_odd_byte, "\xff", "", "\xff"},
    {holds_the_odd_byte, "\n\n \t\r\n\xff\n\n", "", "\xff\n"},
    {holds_the_odd_byte, "3\r\n1\ta\xff\r\n2\tb\r\n3\tc\r\n", "", "1\r\n0\t\xff\r\n"},
    {holds_the_odd_byte, "9223372036854775807 -9223372036854775808 -0 -\n\xff", "\n", "\xff"},
};

START_TEST(takes_any_bytes)
{
    AUTO_FREE char *smallest = reduce(&oddities[_i], false, 0);
    AUTO_FREE char *careful = reduce(&oddities[_i], true, 0);
    ck_assert_str_eq(smallest, oddities[_i].smallest);
    ck_assert_ptr_nonnull(strchr(careful, '\xff'));
}

START_TEST(has_nothing_to_propose_for_an_empty_input)
{
    struct reducer *reducer = reducer_new(&(struct buffer){0}, &(struct strlist){0}, false);
    AUTO(buffer) candidate = {0};
    enum proposal proposal;
    do
        proposal = reducer_propose(reducer, &candidate, &(struct bookmark){0});
    while (proposal == PROPOSAL_PENDING);
    ck_assert_int_eq(proposal, PROPOSAL_NONE);
    reducer_free(reducer);
}

SUITE("setter/reducer")
{
    ADD_TABLE_TEST(finds_the_smallest_with_a_validator, formats);
    ADD_TABLE_TEST(stays_valid_without_one, formats);
    ADD_TABLE_TEST(looking_ahead_changes_nothing, formats);
    ADD_TEST(a_validator_makes_up_for_a_format_that_no_input_format_explains);
    ADD_TEST(does_not_crawl_where_a_remainder_matters);
    ADD_TABLE_TEST(takes_any_bytes, oddities);
    ADD_TEST(has_nothing_to_propose_for_an_empty_input);
}
