#!/usr/bin/env bats
# judge stress.

load helpers
load packages
load terminal

# Writes swapped.c, which takes hearts for lower than clubs.
swap_suits() {
    sed 's/"DCHS"/"DHCS"/' "$ROOT/problems/sortcards/submissions/accepted/reference.c" >swapped.c
}

# program FILE STATEMENT...: a C program. In it, n and a[] have been read, and best is their maximum.
program() {
    put "$1" '#include <stdio.h>' '#include <stdlib.h>' '#include <sys/random.h>' 'int main(void) {' \
        'int n = 0, a[100], best = -1000; scanf("%d", &n);' \
        'for (int i = 0; i < n; i++) if (scanf("%d", a + i) == 1 && a[i] > best) best = a[i];' \
        "${@:2}" '}'
}

# generator FILE SEED: a C program that prints up to 20 numbers from -100 to 99.
generator() {
    put "$1" '#include <stdio.h>' '#include <stdlib.h>' '#include <time.h>' \
        'int main(int argc, char **argv) {' "srand($2); int n = 1 + rand() % 20;" 'printf("%d\n", n);' \
        'while (n--) printf("%d%c", rand() % 200 - 100, n ? 32 : 10); }'
}

# What a solver without a package has: gen.c, ref.c, and wrong.c, which starts its maximum at 0.
solver() {
    generator gen.c 'atoi(argv[1])'
    program ref.c 'printf("%d\n", best);'
    program wrong.c 'printf("%d\n", best < 0 ? 0 : best);'
}

OWN=(--gen gen.c --ref ref.c --seed 1 --count 5000 --no-diagnose)

@test "two swapped suits come down to two cards, also from fifty" {
    swap_suits
    two='.counterexample | (.input | test("^2\n(\\w+ [CH] \\d\n){2}$")) and .validated and .expected != .output'
    judge 1 stress "$ROOT/problems/sortcards" swapped.c --count 5000 --json
    record ".type == \"result\" and .verdict == \"WA\" and .score == null and ($two)"
    record '.diagnosis.mistake | contains("another order")'
    judge 1 stress "$ROOT/problems/sortcards" swapped.c --case 16-random-full --json --no-diagnose
    record "($two) and .counterexample.original_bytes > 300"
    judge 0 stress "$ROOT/problems/sortcards" swapped.c --case 03-every-deck
    contains "$OUT" 'No failure found'
}

@test "the command that is shown repeats the search, with any number of workers" {
    solver
    judge 1 stress wrong.c --gen gen.c --ref ref.c --count 5000 --no-diagnose
    contains "$OUT" 'validity was not checked'
    contains "$OUT" $'Input      1 | 1\n           2 | -1\n'
    found=$(sed -n 's/^Found *//p' <<<"$OUT")
    read -ra words < <(sed -n 's/^Repeat.* stress //p' <<<"$OUT")
    for workers in 1 5; do
        judge 1 stress "${words[@]}" -j "$workers" --json --no-diagnose
        record ".counterexample.origin == \"$found\""
        jq -c '[.search.inputs, .shrink.candidates, .counterexample]' <<<"$OUT" >"$workers.json"
    done
    cmp 1.json 5.json
}

@test "a right function passes, and the search keeps to its bounds" {
    judge 0 stress "$ROOT/problems/sortcards" "$ROOT/solutions/sortcards/function_qsort.c" --count 60 --json
    record '.verdict == "AC" and (has("counterexample") | not) and .search.stopped == "count"'
    record '.search | .inputs == 60 and .judged + .repeated == 60'
    solver
    judge 0 stress ref.c --gen gen.c --ref ref.c --seconds 0.1 --json
    record '.search.stopped == "time" and .search.judged > 0'
}

@test "a saved test fails the submission, replaces nothing, and survives gen and verify" {
    modern sum
    wrong=sum/submissions/wrong_answer/overflows.c
    put sum/data/secret/stress-1.desc 'in the way'
    for again in '' 'already, as '; do
        judge 1 stress sum "$wrong" --seed 1 --count 5000 --save --no-diagnose
        contains "$OUT" "Saved     $again$(pwd -P)/sum/data/secret/stress-2.in"
    done
    [ "$(<sum/data/secret/stress-2.ans)" = 4294967296 ]
    rm sum/data/secret/stress-1.desc
    cp -a sum before
    judge 0 gen --check sum
    judge 0 gen sum
    diff -r before sum
    judge 0 verify sum
    judge 1 run sum "$wrong" --case stress-2 --no-diagnose
}

