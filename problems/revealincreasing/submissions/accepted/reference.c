/*
 * Stacks the deck by playing the deal backwards: from the largest card down, bring the bottom card
 * to the top and lay the next card on it. After sorting, that takes linear time.
 */

#include <stdio.h>
#include <stdlib.h>

/* A ring buffer whose front is the bottom of the deck. */
struct queue {
    int *cards;
    size_t capacity;
    size_t front;
    size_t length;
};

static int *queue_at(const struct queue *queue, size_t index)
{
    return &queue->cards[(queue->front + index) % queue->capacity];
}

static void queue_push(struct queue *queue, int card)
{
    *queue_at(queue, queue->length) = card;
    queue->length++;
}

static int queue_pop(struct queue *queue)
{
    int card = *queue_at(queue, 0);
    queue->front++;
    queue->length--;
    return card;
}

static int compare_descending(const void *left, const void *right)
{
    return *(const int *)right - *(const int *)left;
}

int main(void)
{
    enum {
        MAX_CARDS = 200000
    };
    static int cards[MAX_CARDS];
    static int storage[MAX_CARDS];

    size_t count = 0;
    /* NOLINTNEXTLINE(cert-err34-c): the statement bounds the number. */
    if (scanf("%zu", &count) != 1 || count < 1 || count > MAX_CARDS) {
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(cert-err34-c): the statement bounds the number. */
        if (scanf("%d", &cards[i]) != 1) {
            return EXIT_FAILURE;
        }
    }

    qsort(cards, count, sizeof cards[0], compare_descending);
    struct queue deck = {.cards = storage, .capacity = count};
    for (size_t i = 0; i < count; i++) {
        if (deck.length > 0) {
            queue_push(&deck, queue_pop(&deck));
        }
        queue_push(&deck, cards[i]);
    }

    for (size_t left = count; left > 0; left--) {
        printf("%d%c", *queue_at(&deck, left - 1), left > 1 ? ' ' : '\n');
    }
    return EXIT_SUCCESS;
}
