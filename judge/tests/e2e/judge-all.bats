# scripts/judge-all.

load helpers
load doubling

# judge_all STATUS ARGUMENT...: like `judge`.
judge_all() {
    local status=0
    OUT=$(JUDGE=$JUDGE "$ROOT/scripts/judge-all" "${@:2}" 2>errors 3>&-) || status=$?
    ERR=$(<errors)
    [ "$status" = "$1" ] || fail "judge-all: exit status $status, expected $1"
}

has_line() {
    grep -qE "$1" <<<"$OUT" || fail "no line matches $1"
}

@test "judge-all judges every file, and its status tells the worst outcome" {
    make_problem 2
    mkdir class
    make_program class/right.c 'printf("%d\n", 2 * n);'
    judge_all 0 double class
    has_line '^AC +right.c +[0-9.]+ ms$'

    make_program class/wrong.c 'printf("%d\n", n * n);'
    judge_all 1 double class/
    has_line '^WA +wrong.c +1: .*expected "2", got "1"'
    judge_all 0 double class --case 2

    echo notes >class/notes.txt
    judge_all 2 double class
    has_line '^not judged +notes.txt +.*notes.txt'
    has_line '^3 in all: 1 AC, 1 WA, 1 not judged$'
}

@test "judge-all takes odd names" {
    make_problem 1
    mv double 'a {} problem'
    mkdir -- -class
    for name in "it's a {}.c" '-n.c' $'two\nlines\e.c' '*;&.c'; do
        make_program "./-class/$name" 'printf("%d\n", 2 * n);'
    done
    judge_all 0 'a {} problem' -class
    has_line '^4 in all: 4 AC$'
    contains "$OUT" "it's a {}.c"
    lacks "$OUT" $'\e'
}

@test "judge-all loses no file when the judge dies" {
    mkdir class
    touch class/{a,b}.c
    JUDGE=false judge_all 3 double class
    has_line '^not judged +b.c +the judge ended with status 1$'
}

@test "judge-all refuses bad usage" {
    mkdir empty
    judge_all 2 double
    contains "$ERR" usage
    judge_all 2 double absent
    contains "$ERR" "'absent' is not a folder"
    judge_all 2 double empty
    contains "$ERR" "nothing to judge"
}

@test "one submission cannot include another" {
    make_problem 1
    mkdir class
    make_program class/right.c 'printf("%d\n", 2 * n);'
    echo '#include "right.c"' >class/copy.c
    judge 0 run double class/copy.c
    judge_all 1 double class
    has_line '^CE +copy.c'
}
