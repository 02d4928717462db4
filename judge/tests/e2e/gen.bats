#!/usr/bin/env bats
# judge gen.

load helpers
load packages

@test "it rebuilds the cases byte for byte, and touches only those that differ" {
    modern problems/sum
    cp -a problems/sum/data original
    rm problems/sum/data/secret/01-one.*
    put problems/sum/data/secret/02-many.ans 0
    before=$(stat -c '%i %y' problems/sum/data/secret/02-many.in)

    judge 1 gen --check
    contains "$OUT" 'problems/sum/data/secret/01-one.in: missing'
    contains "$OUT" 'problems/sum/data/secret/02-many.ans: stale'
    lacks "$OUT" 02-many.in
    [ ! -e problems/sum/data/secret/01-one.in ]

    judge 0 gen
    diff -r original problems/sum/data
    [ "$(stat -c '%i %y' problems/sum/data/secret/02-many.in)" = "$before" ]
    judge 0 gen --check sum
    contains "$OUT" '2 cases up to date'
}

@test "it makes folders, and fills in only the missing answers of hand-written cases" {
    modern sum
    rm -r sum/data/secret
    put sum/data/sample/01.ans kept
    put sum/data/sample/02.in 2 20 22
    judge 0 gen sum
    [ "$(cat sum/data/sample/0[12].ans)" = $'kept\n42' ]
    [ -s sum/data/secret/02-many.ans ]
}

# unwritten STATUS PART: expects gen to fail so, and to leave alone even the cases that it could make.
unwritten() {
    rm sum/data/secret/01-one.in
    cp -a sum before
    judge "$1" gen sum
    contains "$OUT" "$2"
    contains "$OUT" 'nothing was written'
    diff -r before sum
}

@test "nothing is written if the generator fails" {
    modern sum
    echo '  secret/03-bad: 1' >>sum/judge.yaml
    unwritten 1 'sum/data/secret/03-bad.in: generators/generate.c exited with code 1: usage'
}

@test "nothing is written if an input is invalid" {
    modern sum
    echo '  secret/03-bad: 101 1' >>sum/judge.yaml
    unwritten 1 'sum/data/secret/03-bad.in: rejected by validate.c'
}

@test "nothing is written if the reference fails" {
    modern sum
    edit sum/submissions/accepted/reference.c 's/^    return 0/    return sum > 1000000000/'
    unwritten 1 'sum/data/secret/02-many.ans: submissions/accepted/reference.c exited with code 1'
}

@test "nothing is written if the generator does not compile" {
    modern sum
    put sum/generators/generate.c nonsense
    unwritten 3 'generators/generate.c does not compile'
}

@test "a generator that cannot run here does not pass for up to date" {
    modern sum
    mv sum/generators/generate.{c,unheard}
    edit sum/judge.yaml 's/generate.c/generate.unheard/'
    judge 0 verify --json sum
    finding skipped 'unknown extension'
    judge 3 gen --check sum
}

@test "a generator that is not deterministic is never up to date" {
    modern sum
    put sum/generators/generate.c '#include <stdio.h>' '#include <sys/random.h>' \
        'int main(void) { unsigned x; getrandom(&x, 4, 0); printf("1\n%u\n", 1 + x % 999999999); }'
    judge 0 gen sum
    judge 1 gen --check sum
}

# reference_is NAME LINE...: replaces the reference of the package "sum".
reference_is() {
    put "sum/submissions/accepted/$1" "${@:2}"
    edit sum/judge.yaml "s/reference\.c/$1/"
}

# The reference is a whole program, and takes the numbers that are no bools.
@test "nothing is written for an input that does not fit the function" {
    modern sum
    printf '%s\n' 'function:' '  name: total' '  parameters: {numbers: "bool[]"}' '  returns: long' \
        >>sum/judge.yaml
    put total.py 'def total(numbers): return sum(numbers)'
    judge 3 run sum total.py
    contains "$ERR" 'the input does not fit the function'

    rm sum/data/secret/02-many.ans
    unwritten 1 'reference.c was not run, since the input does not fit the function'
}

@test "a reference that needs a file for its stdout gets one, as a submission does" {
    modern sum
    cp -a sum/data original
    rm sum/data/secret/*.ans
    reference_is seeks.py 'import sys' 'total = sum(map(int, sys.stdin.read().split()[1:]))' \
        'print("?", flush=True)' 'sys.stdout.seek(0)' 'print(total)'
    judge 0 gen sum
    diff -r original sum/data
    judge 0 run sum sum/submissions/accepted/seeks.py
}

@test "a reference may write files, even where a submission may not" {
    modern sum
    rm sum/data/secret/*.ans
    reference_is notes.py 'open("notes", "w").write(open(0).read())' \
        'print(sum(map(int, open("notes").read().split()[1:])))'
    judge 0 gen sum
    judge 1 run sum sum/submissions/accepted/notes.py
}

@test "a generator that needs a file for its stdout gets one too" {
    modern sum
    put sum/generators/seeks.py 'import sys' 'print("?", flush=True)' 'sys.stdout.seek(0)' \
        'print(1)' 'print(7)'
    edit sum/judge.yaml 's/generate\.c/seeks.py/'
    judge 0 gen sum
    [ "$(cat sum/data/secret/01-one.in)" = $'1\n7' ]
    [ "$(cat sum/data/secret/01-one.ans)" = 7 ]
}
