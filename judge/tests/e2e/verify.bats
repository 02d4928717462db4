#!/usr/bin/env bats
# judge verify: what it finds, and how it reports that.

load helpers
load packages

@test "a new package passes, and its records come in a fixed order" {
    modern sum
    judge 0 verify --strict --json sum
    records 'map(.topic // .submission // .type) == ["generator", "inputs", "outputs",
        "accepted/reference.c", "wrong_answer/overflows.c", "timing", "summary"]'
    submission wrong_answer/overflows.c '.verdict == "WA" and .expected == "WA" and .as_expected'
    record '.passed and .submissions.passed == 2'
}

@test "new offers a checker, an interactor and subtasks" {
    judge 0 new multiple --checker
    judge 0 new asked --interactor --subtasks
    judge 0 verify --strict --json multiple asked
    records 'map(select(.submission == "wrong_answer/overflows.c") | .score) == [0, 30]'
    refused 'leave out --checker' new other --checker --interactor
    refused 'are for a problem' new other --assignment --subtasks
}

@test "identical inputs are named, unless they are links or differ in their arguments" {
    modern sum
    for name in copy other; do
        cp sum/data/sample/01.in "sum/data/secret/$name.in"
        cp sum/data/sample/01.ans "sum/data/secret/$name.ans"
    done
    put sum/data/secret/other.yaml 'args: ["5"]'
    ln -s ../sample/01.in sum/data/secret/link.in
    ln -s ../sample/01.ans sum/data/secret/link.ans
    judge 0 verify --json sum
    finding warning 'sum/data/secret/copy.in: identical to the input of sample/01'
    record '.findings.warning == 1'
}

@test "validators that take junk, or crash on it, are named" {
    modern sum
    rm -r sum/data/invalid_input sum/submissions/wrong_answer
    put sum/input_validators/validate.c 'int main(void) { return 42; }'
    put sum/output_validator/check.c '#include <stdio.h>' 'int seen[9];' \
        'int main(void) { long n = 0; scanf("%ld", &n); return n == -2000000000 ? seen[n] : 42; }'
    judge 1 verify --json sum
    finding warning 'no input validator rejects an empty file, nor random bytes, nor random text'
    finding warning 'no input validator rejects an input with spaces at the ends of lines, nor'
    finding warning 'the output validator accepts random text on every case'
    finding fault 'prints the answer with -2000000000 for each number on sample/01 would get no verdict'
}

@test "new puts a package in problems/, gives each its own uuid, and never overwrites" {
    mkdir -p problems/empty
    judge 0 new one
    judge 0 new elsewhere/two
    [ "$(grep uuid problems/one/problem.yaml)" != "$(grep uuid elsewhere/two/problem.yaml)" ]
    put problems/one/problem.yaml mine
    refused 'problems/one already exists' new one
    refused 'problems/empty already exists' new empty
    refused 'lower-case letters and digits' new 'My "Problem"'
    [ "$(<problems/one/problem.yaml)" = mine ]
}

@test "the text view has the matrix, and explains an unexpected verdict" {
    modern sum
    cp sum/submissions/wrong_answer/overflows.c sum/submissions/accepted/
    judge 1 verify sum
    contains "$OUT" 'sum  FAILED'
    grep -qE '^  ! overflows.c +WA .* \. \.W$' <<<"$OUT"
    contains "$OUT" 'accepted/overflows.c: secret/02-many got WA, but the folder accepted permits only AC'
    contains "$OUT" 'Failed: 1 problem, 2 of 3 submissions as expected'
    judge 1 verify -q sum
    lacks "$OUT" reference.c
}

@test "the matrix goes by groups when the cases do not fit" {
    modern sum
    for i in $(seq 70); do
        cp sum/data/sample/01.in "sum/data/secret/x$i.in"
        cp sum/data/sample/01.ans "sum/data/secret/x$i.ans"
    done
    judge 0 verify sum
    grep -qE '^    overflows.c +WA .* AC +WA$' <<<"$OUT"
    judge 0 verify -v sum
    grep -qE ' \.W\.{70}$' <<<"$OUT"
}

@test "a failure past the first one is found where the expectation forbids it" {
    modern sum
    put sum/submissions/wrong_answer/late.c '#include <stdio.h>' \
        'int main(void) { int n; scanf("%d", &n); return n == 100; }'
    judge 1 verify --json sum
    submission wrong_answer/late.c '.verdict == "WA" and (.as_expected | not)
        and (.reasons[0] | contains("secret/02-many got RTE"))'
}

@test "every fault is named with its line, and a broken package does not stop the others" {
    modern problems/broken
    modern problems/sound
    printf 'colour: red\nshape: round\n' >>problems/broken/problem.yaml
    rm problems/broken/data/sample/01.ans
    judge 1 verify --json
    finding fault 'problems/broken/problem.yaml:8'
    finding fault 'problems/broken/problem.yaml:9'
    finding fault 'problems/broken/data/sample/01.in'
    records 'map(select(.as_expected) | .problem) == ["sound", "sound"]'
}

