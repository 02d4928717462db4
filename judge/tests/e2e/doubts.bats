# Marks that grade holds back, since what was handed in leaves them open.

load helpers
load packages
load grading

@test "a hand-in without a time needs review, and the others are graded" {
    small_class
    rm class/*
    doubler 'class/1-9 - Ann - Sep 20, 2026 935 PM/a.py' 'n * 2'
    doubler 'class/2-9 - Bob - Sep 21, 2026 935 PM/a.py' 'n * 2'
    doubler 'class/3-9 - Cy - 2 Okt 2026 2135/a.py' 'n * 2'
    put policy.yaml 'late: {due: 2026-09-20, percent: 20}'
    judge 0 grade p class -o out --policy policy.yaml
    grades 'Ann=100 Bob=80 Cy='
    contains "$(<out/grades.csv)" 'it scores 100, but the download gives no readable time'
}

@test "a function beside a main that fails is judged on its own, or needs review" {
    small_class
    put p/judge.yaml 'function: {name: f, parameters: {a: int}, returns: int}'
    local right='int f(int a) { return 2 * a; }'
    local start='#include <stdio.h>
int f(int); int main(void) { int a; scanf("%d", &a);'
    rm class/*
    put class/apart/f.c "$right"
    put class/apart/demo.c "$start"' printf("f is %d", f(a)); }'
    put class/broken/f.c "$right"
    put class/broken/demo.c "$start oops }"
    put class/module/f.py 'def f(a): return 2 * a'
    put class/module/demo.py 'print("got", input())'
    put class/one.c "$right" "$start"' printf("f is %d", f(a)); }'
    put class/partly/f.c "$right"
    put class/partly/demo.c "$start"' printf("%d", f(1)); }'
    put class/right.c "$right" "$start"' printf("%d", f(a)); }'
    put class/typo.c "$right" "$start oops }"
    put class/wrong/f.c 'int f(int a) { return -a; }'
    put class/wrong/demo.c 'int f(int); int main(void) { return f(1); }'
    put class/header/f.h "$right"
    put class/header/demo.c '#include "f.h"' "$start"' printf("f is %d", f(a)); }'
    put class/named/f_test.c "$right" "$start"' printf("f is %d", f(a)); }'
    put class/unsure.c "$right" '#if 1' "$start"' printf("f is %d", f(a)); }' '#endif'
    judge 0 grade p class -o out --no-diagnose
    grades 'apart=100 broken=100 header= module=100 named= one= partly=100 right=100 typo=0 unsure= wrong=0'
    results 'map(select(.flagged) | .student.id) == ["apart", "broken", "module", "partly"]'
    contains "$(<out/grades.csv)" 'demo.c was run as a program, and the function was not judged'

    rm -r class/*
    put class/lucky.c "$right" "$start"' printf("%d", f(1)); }'
    put policy.yaml 'all_or_nothing: true'
    judge 0 grade p class -o out --no-diagnose --policy policy.yaml
    grades 'lucky='
}

@test "overrides under another name are not passed over in silence" {
    small_class
    put out/overrides.csv.txt student,grade ann,1
    judge 0 grade p class -o out --no-diagnose
    contains "$ERR" 'overrides.csv.txt in out is not read'
}

@test "a plain folder is graded with a tolerance, which its shards must share" {
    put p/1.in 1
    put p/1.ans 0.333333
    put class/ann.py 'print(1 / 3)'
    judge 0 grade p class -o out --no-diagnose
    grades 'ann=0'
    judge 0 grade p class -o out --no-diagnose --tolerance 1e-5
    grades 'ann=100'
    judge 0 grade p class -o one --no-diagnose --shard 1/2
    judge 0 grade p class -o two --no-diagnose --shard 2/2 --tolerance 1e-5
    refused 'cases or rules of the problem p' merge one two -o out
    refused 'go with one problem' grade p sortcards class -o out --tolerance 1e-5
}
