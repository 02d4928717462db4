#!/bin/bash
# A class of distinct C programs.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

grade_again() { "$judge" grade --no-diagnose fifty class -o out; }
after_grade_again() { accepted 200 50 <out/results.jsonl; }
before_grade_first() { empty_cache && rm -rf out; }
grade_first() { grade_again; }
after_grade_first() { after_grade_again; }

compile_and_spawn() { run_class_bare class fifty; }

make_cases fifty 50
make_class class 200
measure 3 compile_and_spawn grade_first grade_again
compare '200 students, 50 cases : compile and bare spawn' grade_first compile_and_spawn 1.1
compare 'the same, unchanged : its first run' grade_again grade_first 0.05