@test "solutions beside problems/ have to be accepted" {
    modern problems/sum
    mkdir -p solutions/sum
    cp problems/sum/submissions/*/*.c solutions/sum/
    judge 1 verify --json sum
    submission solutions/reference.c '.as_expected'
    submission solutions/overflows.c '.expected == "AC" and (.as_expected | not)'

    # The slowest that must be in time may be one of them.
    put solutions/sum/slow.py 'import time' 'while time.process_time() < 0.3: pass' \
        'print(sum(map(int, open(0).read().split()[1:])))'
    judge 1 verify problems/sum --json
    records 'any(.below.submission == "solutions/slow.py")'
}

@test "inputs and outputs that the validators misjudge are faults" {
    modern sum
    put sum/data/sample/01.in 3 1 2 03
    put sum/data/invalid_input/fine.in 1 1
    for name in invalid_output/right valid_output/wrong invalid_output/wrong valid_output/right; do
        put "sum/data/$name.in" 1 5
        put "sum/data/$name.ans" 5
        if [[ $name == */right ]]; then put "sum/data/$name.out" ' 5'; else put "sum/data/$name.out" 6; fi
    done
    judge 1 verify --json sum
    finding fault 'sum/data/sample/01.in: rejected by validate.c (it exited with code 43): line 4'
    finding fault 'sum/data/invalid_input/fine.in: no input validator rejects it'
    finding fault 'sum/data/invalid_output/right.out: the output validator accepts it'
    finding fault 'sum/data/valid_output/wrong.out: the output validator rejects it'
    record '.findings.fault == 4'
}

@test "a validator that fails is a judge error" {
    modern sum
    put sum/output_validator/check.c 'int main(void) { return 1; }'
    judge 3 verify --json sum
    submission accepted/reference.c '.verdict == "JE" and .level == "error" and (.as_expected | not)'
    finding error sum/data/sample/01.ans
    judge 3 verify --format junit sum
    contains "$OUT" 'failures="0" errors="3"'
}

@test "what cannot run here is skipped, and never passed" {
    modern sum
    put .config/judge/languages.yaml 'absent: {title: Absent, extensions: .absent, compiler: no-such-tool,' \
        '  package: absent, run: "{runner} {entry}", entry: file}'
    put sum/submissions/accepted/a.absent x
    put sum/submissions/accepted/b.unheard x
    put sum/input_validators/format.ctd EOF
    judge 1 verify --strict sum
    judge 0 verify --json sum
    submission accepted/a.absent '.verdict == null and .as_expected == null and .level == "skipped"'
    submission accepted/b.unheard '.verdict == null and .message == "its language is unknown"'
    finding skipped 'format.ctd was not run: checktestdata is not set up'
    records 'all(.topic != "inputs" or .level != "passed")'
    record '.submissions.skipped == 2 and .submissions.passed == 2'
    judge 0 verify --format junit sum
    contains "$OUT" 'failures="0" errors="0" skipped="3"'
}

@test "a problem on which nothing can be judged gets a warning" {
    legacy sum
    mv sum/submissions/accepted/reference.{c,unheard}
    judge 1 verify --strict --json -t 1 sum
    finding warning 'no submission was judged'
}

@test "the summary for CI fails with a fault, though every submission is as expected" {
    modern sum
    put sum/data/invalid_input/fine.in 1 1
    judge 1 verify --json sum
    summary=$("$ROOT/scripts/summary.jq" <<<"$OUT")
    contains "$summary" '## Failed: 1 fault, 2 submissions as expected'
    contains "$summary" 'fine.in: no input validator rejects it'
}

@test "a checktestdata script runs once the language table has its tool" {
    modern sum
    put .config/judge/languages.yaml 'ctd: {title: Checktestdata, extensions: .ctd, compiler: grep,' \
        '  package: grep, run: "{runner} -q -x -f {entry}", entry: file}'
    put sum/input_validators/format.ctd 1 3
    judge 1 verify --json sum
    finding fault 'sum/data/secret/02-many.in: rejected by format.ctd'
    record '.findings.fault == 1 and .findings.skipped == 0'
}

@test "warnings fail it only with --strict" {
    modern sum
    put sum/submissions/stray.txt x
    judge 0 verify sum
    contains "$OUT" '1 warning'
    judge 1 verify --strict --format junit sum
    contains "$OUT" 'failures="1"'
}

@test "a problem.yaml that cannot be read is one fault" {
    judge 0 new sum
    put sum/problem.yaml 'name: ['
    judge 1 verify --json sum
    finding fault 'not valid YAML'
    records 'map(select(.level == "fault")) | length == 1'
}

