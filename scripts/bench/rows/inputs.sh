#!/bin/bash
# Large inputs, for a program that does nothing but read them.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

seen_before() { "$judge" run --json -j 1 large "$here/drain.c"; }
after_seen_before() { accepted 1 20; }
before_first_sight() { touch large/*.in; }
first_sight() { seen_before; }
after_first_sight() { after_seen_before; }
spawn() { "$spawn_loop" ./drain -- large/*.in; }

mkdir large
seq 10000000 16000000 >numbers
for number in $(seq 20); do
    head -c $((50000000 + number)) numbers >"large/$number.in"
    echo $((50000000 + number)) >"large/$number.ans"
done
sync large/*.in # or the disk would be busy while they are timed
gcc -O2 -o drain "$here/drain.c"
seen_before >/dev/null
measure 9 first_sight seen_before spawn
compare '20 inputs of 50 MB, -j 1 : bare' seen_before spawn 1.5
compare 'the same, the first time that they are seen : bare' first_sight spawn
