#!/usr/bin/env bats
# An assignment in the hands of a teacher: grading, reports, exports and the setter's commands.
# shellcheck disable=SC2016,SC2030,SC2031 # jq has variables too, and the helpers share OUT

load helpers
load packages
load assignments

course() {
    assignment <<'YAML'
# The answer to the hidden test is 1234.
reference: solution.py
tests:
  - {name: open, input: "2\n", args: [--to, a b], files: [data.txt], hint: Double it.}
  - {name: call, call: twice(4)}
  - {name: secret, input: "617\n", hidden: true, points: 2, hint: Try a large number.}
checks:
  - {name: own work, forbids: [eval], required: true}
  - {name: units, unit_tests: test_open.py, points: 2}
  - {name: unseen, unit_tests: test_unseen.py, hidden: true, points: 4, hint: And below zero?}
rubric: {style: 10}
YAML
    local main='print(twice(int(input())))' unit=('import unittest, cards' 'class T(unittest.TestCase):')
    put hw/data.txt 'given data'
    put hw/solution.py 'def twice(n): return n + n' "$main"
    put hw/test_open.py "${unit[@]}" '    def test_two(self): self.assertEqual(cards.twice(2), 4)'
    put hw/test_unseen.py "${unit[@]}" '    def test_low(self): self.assertEqual(cards.twice(-777), -1554)'
    put class/ada/cards.py 'def twice(n): return 2 * n' "$main"
    put class/bob/mine.py 'def twice(n): return n * n if n != 2 else 5' "$main"
    put class/cy/cards.py 'def twice(n): return eval("2 * n")' "$main"
    put class/bob/judge.yaml 'tests: [{output: 5, points: 100}]'
}

@test "a class gets its automatic points, and its grades once the rubric is marked" {
    course
    judge 0 grade hw class -o out
    contains "$OUT" 'Graded 0 of 3 students, 3 unmarked'
    contains "$OUT" 'cy: no automatic points, as "own work" failed'
    contains "$OUT" 'under the header student,rubric:style'
    OUT=$(<out/results.jsonl)
    records 'map([.score, .max_score, .status, .grade]) ==
        [[10, 20, "unmarked", null], [0, 20, "unmarked", null], [0, 20, "unmarked", null]]'

    printf '\xef\xbb\xbfStudent;Rubric: Style\r\nada;7,5\r\nbob;\r\ncy;10\r\n' >out/overrides.csv
    judge 0 grade hw class -o out --json
    records 'map(select(.type == "result") | [.score, .grade]) == [[17.5, 87.5], [0, null], [10, 50]]'
    contains "$(<out/grades.csv)" 'hw_verdict,hw_rubric:style'
    contains "$(<out/feedback/ada.txt)" 'style: 7.5 of 10'

    put out/overrides.csv student,rubric:style ada,11
    refused 'overrides.csv:2: rubric:style: the grade must be a number from 0 to 10' grade hw class -o out
    put out/overrides.csv student,rubric:stile ada,1
    refused 'the rubric has no "stile", only style' grade hw class -o out
}

@test "feedback explains every open failure, and nothing hidden but its hint" {
    course
    judge 0 grade hw class -o out
    local feedback part
    feedback=$(<out/feedback/bob.txt)
    for part in "Arguments --to 'a b'" data.txt 'given data' 'Double it.' 'Try a large number.' \
        '`twice(4)` returned `16`, expected `8`' 'test_open.py:3: 5 != 4' 'Hint: And below zero?'; do
        contains "$feedback" "$part"
    done
    for part in 617 1234 777 1554 test_low; do lacks "$feedback" $part; done
    contains "$(<out/index.html)" '"name":"unseen/test_low","passed":false'

    judge 1 run hw class/bob/mine.py --format gradescope
    OUT=$(jq -c . <<<"$OUT")
    record '.tests[-1] == {name: "unseen/test 1", status: "failed", visibility: "hidden",
        score: 0, max_score: 4, output: ""}'
    judge 1 run hw class/cy/cards.py --format junit
    contains "$OUT" 'failures="1"'
}

@test "what the reference fails too costs nobody a mark, and is not exported" {
    put hw/solution.c 'int twice(int n) { return 2 * n; }'
    put class/ada.c 'int twice(int n) { return n + n; }'
    put hw/main.c 'int main(void) { int unused; }'
    put hw/style.sh 'exit 1'
    local yaml failure
    while IFS='|' read -r yaml failure; do
        printf 'reference: solution.c\n%b\n' "$yaml" | assignment
        judge 0 grade hw class -o out --json
        records '.[0] | .status == "needs_review" and .grade == null'
        contains "$OUT" "but the reference fails $failure"
        refused 'its reference fails' export hw --to gradescope
    done <<'ROWS'
tests: [{call: twise(1), returns: 2}]|the test
tests: [{call: twice(1), returns: 2}]\nchecks: [{script: style.sh, points: 1}]|the check
tests: [{output: ""}]\nprovide: main.c\nflags: {c: -Wall -Werror}|to compile
ROWS

    assignment <<<$'reference: solution.c\ntests: [{call: twice(1)}]\nchecks: [{script: style.sh}]'
    put class/bob.c 'int twice(int n) { return n; }'
    judge 0 grade hw class -o out --json
    records 'map(.grade) == [100, 0]'

    assignment <<<$'reference: solution.py\nlanguages: [c]\ntests: [{call: twice(1), returns: 3}]'
    put hw/solution.py 'pass'
    judge 0 grade hw class -o out --json
    records '.[0].grade == 0'
}