@test "a saved test has the settings of the case that it came from" {
    solver
    package
    add_case secret/1 $'3\n-5 -6 -7' -5 'args: [own]'
    add_case secret/2 $'1\n1' 1
    judge 1 stress p wrong.c --ref ref.c --case secret --save --no-diagnose
    [ "$(cat p/data/secret/stress-1.{in,ans,yaml})" = $'1\n-1\n-1\nargs: [own]' ]
}

@test "without a package, what is saved is a folder of tests" {
    solver
    put big.txt 4 '-9 -8 -70 -6'
    judge 1 stress wrong.c --ref ref.c --case big.txt --save-to tests --no-diagnose
    judge 1 run tests wrong.c --no-diagnose
    judge 0 run tests ref.c

    judge 2 stress wrong.c "${OWN[@]}" --save-to big.txt/below
    contains "$OUT" 'expected "-1", got "0"'
}

@test "a crash stays the same crash" {
    solver
    program crash.c 'if (n < 3) return 7;' 'if (best > 50) abort();' 'printf("%d\n", best);'
    put big.txt 6 '1 2 99 4 5 6'
    judge 1 stress crash.c --ref ref.c --case big.txt --json --no-diagnose
    record '.verdict == "RTE" and .cases[0].signal == 6 and (.counterexample.input | test("^3\n.*51"))'
}

@test "an exception stays the same exception" {
    solver
    put crash.py 'input(); a = input().split(); a[1]; 1 / 0'
    put big.txt 4 '1 1 1 1'
    judge 1 stress crash.py --ref ref.c --case big.txt --json
    record '.counterexample.input == "2\n1 1\n" and (.diagnosis.text | contains("ZeroDivisionError"))'
}

@test "an input that is too slow is shrunk" {
    solver
    program slow.c 'for (volatile int i = n; i > 1;);' 'printf("%d\n", best);'
    put big.txt 4 '1 1 1 1'
    judge 1 stress slow.c --ref ref.c --case big.txt -t 0.1 --json
    record '.verdict == "TLE" and .counterexample.input == "2\n1 1\n"'
    record '.cases[0] | .cpu_ms >= 150 and (.message | contains("limit of 0.1 s"))'
}

@test "a failure that comes and goes is kept, and called so" {
    solver
    program flaky.c 'unsigned char lot; getrandom(&lot, 1, 0);' 'printf("%d\n", best + (lot < 40));'
    judge 1 stress flaky.c "${OWN[@]}" --json
    record '.verdict == "WA" and (.counterexample | .flaky and .output != .expected)'
}

@test "a generator that is seeded by the clock gives a new input at every call" {
    solver
    generator clock.c 'time(0)'
    judge 1 stress wrong.c "${OWN[@]}" --gen clock.c
    contains "$OUT" '--seed cannot repeat this search'
    lacks "$OUT" Repeat
}

@test "a search that tests nothing is an error" {
    solver
    generator fixed.c 1
    program dies.c 'fputs("no luck", stderr); return 1;'
    refused 'fixed.c printed the same input 20 times' stress ref.c "${OWN[@]}" --gen fixed.c --count 20
    refused 'because the generator failed' stress ref.c "${OWN[@]}" --gen dies.c --count 5
    refused 'dies.c exited with code 1: no luck' stress wrong.c "${OWN[@]}" --ref dies.c --count 5

    modern sum
    refused 'validate.c rejected it' stress sum ref.c --gen fixed.c --count 5
    put sum/data/secret/test_group.yaml 'input_validator_args: [small]'
    refused 'with the arguments of secret/02-many' stress sum ref.c --gen fixed.c --count 5
    cp dies.c sum/submissions/accepted/reference.c
    judge 3 stress sum ref.c --count 5
    contains "$ERR" 'because the reference failed'
}

@test "what the reference or the validator refuses is not held against the submission" {
    solver
    program picky.c 'if (best < 0) abort();' 'printf("%d\n", best);'
    judge 0 stress wrong.c "${OWN[@]}" --ref picky.c --count 150 --json
    record '.search.reference_failed > 0 and (.notes[0] | contains("picky.c aborted"))'

    modern sum
    printf '%s\n' 'stress:' '  - 101 {seed}' '  - "{1..3} {seed}"' >>sum/judge.yaml
    judge 0 stress sum sum/submissions/wrong_answer/overflows.c --seed 1 --count 40 --json
    record '.search | .invalid > 0 and .judged > 0 and .invalid + .judged == 40'
}

