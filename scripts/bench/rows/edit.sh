#!/bin/bash
# From an edit to its verdict on one case, with what the judge prepares once at hand.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

edits=0

# edit FILE: makes a copy of it here that differs from all before.
edit() {
    { cat "$here/$1" && echo "// edit $((++edits))"; } >"$1"
}

built_and_accepted() {
    holds '.[0] | .verdict == "AC" and (.cases | length) == 1 and (.build_cached | not)'
}

before_judge_cpp() { edit sum.cpp; }
judge_cpp() { "$judge" run --json one sum.cpp; }
after_judge_cpp() { built_and_accepted; }
plain_cpp() { g++ -std=gnu++20 -O2 -o program sum.cpp; }

before_judge_java() { edit Sum.java; }
judge_java() { "$judge" run --json one Sum.java; }
after_judge_java() { built_and_accepted; }
plain_java() { javac Sum.java && java Sum <one/1.in; }
after_plain_java() { cmp - one/1.ans; }

make_cases one 1
"$judge" cache prepare cpp java >/dev/null
measure 5 judge_cpp plain_cpp
compare 'an edited C++ file with bits/stdc++.h : g++' judge_cpp plain_cpp 0.35
measure 7 judge_java plain_java
compare 'an edited Java file : javac, then java' judge_java plain_java 0.65
