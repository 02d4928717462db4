/* Keeps inputs in memory, up to a bound. */
#include "audit/stock.h"

enum {
    MOST_BYTES = 128 << 20,
    MOST_ITEMS = 1 << 17,
};

void stock_release(struct stock *stock)
{
    ARRAY_EACH (item, &stock->items) {
        buffer_release(&item->input);
        buffer_release(&item->answer);
    }
    ARRAY_RELEASE(&stock->items);
    *stock = (struct stock){0};
}

void stock_open(struct stock *stock, uint64_t seed)
{
    if (stock->seed != seed)
        stock_release(stock);
    stock->seed = seed;
    stock->searches++;
}

const struct stock_item *stock_find(const struct stock *stock, size_t number)
{
    bool present = number < stock->items.count && stock->items.items[number].present;
    return present ? &stock->items.items[number] : NULL;
}

void stock_offer(struct stock *stock, size_t number, struct buffer *input, struct buffer *answer,
                 bool validated)
{
    size_t bytes = input->capacity + answer->capacity;
    if (stock->searches < 2 || number >= MOST_ITEMS || stock->bytes + bytes > MOST_BYTES ||
        stock_find(stock, number))
        return;
    while (stock->items.count <= number)
        ARRAY_PUSH(&stock->items, {0});
    stock->items.items[number] = (struct stock_item){*input, *answer, true, validated};
    stock->bytes += bytes;
    *input = *answer = (struct buffer){0};
}
