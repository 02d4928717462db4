hint: The value 10 has two characters, and is higher than 2.
