#!/bin/bash
# Ten times the cases, and ten times the students: the cost of each must stay the same.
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
