#!/usr/bin/env bats
# /tmp, /dev/shm and the time zones, as programs see them.
# shellcheck disable=SC2030,SC2031,SC2034,SC2317 # ways.bash calls the functions, and shares variables

load helpers
load ways

setup_file() {
    find_ways
}

# A name that nothing on the host has.
NAME=judge-test-$$-$RANDOM

@test "tmpfile and the time zones work in both tiers" {
    cases 'tmpfile 2' zone
    in_every_way gives AC '' temporary.c
}

@test "/tmp and /dev/shm are private, and new for each case" {
    only_tier namespaces
    cases semaphore {leave,miss,leave,miss}" /tmp/$NAME" {mkdir,miss}" /dev/shm/$NAME" \
        "miss $WORK/cases"
    # Equal inputs would be run once.
    for input in cases/*.in; do echo "$input" >>"$input"; done
    in_every_way gives AC '' temporary.c -j 1
    [ ! -e "/tmp/$NAME" ]
    [ ! -e "/dev/shm/$NAME" ]
}

@test "Python's multiprocessing works where processes are allowed" {
    only_tier namespaces
    cases ''
    printf '%s\n' 'from multiprocessing import Pool' 'with Pool(2) as pool:' \
        '    print(*pool.map(str.lower, "OK"), sep="")' >pool.py
    chmod a+r pool.py
    in_every_way gives AC '' ./pool.py --processes 4
}

@test "files there count toward the output limit, with or without a name" {
    row temporary.c 'hoard 12' OLE 'files too'
    row temporary.c 'tmpfile 12' OLE 'files too'
    only_tier namespaces
    cases {"leave /tmp","leave /dev/shm"}"/$NAME"
    in_every_way gives OLE 'files too' temporary.c --output-limit 1
}

@test "what is shown below /tmp stays in sight, and out of a program's power" {
    check() {
        # shellcheck disable=SC2016 # the sandboxed shell expands them
        judge 0 exec -q -t 10 --processes 4 --read "$shown" -- sh -c \
            'touch /tmp/new && cat "$0" && ! mv "$0" /tmp/new && ! rm -f "$0" && ! touch "$0"' \
            "$shown" </dev/null
        [ "$OUT" = precious ]
    }
    only_tier namespaces
    local shown=$WORK/shown
    [[ $shown == /tmp/* ]] || skip "the tests' files are not below /tmp"
    echo precious >"$shown"
    chmod a+rw "$shown"
    in_every_way check
}

@test "the landlock tier gives no verdict on a program that fails for want of them" {
    only_tier landlock
    row temporary.c semaphore JE 'wants /dev/shm, which the landlock sandbox cannot give'
    cases {leave,mkdir,mkfifo}" /tmp/$NAME" "enter $NAME"
    in_every_way gives JE 'wants /tmp, which the landlock sandbox cannot give' temporary.c
    [ ! -e "/tmp/$NAME" ]
    ANSWER=failed row temporary.c "leave /tmp/$NAME" AC ''
    row temporary.c "leave /var/$NAME" WA 'got "failed"'
}

@test "nor where it fails only on a test's own bytes, or where a validator wants them" {
    needs_way landlock-self
    cases ''
    printf '\r\n' >cases/1.in
    printf '%s\n' 'import sys' 'if sys.stdin.buffer.read() == b"\r\n":' \
        "    print('ok', file=open('/tmp/$NAME', 'w'))" >raw.py
    judge 3 run --sandbox landlock cases raw.py
    contains "$ERR" 'wants /tmp'

    echo 'print("ok")' >right.py
    printf '%s\n' "try: open('/tmp/$NAME', 'w')" 'except OSError: exit(43)' 'exit(42)' >check.py
    judge 3 run --sandbox landlock cases right.py --checker check.py
    contains "$ERR" 'the validator did not accept, but perhaps only because the program wants /tmp'
}
