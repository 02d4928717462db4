#!/bin/bash
# Small cases in the languages that take long to start.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

judge_python() { "$judge" run --json -j 1 small sum.py; }
after_judge_python() { accepted 1 100; }
spawn_python() { "$spawn_loop" "$(command -v python3)" sum.py -- small/*.in; }

judge_java() { "$judge" run --json -j 1 small "$here/Sum.java"; }
after_judge_java() { accepted 1 100; }
spawn_java() { "$spawn_loop" "$(command -v java)" Sum -- small/*.in; }

make_cases small 100
echo 'print(sum(map(int, input().split())))' >sum.py
javac -d . "$here/Sum.java"
judge_python >/dev/null
judge_java >/dev/null
measure 5 judge_python spawn_python
compare 'Python, 100 small cases, -j 1 : python3 for each' judge_python spawn_python
measure 5 judge_java spawn_java
compare 'Java, 100 small cases, -j 1 : java for each' judge_java spawn_java
