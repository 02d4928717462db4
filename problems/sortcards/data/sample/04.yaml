hint: Diamonds come before clubs.
