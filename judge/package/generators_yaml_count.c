/* Reads the three forms of a `count`. */
#include "package/generators_yaml_count.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"

enum {
    MOST_COUNTS = 100,
    LARGEST_COUNT = 1000000000,
};

int digits_of(int64_t number)
{
    return snprintf(NULL, 0, "%" PRId64, number);
}

static int read_count_list(const struct node *list, struct counts *counts, struct error *error)
{
    ARRAY_EACH (item, &list->children) {
        int64_t value = 0;
        if (node_integer(item, -LARGEST_COUNT, LARGEST_COUNT, &value, error) < 0)
            return -1;
        ARRAY_EACH (earlier, &counts->values) {
            if (*earlier == value)
                return node_error(item, error, "count has %" PRId64 " twice", value);
        }
        if (counts->values.count == MOST_COUNTS)
            return node_error(list, error, "count has more than %d numbers", MOST_COUNTS);
        ARRAY_PUSH(&counts->values, value);
    }
    return counts->values.count > 0 ? 0 : node_error(list, error, "count is empty");
}

static int read_count_range(const struct node *node, struct counts *counts, struct error *error)
{
    const char *dots = node->text ? strstr(node->text, "..=") : NULL;
    AUTO_FREE char *start = dots ? xstrndup(node->text, (size_t)(dots - node->text)) : xstrdup("1");
    int64_t first;
    int64_t last;
    if (!node->text || !text_to_integer(start, &first) ||
        !text_to_integer(dots ? dots + strlen("..=") : node->text, &last) ||
        first < -LARGEST_COUNT || last > LARGEST_COUNT || first > last ||
        last - first >= MOST_COUNTS)
        return node_error(node, error,
                          "count must be a number from 1 to %d, or a list or a range such as "
                          "3..=7 of no more than that",
                          MOST_COUNTS);
    while (first <= last)
        ARRAY_PUSH(&counts->values, first++);
    return 0;
}

int counts_read(struct counts *counts, const struct node *entry, struct error *error)
{
    const struct node *node = node_get(entry, "count");
    if (!node_given(node))
        ARRAY_PUSH(&counts->values, 1);
    else if ((node->kind == NODE_SEQUENCE ? read_count_list : read_count_range)(node, counts,
                                                                                error) < 0)
        return -1;
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    ARRAY_EACH (value, &counts->values) {
        least = MIN(least, *value);
        most = MAX(most, *value);
    }
    if (most - least == (int64_t)counts->values.count - 1)
        counts->width = MAX(digits_of(least), digits_of(most));
    return 0;
}

void counts_release(struct counts *counts)
{
    ARRAY_RELEASE(&counts->values);
}
