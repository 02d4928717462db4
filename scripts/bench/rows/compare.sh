#!/bin/bash
# The default validator on 100 MB, against the fastest thing that reads two files.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

# validate OUTPUT ANSWER [ARG...]: succeeds if the output is accepted.
validate() {
    "$judge" compare /dev/null "$2" . "${@:3}" <"$1"
    [ $? = 42 ]
}

identical() { validate integers.copy integers; }
spaced() { validate integers.spaced integers; }
tolerant() { validate floats.near floats float_tolerance 1e-6; }
plain_cmp() { cmp integers.copy integers; }

gcc -O2 -o numbers "$here/numbers.c"
for form in integers integers.spaced floats floats.near; do
    ./numbers "$form" >numbers.new && mv numbers.new "$form"
done
cp integers integers.copy
sync integers* floats* # or the disk would be written to during the first rounds
measure 7 identical spaced tolerant plain_cmp
compare 'compare 100 MB of integers, identical : cmp' identical plain_cmp 1.0
compare 'the same, each line differing in spacing : cmp' spaced plain_cmp 3
compare 'floats, each differing within a tolerance : cmp' tolerant plain_cmp 8

# The validator must have read to the end.
echo 0 | tee -a integers floats >/dev/null
if identical || spaced || tolerant; then fail 'compare accepts an output that is too short'; fi
