#!/usr/bin/env bats
# An assignment's judge.yaml: its tests, its points, its reference and its base.

load helpers
load packages
load assignments

DOUBLES='print(2 * int(input()))'

@test "written tests, tests in files and hidden ones earn their points" {
    assignment <<'YAML'
title: Doubling
tests:
  - {name: one, input: "1\n", output: 2}
  - {input: "5\n", output: 10, points: 2.5, hidden: true}
YAML
    put hw/3.in 3
    put hw/3.ans 6
    put hw/hidden/9.in 9
    put hw/hidden/9.ans 18
    put right.py "$DOUBLES"
    put small.py 'print(2 * min(3, int(input())))'
    judge 0 run hw right.py --json
    record '.score == 5.5 and .max_score == 5.5 and .notes == [] and .checks == []'
    judge 1 run hw small.py --json
    verdicts 'one=AC, test 2=WA, 3=AC, hidden/9=WA'
    record '.score == 2'
    judge 0 run hw small.py --samples --json
    verdicts 'one=AC, 3=AC'
}

@test "a file that judge.yaml names is no test of its own, and hides no others" {
    assignment <<'YAML'
reference: solution.py
provide: [input3.txt]
tests: [{name: big, input: {file: ./big.in}, hidden: true}]
checks: [{unit_tests: [test.py, input2.txt], hidden: true}]
YAML
    local file
    for file in big.in input{2,3}.txt tests/4.in hidden/5.in.txt; do put "hw/$file" 1; done
    put hw/hidden/5.yaml 'args: [a]'
    put hw/hidden/5.out.txt 2
    put hw/test.py 'def test_nothing(): assert 1'
    put hw/solution.py 'import sys' 'print(len(sys.argv))'
    judge 0 run hw hw/solution.py --json
    verdicts 'big=AC, 4=AC, hidden/5=AC'
    record '.notes == []'
}

@test "a plain folder stays one, whatever lies in hidden/" {
    assignment <<<'add_last_newline: true'
    put hw/1.in 1
    put hw/1.ans 2
    put hw/hidden/2.in 2
    put right.py "$DOUBLES"
    judge 0 run hw right.py --json
    record '.score == 100 and (.cases | length) == 1'
}

@test "a test has arguments, files to read, files to write and an exit code" {
    assignment <<'YAML'
tests:
  - name: copies
    args: [input1.txt]
    files: [input1.txt]
    output_files: {copy.txt: expected/copy.txt}
  - {name: usage, output: usage, exit_code: 2}
YAML
    put hw/input1.txt 'a b'
    printf '\xef\xbb\xbfa b\r\n' | install -D /dev/stdin hw/expected/copy.txt
    local usage='if len(sys.argv) < 2: print("usage"); sys.exit'
    put right.py 'import os, shutil, sys' "$usage(2)" 'shutil.copy(sys.argv[1], "copy.txt")'
    put wrong.py 'import sys' "$usage(0)" 'open("copy.txt", "w").write("a c")'
    put links.py 'import os, sys' "$usage(1)" 'os.symlink(sys.argv[1], "copy.txt")'
    judge 0 run hw right.py
    judge 1 run hw wrong.py --json
    verdicts 'copies=WA, usage=WA'
    record '[.cases[].message] == ["copy.txt, line 1: expected \"a b\", got \"a c\"",
        "exited with code 0, expected 2"]'
    judge 1 run hw links.py --json
    record '.score == 0 and .cases[1].verdict == "RTE"'
    put idle/main.py 'pass'
    put idle/copy.txt 'a b'
    judge 1 run hw idle --json
    record '.cases[0].message == "did not write the file copy.txt"'
}

@test "the reference supplies what is left out, and a changed one is run again" {
    own_cache
    assignment <<'YAML'
reference: solution.py
tests:
  - {name: written, input: "4\n", output_files: [log]}
YAML
    put hw/hidden/7.in 7
    put hw/solution.py "$DOUBLES" 'open("log", "w").write("done")'
    put right.py "$DOUBLES" 'open("log", "w").write("done")'
    put silent.py "$DOUBLES" 'open("log", "w")'
    judge 0 run hw right.py
    judge 1 run hw silent.py --json
    verdicts 'written=WA, hidden/7=AC'

    put hw/solution.py 'print(3 * int(input()))' 'open("log", "w").write("done")'
    judge 1 run hw right.py --json
    verdicts 'written=WA, hidden/7=WA'

    put hw/solution.py 'raise SystemExit(4)'
    judge 3 run hw right.py --json
    record '.verdict == "JE" and .score == null'
    contains "$OUT" 'the reference solution.py gives no output for the test \"written\"'

    put hw/solution.py 'import sys' 'print("Usage:", sys.argv[0], open("log", "w").write(""))'
    judge 3 run hw right.py --json
    contains "$OUT" 'the reference prints its own path'
}

