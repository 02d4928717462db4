#!/bin/bash
# Small cases in the languages that take long to start.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

judge_python() { "$judge" run --json -j 1 small sum.py; }
after_judge_python() { accepted 1 100; }
spawn_python() { "$spawn_loop" "$(command -v python3)" sum.py -- small/*.in; }

judge_java() { "$judge" run --json -j 1 small "$here/Sum.java"; }
after_judge_java() { accepted 1 100; }
spawn_java() { "$spawn_loop" "$(command -v java)" Sum -- small/*.in; }

stress_python() {
    "$judge" stress --json -j 1 --seed 1 --count 200 --gen draw.py --ref sum.py "$here/sum.c"
}
after_stress_python() { holds 'any(.verdict == "AC" and .search.judged == 200)'; }
stress_loop() {
    local seed
    for seed in {1..200}; do
        python3 draw.py "$seed" >input
        ./sum <input >output
        python3 sum.py <input >answer
        cmp -s output answer || return
    done
}

make_cases small 100
echo 'print(sum(map(int, input().split())))' >sum.py
printf '%s\n' 'import random, sys' 'random.seed(sys.argv[1])' \
    'print(random.randrange(10**9), random.randrange(10**9))' >draw.py
gcc -O2 -o sum "$here/sum.c"
javac -d . "$here/Sum.java"
judge_python >/dev/null
judge_java >/dev/null
stress_python >/dev/null
measure 5 judge_python spawn_python
compare 'Python, 100 small cases, -j 1 : python3 for each' judge_python spawn_python 0.3
measure 3 stress_python stress_loop
compare 'stress, Python generator and reference, -j 1 : shell loop' stress_python stress_loop 0.2
measure 5 judge_java spawn_java
compare 'Java, 100 small cases, -j 1 : java for each' judge_java spawn_java 0.9
