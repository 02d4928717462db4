# judge diff, and through it the flags that all reports share.

load helpers
load terminal

# Writes a file of two results, `old`, and the same after the jq filter, `new`.
results() {
    jq -n -c '{schema: 1, type: "result", problem: "cards", submission: ("a.c", "b.c"),
        verdict: "AC", score: 100, complete: true, as_expected: true,
        cases: [range(20) | {name: "secret/\(.)", verdict: "AC", cpu_ms: 5, memory_kib: 600}]}' >old
    jq -c "$1" old >new
}

break_b='if .submission == "b.c" then
    .verdict = "WA" | .score = 0 | .as_expected = false | .cases[7].verdict = "WA" else . end'

@test "noise is no change" {
    results '.cases[].cpu_ms *= 10 | .cases[].memory_kib += 4000 | .cases[].cached = true'
    judge 0 diff old new
    [ "$OUT" = "No change in 2 results" ]
    judge 0 diff old new --json
    [ -z "$OUT" ]
}

@test "a regression is shown and gives status 1, and its cure gives 0" {
    results "$break_b"
    judge 1 diff old new
    [ "$OUT" = "Regressed  b.c on cards
! result         AC -> WA, score 100 -> 0, no longer as expected
! case secret/7  AC -> WA

1 of 2 results changed; 1 regressed" ]
    judge 0 diff new - -q <old
    [ "$OUT" = "1 of 2 results changed; none regressed" ]
}

@test "--json gives a record for each change" {
    results "$break_b | .cases[0].cpu_ms = 250.5 | .cases[1].memory_kib = 90000"
    judge 1 diff old <(grep b.c new) --json
    records 'all(.schema == 1 and .type == "change" and .problem == "cards" and .regression)'
    records 'map([.submission, .case, .kind, .old, .new]) == [
        ["b.c", null, "verdict", "AC", "WA"], ["b.c", null, "score", 100, 0],
        ["b.c", null, "as_expected", true, false], ["b.c", "secret/0", "cpu_ms", 5, 250.5],
        ["b.c", "secret/1", "memory_kib", 600, 90000], ["b.c", "secret/7", "verdict", "AC", "WA"],
        ["a.c", null, "vanished", "AC", null]]'
}

@test "a long list is cut unless -v is given, and keeps its regressions" {
    results '.cases[:19][].name += "x" | .cases[19].cpu_ms = 900'
    judge 1 diff old new
    contains "$OUT" "time 5 ms -> 900 ms"
    contains "$OUT" "31 more; -v lists all"
    judge 1 diff old new -v
    [ "$(grep -c 'vanished, was AC' <<<"$OUT")" = 38 ]
}

@test "students are named, and their text stays text" {
    results '.student = {name: "Kim\u001b[2J", id: "7"}'
    judge 1 diff old new
    contains "$OUT" 'a.c on cards, by Kim\x1b[2J (7)'
    judge 1 diff old new --json
    records '.[0].student == {name: "Kim\u001b[2J", id: "7"}'
}

@test "bad files and formats are refused" {
    results .
    echo '{"schema": 1,' >>new
    refused 'new:3: expected one whole record on each line' diff old new
    refused 'absent: No such file' diff absent old
    refused 'holds a result' diff /dev/null /dev/null
    refused 'only one of OLD and NEW' diff - -
    refused 'has no format "junit"; it has text, json' diff old old --format junit
    refused '--json contradicts --format text' diff old old --json --format text
}

@test "-o replaces a file only with a whole report, and keeps a link" {
    results .
    echo before >report
    ln -s report link
    refused absent diff old absent -o link
    [ "$(<report)" = before ]
    judge 0 diff old new -o link
    [ -z "$OUT" ] && [ -L link ] && [ "$(<report)" = "No change in 2 results" ] || fail "no report"
    [ -z "$(find . -name '.judge-*')" ]
}

@test "-o writes straight into a device, a FIFO or a descriptor" {
    results .
    judge 0 diff old new -o /dev/stdout
    contains "$OUT" "No change"
    mkfifo fifo
    timeout 20 cat fifo >received 3>&- &
    judge 0 diff old new -o fifo
    wait $!
    judge 0 diff old new -o /dev/fd/7 7>>received
    [ -p fifo ]
    [ "$(grep -c 'No change' received)" = 2 ]
    judge 3 diff old new -o /dev/fd/7 7>/dev/full
    contains "$ERR" "No space left"
}

@test "an -o that cannot be written is found before the work" {
    touch file
    refused 'cannot write nowhere/report: No such file' diff absent absent -o nowhere/report
    refused 'cannot write file/report: Not a directory' diff absent absent -o file/report
    refused 'cannot write .: Is a directory' diff absent absent -o .
    refused 'needs the name of a file' diff absent absent -o ''
}

@test "colour and Unicode follow the terminal" {
    results "$break_b"
    on_terminal 80 1 diff old new
    contains "$OUT" $'\e[1;31mRegressed'
    NO_COLOR=1 on_terminal 80 1 diff old new
    contains "$OUT" "AC → WA"
    lacks "$OUT" $'\e'
    LC_ALL=C on_terminal 80 1 diff old new
    contains "$OUT" "AC -> WA"
    TERM=dumb on_terminal 40 1 diff old new
    lacks "$OUT" $'\e'
    [ "$(wc -L <<<"$OUT")" -le 40 ]
    on_terminal 80 1 diff old new -o report
    lacks "$(<report)" $'\e'
}
