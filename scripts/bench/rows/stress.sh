#!/bin/bash
# A search that finds nothing, against the loop that solvers write for themselves.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

inputs=1000
problem=$root/problems/sortcards
solution=$root/solutions/sortcards/insertion_sort.c

# The judge passes over an input that it has drawn before, and gets no credit for those.
stress() { "$judge" stress --json --seed 1 --count "$inputs" "$problem" "$solution"; }
after_stress() { jq --exit-status 'select(.verdict == "AC").search.judged' >judged; }

stress_loop() {
    local seed
    for ((seed = 1; seed <= inputs; seed++)); do
        ./generate random $((2 + seed % 49)) "$seed" >input
        ./solution <input >output
        ./reference <input >answer
        cmp -s output answer || return
    done
}

gcc -O2 -o generate "$problem/generators/generate.c"
gcc -O2 -o reference "$problem/submissions/accepted/reference.c"
gcc -O2 -o solution "$solution"
stress >/dev/null
measure 5 stress stress_loop
row "stress, $cores cores, each input : shell loop with cmp" \
    "$(median stress "$(<judged)e-3")" "$(median stress_loop "${inputs}e-3")" ms 0.25