@test "a submission that is barely too slow keeps its verdict, and gets a warning" {
    legacy sum
    put sum/problem.yaml 'name: Sum' 'limits: {time_safety_margin: 8}'
    burner sum/submissions/time_limit_exceeded/barely.c 30 0
    judge 0 verify --json -t 0.02 sum
    submission time_limit_exceeded/barely.c '.verdict == "TLE" and .limits.cpu_ms == 20
        and .cases[-1].name == "secret/01-one" and .cases[-1].exit_code == 0'
    finding warning 'on secret/01-one, which is not 8 times above the limit of 20 ms'
}

@test "a submission that only waits has no margin of CPU time" {
    legacy sum
    put sum/submissions/time_limit_exceeded/waits.c '#include <unistd.h>' 'int main(void) { sleep(30); }'
    judge 0 verify -t 0.05 sum
    contains "$OUT" 'waits.c, stopped by the wall clock'
}

@test "a case past the stopping point may show the margin" {
    legacy sum
    put sum/problem.yaml 'name: Sum' 'limits: {time_safety_margin: 4}'
    burner sum/submissions/time_limit_exceeded/later.c 30 5000
    judge 0 verify --json -t 0.02 sum
    submission time_limit_exceeded/later.c '.cases[-1].name == "secret/01-one"'
    records 'any(.above | .case == "secret/02-many" and .stopped)'
    lacks "$OUT" 'times above'
}

@test "memory that is used only past the time limit does not change the verdict" {
    legacy sum
    put sum/problem.yaml 'name: Sum' 'limits: {time_safety_margin: 20, memory: 16}'
    put sum/submissions/time_limit_exceeded/then_heavy.c '#include <time.h>' \
        'volatile char heap[64 << 20];' 'int main(void) { while (clock() < CLOCKS_PER_SEC / 10);' \
        'for (int i = 0; i < sizeof heap; i += 4096) heap[i] = 1; }'
    judge 0 verify --json -t 0.05 sum
    submission time_limit_exceeded/then_heavy.c '.verdict == "TLE"'
}

@test "an accepted submission near the limit gets a warning" {
    modern sum
    echo '  time_multipliers: {ac_to_time_limit: 50}' >>sum/problem.yaml
    burner sum/submissions/accepted/slow.c 0 50
    judge 1 verify --strict --json sum
    finding warning 'on secret/02-many, which is not 50 times below the limit of 1 s'
}

@test "a derived limit follows the slowest example, and run shares it without drift" {
    own_cache
    legacy sum
    put sum/problem.yaml 'name: Sum' 'limits: {time_multiplier: 1000}'
    burner sum/submissions/accepted/slow.c 0 40
    put sum/submissions/accepted/other.unheard x
    judge 0 verify --json sum
    limit=$(jq 'select(.type == "timing") | .limit_ms' <<<"$OUT")
    submission accepted/slow.c ".limits.cpu_ms == $limit and $limit >= 40000
        and ($limit - 1000 * .cases[-1].cpu_ms | . > -1 and . < 1001)"
    note=$(jq -r 'select(.submission == "accepted/slow.c") | .notes[0]' <<<"$OUT")
    contains "$note" 'times 1000, rounded up to a multiple of 1 s; 1 example cannot run here'
    judge 0 run --json sum sum/submissions/accepted/reference.c
    record ".limits.cpu_ms == $limit and .notes == [\"$note\"] and all(.cases[]; .cached | not)"

    edit sum/submissions/accepted/slow.c 's/? 40 :/? 00 :/'
    judge 0 run --json sum sum/submissions/accepted/reference.c
    record ".limits.cpu_ms < $limit"
}

@test "no limit is derived from examples that cannot run or that fail" {
    legacy sum
    mv sum/submissions/accepted/reference.c mine.c
    put sum/submissions/accepted/other.unheard x
    refused 'none can be derived (-t gives one): accepted/other.unheard' run sum mine.c
    judge 0 run -t 1 sum mine.c
    put sum/submissions/accepted/wrong.c 'int main(void) {}'
    refused 'accepted/wrong.c: it got WA' run sum mine.c
    judge 1 verify --json sum
    finding fault 'none can be derived'
}

@test "--tolerance and --checker change how outputs are checked" {
    modern sum
    put tests/1.in 1 1000
    put tests/1.ans 1001
    put any.c 'int main(void) { return 42; }'
    judge 1 run tests sum/submissions/accepted/reference.c
    judge 0 run --tolerance 0.01 tests sum/submissions/accepted/reference.c
    judge 0 run --checker any.c tests sum/submissions/accepted/reference.c
    refused 'a tolerance has no effect' run --checker any.c --tolerance 1 tests any.c
}

@test "an archive is verified in place, and gen does not pretend to write into it" {
    modern sum
    python3 -m zipfile -c sum.zip sum
    rm -r sum
    judge 0 verify --strict --json sum.zip
    record '.submissions.passed == 2'
    judge 0 gen --check sum.zip
    judge 1 gen sum.zip
    contains "$OUT" 'cannot be written into an archive'
}

@test "bad operands are refused" {
    refused 'there is no folder problems/ here' verify
    refused 'unknown problem "nothing"' verify nothing
    mkdir empty
    refused 'empty holds no problem' verify empty
}
