description: The numbers 1 to 12, shuffled.
hint: Compare the cards as numbers. As text, 10 comes before 2.
