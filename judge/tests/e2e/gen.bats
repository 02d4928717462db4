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
    unwritten 1 'sum/data/secret/03-bad.in: generators/generate.c 1 exited with code 1: usage'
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

@test "several generators make the cases, and each is searched with its own arguments" {
    modern sum
    put sum/generators/lines.py 'def show(numbers): print(len(numbers), *numbers, sep="\n")'
    put sum/generators/same.py 'import sys, lines' 'n, most, seed = map(int, sys.argv[1:])' \
        'lines.show([1 + seed % most] * (100 // (100 // n)))'
    put sum/judge.yaml 'reference: submissions/accepted/reference.c' 'cases:' \
        '  secret/01-one: generate 1 1' '  secret/02-many: generate.c 100 2' '  secret/03-same: same 2 9 4'
    judge 0 gen sum
    [ "$(cat sum/data/secret/03-same.{in,ans})" = $'2\n5\n5\n10' ]
    put distinct.py 'print(sum({int(input()) for _ in range(int(input()))}))'
    judge 1 stress sum distinct.py --seed 1 --shrink-seconds 0 --no-diagnose
    contains "$OUT" 'generators/same.py 2 '
    put sum/generators/broken.c nonsense
    judge 0 stress sum sum/submissions/accepted/reference.c --seed 1 --count 8 --args broken --args 'same 2 9 {seed}'
    contains "$OUT" 'generators/broken.c does not compile'
    refused 'did you mean "same"?' stress sum distinct.py --args 'sme 2 9 {seed}'

    echo '  secret/04-none: same 0 9 4' >>sum/judge.yaml
    unwritten 1 'generators/same.py 0 9 4 exited with code 1: same.py:3: ZeroDivisionError: integer'
}

@test "a plain folder gets its answers from a reference, and has its inputs validated" {
    put tests/input1.txt 2
    put tests/input2.txt 0
    put double.py 'print(2 * int(input()))'
    put tests/positive.py 'raise SystemExit(42 if int(input()) > 0 else 43)'
    judge 1 gen tests
    contains "$OUT" 'name one in judge.yaml, or with --ref'
    put tests/judge.yaml 'validators: positive.py'
    judge 1 gen tests --ref double.py
    contains "$OUT" 'tests/input2.txt: rejected by positive.py'
    put tests/input2.txt 3
    judge 0 gen tests --ref double.py
    [ "$(cat tests/output{1,2}.txt)" = $'4\n6' ]
    judge 0 gen --json tests
    finding skipped 'nothing to generate'
    put tests/judge.yaml 'reference: ../double.py'
    put tests/output2.txt 7
    judge 1 verify --json tests
    submission ../double.py '.verdict == "WA"'
}

# A package "sum" whose data is all in its generators.yaml.
planned() {
    modern sum
    rm -r sum/data sum/judge.yaml
    put sum/generators/manual/pair.in 2 3 4
    put sum/generators/both.py 'import sys' 'assert int(sys.argv[1]) % 4 == 0' \
        'open("testcase.in", "w").write("1\n8\n"), open("testcase.ans", "w").write(" 8\n")'
    cat >sum/generators/generators.yaml <<'EOF'
solution: /submissions/accepted/reference.c
data:
  sample:
    data:
      - "": {copy: manual/pair, in.download: {link: in}}
  secret:
    data:
      - small:
          test_group.yaml: {input_validator_args: [--most, "2"]}
          include: [sample]
          data:
            - both: {generate: "both.py {seed}", retries: 4}
      - many: {generate: "generate.c 100 {seed}", count: 2, match: "^100$"}
  invalid_input:
    data:
      short: {in: "2"}
EOF
}

