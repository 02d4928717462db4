# The server of judge review, as its page and others talk to it.
# shellcheck disable=SC2016,SC2030,SC2031 # messages have backticks, and helpers read OUT

load helpers
load packages
load grading
load reviewing

@test "a saved mark is in the overrides and in every file, just as a regrade would write them" {
    own_cache
    moodle_class
    judge 0 "${GRADE[@]}"
    contains "$OUT" 'judge review out'
    judge 0 "${GRADE[@]}"
    start_review
    save 200 1 rubric:style 7,5 '' hw
    grades 'Ann Adams=97.5 Bob Berg= Cy Chen= Dée Dahl= Eve Ek='
    [ "$(cells out/gradebook.csv Grade | head -n 1)" = 19.5 ]
    save 200 1 comment $'=Good; -1 "for" <b>\n\nnames' ''
    save 200 1 'source_line:main.py:2: print(n * 2)' 5 '' hw
    save 200 3 rubric:style 10 '' hw
    save 200 3 adjust_by -4
    grades 'Ann Adams=97.5 Bob Berg= Cy Chen=20 Dée Dahl= Eve Ek='
    save 200 3 due_at 2026-09-21
    grades 'Ann Adams=97.5 Bob Berg= Cy Chen=23 Dée Dahl= Eve Ek='
    save 200 5 grade 40
    contains "$(<out/feedback/Ann_Adams-1.txt)" $'=Good; -1 "for" <b>\n          names'
    contains "$(<out/feedback-html/Ann_Adams-1.html)" '<code>print(n * 2)</code><p class="comment">5</p>'
    contains "$(<out/overrides.csv)" $'"\'=Good;\' -1 ""for"" <b>'
    [ ! -e out/upload/moodle-feedback.zip ] || state .files_are_current

    stop_review
    contains "$OUT" 'Graded 3 of 5 students'
    cp -r out reviewed
    judge 0 "${GRADE[@]}"
    contains "$OUT" 'Changed   no marks'
    diff -r -x manifest reviewed out
}

@test "a value that grade would refuse is not saved, and neither is the rest of its request" {
    moodle_class
    judge 0 "${GRADE[@]}"
    start_review
    save 200 1 grade 50
    cp out/overrides.csv before.csv
    save 400 1 rubric:style 11 '' hw
    record '.refusal == "rubric:style: the grade must be a number from 0 to 10, not \"11\""'
    for edit in 'grade|+5' 'adjust_by|10%' 'due_at|1/2/2026' 'due_at|=1+1' 'colour|red' 'student|2'; do
        save 400 2 "${edit%|*}" "${edit#*|}"
    done
    save 400 2 source_line:main.py x '' hw
    save 400 2 rubric:taste 1 '' hw
    save 400 9 grade 1
    save 400 2 grade 1 '' other
    request 400 sync -d '{"edits": [{"student": "2", "field": "grade", "value": "5", "was": ""},
                                    {"student": "3", "field": "grade", "value": "500", "was": ""}]}'
    request 400 sync -d '{"edits": [{"student": "2"}]}'
    request 400 sync -d '{"edits": ['
    cmp before.csv out/overrides.csv
    save 200 4 grade 1
    grades 'Ann Adams=50 Bob Berg= Cy Chen= Dée Dahl=1 Eve Ek='
}

@test "two tabs and a spreadsheet never overwrite each other in silence" {
    small_class
    printf '%s\r\n' 'Week 1' '' 'Student;Problem;Grade;Comment;Marker' '# from the lab' $'bob;;60,5;tr\xe8s bien;Kim' >old.csv
    mkdir out && cp old.csv out/overrides.csv
    judge 0 grade p class -o out
    start_review
    save 200 ann grade 90.5
    save 200 ann grade 90.50 # its answer was lost
    save 409 ann grade 70
    save 409 bob grade 70
    save 200 bob grade 70 60.5
    save 200 ann comment 'Łódź'
    OUT=$(tr -d '\r' <out/overrides.csv)
    contains "$OUT" $'\xef\xbb\xbfWeek 1\n\nStudent;Problem;Grade;Comment;Marker;adjust_by;due_at\n# from the lab\nbob;;70;très bien;Kim\nann;;90,50;Łódź'

    # The spreadsheet had the file open all along.
    sed 's/bien/mal/' old.csv >out/overrides.csv
    await state '.overwritten | map([.student, .field, .value]) ==
        [["ann", "grade", "90.5"], ["bob", "grade", "70"], ["ann", "comment", "Łódź"]]'
    grades 'ann=100 bob=60.5'
    save 200 ann grade 90.5
    save 200 bob grade 60.5 60.5
    state '.overwritten | length == 1'
    stop_review KILL
    judge 0 grade p class -o out
    contains "$OUT" 'Conflict  ann: you entered "Łódź" for comment in the browser, but the overrides now have nothing'
    grades 'ann=90.5 bob=60.5'

    start_review
    echo 'nobody;;1' >>out/overrides.csv
    save 503 ann grade 1 90.5
    record '.overrides_fault | test("overrides.csv:7: no student")'
    sed -i '$d' out/overrides.csv
    save 200 ann grade '' 90.5
    lacks "$(<out/overrides.csv)" ann
    contains "$(<out/overrides.csv)" mal
}

