/* Keeps inputs in memory, up to a bound. */
#include "setter/stress/input_store.h"

enum {
    MOST_BYTES = 128 << 20,
    MOST_ITEMS = 1 << 17,
};

void input_store_release(struct input_store *store)
{
    ARRAY_EACH (item, &store->items) {
        buffer_release(&item->input);
        buffer_release(&item->answer);
    }
    ARRAY_RELEASE(&store->items);
    *store = (struct input_store){0};
}

const struct stored_input *input_store_find(const struct input_store *store, size_t number)
{
    bool present = number < store->items.count && store->items.items[number].present;
    return present ? &store->items.items[number] : NULL;
}

void input_store_offer(struct input_store *store, size_t number, const struct test_case *model,
                       struct buffer *input, struct buffer *answer, bool validated)
{
    size_t bytes = input->capacity + answer->capacity;
    if (number >= MOST_ITEMS || store->bytes + bytes > MOST_BYTES ||
        input_store_find(store, number))
        return;
    while (store->items.count <= number)
        ARRAY_PUSH(&store->items, {0});
    store->items.items[number] = (struct stored_input){model, *input, *answer, true, validated};
    store->bytes += bytes;
    *input = *answer = (struct buffer){0};
}
