description: The most cards allowed, in descending order.
hint: A quadratic sort is too slow here, as is a quicksort that pivots on the first or last card.
