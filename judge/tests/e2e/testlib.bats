#!/usr/bin/env bats
# Programs that are written with testlib, in packages other than Polygon's. The header here has only
# the library's way to start and to end a program.

load helpers
load packages

stand_in() {
    put "$1" '#include <stdio.h>' '#include <stdlib.h>' 'static FILE *inf, *ouf, *ans, *tout;' \
        '#define registerTestlibCmd(n, v) (inf = fopen(v[1], "r"), ouf = fopen(v[2], "r"), ans = fopen(v[3], "r"))' \
        '#define registerInteraction(n, v) (inf = fopen(v[1], "r"), ouf = stdin, tout = fopen(v[2], "w"))' \
        '#define registerValidation(n, v) (inf = stdin)' \
        '#define registerGen(n, v, version) srand(n > 2 ? atoi(v[n - 1]) : 0)' \
        'static void quit(int code) { fputs(code == 1 ? "wrong answer no" : code ? "FAIL no" : "ok", stderr); exit(code); }' \
        'static long next(FILE *file) { long n; if (fscanf(file, "%ld", &n) != 1) quit(file == ouf ? 1 : 3); return n; }'
}

# program FILE HEADER BODY
program() {
    put "$1" "#include $2" "int main(int argc, char **argv) { $3 }"
}

@test "a checker, a validator and a generator share one header above the problem" {
    modern contest/sum
    rm -r contest/sum/{data/secret,input_validators,generators}
    stand_in contest/testlib.h
    program contest/sum/output_validator/check.c '"../../testlib.h"' \
        'registerTestlibCmd(argc, argv); quit(next(ouf) != next(ans));'
    program contest/sum/input_validators/validate.c '<testlib.h>' \
        'registerValidation(argc, argv); for (long n = next(inf); n > 0; n--) next(inf);'
    program contest/sum/generators/large.c '"testlib.h"' 'registerGen(argc, argv, 1);
        int n = atoi(argv[1]); printf("%d\n", n); while (n--) printf("%d\n", 999999999 - rand() % 999);'
    put contest/sum/judge.yaml 'reference: submissions/accepted/reference.c' 'cases: {secret/1: large 9}'
    judge 0 gen contest
    judge 0 verify --json contest
    submission wrong_answer/overflows.c '.verdict == "WA" and .cases[1].message == "wrong answer no"'

    judge 0 export contest/sum --to kattis
    contains "$OUT" '2 examples get the same result'
    cp -a kattis/sum/output_validator/validator alone
    alone/build
    [ ! -e testlib.h ]

    # Its one number is a size, so the seed is a word of its own.
    judge 1 stress contest/sum contest/sum/submissions/wrong_answer/overflows.c --seed 1 \
        --shrink-seconds 0 --no-diagnose
    [[ $OUT =~ generators/large.c\ [5-9]\ [0-9]+ ]] || fail "another call was found"
}

@test "an interactor passes what it wrote to the checker beside it" {
    package 'type: interactive'
    add_case secret/1 21 42
    stand_in p/output_validator/testlib.h
    program p/output_validator/interactor.c '"testlib.h"' 'registerInteraction(argc, argv);
        printf("%ld\n", next(inf)); fflush(stdout); fprintf(tout, "%ld\n", next(ouf)); quit(0);'
    program p/output_validator/checker.c '"testlib.h"' \
        'registerTestlibCmd(argc, argv); quit(next(ouf) != next(ans));'
    put p/submissions/accepted/double.py 'print(2 * int(input()))'
    put p/submissions/wrong_answer/same.py 'print(input())'
    judge 0 verify --json p
    record '.submissions.passed == 2'
    records 'all(.topic != "outputs")'
}

@test "the autograder of an assignment gets the header that lies above its base" {
    stand_in testlib.h
    put base/1.in 21
    put base/1.ans 42
    put base/judge.yaml 'checker: check.c'
    program base/check.c '"testlib.h"' 'registerTestlibCmd(argc, argv); quit(next(ouf) != next(ans));'
    put hw/judge.yaml 'base: ../base' 'reference: double.py'
    put hw/double.py 'print(2 * int(input()))'
    judge 0 export hw --to gradescope
    contains "$(python3 -m zipfile -l hw-gradescope.zip)" base/testlib.h
}

@test "a checker that was taken for testlib's by mistake costs no mark" {
    package
    add_case secret/1 21 42
    stand_in p/testlib.h
    program p/output_validator/check.c '"testlib.h"' \
        'registerTestlibCmd(argc, argv); fputs("wrong answer no", stderr); return 40 + 3;'
    put double.py 'print(2 * int(input()))'
    judge 3 run p double.py
    contains "$OUT" "exited with Kattis's code 43"
}
