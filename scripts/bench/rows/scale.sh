#!/bin/bash
# Ten times the cases, ten times the students, and twice the problems: the cost of each must stay
# the same.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

few_cases() { with_peak few_cases.kib run --json thousand "$here/sum.c"; }
many_cases() { with_peak many_cases.kib run --json myriad "$here/sum.c"; }
after_few_cases() { accepted 1 1000; }
after_many_cases() { accepted 1 10000; }

before_few_students() { empty_cache && rm -rf out; }
before_many_students() { before_few_students; }
few_students() { with_peak few_students.kib grade --no-diagnose twenty few -o out; }
many_students() { with_peak many_students.kib grade --no-diagnose twenty many -o out; }
after_few_students() { accepted 200 20 <out/results.jsonl; }
after_many_students() { accepted 2000 20 <out/results.jsonl; }

# make_course FOLDER PROBLEMS: that many problems, and two students who solve them all.
make_course() {
    local number student
    for ((number = 1; number <= $2; number++)); do
        make_cases "$1/task$number" 2
        for student in ann bob; do
            mkdir -p "$1/class/$student"
            cp "$here/sum.c" "$1/class/$student/task$number.c"
        done
    done
}

grade_course() (
    ulimit -n 1024
    "$judge" grade "$1"/task* "$1/class" -o "$1/out"
)
before_few_problems() { empty_cache && rm -rf hundred/out; }
before_many_problems() { empty_cache && rm -rf hundreds/out; }
few_problems() { grade_course hundred; }
many_problems() { grade_course hundreds; }
few_regraded() { few_problems; }
many_regraded() { many_problems; }
after_few_problems() { accepted 200 2 <hundred/out/results.jsonl; }
after_many_problems() { accepted 400 2 <hundreds/out/results.jsonl; }
after_few_regraded() { after_few_problems; }
after_many_regraded() { after_many_problems; }

# growth THINGS RESULTS: the KiB that each of that many more results of a case adds to the peak.
growth() {
    awk "BEGIN { print ($(peak "many_$1.kib") - $(peak "few_$1.kib")) / $2 }"
}

make_cases thousand 1000
make_cases myriad 10000
"$judge" run thousand "$here/sum.c" >/dev/null
measure 3 few_cases many_cases
row '10,000 cases, for each 1,000 : 1,000 cases' "$(median many_cases 10)" "$(median few_cases)" s 1.2
# A case adds its paths, its identity and its line of the record to its result.
row 'memory for each further case : the bound' "$(growth cases 9000)" 2 KiB 1

make_cases twenty 20
make_class few 200
make_class many 2000
measure 1 few_students many_students
measure 2 few_students
row '2,000 students on 20 cases, for each 200 : 200 students' \
    "$(median many_students 10)" "$(median few_students)" s 1.2
row 'memory for each case of a further student : the bound' "$(growth students 36000)" 1 KiB 1

make_course hundred 100
make_course hundreds 200
measure 5 few_problems few_regraded many_problems many_regraded
row '200 problems, for each 100 : 100 problems' "$(median many_problems 2)" "$(median few_problems)" s 1.2
row 'the same, graded again with nothing changed' "$(median many_regraded 2)" "$(median few_regraded)" s 1.2