@test "a check adds its points, fails the run and leaves the verdict alone" {
    assignment <<'YAML'
tests: [{output: hi}]
checks: [{name: tidy, warnings: none, points: 2}]
rubric: {style: 10}
YAML
    put clean.c '#include <stdio.h>' 'int main(void) { puts("hi"); }'
    put unused.c '#include <stdio.h>' 'int main(void) { int n; puts("hi"); }'
    put broken.c 'int main('
    judge 0 run hw clean.c --json
    checks 'tidy=2'
    record '.score == 3 and .max_score == 3'
    judge 1 run hw unused.c --json
    checks 'tidy=0!'
    record '.verdict == "AC" and .score == 1'
    judge 1 run hw broken.c --json
    checks 'tidy=0!'
    record '.verdict == "CE" and .score == 0 and .max_score == 3'

    sed -i 's/points: 2/required: true/' hw/judge.yaml
    judge 1 run hw unused.c --json
    record '.verdict == "AC" and .score == 0 and .unmet_check == "tidy"'
}

@test "an assignment may have nothing but checks" {
    assignment <<<'checks: [{warnings: none, points: 2}]'
    put clean.c 'int main(void) { return 0; }'
    judge 0 run hw clean.c --json
    record '.verdict == "AC" and .score == 2 and .complete'
    refused 'has no cases' run hw clean.c --case x
}

@test "a base keeps its cases, its validator and its points" {
    assignment <<'YAML'
base: bridgehand
checks: [{warnings: none, points: 5}]
YAML
    judge 0 run hw "$ROOT/problems/bridgehand/submissions/accepted/reference.c" --json
    record '.problem == "hw" and .score == 105 and .max_score == 105'

    package 'validation: custom'
    put p/problem.yaml 'name: P' 'validation: custom' 'limits: {time_limit: 1}'
    put p/output_validators/check.py 'raise SystemExit(42 if int(input()) % 4 == 0 else 43)'
    add_case sample/1 2 ''
    add_case secret/1 4 ''
    add_case secret/2 5 ''
    assignment <<'YAML'
base: ../p
time_limit: 5
tests: [{name: own, input: "1\n", output: 2, points: 3}]
YAML
    put right.py "$DOUBLES"
    judge 1 run hw right.py --json
    verdicts 'sample/1=AC, secret/1=AC, secret/2=WA, own=AC'
    record '.score == 53 and .max_score == 103'
}

@test "a mistake in the file gets its line, and the nearest right key" {
    put a.py 'pass'
    local yaml message
    while IFS='|' read -r yaml message; do
        printf '%b\n' "$yaml" | assignment
        refused "$message" run hw a.py
    done <<'ROWS'
title: A\ntest: []|judge.yaml:2: unknown key "test"; did you mean "tests"?
tests:\n- output: 1\n  pionts: 2|judge.yaml:3: unknown key "pionts"; did you mean "points"?
tests:\n  output: 1|tests must be a list
tests:\n- input: 1|judge.yaml:2: this test needs an output, or the assignment a reference
tests:\n- {name: a, output: 1}\n- {name: a, output: 1}|judge.yaml:3: another test is called "a"
tests:\n- {output: 1, files: [deck]}|judge.yaml:2: "deck" is not in the assignment's folder
tests:\n- {output: 1, files: [../a.py]}|would lie outside the program's folder
tests:\n- {output_files: {a/b: judge.yaml}}|needs a name without a folder
tests:\n- {output: 1, points: -1}|judge.yaml:2: points
checks:\n- {name: a}|judge.yaml:2: a check needs one of
checks:\n- {warnings: none, memory: clean}|memory and warnings need a check each
checks:\n- {forbids: [while]}|judge.yaml:2: "while" is no function
checks:\n- {forbid: qsort}|did you mean "forbids"?
tests: [{output: 1}]\nlanguages: [pyton]|judge.yaml:2: unknown language "pyton"
tests: [{output: 1}]\nflags: -ansi|judge.yaml:2: flags must name their language
tests: [{output: 1}]\nrubric: {style: }|the rubric's "style" needs its points
base: .|judge.yaml:1: cannot build on ".": it has a base of its own
title: A|has neither tests nor checks
ROWS
    package
    add_case secret/1 1 2
    put p/judge.yaml 'checks: []'
    refused 'judge.yaml:1: checks is for an assignment' run p a.py
}
