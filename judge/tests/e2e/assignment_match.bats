#!/usr/bin/env bats
# The six ways to match an output, and how a failure in each is shown.

load helpers
load packages
load assignments

# prints FILE TEXT: makes a program that prints TEXT, with its escapes.
prints() {
    put "$1" 'import sys' "sys.stdout.write('$2')"
}

@test "a pyramid on one line passes as tokens, and as nothing stricter" {
    put plain/1.in 2
    put plain/1.ans ' *' '* *'
    prints flat.py '* * *\n'
    prints padded.py ' * \r\n* *\n\n'
    prints crlf.py ' *\r\n* *\r\n'
    judge 0 run plain flat.py
    judge 1 run plain flat.py --match lines
    contains "$OUT" 'line 1: expected " *", got "* * *"'
    contains "$OUT" 'Answer'
    judge 0 run plain padded.py --match lines
    judge 1 run plain padded.py --match exact
    contains "$OUT" 'line 1, column 3: expected a newline, got a space'
    judge 0 run plain crlf.py --match exact
    refused '--match takes tokens, lines' run plain flat.py --match line
    put patterns/1.in 2
    put patterns/1.ans '(*'
    refused 'the answer of 1: the pattern has a mistake' run patterns flat.py --match regex
    refused 'a tolerance does not go with "match: exact"' run plain flat.py --match exact --tolerance 1
    refused '--match has no effect' run bridgehand flat.py --match lines
}

@test "each test may have its own way, case and tolerance" {
    assignment <<'YAML'
match: lines
tolerance: 0.01
tests:
  - {name: lines, output: "Enter n: the Sum is 5.001\nBye"}
  - {name: contains, match: contains, ignore_case: true, output: "sum is\nbye\n"}
  - {name: order, match: contains, output: "Bye\nSum"}
  - {name: regex, match: regex, output: '^Bye$'}
  - {name: no regex, match: regex, output: "sum\n"}
  - {name: numbers, match: numbers, output: 5}
  - {name: no numbers, match: numbers, output: "5 6"}
YAML
    prints a.py 'Enter n: the Sum is 5.00\nBye\n'
    judge 1 run hw a.py --json
    verdicts 'lines=AC, contains=AC, order=WA, regex=AC, no regex=WA, numbers=AC, no numbers=WA'
    record '[.cases[].message | values] == [
        "the output lacks \"Sum\" after \"Bye\"; it has that only earlier",
        "nothing in the output matches the pattern \"sum\"",
        "number 2 is missing: expected \"6\""]'
    judge 1 run hw a.py --case order
    contains "$OUT" 'Must have'
    judge 1 run hw a.py --case 'no regex'
    contains "$OUT" 'Pattern'
}

@test "a bad pattern is refused, and a runaway one is never a student's 0" {
    prints a.py 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!b\n'
    assignment <<<$'match: regex\ntests:\n- name: x\n  output: "a(b"'
    refused 'judge.yaml:4: the pattern has a mistake at byte 3: missing closing' run hw a.py
    assignment <<<$'match: regex\nreference: judge.yaml\ntests: [{input: 1}]'
    refused 'a pattern cannot be left to the reference' run hw a.py
    assignment <<<'tests: [{output: 1, match: contains, tolerance: 1}]'
    refused 'judge.yaml:1: tolerance does not go with "match: contains"' run hw a.py
    assignment <<<'tests: [{output: 1, match: regexp}]'
    refused 'regex' run hw a.py

    assignment <<<'tests: [{output: "^(a|aa)+b", match: regex}]'
    judge 3 run hw a.py --json
    record '.verdict == "JE" and .score == null and (.message | test("pattern was cut off"))'
}