@test "generators.yaml gives every file of the data" {
    planned
    judge 2 run sum sum/submissions/accepted/reference.c
    # shellcheck disable=SC2016 # the message's own backquotes
    contains "$ERR" '`judge gen` makes them'
    judge 0 gen sum
    [ "$(cd sum/data && find . ! -type d -printf '%P%l\n' | LC_ALL=C sort | xargs)" = "$(xargs <<<'
        invalid_input/short.in sample/1.ans sample/1.in sample/1.in.download1.in
        secret/1-small/1.ans../../sample/1.ans secret/1-small/1.in../../sample/1.in
        secret/1-small/1.in.download../../sample/1.in.download secret/1-small/2-both.ans
        secret/1-small/2-both.in secret/1-small/test_group.yaml secret/3-many-1.ans
        secret/3-many-1.in secret/4-many-2.ans secret/4-many-2.in')" ]
    [ "$(cat sum/data/{sample/1,secret/1-small/2-both}.ans)" = $'7\n 8' ]

    # Another tool's layout of the settings will do, and so will a copy for a link.
    put sum/data/secret/1-small/test_group.yaml 'input_validator_args: # few' '  - --most' '  - "2"'
    cp --remove-destination sum/data/sample/1.in sum/data/sample/1.in.download
    judge 0 verify --strict sum
    contains "$OUT" '6 cases up to date'
    judge 0 gen --check --json sum
    record '.cached_runs == .runs'

    # The sample is valid in its own group, but not in the one that includes it.
    put sum/generators/manual/pair.in 3 3 4 5
    judge 1 gen sum
    contains "$OUT" 'sum/data/secret/1-small/1.in: rejected by validate.c'
}

@test "what generators.yaml no longer lists is named, and deleted only on request" {
    planned
    judge 0 gen sum
    put sum/data/sample/1.yaml 'hint: old'
    put sum/data/sample/0.png picture
    put sum/data/secret/notes.txt mine
    edit sum/generators/generators.yaml 's/- small:/- tiny:/; s/\^100/^99/'
    echo 'retrys: 2' >>sum/generators/generators.yaml
    judge 0 gen --json sum
    finding warning 'did you mean "retries"?'
    finding warning 'sum/data/secret/1-small/2-both.in: not in generators.yaml'
    finding warning 'sum/data/sample/1.yaml: not in generators.yaml'
    finding warning 'sum/data/secret/3-many-1.in: nothing in it matches ^99$'
    [ -e sum/data/secret/1-small/2-both.in ]
    judge 0 gen --prune sum
    contains "$OUT" '7 files to delete'
    [ ! -e sum/data/secret/1-small ]
    [ ! -e sum/data/sample/1.yaml ]
    ls sum/data/{secret/1-tiny/1.in,sample/0.png,secret/notes.txt}
}

# plan LINE...: replaces the secret cases in the generators.yaml of "sum".
plan() {
    put sum/generators/generators.yaml "data: {secret: {data: {$*}}}"
}

@test "pruning leaves every listed case whole, wherever it has moved" {
    planned
    put sum/data/secret/hand.in 1 5
    local same='generate: generate.c 2 1' copy='c: {copy: ../data/secret/hand}'
    plan "g1: {data: {a: {$same}}}, g2: {include: [g1]}, x: {$same, count: 1..=3}, $copy"
    judge 0 gen sum
    judge 0 gen --check sum
    plan "g2: {data: {a: {$same}}}, x: {$same, count: 2..=3}, $copy"
    judge 0 gen --prune sum
    judge 0 gen --check --no-cache sum
    [ "$(cd sum/data/secret && find -L . -name '*.in' -type f | sort | xargs)" = \
        './c.in ./g2/a.in ./hand.in ./x-2.in ./x-3.in' ]
}

@test "one reference is not taken for several problems, and a link may stand for a case" {
    modern set/sum
    modern set/other
    refused '--ref is for one problem' gen set --ref set/sum/submissions/accepted/reference.c
    ln -sf ../../../other/data/secret/01-one.in set/sum/data/secret/
    judge 0 gen --check set/sum
}

@test "the sample of an interactive problem gets the dialogue of its solution" {
    "$JUDGE" new sum --interactor >/dev/null
    mv sum/data original
    rm sum/judge.yaml
    put sum/generators/generators.yaml 'data: {sample: {data: {"01": {in: "3\n1\n2\n3"}}}}'
    mv sum/submissions .
    judge 0 gen sum
    judge 0 gen sum
    mv submissions sum/
    judge 0 gen sum
    diff -r original/sample sum/data/sample
}
