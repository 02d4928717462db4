description: A single card with the largest number.
hint: 1,000,000 has seven digits and does not fit in 16 bits.