@test "a chosen file or attempt is judged, and a grade that runs meanwhile is followed" {
    small_class
    rm -r class
    local stem=class/Lab_ann_attempt_2026-09-2
    doubler "${stem}0-10-00-00_main.py" 'n * 2'
    doubler "${stem}1-10-00-00_main.py" 'min(n, 3) * 2'
    doubler "${stem}1-10-00-00_other.py" 'min(n, 2) * 2'
    doubler class/Lab_bob_attempt_2026-09-20-10-00-00_a.py 'n + n'
    judge 0 grade p class -o out
    grades 'ann=75 bob=100'
    start_review
    save 200 ann use_file other.py '' p
    settled
    grades 'ann=50 bob=100'
    save 200 ann use_attempt 1 '' p
    settled
    contains "$(<out/grades.csv)" 'the teacher chose other.py of attempt 1, but the hand-in has no such program'
    save 200 ann use_file '' other.py p
    settled
    grades 'ann=100 bob=100'

    doubler class/Lab_cy_attempt_2026-09-20-10-00-00_a.py 0
    judge 0 grade p class -o out
    await state .files_are_current
    save 200 cy adjust_by +5
    grades 'ann=100 bob=100 cy=5'

    mv class gone
    save 200 ann use_attempt 2 1 p
    await state '.regrade_fault | test("class")?'
    grades 'ann= bob=100 cy=5'
    mv gone class
    request 200 sync -d '{"retry": true}'
    settled
    grades 'ann=75 bob=100 cy=5'
}

