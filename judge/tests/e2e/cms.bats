# CMS tasks in the Italian layout: scores, checkers and graders.

load helpers
load packages
load grading
load cms

echoer() {
    put echo.c '#include <stdio.h>' 'int main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }'
}

# checked TYPE PARAMETERS OUTCOME...: a task on which echo.c gets these outcomes.
checked() {
    task "score_type: $1" "score_type_parameters: $2" "n_input: $(($# - 2))"
    local outcomes=("${@:3}")
    tests "${outcomes[@]/%/=1}"
    use_tool checker.c
    echoer
}

# scores STATUS SCORE
scores() {
    judge "$1" run t echo.c --json --no-diagnose
    record "(.score - $2 | fabs) < 1e-9"
}

@test "each score type combines the checker's outcomes as CMS does" {
    checked Sum 10 1 0.5 0 0.25 && scores 1 17.5
    checked GroupMin '[[40, 2], [60, 2]]' 0.5 0.25 1 0.5 && scores 0 40
    checked GroupMin '[[40, 2], [60, 2]]' 0 1 1 1 && scores 1 60
    checked GroupMul '[[40, 2], [60, 2], [0, 1]]' 0.5 0.25 1 0.5 1 && scores 0 35
    checked GroupThreshold '[[40, 2, 7], [50, 1, 7], [10, 1, 7]]' 7 0.5 7.5 0 && scores 1 40
    record '.cases[2].message == "its outcome 7.5 is above the threshold of 7"'
    checked GroupMin '[[30, "00[01]"], [70, ".*"]]' 1 0.5 0.25 && scores 0 32.5
    record '[.cases[].name] == ["input0", "input1", "subtask2/input0", "subtask2/input1", "input2"]'
}

@test "a checker's first line is for the contestant, and its failure is the judge's" {
    checked Sum 1 '0.5 translate:partial\nADMIN_MESSAGE: 3 of 6' '0 too short' 0
    scores 1 0.5
    record '[.cases[].message] == ["the output is partially correct", "too short",
        "the checker rejected the output"] and (.cases[0].judge_message | contains("3 of 6"))'
    for row in 'fail/exited with code 2' 'good/printed "good"' '-1/printed "-1"' '2/not from 0 to 1'; do
        checked Sum 1 "${row%/*}"
        judge 3 run t echo.c
        contains "$ERR" "${row#*/}"
    done
}

@test "a checker may be a compiled program or a script" {
    checked Sum 8 0.25
    rm t/check/checker.c
    gcc -o t/check/checker "$CMS/checker.c"
    scores 0 2
    put t/check/checker '#!/bin/sh' 'echo 0.5'
    scores 0 4
}

@test "without a checker, spacing is free but the lines and the letter case are not" {
    task
    tests ' a \t b\r\n\n\n=a b' 'a\nb=a b' 'a\n\nb=a\nb' 'A=a' '1.0=1'
    echoer
    judge 1 run t echo.c --json --no-diagnose
    record '[.cases[].verdict] == ["AC", "WA", "WA", "WA", "WA"] and .score == 20'
    judge 1 run t echo.c --json --no-diagnose --tolerance 0.1
    record '.score == 40'
    judge 1 run t echo.c --json --no-diagnose --match tokens
    record '.score == 60'
}

graded() {
    task 'public_testcases: 0'
    tests 1=2 2=4 5=10
    put t/gen/GEN '#ST: 30' 1 2 '#ST: 70' 5
    put t/sol/twice.h 'int twice(int n);'
    put t/sol/grader.c '#include <stdio.h>' '#include "twice.h"' '#ifdef EVAL' \
        'int main(void) { int n; scanf("%d", &n); printf("%d\n", twice(n)); }' '#endif'
    put t/sol/grader.py 'from twice import twice' 'print(twice(int(input())))'
    put t/sol/solution.c '#include "twice.h"' 'int twice(int n) { return 2 * n; }'
    put t/sol/small.py 'def twice(n): return min(2 * n, 4)'
}

@test "a grader is built with the solution, whatever that is called" {
    graded
    judge 0 run t/sol/solution.c
    put main.py 'def twice(n):' '    return 2 * n if n < 5 else n // 0'
    judge 1 run t main.py
    contains "$OUT" 'main.py:2'
    put mine.cpp 'int twice(int n) { return 2 * n; }'
    judge 1 run t mine.cpp
    contains "$OUT" 'does not take C++; its languages are c, python3'
    put both/a.py 'def twice(n): return 2 * n'
    put both/b.py ''
    refused 'name it twice.py' run t both
}

@test "verify demands full marks of the official solution, and shows those of the others" {
    graded
    put t/sol/template_c.c 'not C'
    judge 0 verify t --json
    submission sol/solution.c '.score == 100'
    submission sol/small.py '.score == 30'
    mv t/sol/small.py t/sol/solution.py
    judge 1 verify t
    judge 1 gen t
    contains "$OUT" 'does not run the generators of a CMS task'
}

@test "a class hands in functions, and sees only the public tests" {
    graded
    put class/ann/mine.c '#include "twice.h"' 'int twice(int n) { return n + n; }'
    put class/ann/grader.c 'int main(void) { return 1; }'
    cp t/sol/small.py class/bob.py
    put class/cat/answer.py 'def twice(n): return 2 * n'
    put class/cat/grader.py 'from answer import twice' 'if __name__ == "__main__": print(twice(1))'
    judge 0 grade t class -o out
    grades 'ann=100 bob=30 cat=100'
    lacks "$(cat out/feedback/bob*.txt)" 'expected "10"'
}

@test "an assignment may build on a task, but its graders cannot be handed out" {
    graded
    put a/judge.yaml 'title: A' 'base: ../t'
    judge 1 run a t/sol/small.py --json
    record '.score == 30'
    refused 'its base has CMS graders' export a --to students -o copy
}

@test "a contest lists its tasks in its own order, and other formats are refused by name" {
    task && tests 1=1
    mkdir c && cp -r t c/z && cp -r t c/old && mv t c/a && mv c/a/task.yaml c/a.yaml
    put c/contest.yaml 'tasks: [z, a]'
    judge 0 list c --json
    records 'map([.name, .limits.cpu_ms]) == [["z", 5000], ["a", 5000], ["old", 5000]]'
    echoer
    refused 'this is a CMS contest; name one of its tasks, such as z' run c echo.c

    put set/p/problem.json '{}' && put set/p/subtasks.json '{}'
    put set/p/tests/1.in 1 && put set/p/tests/1.out 1
    refused 'the TPS format is not supported' list set
    mkdir set/p/solution && cp echo.c set/p/solution/
    refused 'the TPS format is not supported' run set/p/solution/echo.c
    judge 0 run set/p/tests echo.c
}

@test "the flags and the judge.yaml of a plain folder still apply" {
    task && tests 1=2
    echoer
    put t/judge.yaml 'limits: {time_limit: 7}'
    put yes.c 'int main(void) { return 42; }'
    judge 0 run t echo.c --checker yes.c --case input0 --json
    record '.limits.cpu_ms == 7000 and .score == 100'
}
