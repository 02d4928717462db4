#!/bin/bash
# A whole command whose build is cached: the judge's fixed cost.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

solution=$root/solutions/sortcards/insertion_sort.c

run_cached() { "$judge" run --json "$root/problems/sortcards" "$solution"; }
after_run_cached() { holds '.[0] | .verdict == "AC" and .complete and .build_cached'; }
compile() { gcc -O2 -o program "$solution"; }

run_cached >/dev/null
measure 31 run_cached compile
compare 'run sortcards, build cached : gcc -O2 of that file' run_cached compile 0.5
