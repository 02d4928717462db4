#!/bin/bash
# A class of distinct C programs, half of them wrong, with the default settings.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

before_grade() { empty_cache && rm -rf out; }
grade() { "$judge" grade fifty class -o out; }
after_grade() {
    holds 'map(select(.type == "result")) | length == 100 and
           (map(select(.verdict == "WA" and .diagnosis.line)) | length) == 50 and
           (map(select(.verdict == "AC")) | length) == 50' <out/results.jsonl
}
compile_and_spawn() { run_class_bare class fifty; }

make_cases fifty 50
make_class class 100
sed -i 's/first + strtol/first - strtol/' class/student*[13579].c
measure 3 compile_and_spawn grade
compare '100 students, half wrong, diagnosed : compile and bare spawn' grade compile_and_spawn