@test "the output validator decides, and its failure is the judge's" {
    solver
    package
    add_case secret/1 $'1\n1' 1
    put p/output_validator/near.c '#include <stdio.h>' '#include <stdlib.h>' \
        'int main(int argc, char **argv) { int answer, output;' 'fscanf(fopen(argv[2], "r"), "%d", &answer);' \
        'return scanf("%d", &output) != 1 ? 1 : abs(answer - output) < 5 ? 42 : 43; }'
    judge 1 stress p wrong.c "${OWN[@]}" --json
    record '.counterexample.input == "1\n-5\n"'
    program silent.c
    judge 3 stress p silent.c "${OWN[@]}"
}

@test "an interactive problem is searched through its interactor" {
    solver
    package 'type: interactive'
    add_case secret/1 $'1\n1' ''
    put p/output_validator/ask.c '#include <stdio.h>' 'int main(int argc, char **argv) {' \
        'FILE *input = fopen(argv[1], "r"); int n, x, best = -1000;' 'fscanf(input, "%d", &n); printf("%d\n", n);' \
        'while (n-- && fscanf(input, "%d", &x)) printf("%d\n", x), best = x > best ? x : best;' \
        'fflush(stdout); return scanf("%d", &x) == 1 && x == best ? 42 : 43; }'
    judge 1 stress p wrong.c "${OWN[@]}" --json
    record '.counterexample | .input == "1\n-1\n" and .expected == ""'
}

@test "a repeated case is judged on all its runs" {
    solver
    package
    add_case secret/1 $'1\n1' 1
    put p/judge.yaml 'repeat: {runs: 3}'
    judge 1 stress p wrong.c "${OWN[@]}" --json
    record '.cases[0].message | startswith("run 1 of 3")'
}

@test "output that is huge, or is not text, leaves the record whole" {
    solver
    program bytes.c 'fwrite("\xff\0z", 1, 3, stdout);'
    judge 1 stress bytes.c "${OWN[@]}" --json --shrink-seconds 0
    record '(has("shrink") | not) and (.counterexample | .output_base64 == "/wB6" and (.truncated | not))'
    program flood.c 'for (int i = 0; i < 700000; i++) fputs("\xe2\x82\xac", stdout);'
    judge 1 stress flood.c "${OWN[@]}" --json --shrink-seconds 0
    record '.counterexample | .truncated and .output_bytes == 2100000 and (.output | utf8bytelength) == 1048575'
}

@test "Ctrl-C shows the best input so far" {
    solver
    program hangs.c 'int prctl(int, ...); if (n < 3) for (prctl(15, "stuck");;);' 'puts("no");'
    put big.txt 8 '1 1 1 1 1 1 1 1'
    "$JUDGE" stress hangs.c --ref ref.c --case big.txt -t 100 -j 1 --json --no-diagnose >out 3>&- &
    interrupt_at stuck 1
    jq -e '.shrink.stopped == "interrupt" and .counterexample.input == "4\n1 1 1 1\n"' out
}

@test "a terminal shows the progress" {
    solver
    on_terminal 80 0 stress ref.c --gen gen.c --ref ref.c --seconds 0.5
    contains "$OUT" 'passed in'
    contains "$OUT" 'No failure found'
}

@test "a submission that does not compile fails, and what is missing is named" {
    solver
    put broken.c nonsense
    judge 1 stress broken.c "${OWN[@]}" --json
    record '.verdict == "CE" and (has("search") | not)'
    refused 'broken.c does not compile' stress ref.c "${OWN[@]}" --gen broken.c
    refused 'give both --gen and --ref' stress wrong.c --gen gen.c
    refused '--args: "{n}" may hold' stress wrong.c "${OWN[@]}" --args '{n}'
    put tests/1.in 1 1
    put tests/1.ans 1
    refused 'tests has no generator' stress tests wrong.c
    refused 'must be given with --ref' stress tests wrong.c --gen gen.c
    refused 'no case of tests matches' stress tests wrong.c --case 2
    tar czf tests.tar.gz tests
    refused 'which is an archive' stress tests.tar.gz wrong.c "${OWN[@]}" --save
}

@test "calls of the user's that give no input are the user's fault, not the package's" {
    refused 'no input could be used' stress sortcards --args 'random 1 {seed}' --count 3 \
        "$ROOT/solutions/sortcards/insertion_sort.c"
}
