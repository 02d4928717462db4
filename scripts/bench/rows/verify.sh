#!/bin/bash
# Verifying the problems from an empty cache, and when nothing has changed.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

verify_again() { "$judge" verify --json "$root/problems" "$@"; }
after_verify_again() { holds 'map(select(.type == "result")) | length > 0 and all(.as_expected)'; }

verify_first() { LD_PRELOAD=$PWD/run_cpu.so RUN_CPU_FILE=$PWD/${FUNCNAME[0]}.cpu verify_again; }
before_verify_first() { empty_cache; }
after_verify_first() { after_verify_again; }

verify_plainly() {
    LD_PRELOAD=$PWD/run_cpu.so RUN_CPU_FILE=$PWD/${FUNCNAME[0]}.cpu verify_again --no-quick-start
}
after_verify_plainly() { after_verify_again; }

# against_cpu TITLE SIDE
against_cpu() {
    row "$1" "$(median "$2")" "$(awk -v cores="$cores" '{ print $1 / cores }' "$2.cpu")" s 1.15
}

gcc -O2 -D_GNU_SOURCE -iquote "$root/judge" -shared -fPIC -o run_cpu.so "$here/run_cpu.c"
measure 1 verify_plainly verify_first
measure 5 verify_again
against_cpu "verify, cold : its runs' CPU time for each core" verify_first
against_cpu 'the same, with --no-quick-start' verify_plainly
compare 'verify, nothing changed : its first run' verify_again verify_first 0.05
