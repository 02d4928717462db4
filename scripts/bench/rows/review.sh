#!/bin/bash
# Saving one mark in a class of 2,000, each of whom has a mark and two comments already.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

saves=0

regrade() { "$judge" grade --no-diagnose twenty class -o out; }
after_regrade() { accepted 2000 20 <out/results.jsonl; }

ask() {
    curl --silent --fail --noproxy '*' --data "$1" "${address}sync"
}

# The slow files are being written when the mark comes, which is the worst moment for it.
before_save() {
    ask "{\"edits\": [{\"student\": \"student1\", \"field\": \"comment\", \"value\": \"Try $((++saves))\",
          \"was\": \"$comment\"}]}" >/dev/null
    comment="Try $saves"
    sleep 1.6
}
save() {
    ask "{\"edits\": [{\"student\": \"student1$saves\", \"field\": \"grade\", \"value\": \"7\", \"was\": \"\"}]}"
}
after_save() {
    grep -q "^student1$saves,student1$saves,graded,6," out/grades.csv &&
        grep -q '^Grade  *6 of' "out/feedback/student1$saves.txt"
}

make_cases twenty 20
mkdir class out
comment='The names say what things are.'
awk -v comment="$comment" 'BEGIN {
    print "student,adjust_by,comment,source_line"
    for (n = 1; n <= 2000; n++) {
        print "student" n ",-1," comment ","
        print "student" n ",,Check what scanf returns.,student" n ".c:5"
    }
}' >out/overrides.csv
make_class class 2000
regrade >/dev/null
measure 5 regrade

coproc SERVER { exec "$judge" review --no-open out; }
trap 'kill "$SERVER_PID"; wait' EXIT
read -r _ _ _ _ address <&"${SERVER[0]}"
measure 9 save
compare 'saving a mark among 2,000 : an unchanged regrade' save regrade 0.1
trap - EXIT
kill "$SERVER_PID"
wait
