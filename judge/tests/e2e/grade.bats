# judge grade: marks, and the files that go in and come out.

load helpers
load packages
load grading
load terminal

@test "the sample class gets its marks, its feedback and a summary" {
    judge 0 grade "$ROOT/problems/sortcards" "$ROOT/solutions/class" -o out
    contains "$OUT" "Graded 7 of 8 students, 1 needs review"
    contains "$OUT" "Layout    plain"
    results '[.[].verdict] == ["AC", "AC", "WA", "WA", "RTE", "CE", "RTE", null]'
    results '.[7] | .status == "needs_review" and .score == null and .student.name == "Hana Sato"'
    contains "$(<out/feedback/Chen_Yuxin.txt)" "Expected"
    contains "$(<out/feedback/Bruno_Lindqvist.txt)" "main.c.txt"
    contains "$(<out/feedback/Farah_Qureshi.txt)" "error"
}

@test "a pass-fail problem gives the share of secret cases, or all or nothing" {
    small_class
    judge 0 grade p class -o out --json
    records '[.[] | [.student.name, .status, .score]] ==
        [["ann", "graded", 100], ["bob", "graded", 75]]'
    grades 'ann=100 bob=75'
    judge 0 grade p class -o out --all-or-nothing
    grades 'ann=100 bob=0'
    put policy.yaml 'all_or_nothing: true' 'scale: 20'
    judge 0 grade p class -o out --policy policy.yaml
    grades 'ann=20 bob=0'
}

@test "a scoring problem scores by its groups, and weights join problems" {
    small_class
    mv p easy
    package 'type: scoring'
    add_case secret/small/1 1 2
    add_case secret/large/1 4 8
    put p/data/secret/small/test_group.yaml 'max_score: 30'
    put p/data/secret/large/test_group.yaml 'max_score: 70'
    mv p hard
    rm class/*
    doubler class/ann/easy.py 'n * 2'
    doubler class/ann/hard.py 'min(n, 3) * 2'
    doubler class/bob/easy.py 'n * 2'
    put policy.yaml 'weights: {easy: 1, hard: 3}'
    judge 0 grade easy hard class -o out --policy policy.yaml
    grades 'ann=47.5 bob='
    contains "$OUT" "Missing   bob, hard"
    contains "$(<out/feedback/ann.txt)" "secret/small  AC  30 of 30"
    echo 'missing: zero' >>policy.yaml
    judge 0 grade easy hard class -o out --policy policy.yaml
    grades 'ann=47.5 bob=25'
}

@test "the policy chooses the attempt, and a penalty has its own column" {
    small_class
    rm class/*
    doubler class/Lab_ann_attempt_2026-09-19-10-00-00_a.py 'min(n, 2) * 2'
    doubler class/Lab_ann_attempt_2026-09-20-10-00-00_a.py 'min(n, 3) * 2'
    doubler class/Lab_ann_attempt_2026-09-22-10-00-00_a.py 'n * 2'
    for row in first=50 best=75 last=60; do
        put policy.yaml "attempt: ${row%=*}" 'late: {due: 2026-09-20, percent_per_day: 20}'
        judge 0 grade p class -o out --policy policy.yaml
        grades "ann=${row#*=}"
    done
    contains "$(<out/grades.csv)" "graded,60,100,yes,2,40,100,AC"
}

@test "a roster reveals who is missing, and gives no zero that could be a mix-up" {
    small_class
    put roster.csv name Ann Bob Cy
    judge 0 grade p class -o out --roster roster.csv
    grades 'ann=100 bob=75 Cy='
    results '.[2] | .status == "missing" and .score == null and .verdict == null'
    put policy.yaml 'missing: zero'
    judge 0 grade p class -o out --roster roster.csv --policy policy.yaml
    grades 'ann=100 bob=75 Cy=0'
    put roster.csv name Ann Robert
    judge 0 grade p class -o out --roster roster.csv --policy policy.yaml
    grades 'ann=100 bob=75 Robert='
    contains "$OUT" "bob handed in, but fits no single row of roster.csv"
    [ ! -e out/feedback/Cy.txt ]
}

@test "a Canvas gradebook comes back filled in, and is never clobbered" {
    small_class
    mv class/ann.py class/leeann_LATE_12_900_a.py
    mv class/bob.py class/leeann_13_901_a.py
    book='Student,ID,SIS Login ID,Lab (7)\r\nPoints Possible,,,10.00\r\n'
    book+='"Lee, Ann",13,a,%s\r\n"Lee, Ann",12,b,%s\r\n"Ek, Bo",14,c,\r\n'
    # shellcheck disable=SC2059 # the table is the format
    printf "$book" '' '' >book.csv && printf "$book" 7.5 9 >expected.csv
    put policy.yaml 'late: {percent: 10}'
    judge 0 grade p class -o out --gradebook book.csv --policy policy.yaml
    cmp out/gradebook.csv expected.csv
    contains "$OUT" "Missing   Ek, Bo (14)"
    refused "give it a copy" grade p class -o out --gradebook out/gradebook.csv
    mkdir other && cp book.csv other/gradebook.csv
    refused "is in the way" grade p class -o other --gradebook other/gradebook.csv
    cmp book.csv other/gradebook.csv
}

@test "overrides survive a regrade, which runs only the fixed test and says what changed" {
    own_cache
    small_class
    put class/cy.pdf '%PDF-1.4'
    put out/overrides.csv student,grade,comment 'Cy,40,Shown in class'
    judge 0 grade p class -o out
    grades 'ann=100 bob=75 cy=40'
    contains "$(<out/feedback/cy.txt)" "Shown in class"
    add_case secret/4 0 0
    judge 0 grade p class -o out
    grades 'ann=100 bob=100 cy=40'
    contains "$OUT" "2 cases run, 8 from the cache"
    contains "$OUT" $'Changed   bob: from 75 to 100\nOverrides'
    put more.csv student,grade ann,1
    refused "keep them in one file" grade p class -o out --overrides more.csv
    put out/overrides.csv student,grade dee,1
    refused 'overrides.csv:2: no student is "dee"' grade p class -o out
}

@test "a judge error costs one student the mark, and nobody else" {
    small_class
    use_validator validator.py
    doubler class/bob.py '"words"'
    judge 3 grade p class -o out
    grades 'ann=100 bob='
    results '.[1] | .verdict == "JE" and .status == "needs_review" and .score == null'
    lacks "$(<out/feedback/bob.txt)" "Traceback"
}

@test "a missing toolchain costs only those who need it their marks" {
    small_class
    put .config/judge/languages.yaml 'c: {compiler: no-such-cc}'
    cp "$FIXTURES/double.c" class/al.c
    judge 3 grade p class -o out
    grades 'al= ann=100 bob=75'
    contains "$OUT" "no-such-cc, which is not installed"
}

@test "points lost under a clock that cannot be shifted need review" {
    small_class
    put p/judge.yaml 'repeat: {runs: 2, cases: [secret/4]}'
    put .config/judge/languages.yaml 'python3: {clock: none}'
    judge 0 grade p class -o out
    grades 'ann=100 bob='
    results '.[1] | .status == "needs_review" and .score == null and .judged_score == 75'
}

@test "void main and prompts are explained, and forgiven on request" {
    small_class
    rm class/*
    local body='{ int n; scanf("%d", &n); printf("%d\n", 2 * n); exit(3); }'
    put class/a.c '#include <stdio.h>' '#include <stdlib.h>' "void main() $body"
    put class/b.c '#include <stdio.h>' '#include <stdlib.h>' '/*' 'void main()' '*/' "int main() $body"
    put class/c.py 'print("Doubled:", 2 * int(input("Enter n: ")))'
    put class/d.py 'print("Doubled:", *range(20))'
    put class/e.c '#include <stdio.h>' '#include <stdlib.h>' 'void main() { puts("7"); exit(3); }'
    judge 0 grade p class -o out
    grades 'a=0 b=0 c=0 d=0 e=0'
    results '[.[].verdict] == ["RTE", "RTE", "WA", "WA", "RTE"]'
    results '.[2].message | contains("right apart from extra text")'
    contains "$(<out/feedback/a.txt)" "main is declared void"
    lacks "$(cat out/feedback/{d,e}.txt)" "right"
    contains "$OUT" "forgive: {void_main: true}"
    put policy.yaml 'forgive: {void_main: true, extra_text: true}'
    judge 0 grade p class -o out --policy policy.yaml
    grades 'a=100 b=0 c=100 d=0 e=0'
}

