# What a teacher can say in overrides.csv, and the student's page that comes of it.

load helpers
load packages
load grading
load reviewing
load browsing

@test "a bonus or a deduction is added last, and stops only at 0" {
    small_class
    doubler class/cy.py 0
    put out/overrides.csv 'student;problem;grade;adjust_by' 'ann;;;+2,5' 'bob;p;;−25' 'bob;;;1' 'cy;;3;-5'
    judge 0 grade p class -o out
    grades 'ann=102.5 bob=51 cy=0'
    contains "$(<out/grades.csv)" 'adjusted by +1 | p: adjusted by -25'
    contains "$(<out/feedback/bob.txt)" 'Deduction -25, which is included above'
    put out/overrides.csv student,problem,grade,comment,adjust_bi ann,,,,1
    refused 'did you mean "adjust_by"?' grade p class -o out
}

@test "an extension lessens or lifts the penalty, may change the best attempt, and stops a zero" {
    small_class
    rm -r class
    for name in ann bob cy; do
        doubler "class/Lab_${name}_attempt_2026-09-23-10-00-00_a.py" 'n * 2'
    done
    doubler class/Lab_cy_attempt_2026-09-20-10-00-00_a.py 'min(n, 3) * 2'
    put roster.csv login ann bob cy dee eve
    put policy.yaml 'late: {due: 2026-09-20, percent_per_day: 10}' 'attempt: best' 'missing: zero'
    judge 0 grade p class -o out --policy policy.yaml --roster roster.csv
    grades 'ann=70 bob=70 cy=75 dee=0 eve=0'
    put out/overrides.csv student,due_at 'ann,2026-09-23 10:00' 'bob,"22 September 2026, 9:00 AM"' cy,2026-09-23 dee,2026-10-01
    judge 0 grade p class -o out --policy policy.yaml --roster roster.csv
    grades 'ann=100 bob=80 cy=100 dee= eve=0'
    contains "$(<out/feedback/ann.txt)" 'Extension until 2026-09-23 10:00'

    rm -r class
    doubler class/ann_LATE_1_11_a.py 'n * 2'
    put policy.yaml 'late: {percent: 50}'
    put out/overrides.csv student,due_at ann,2026-09-21
    judge 0 grade p class -o out --policy policy.yaml
    grades ann=100
    put out/overrides.csv student,due_at ann,03/04/2026
    refused 'overrides.csv:2: the due time must be like 2026-09-25' grade p class -o out
}

@test "the file that the teacher chose counts, be it a program, a copy of a part or a header" {
    small_class
    rm -r class
    doubler class/ann/main.py 'n * 2'
    doubler class/ann/draft.py 0
    local main=('#include <stdio.h>' '#include "f.h"' 'int main(void) { int n; scanf("%d", &n); printf("%d", f(n)); }')
    put class/bob/main.c "${main[@]}"
    put class/bob/f.h 'int f(int);'
    put class/bob/f.c 'int f(int n) { return 2 * n; }'
    put 'class/bob/f (1).c' 'int f(int n) { return n; }'
    put class/cy/main.c "${main[@]}"
    put class/cy/f.h '#define f(n) (2 * n)'
    put 'class/cy/f (1).h' '#define f(n) 2'
    put out/overrides.csv student,use_file ann,draft.py bob,f.c 'cy,f (1).h'
    judge 0 grade p class -o out
    grades 'ann=0 bob=100 cy=25'
    results 'all(.status == "graded" and (.flagged | not))'
    contains "$(<out/feedback/ann.txt)" 'chose draft.py over main.py: the teacher said so'
}

@test "a student's page has their source with its comments, and nothing hidden" {
    needs chromium
    rubric_assignment
    put class/ann/main.py 'import sys' 'n = int(input())' 'print(n, file=sys.stderr)' 'print(2 * n if n < 99 else n)  # </code><i>'
    put out/overrides.csv student,comment,rubric:style,source_line 'ann,<b>Fine</b>,4,' 'ann,Why 99?,,main.py:4' \
        'ann,Was this needed?,,main.py:1: import os' 'ann,Too airy,,main.py:2: (empty line)'
    judge 0 grade hw class -o out
    lacks "$(cat out/feedback*/*)" 4321
    lacks "$(cat out/feedback*/*)" 8642
    browse out/feedback-html/ann.html <<'STEPS'
see header dd | 44 of 100 | <b>Fine</b>
see li:last-child > * | print(2 * n if n < 99 else n)  # </code><i> | Why 99?
see section > p | On a line that is not in the files above, main.py:1: import os | Was this needed? | On a line that is not in the files above, main.py:2: (empty line) | Too airy
find pre | 2 of 3 passed
see script, b, i
STEPS
}
