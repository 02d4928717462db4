#!/bin/bash
# A huge output, which the judge must never hold.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

flood() { with_peak flood.kib run --json -t 20 huge "$here/flood.c"; }
after_flood() { accepted 1 1; }

mkdir huge
: >huge/1.in
gcc -O2 -o flood "$here/flood.c"
./flood >huge/1.ans
measure 1 flood
row 'peak memory with a 100 MB output : the bound' $(($(peak flood.kib) / 1024)) 32 MiB 1
