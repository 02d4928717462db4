#!/usr/bin/env bats
# A failure that the host may have caused is JE, and is not remembered.
# shellcheck disable=SC2030,SC2031,SC2034,SC2317 # ways.bash calls the functions, and shares variables

load helpers
load ways

setup_file() {
    find_ways
}

# under LIMIT COMMAND...: runs it with a limit of prlimit(1) that the judge cannot raise.
under() {
    [ "$USER_ID" != 0 ] || local AS_USER=(setpriv --bounding-set -sys_resource)
    local AS_USER=(prlimit "$1" "${AS_USER[@]}")
    "${@:2}"
}

@test "a soft limit of the shell does not reach programs" {
    cases 'recurse 1000000' 'reserve 4096'
    in_every_way under --stack=$((8 << 20)): gives AC '' memory.c
    in_every_way under --as=$((2 << 30)): gives AC '' memory.c
}

@test "a low hard limit on the stack is JE only for a program that fills it" {
    check() {
        cases 'recurse 1000000'
        gives JE 'ended as RTE.*ulimit -s' memory.c
        cases 'null 0'
        gives RTE SIGSEGV memory.c
        cases 'recurse 100'
        gives AC '' memory.c
    }
    in_every_way under --stack=$((8 << 20)) check
}

@test "low hard limits on memory, files and CPU time are JE" {
    row memory.c 'reserve 4096' AC ''
    in_every_way under --as=$((2 << 30)) gives JE 'ulimit -v' memory.c
    row temporary.c 'work 6' AC ''
    in_every_way under --fsize=$((4 << 20)) gives JE 'ulimit -f' temporary.c
    row time.c 'spin 0' AC ''
    cases 'spin 1500'
    at_once under --cpu=1 gives JE 'ulimit -t' time.c
}

@test "the doctor names the hard limits that are too low" {
    local binary=$JUDGE
    JUDGE=prlimit judge 0 --stack=$((8 << 20)) env PATH=/nowhere "$binary" doctor --json
    record 'any(.low_limits[]; contains("ulimit -s"))'
    JUDGE=prlimit judge 0 --nofile=100 env PATH=/nowhere "$binary" doctor
    contains "$OUT" 'ulimit -n'
}

@test "a thread that the host refuses is JE" {
    [ "$EUID" = 0 ] || skip "only root can become a user who has no other processes"
    # The limit counts all that a user runs, so this one is nobody else's.
    STRANGER_ID=$((STRANGER_ID + 1 + $$ % 4000))
    WAYS=$(grep -o ' [a-z]*-stranger' <<<"$WAYS" | tr -d '\n')
    row time.c 'spin 0' AC ''
    cases 'crowd 100'
    in_every_way under --nproc=40 gives JE 'no room for another thread' time.c -j 1
}

@test "a program that cannot even make its file gets no verdict" {
    needs_way landlock-self
    bwrap --dev-bind / / true 2>obstacle || skip "cannot make a small disk: $(<obstacle)"
    cases 'leave absent/file'
    mkdir small
    judge 1 run --sandbox landlock cases "$PROGRAMS/temporary.c" -t 10
    local binary=$JUDGE
    JUDGE=bwrap TMPDIR=$WORK/small judge 3 --dev-bind / / --size $((4 << 20)) \
        --tmpfs "$WORK/small" "$binary" run --sandbox landlock cases "$PROGRAMS/temporary.c" -t 10
    contains "$ERR" 'temporary folder is full'
}

@test "a full temporary folder gives no mark, and the next run gives the right one" {
    needs_way landlock-self
    bwrap --dev-bind / / true 2>obstacle || skip "cannot make a small disk: $(<obstacle)"
    own_cache
    cases 'work 6'
    mkdir class small
    cp "$PROGRAMS/temporary.c" class/ann.c
    judge 0 run --sandbox landlock cases class/ann.c -t 10
    local binary=$JUDGE grade=(grade --sandbox landlock cases class -o out -t 10 --json)
    JUDGE=bwrap TMPDIR=$WORK/small judge 3 --dev-bind / / --size $((4 << 20)) \
        --tmpfs "$WORK/small" "$binary" "${grade[@]}"
    record '.verdict == "JE" and (.message | contains("temporary folder is full"))'
    judge 0 "${grade[@]}"
    record '.verdict == "AC"'
}
