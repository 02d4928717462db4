# Gradescope's autograder always gets results, and only the student's own fault is a mark.

load helpers
load packages
load grading

# autograde STATUS FILTER COMMAND ARGUMENT...: expects results as text, for which the filter holds.
autograde() {
    echo stale >results.json
    judge "$1" "${@:3}" --format gradescope -o results.json
    OUT=$(<results.json)
    records 'length == 1 and .[0].output_format == "text"'
    record "$2"
}

UNMARKED='(has("score") or has("tests")) | not'

@test "run gives 0 and the reason for a hand-in that cannot be judged" {
    small_class
    mkdir empty
    put document/report.pdf '%PDF-1.4'
    put haskell/main.hs 'main = print 2'
    put broken/main.c '#include <strng.h>'
    autograde 2 '.score == 0 and (.output | contains("no source file"))' run p empty
    autograde 2 '.score == 0 and (.output | contains("cannot be judged"))' run p document
    autograde 2 '.score == 0 and (.output | contains(".hs"))' run p haskell
    autograde 1 '.score == 0 and (.output | contains("<strng.h>"))' run p broken
}

@test "a fault of the host, the problem or the policy gives no score, and no secret" {
    small_class
    doubler ann/a.py 'n * 2'
    put policy.yaml 'SECRET: 1'
    autograde 2 "$UNMARKED" grade p ann --policy policy.yaml
    autograde 2 "$UNMARKED" grade p ann --roster policy.yaml
    autograde 2 "$UNMARKED" run p ann --lang pithon
    for command in run grade; do
        autograde 2 "$UNMARKED" $command absent ann
        autograde 2 "$UNMARKED" $command p absent
        TMPDIR=$PWD/absent XDG_CACHE_HOME=/dev/null autograde 3 "$UNMARKED" $command p ann

        put "$XDG_CONFIG_HOME/judge/languages.yaml" 'python3: {compiler: absent-python}'
        autograde 3 "$UNMARKED" $command p ann
        rm -r "$XDG_CONFIG_HOME"

        put p/output_validator/a.py 'raise SystemExit("SECRET")'
        autograde 3 "$UNMARKED" $command p ann
        lacks "$OUT" SECRET
        contains "$ERR" SECRET
        rm -r p/output_validator
    done
    put p/output_validator/SECRET.hs 'main = print 2'
    judge 3 run p ann --format gradescope
    record "$UNMARKED"
    lacks "$OUT" SECRET
}

@test "a judge that is killed leaves results without a score" {
    small_class
    put slow/a.py 'import time' 'time.sleep(20)'
    for command in run grade; do
        rm -f results.json
        "$JUDGE" $command p slow -t 20 --format gradescope -o results.json 3>&- &
        until [ -e results.json ] || ! kill -0 $!; do sleep 0.05; done
        kill -KILL $!
        wait $! || true
        OUT=$(<results.json) record "($UNMARKED) and (.output | contains(\"stopped\"))"
    done
}

@test "grade gives the marks and the feedback that the class gets" {
    small_class
    rm class/*
    doubler class/most/a.py 'min(n, 3) * 2'
    put class/prompt/a.py 'print(2 * int(input("Enter n: ")))'
    doubler source/main.py.txt 'n * 2'
    mkdir class/packed class/empty
    tar -cf class/packed/work.tar source
    put class/document/report.pdf '%PDF-1.4'
    put policy.yaml 'scale: 20' 'missing: zero' 'forgive: {extra_text: true}'
    judge 0 grade p class -o out --policy policy.yaml
    grades 'document= empty=0 most=15 packed=20 prompt=20'
    for expected in document=null empty=0 most=15 packed=20 prompt=20; do
        name=${expected%=*}
        autograde 0 ".score == ${expected#*=}" grade p "class/$name" --policy policy.yaml
        diff <(jq -j .output results.json | tail -n +2) <(tail -n +2 "out/feedback/$name.txt")
    done
}

@test "grade takes the name and the time from the metadata" {
    small_class
    doubler autograder/submission/a.py 'n * 2'
    put policy.yaml 'late: {due: 2026-09-20 23:59 +02:00, percent_per_day: 10}'
    autograde 0 "$UNMARKED" grade p autograder/submission --policy policy.yaml
    contains "$ERR" 'it may be late'
    for expected in 14:59:59=100 15:00:00=90; do
        put autograder/submission_metadata.json \
            "{\"created_at\": \"2026-09-20T${expected%=*}.365935-07:00\"," \
            '"users": [{"name": "Ann Lee"}, {"name": "Bo Ek"}]}'
        autograde 0 ".score == ${expected#*=}" grade p autograder/submission --policy policy.yaml
    done
    contains "$OUT" 'Student   Ann Lee'
    contains "$OUT" 'together with Bo Ek'
}
