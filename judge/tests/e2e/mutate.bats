#!/usr/bin/env bats
# judge mutate. Every mutant costs a compilation, so the references here have very few.
# shellcheck disable=SC2016 # backquotes, and jq's variables

load helpers
load packages
load terminal

REFERENCE=p/submissions/accepted/reference

# weak LINE: the sum of up to 100 numbers, with one test of a single number. LINE is line 3 of the
# reference, and is run for each number `x`.
weak() {
    modern p
    rm -r p/data/sample p/data/secret/02-many.* p/submissions/*
    put p/judge.yaml 'reference: submissions/accepted/reference' 'generator: generators/generate.c' \
        'cases: {secret/01-one: 1 1}' "stress: ['{1..100} {seed}']"
    put "$REFERENCE/main.c" '#include "mutate_frame.inc"' 'static void add(void) {' "$1" '}'
    cp "$FIXTURES/mutate_frame.inc" "$REFERENCE"
}

# survivor CHANGE FILTER: expects one survivor with that change, for which the jq filter holds.
survivor() {
    record ".survivors | map(select(.change == \$change)) | length == 1 and (.[0] | $2)" \
        --arg change "$1"
}

count_tests() {
    find p/data/secret -name '*.in' | wc -l
}

@test "it proves a hole, saves the shrunk input, and then finds none" {
    own_cache
    weak 'sum += x;'
    judge 1 mutate p --json
    record '.type == "mutation" and .searched and .mutants == 3 and .killed == 2 and .holes == 1'
    survivor '`+=` to `=`' '.file == "main.c" and .line == 3 and .code == "sum = x;" and .proven and
        (.counterexample | .input == "2\n1\n1\n" and .expected == "2\n" and .output == "1\n")'
    [ "$(count_tests)" = 1 ]
    [ "$(find "$XDG_CACHE_HOME" -name main.c | wc -l)" = 1 ] || fail 'mutants stayed in the cache'

    first=$OUT
    judge 1 mutate p --json
    [ "$OUT" = "$first" ] || fail "the first run gave $first"

    judge 1 mutate p --save
    contains "$OUT" 'Hole      main.c:3  `+=` to `=`'
    contains "$OUT" 'Saved     secret/mutant-1'
    judge 0 mutate p --save --json
    record '.killed == 3 and .survivors == []'
    [ "$(count_tests)" = 2 ]
    judge 0 mutate p --mutants 1
    contains "$OUT" 'No proven hole, but not a full check'
    judge 0 gen --check p
    judge 0 verify p

    # A kill that is remembered goes with its case.
    rm p/data/secret/mutant-1.*
    judge 0 mutate p --no-search --json
    record '.killed == 2 and (.searched | not)'
}

@test "it finds a bound that shows only at the largest size" {
    weak 'if (count <= 100) { ADD }'
    judge 1 mutate p --count 5 --json
    survivor '`<=` to `<`' '.proven and (.counterexample.input | startswith("100\n"))'
    survivor '`100` to `101`' '(.proven | not) and .inputs > 0 and (has("counterexample") | not)'
    record '.set_aside.same_as_another == 1 and .notes == []'

    sed -i /^stress/d p/judge.yaml
    judge 0 mutate p --count 5 --json
    record '.holes == 0 and (.notes[0] | contains("no size above those that the cases are generated")) and
        (.notes[0] | contains("under `stress`"))'
}

@test "two holes with one input get one test" {
    weak 'sum += x; if (count - sizeof(char)) { if (false) sum = x; }'
    judge 1 mutate p --count 20 --save --json
    record '[.survivors[] | select(.change == "`+=` to `=`" or .change == "`false` to `true`").saved]
        == ["secret/mutant-1", "secret/mutant-1"]'
    [ "$(count_tests)" = 2 ]
}

@test "it sets aside what does not compile or changes nothing, in a header too" {
    weak ADD
    put "$REFERENCE/sizes.h" 'typedef char pair[sizeof(char) - 0 ? true : EOF];'
    sed -i '1a #include "sizes.h"' "$REFERENCE/main.c"
    judge 0 mutate p --json
    record '.mutants == 0 and
        .set_aside == {not_compiled: 1, same_as_reference: 2, same_as_another: 0, left_out: 0}'
    judge 0 mutate p --mutants 1 --json
    record '.set_aside.left_out == 2'
}

@test "it says when it stops a mutant before the time limit, and can be patient" {
    weak 'ADD if (false) burn_half_a_second();'
    judge 0 mutate p -t 5 --no-search
    contains "$OUT" '1 of the killed was stopped early'
    judge 0 mutate p -t 5 --no-search --patient --json
    record '.timed_out == 0'
    survivor '`false` to `true`' '.kind == "constant"'
}

@test "without an input validator or a generator, it proves nothing and says so" {
    weak 'sum += x;'
    rm -r p/input_validators p/data/invalid_input
    judge 0 mutate p --save --json
    record '.holes == 0 and any(.notes[]; contains("no input validator"))'
    survivor '`+=` to `=`' '(.proven | not) and .doubt and (.counterexample.validated | not)'
    [ "$(count_tests)" = 1 ]

    rm p/judge.yaml
    on_terminal 100 0 mutate p
    contains "$OUT" 'No proven hole, but not a full check'
    contains "$OUT" 'has no generator'
    contains "$OUT" '2 of 3 killed, 1 survived'
}

@test "it refuses a reference that fails, is in another language, or is missing" {
    weak 'sum -= x;'
    refused 'fails the tests itself, so no mutant was tried: WA, secret/01-one' mutate p
    put sum.py 'print(1)'
    refused 'only C and C++ can be mutated' mutate p --ref sum.py
    refused 'nothing to save' mutate p --save --no-search
    rm -r p/judge.yaml "$REFERENCE"
    refused 'has no reference' mutate p
}

@test "a mutant that breaks the validator is an error, and no kill" {
    weak 'sum += x;'
    put p/output_validator/validate.c '#include <stdio.h>' \
        'int main(void) { int first = getchar(); return first == 45 ? 1 : first == 48 ? 43 : 42; }'
    judge 3 mutate p --no-search --json
    record '.killed == 1 and (.errors | length == 1 and (.[0] | contains("`+=` to `-=`")))'
}

@test "a lower score kills a mutant that is accepted" {
    weak 'sum += x;'
    edit p/problem.yaml 's/pass-fail/scoring/'
    put p/output_validator/validate.c '#include <stdio.h>' '#include <unistd.h>' \
        'int main(int count, char **args) { if (chdir(args[3]) == 0 && getchar() == 45)' \
        'fputs("0.5", fopen("score_multiplier.txt", "w")); return 42; }'
    judge 0 mutate p --no-search --json
    record '.killed == 1 and (.survivors | map(.change)) == ["dropped `sum += x;`", "`+=` to `=`"]'
}

@test "Ctrl-C shows what has been found, and leaves nothing half done in the cache" {
    own_cache
    weak 'sum += x;'
    put p/generators/generate.c '#include <sys/prctl.h>' '#include <unistd.h>' \
        'int main(void) { prctl(PR_SET_NAME, "stuck"); pause(); }'
    "$JUDGE" mutate p --json >out 3>&- &
    interrupt_at stuck 0
    jq -e '.interrupted and (.searched | not) and .killed == 2 and .errors == [] and
        .notes == ["it was interrupted in the search of survivor 1 of 1"]' out

    # The search that was cut short is made again.
    "$JUDGE" mutate p --json >out 3>&- &
    interrupt_at stuck 0
    jq -e .interrupted out
}

@test "Ctrl-C leaves the mutants that have not been judged out of the counts" {
    weak 'sum += x;'
    printf '%s\n' 'int prctl(int, ...), sleep(int);' \
        '__attribute__((constructor)) static void stall(void) { prctl(15, "stuck"); sleep(4); }' \
        >>"$REFERENCE/mutate_frame.inc"
    "$JUDGE" mutate p -t 10 --no-cache >out 3>&- &
    interrupt_at stuck 0
    contains "$(<out)" 'No proven hole, but not a full check'
    contains "$(<out)" 'it was interrupted, with 3 mutants not judged'
}