@test "nothing of a secret case reaches feedback or Gradescope" {
    package 'type: scoring'
    add_case sample/1 open open
    add_case secret/only/1 SECRET_INPUT SECRET_ANSWER 'hint: Think of zero'
    put p/data/secret/only/test_group.yaml 'max_score: 100'
    local leak='import sys; s = input(); print(s); print(s, file=sys.stderr)'
    put class/wrong.py "$leak"
    put class/crash.py "$leak" 'if s != "open": raise KeyError(s)'
    put class/code.py "$leak" 'if s != "open": sys.exit(173)'
    put class/breaks.py "$leak" 'if s != "open": print("break")'
    put validator.py 'import sys' 'answer, output = open(sys.argv[2]).read(), sys.stdin.read()' \
        'open(sys.argv[3] + "judgemessage.txt", "w").write("SECRET_JUDGE " + answer)' \
        'open(sys.argv[3] + "teammessage.txt", "w").write("Try again")' \
        'print("SECRET_STDERR", file=sys.stderr)' \
        'sys.exit(1 if "break" in output else 42 if output == answer else 43)'
    for status in 0 3; do
        judge $status grade p class -o out
        contains "$(<out/results.jsonl)" SECRET_
        shown=$(cat out/feedback/*)
        for source in class/*; do
            shown+=$("$JUDGE" run p "$source" --format gradescope 2>/dev/null || true)
        done
        lacks "$shown" SECRET_
        lacks "$shown" 173
        contains "$(<out/feedback/wrong.txt)" "Think of zero"
        mkdir -p p/output_validator && cp validator.py p/output_validator
    done
    contains "$(<out/feedback/wrong.txt)" "Try again"
    put policy.yaml 'show_secret: true'
    judge 3 grade p class -o out --policy policy.yaml
    contains "$(<out/feedback/wrong.txt)" SECRET_INPUT
}

@test "Gradescope gets every case, the secret ones hidden, and no score for a judge error" {
    small_class
    add_case secret/5 0 0
    judge 1 run p class/bob.py --format gradescope
    record '.score == 0 and [.tests[].visibility] == ["visible"] + [range(5) | "hidden"]'
    record '[.tests[] | select(.status == "failed").name] == ["secret/4"]'
    put p/output_validator/broken.py 'raise SystemExit(1)'
    judge 3 run p class/bob.py --format gradescope
    record 'has("score") | not'
}

@test "names stay text, and their files stay apart" {
    small_class
    rm class/*
    for name in '=1+1' 'O Neil' "O'Neil" 'o neil' '李 明' '--'; do
        doubler "class/$name/a.py" 'n * 2'
    done
    judge 0 grade p class -o out
    contains "$(<out/grades.csv)" $'\n'"'=1+1,'=1+1,graded,100"
    [ -f out/feedback/李_明.txt ]
    [ "$(find out/feedback -type f | sort -fu | wc -l)" = 6 ]
}

@test "files that grade did not write, or that were edited, stay" {
    small_class
    put out/feedback/notes.txt mine
    judge 0 grade p class -o out
    echo 'Well done' >>out/feedback/ann.txt
    refused "ann.txt has been changed" grade p class -o out
    rm class/ann.py
    judge 0 grade p class -o out
    contains "$OUT" "ann: no longer in the class"
    contains "$(cat out/feedback/{ann,notes}.txt)" $'Well done\nmine'
    refused "inside the class" grade p class -o class/out
    refused "-o DIR" grade p class
}

@test "after a kill the outputs are the old ones, and the same command carries on" {
    own_cache
    small_class
    judge 0 grade p class -o out
    cp -r out before
    put class/cy.py 'import time; time.sleep(20)'
    "$JUDGE" grade p class -o out -j 1 >/dev/null 3>&- &
    for _ in {1..3000}; do
        [ ! -e out/.judge-grade/staging/feedback/bob.txt ] || break
        sleep 0.01
    done
    refused 'is writing into out' grade p class -o out
    kill -KILL $!
    wait $! || true
    diff -r -x .judge-grade before out
    doubler class/cy.py 'n * 2'
    judge 0 grade p class -o out
    grades 'ann=100 bob=75 cy=100'
    [ ! -e out/.judge-grade/staging ]
}

@test "after Ctrl-C the outputs are the old ones, and the next run keeps what was judged" {
    own_cache
    small_class
    judge 0 grade p class -o out
    cp -r out before
    # Results are committed once a second.
    put class/cy.py 'import time; time.sleep(0.25)' 'print(2 * int(input()))'
    put class/dee.py 'import time; time.sleep(20)'
    # A shell starts its background jobs with SIGINT ignored.
    env --default-signal=INT "$JUDGE" grade p class -o out -j 1 >/dev/null 3>&- &
    for _ in {1..3000}; do
        [ ! -e out/.judge-grade/staging/feedback/cy.txt ] || break
        sleep 0.01
    done
    kill -INT $!
    local code=0
    wait $! || code=$?
    [ "$code" = 130 ]
    diff -r -x .judge-grade before out
    doubler class/dee.py '2 * n'
    judge 0 grade p class -o out
    grades 'ann=100 bob=75 cy=100 dee=100'
    results '.[2].cases[0].cached'
}

@test "a problem in which a lower score is better is refused" {
    put low/problem.yaml 'name: Low' 'type: scoring' 'grading: {objective: min}'
    put low/data/testdata.yaml 'range: 0 100'
    put low/data/secret/1.in 1
    put low/data/secret/1.ans 2
    doubler class/ann.py 'n * 2'
    refused 'low cannot be graded: it has "objective: min"' grade low class -o out -t 1
    [ ! -e out ]
    refused 'low has "objective: min"' run low class/ann.py -t 1 --format gradescope
}

@test "a penalty that nobody could incur is refused" {
    small_class
    put policy.yaml 'late: {percent: 10}'
    doubler 'moodle/Ann Lee_7_assignsubmission_file/a.py' 'n * 2'
    refused 'policy.yaml:1: percent cannot be applied' grade p moodle -o out --policy policy.yaml
    doubler canvas/leeann_LATE_7_8_a.py 'n * 2'
    judge 0 grade p canvas -o out --policy policy.yaml
    grades 'leeann=90'
}

@test "a C file that is really C++ is judged as that" {
    needs g++
    small_class
    put class/CY.C '#include <cstdio>' \
        'int main() { int n; std::scanf("%d", &n); std::printf("%d", 2 * n); }'
    judge 0 grade p class -o out
    results '.[] | select(.student.name == "CY") | .language == "cpp" and .score == 100'
}

@test "a terminal shows progress with the time left" {
    small_class
    put class/cy.py 'import time; time.sleep(0.1)'
    on_terminal 80 0 grade p class -o out -j 1 --no-cache --no-diagnose
    contains "$OUT" " s left"
}
