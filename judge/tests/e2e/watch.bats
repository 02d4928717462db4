# judge run --watch.
# shellcheck disable=SC2034 # the helpers read OUT and ERR

load helpers
load doubling
load ways

RIGHT='print(2 * int(input()))'
WRONG_ON_3='n = int(input()); print(2 * n + (n == 3))'

teardown() {
    [ -z "${WATCHER-}" ] || kill "$WATCHER" 2>/dev/null || true
}

# watch ARGUMENT...: starts watching. The records go to ./records.
watch() {
    mkdir tmp
    TMPDIR=$WORK/tmp "$JUDGE" run --watch --json --no-diagnose "$@" >records 2>errors 3>&- &
    WATCHER=$!
    ROUNDS=0
}

has_records() {
    [ "$(wc -l <records)" -ge "$1" ]
}

# next_round FILTER: waits for one more record, and expects the jq filter to hold for it.
next_round() {
    ROUNDS=$((ROUNDS + 1))
    await has_records "$ROUNDS"
    OUT=$(sed -n "${ROUNDS}p" records) ERR=$(<errors)
    record "$1"
}

# stop SIGNAL STATUS: ends the watch, and expects that no round went unnoticed and nothing is left.
stop() {
    local status=0
    kill "-$1" "$WATCHER"
    wait "$WATCHER" || status=$?
    WATCHER=
    [ "$status" = "$2" ] || fail "exit status $status"
    [ "$(wc -l <records)" = "$ROUNDS" ] || fail "more rounds than $ROUNDS: $(<records)"
    await rmdir tmp
}

# save FILE TEXT: as an editor that renames a new file into place.
save() {
    echo "$2" >"$1.tmp"
    mv "$1.tmp" "$1"
}

is_judging() {
    pgrep -P "$(pgrep -P "$WATCHER")" >/dev/null 2>&1
}

@test "each way of saving starts a round, which begins with the case that failed last" {
    make_problem 4
    echo "$WRONG_ON_3" >mine.py
    watch double mine.py
    next_round '.complete and [.cases[].name] == ["1", "2", "3"]'

    save mine.py 'print(0)'
    next_round '.verdict == "WA" and (.complete | not) and [.cases[].name] == ["3"]'
    save mine.py 'print('
    next_round '.verdict == "CE" and .complete'
    echo '#' >>mine.py
    next_round '.verdict == "CE"'
    save mine.py 'print(1)'
    next_round '[.cases[].name] == ["3"]'

    mv mine.py mine.py~
    sleep 0.2
    save mine.py 'print(6)'
    next_round '.complete and .verdict == "WA" and [.cases[].name] == ["1"]'
    save mine.py "$RIGHT"
    next_round '.verdict == "AC" and [.cases[].name] == ["1", "2", "3", "4"]'
    stop INT 130
}

@test "edits to the tests start a round, bad input is survived, and other files are ignored" {
    make_problem 1
    echo "$RIGHT" >double/mine.py
    watch double/mine.py
    next_round '.verdict == "AC"'
    touch double/other.py double/.mine.py.swp double/notes.txt
    sleep 0.3

    save double/2.in 2
    next_round '.verdict == "AC" and .unanswered[0].name == "2"'
    save double/2.ans 5
    next_round '.verdict == "WA" and .cases[1].name == "2"'
    save double/judge.yaml 'nonsense: 1'
    next_round '.message | contains("judge.yaml:1")'
    mv double away
    rm away/judge.yaml away/2.*
    next_round '.verdict == null and .submission == "double/mine.py"'
    mv away double
    next_round '.verdict == "AC"'
    stop TERM 143
}

@test "an edit to pasted examples starts a round" {
    echo 'def twice(n): return 2 * n' >mine.py
    echo 'Input: n = 1 Output: 2' >examples.txt
    watch mine.py --examples examples.txt
    next_round '.verdict == "AC"'
    save examples.txt 'Input: n = 1 Output: 3'
    next_round '.verdict == "WA"'
    stop TERM 143
}

@test "a folder is watched with its new folders, and a link with its target" {
    make_problem 1
    mkdir mine elsewhere
    echo 'from parts.twice import *' >mine/main.py
    mv double/1.ans elsewhere/
    ln -s ../elsewhere/1.ans double/
    watch double mine
    next_round '.verdict == "RTE"'
    mkdir mine/parts
    sleep 0.2
    save mine/parts/twice.py "$RIGHT"
    next_round '.verdict == "AC"'
    save elsewhere/1.ans 3
    next_round '.verdict == "WA"'
    stop INT 130
}

@test "a save abandons the round that it has outdated, and so does Ctrl-C" {
    make_problem 1
    echo 'import time; time.sleep(100)' >mine.py
    watch double mine.py -t 100
    await is_judging
    save mine.py "$RIGHT"
    next_round '.verdict == "AC"'
    save mine.py 'import time; time.sleep(100)'
    sleep 0.3
    await is_judging
    stop INT 130
}

@test "the watch ends when its reader has gone, and does not begin without its files" {
    make_problem 1
    echo "$RIGHT" >mine.py
    OUT=$(timeout 60 "$JUDGE" run --watch --json double mine.py 3>&- | head -n 1
        echo "${PIPESTATUS[0]}")
    record '. == 141'
    refused 'absent.py: No such file' run --watch double absent.py
    refused 'cannot be combined' run --watch --debug double mine.py
}

@test "a header in another folder starts a round when it appears, and when it is saved" {
    make_problem 1
    mkdir lib mine
    make_program mine/a.c $'\n#include "../lib/body.h"'
    watch double mine/a.c
    next_round '.verdict == "CE"'
    save lib/body.h 'printf("%d\n", 3 * n);'
    next_round '.verdict == "WA"'
    echo 'printf("%d", 2 * n);' >lib/body.h
    next_round '.verdict == "AC"'
    echo unused >lib/other.h
    sleep 0.3
    stop TERM 143
}

@test "a change to an assignment's tests, or to its reference, starts a round" {
    mkdir hw
    save hw/judge.yaml '{reference: right.py, tests: [{input: 3}]}'
    save hw/right.py "$RIGHT"
    save mine.py "$WRONG_ON_3"
    watch hw mine.py
    next_round '.verdict == "WA"'
    save hw/judge.yaml '{reference: right.py, tests: [{input: 4}]}'
    next_round '.verdict == "AC"'
    save hw/right.py 'print(0)'
    next_round '.verdict == "WA"'
    stop TERM 143
}

@test "a folder alone stands for the source that was saved last" {
    mkdir contest
    watch contest
    next_round '.message == "contest has no source file yet"'
    mkdir ready
    echo 1 | tee ready/a1.in ready/b1.in ready/b1.ans >/dev/null
    echo 2 >ready/a1.ans
    mv ready/* contest/
    save contest/a.py "$RIGHT"
    next_round '.submission == "contest/a.py" and .verdict == "AC" and (.cases | map(.name)) == ["a1"]'
    save contest/b.py "$RIGHT"
    next_round '.submission == "contest/b.py" and .verdict == "WA" and (.cases | map(.name)) == ["b1"]'
    cp contest/a1.* ready/
    echo "$RIGHT" >ready/main.py
    mv ready contest/c
    next_round '.submission == "contest/c/main.py" and .verdict == "AC"'
    save contest/a.py "$WRONG_ON_3"
    next_round '.submission == "contest/a.py"'
    stop TERM 143
}
