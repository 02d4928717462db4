# scripts/differential, and through it the judge against the plain toolchain.

load helpers

FIXTURES=$TESTDATA/differential

# differential STATUS ARGUMENT...: like `judge`.
differential() {
    local -x JUDGE=$JUDGE
    local status=0
    OUT=$("$ROOT/scripts/differential" "${@:2}" 2>errors 3>&-) || status=$?
    ERR=$(<errors)
    [ "$status" = "$1" ] || fail "differential: exit status $status, expected $1"
}

@test "programs that a judge's shortcuts would trip do as they do when built by hand" {
    PATH=/usr/local/bin:/usr/bin:/bin needs node
    differential 0 "$FIXTURES/tests" "$FIXTURES/class" -t 20
    [ "$OUT" = '9 programs, of which 8 compile; 24 runs; 0 differences in 0 programs' ]
}

@test "a difference in the output or the exit is listed with its program and its case" {
    mkdir tests class
    echo >tests/only.in
    # Only the plain side gives a program a file for its stdout from the start.
    printf '%s\n' 'import os' 'print("is a file:", os.path.isfile("/dev/stdout"))' >class/output.py
    printf '%s\n' 'import os' 'exit(0 if os.path.isfile("/dev/stdout") else 4)' >class/exit.py
    echo notes >class/notes.txt
    differential 1 tests class -t 20
    contains "$OUT" 'class/output.py: only: the outputs differ from byte 12'
    contains "$OUT" 'class/exit.py: only: the plain build exits with 0, and ours exits with 4'
    contains "$OUT" '2 programs, of which 2 compile; 2 runs; 2 differences in 2 programs'
    contains "$ERR" "'class/notes.txt' is left out"
}

@test "differential refuses bad usage" {
    mkdir empty
    differential 2 "$FIXTURES/tests"
    differential 2 nothing "$FIXTURES/class"
    contains "$ERR" 'neither a folder nor the name of a problem'
    differential 2 sortcards empty
    contains "$ERR" 'holds no program'
}