@test "a merged class is marked without its problems, and keeps the overrides of its shards" {
    moodle_class
    put marks.csv student,grade 1,77
    for shard in 1 2; do
        judge 0 "${GRADE[@]}" --overrides marks.csv --shard $shard/2 -t 2 -o shards/$shard
    done
    refused 'is one shard of a class' review shards/1
    judge 0 merge shards/* -o out
    rm -r hw class sheet.csv marks.csv shards
    start_review
    save 200 3 rubric:style 10 '' hw
    save 200 3 due_at '2026-09-22 21:35'
    grades 'Ann Adams=77 Bob Berg= Cy Chen=30 Dée Dahl= Eve Ek='
    [ "$(cells out/overrides.csv student grade | head -n 1)" = '1|77' ]
    save 200 4 use_file two.py '' hw
    state '.regrade_fault | test("grade its shards again")'
    settled
    contains "$(unzipped out/upload/moodle-feedback.zip)" 'Cy Chen_3_'
}

@test "a folder that cannot be reviewed is refused, with the cause" {
    small_class
    refused 'nowhere is not a folder' review nowhere
    refused 'class has no grades' review class
    [ ! -e class/.judge-grade ]
    cp -r "$TESTDATA/release-1/graded" old
    refused 'graded by an earlier release' review old
    put marks.csv student,grade ann,1
    judge 0 grade p class -o out --overrides marks.csv
    cp -r out copy
    refused 'has been moved or copied' review copy
    start_review
    refused 'another `judge review` has out open' review out
    save 200 bob grade 2
    [ "$(cells marks.csv student grade)" = $'ann|1\nbob|2' ] && [ ! -e out/overrides.csv ]
    judge 0 grade p class -o other
    refused 'cannot listen on port' review other --port "$(grep -oP ':\K\d+' address)"
    echo >>other/.judge-grade/marks.jsonl
    refused 'marks.jsonl has been changed; grade again' review other
}

@test "the server answers only its own pages, with the token, and serves nothing else" {
    small_class
    judge 0 grade p class -o out
    put open-browser '#!/bin/sh' 'echo "$1" >ticket.new && mv ticket.new ticket'
    chmod +x open-browser
    BROWSER=$PWD/open-browser start_review
    local address port token edit='{"edits": [{"student": "ann", "field": "grade", "value": "1", "was": ""}]}'
    address=$(<address) port=$(grep -oP ':\K\d+' address) token=$(grep -oP '\w{32}' address)
    [ "$(awk -v port="$(printf :%04X "$port")" '$4 == "0A" && $2 ~ port { print $2 }' /proc/net/tcp*)" = "$(printf 0100007F:%04X "$port")" ]
    request 200 '' -D headers
    contains "$OUT" "connect-src 'self'"
    contains "$(<headers)" "frame-ancestors 'none'"
    lacks "$(cat out/index.html out/.judge-grade/*)" "$token"
    request 200 records -H "Host: localhost:$port" -H "Origin: http://localhost:$port"
    for header in "Host: judge.example:$port" 'Host: 127.0.0.1' 'Origin: null' 'Origin: http://judge.example' \
        "Origin: http://127.0.0.1:1$port" "Origin: http://localhost:$port"; do
        request 403 records -H "$header"
        request 403 sync -H "$header" -d "$edit"
    done
    for path in grades.csv overrides.csv .judge-grade/works.jsonl ../../p/problem.yaml %2e%2e/x sync; do
        request 404 "$path"
    done
    head -c $((17 << 20)) /dev/zero | tr '\0' ' ' >large
    request 413 sync --data-binary @large
    request '000|100' sync --data-binary @large -H 'Transfer-Encoding: chunked'
    for start in '' "${token%?}/" "${token}0/" "${token//?/0}/"; do
        echo "${address%"$token/"}$start" >address
        request 403 records
        request 403 sync -d "$edit"
    done
    [ ! -e out/overrides.csv ]

    # Any user can read the browser's command line.
    await test -e ticket
    lacks "$(<ticket)" "$token"
    if [ "$EUID" = 0 ]; then
        lacks "$(setpriv --reuid 65534 curl -si --noproxy '*' "$(<ticket)")" "$token"
    fi
    cp ticket address
    request 303 '' -D headers
    contains "$(<headers)" "Location: /$token/"
    request 403 ''
}

# sabotaged_save MODE NUMBER: sets STATUS to that of the save, and WRITES to their number.
sabotaged_save() {
    echo "$*" # shown if the test fails
    rm -rf out answer && cp -a old out
    STATUS=none
    if start_review out ./saboteur "$@"; then
        STATUS=$(curl -s --noproxy '*' -o answer -w '%{http_code}' --data-binary @edit.json "$(<address)sync") || true
        pgrep -P "$(<server.pid)" | xargs -r kill -KILL || true
    fi
    await has_ended "$(<server.pid)"
    rm server.pid
    WRITES=$(grep -oP '\d+(?= writes$)' server.log)
}

@test "whichever write fails or is the last, a mark that was confirmed is kept, and nothing is torn" {
    gcc -pthread -o saboteur "$TESTDATA/programs/saboteur.c"
    ./saboteur once 0 true 2>errors || skip "$(<errors)"
    small_class
    judge 0 grade p class -o out --no-diagnose
    start_review
    save 200 ann grade 11
    stop_review
    mv out old
    jq '.edits[0] += {student: "bob", value: "22"}' edit.json >next.json && mv next.json edit.json
    sabotaged_save once 0
    [[ $STATUS = 200 && $WRITES -gt 20 ]]
    local mode number total=$WRITES outcomes=''
    for mode in always kill; do
        for ((number = 1; number <= total; number++)); do
            sabotaged_save "$mode" "$number"
            outcomes+=" $STATUS"
            start_review
            case $STATUS in
            200) grades 'ann=11 bob=22' ;;
            503) grades 'ann=11 bob=75' && state '.overwritten == []' ;;
            *) [[ $(cells out/grades.csv grade | xargs) = '11 '@(22|75) ]] ;;
            esac
            state '.files_fault == null'
            stop_review KILL
        done
    done
    contains "$outcomes" ' 503'
    contains "$outcomes" ' 000'
}

@test "an id that a spreadsheet would take for a number is guarded" {
    small_class
    mv class/ann.py class/1e5.py
    judge 0 grade p class -o out
    start_review
    save 200 1e5 grade 5
    contains "$(<out/overrides.csv)" "'1e5,"
}

@test "no old upload stays when a file cannot be rewritten" {
    moodle_class
    judge 0 "${GRADE[@]}"
    start_review
    save 200 1 rubric:style 7 '' hw
    settled
    [ -e out/upload/moodle-feedback.zip ]
    echo >>out/grades.csv
    save 200 1 rubric:style 2 7 hw
    record '.files_fault | test("grades.csv has been changed")'
    [ -z "$(ls out/upload)" ]
}

@test "neither a renamed item of the rubric nor a mark that is given during a regrade is a conflict" {
    moodle_class
    judge 0 "${GRADE[@]}"
    start_review
    save 200 1 rubric:style 7 '' hw
    stop_review
    sed -i s/style/design/ hw/judge.yaml out/overrides.csv
    judge 0 "${GRADE[@]}"
    lacks "$OUT" Conflict

    start_review
    put 'class/Bob Berg_2_assignsubmission_file/main.py' 'import time' 'time.sleep(1)'
    "$JUDGE" "${GRADE[@]}" >regrade.log 3>&- &
    await test -d out/.judge-grade/staging
    save 200 1 comment Meanwhile
    wait $!
    lacks "$(<regrade.log)" Conflict
}