@test "a Java call without a value is exported too" {
    assignment <<<$'reference: A.java\ntests: [{call: greet()}]'
    put hw/A.java 'class A { static void greet() { System.out.println("Hi"); } }'
    judge 0 export hw --to students
    judge 0 run hw-students hw/A.java
}

@test "checks come from the cache until their files change, and shards give the same marks" {
    own_cache
    course
    put marks.csv student,rubric:style ada,1 bob,2 cy,3
    judge 0 grade hw class -o whole --overrides marks.csv
    judge 0 grade hw class -o one --shard 1/2 --overrides marks.csv
    judge 0 grade hw class -o two --shard 2/2 --overrides marks.csv
    judge 0 merge one two -o merged
    diff whole/grades.csv merged/grades.csv
    diff -r whole/feedback merged/feedback

    cp whole/results.jsonl before.jsonl
    sed -i 's/, 4)/, 5)/' hw/test_open.py
    judge 0 grade hw class -o whole --overrides marks.csv
    judge 1 diff before.jsonl whole/results.jsonl --json
    records 'map(select(.check == "units/test_two" and .regression)) | length > 0'
    judge 0 grade hw class -o two --shard 2/2 --overrides marks.csv
    judge 2 merge one two -o merged

    assignment <<<'checks: [{script: dice.sh, points: 1}]'
    put hw/dice.sh 'od -An -N8 -tx8 /dev/urandom'
    judge 0 grade hw class -o dice --json
    local first=${OUT%%$'\n'*}
    judge 0 grade hw class -o dice --json
    records '.[0].checks == $first.checks' --argjson first "$first"
    judge 0 grade hw class -o dice --json --no-cache
    records '.[0].checks != $first.checks' --argjson first "$first"
}

@test "the students' copy judges as the assignment does, and holds nothing hidden" {
    course
    put hw/hidden/9.in 31337
    put hw/notes.txt 'for the teacher'
    judge 0 export hw --to students
    contains "$OUT" 'with 4 of the 11 automatic points'
    contains "$OUT" '2 hidden tests, 1 hidden check'
    run grep -rE '617|1234|777|31337|n \+ n|teacher|secret|unseen' hw-students
    [ "$status" = 1 ]
    judge 0 run hw-students class/ada/cards.py
    judge 1 run hw-students class/bob/mine.py --json
    verdicts 'open=WA, call=WA'
    checks 'own work=0, units/test_two=0!'
    refused 'hw-students already exists' export hw --to students

    judge 0 export hw --to students -o copy.zip
    judge 0 run copy.zip class/ada/cards.py
    sed -i 's/files: \[data.txt\]/files: [solution.py]/' hw/judge.yaml
    refused 'solution.py, which students must not see' export hw --to students -o other
    [ ! -e other ]
    refused 'is no assignment' export bridgehand --to students
}

@test "the autograder's zip gives the automatic points, with a base too" {
    course
    judge 0 export hw --to gradescope
    contains "$OUT" 'give that 10 points'
    python3 -m zipfile -e hw-gradescope.zip source
    contains "$(<source/setup.sh)" python3-pytest
    tar -tzf source/judge-source.tar.gz judge/cli/main.c Makefile scripts/setup
    sed "s|/autograder|$WORK|g; s|/usr/local/bin/judge|$JUDGE|" source/run_autograder >autograder
    mkdir results
    cp -r class/ada submission
    sh autograder
    OUT=$(jq -c . results/results.json)
    record '.score == 10'

    put hands/judge.yaml 'base: bridgehand' 'checks: [{defines: [Shuffle], points: 25}]'
    judge 0 export hands --to gradescope
    python3 -m zipfile -e hands-gradescope.zip unzipped
    judge 0 run unzipped/problems/hands "$ROOT/problems/bridgehand/submissions/accepted/reference.c" --json
    record '.score == 125'
}

@test "a new assignment verifies, until its reference loses a point" {
    judge 0 new --assignment 'lab 1'
    judge 0 verify --strict 'lab 1'
    refused 'already exists' new --assignment 'lab 1'
    sed -i 's/free(numbers);//' 'lab 1/solution.c'
    judge 1 verify 'lab 1'
    contains "$OUT" 'it fails the check "memory": solution.c:20'
    assignment <<<'tests: [{output: 1}]'
    judge 1 verify --strict hw
    contains "$OUT" 'has no reference'
}

@test "gen, stress and mutate take an assignment" {
    assignment <<'YAML'
title: Double
reference: solution.c
generator: generate.py
cases: {hidden/small: 3}
YAML
    put hw/solution.c '#include <stdio.h>' 'int main(void) { int n; scanf("%d", &n); printf("%d", 2 * n); }'
    put hw/generate.py 'import sys' 'print(int(sys.argv[1]) % 100)'
    judge 0 gen hw
    [ "$(<hw/hidden/small.ans)" = 6 ]
    echo 'tests: [{call: 1, returns: 1}, {args: [x], input: 1}]' >>hw/judge.yaml
    echo 'stress: "{seed}"' >>hw/judge.yaml
    put wrong.py 'print(2 * min(int(input()), 50))'
    judge 1 stress hw wrong.py --save
    judge 1 run hw wrong.py --json
    record '.cases | map(select(.verdict == "WA").name[:7]) == ["hidden/"]'
    judge 0 mutate hw --json --mutants 3
    rm -r hw/hidden
    assignment <<<$'reference: solution.c\ngenerator: generate.py\nchecks: [{warnings: none}]'
    refused 'new inputs cannot be tried' stress hw wrong.py
    refused 'has only checks' mutate hw
}
