description: Different runs deal different hands.
hint: Seed the random generator once, before the shuffle, from the clock.
