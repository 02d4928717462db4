#!/usr/bin/env bats
# --suggest, on run and grade.
# shellcheck disable=SC2016 # backquotes, and jq's variables

load helpers
load packages

# sums [KEY...]: the assignment p, which asks for the sum of the numbers from 1 to n.
sums() {
    put p/judge.yaml 'title: Sums' 'match: exact' "$@" 'tests:' \
        '  - {input: "1\n", output: "1\n"}' '  - {input: "4\n", output: "10\n"}' \
        '  - {input: "9\n", output: "45\n"}'
}

# summing FILE LINE...: a C program that has read n, with these lines from line 4 on.
summing() {
    put "$1" '#include <stdio.h>' 'int main(void) {' 'int n, i; if (scanf("%d", &n) != 1) return 1;' \
        "${@:2}" 'return 0; }'
}

# fix FILTER: expects a suggestion for which the jq filter holds.
fix() {
    record ".diagnosis.suggestion | . != null and ($1)"
}

# apply FILE: prints the file with the edits of the last record.
apply() {
    jq -j --rawfile source "$1" '
        ($source | split("\n") | map(length + 1)) as $lengths |
        reduce (.diagnosis.suggestion.edits | reverse[]) as $edit ($source;
            (($lengths[:$edit.line - 1] | add // 0) + $edit.column - 1) as $at |
            .[:$at] + $edit.after + .[$at + ($edit.before | length):])' <<<"$OUT"
}

@test "it names the edit, and changes neither the file nor the verdict" {
    own_cache
    sums
    summing mine.c '{ int sum = 0;' 'for (i = 1; i < n; i++) sum += i;' 'printf("%d\n", sum); }'
    cp mine.c before.c
    judge 1 run p mine.c
    contains "$OUT" '--suggest looks for'
    judge 1 run p mine.c --suggest
    contains "$OUT" 'Fix       mine.c:5: with `<=` for `<`, all 3 cases pass'
    contains "$OUT" '+ for (i = 1; i <= n; i++) sum += i;'
    lacks "$OUT" '--suggest'
    judge 1 run p mine.c --suggest --json --no-diagnose
    record '.verdict == "WA" and .score == 0'
    fix '.file == "mine.c" and .line == 5 and .before == "<" and .after == "<=" and .kind == "`<=` for `<`"'
    cmp mine.c before.c
    ! grep -rq judge_choice "$XDG_CACHE_HOME" || fail 'a switched build stayed in the cache'
}

@test "it combines edits under strict flags, and the record's edits give a program that passes" {
    sums 'flags: {c: -ansi -pedantic -Wall -Wextra -Werror}'
    summing mine.c '{ int sum = 1;' 'printf("Thank you.\n");' 'for (i = 1; i <= n; i++)' 'sum += i;' \
        'printf("The sum is %d", sum); }'
    judge 1 run p mine.c --suggest --json --no-diagnose
    fix '(.edits | length) == 3 and .kind == "an initial value, and extra text in the output"'
    apply mine.c >mended.c
    first=$(jq .diagnosis <<<"$OUT")
    judge 1 run p mine.c --suggest --json --no-diagnose --no-cache -j 1
    [ "$(jq .diagnosis <<<"$OUT")" = "$first" ] || fail "the first search gave $first"
    judge 0 run p mended.c
}

@test "it mends an endless loop, and says so when it finds nothing" {
    sums 'time_limit: 0.1'
    summing loop.c '{ volatile int sum = 0; i = 1;' 'while (i <= n) {' 'sum += i;' '}' 'printf("%d\n", sum); }'
    judge 1 run p loop.c --suggest --json --no-diagnose
    record '.verdict == "TLE"'
    fix '.after | test("i\\+\\+")'
    put empty.c 'int main(void) { return 0; }'
    judge 1 run p empty.c --suggest --json --no-diagnose
    record '.diagnosis == null and (.no_suggestion | startswith("none was found"))'
}

@test "a case of many steps is not taken for an endless one" {
    put p/judge.yaml 'title: Thirds' 'tests:' '  - {input: "3\n", output: "1\n"}' \
        '  - {input: "3000001\n", output: "1000000\n"}'
    summing mine.c '{ int count = 0;' 'for (i = 1; i < n; i++) if (i % 3 == 0) count++;' 'printf("%d\n", count); }'
    judge 1 run p mine.c --suggest --json --no-diagnose
    fix '.line == 5 and .after == "<="'
}

@test "a failing case is searched on whatever its name holds" {
    put $'p/a\tb.in' 4
    put $'p/a\tb.ans' 5
    summing mine.c 'printf("%d\n", n - 1);'
    judge 1 run p mine.c --suggest --json --no-diagnose
    fix '.line == 4'
}

@test "a fix has to agree with the reference on generated inputs too" {
    modern p
    rm -r p/data/sample p/data/secret/*
    put p/data/secret/01.in 1 5
    put p/data/secret/01.ans 5
    put p/judge.yaml 'reference: submissions/accepted/reference.c' 'generator: generators/generate.c' \
        "stress: ['{1..9} {seed}']"
    summing mine.c '{ long long sum = 0, x;' 'for (i = 0; i < n; i++)' \
        'if (scanf("%lld", &x) == 1) sum = x - sum + 1;' 'printf("%lld\n", sum); }'
    judge 1 run p mine.c --suggest --json --no-diagnose -t 1
    fix '.generated_inputs > 50 and (.text | test("and so do [0-9]+ generated inputs"))'
    apply mine.c >mended.c
    put more/1.in 3 1 20 300
    put more/1.ans 321
    judge 0 run more mended.c

    rm p/judge.yaml
    judge 1 run p mine.c --suggest --json --no-diagnose -t 1
    fix '.generated_inputs == 0'
    apply mine.c >lucky.c
    judge 1 run more lucky.c
}

@test "it works in C++, Java and Python, on programs, calls and functions" {
    sums
    put mine.cpp '#include <cstdio>' 'int main() { int n, sum = 0; std::scanf("%d", &n);' \
        'for (int i = 1; i < n; ++i) sum += i;' 'std::printf("%d\n", sum); }'
    put Mine.java 'class Mine { public static void main(String[] args) {' \
        'int n = new java.util.Scanner(System.in).nextInt(), sum; sum = n * (n + 1) / 2;' \
        'System.out.print(sum); } }'
    put mine.py 'n = int(input("Number? "))' 'print(n * (n + 1) // 2)'
    judge 1 run p mine.cpp --suggest --json --no-diagnose
    fix '.line == 3 and .after == "<="'
    judge 1 run p Mine.java --suggest --json --no-diagnose
    fix '.line == 3 and .kind == "spaces or line ends in the output"'
    judge 1 run p mine.py --suggest --json --no-diagnose
    fix '.line == 1 and .before == "\"Number? \"" and .after == ""'

    put calls/judge.yaml 'title: Halves' 'tests: [{call: half(5), returns: "2"}]'
    put half.py 'def half(n):' '    if n > 0: return n / 2'
    judge 1 run calls half.py --suggest --json --no-diagnose
    fix '.line == 2 and .after == "//"'
    put half.c 'int half(int n) { return n / 3; }'
    judge 1 run calls half.c --suggest --json --no-diagnose
    fix '.after == "2"'

    put twice/judge.yaml 'function: {name: twice, returns: int, parameters: {n: int}}'
    put twice/1.in 4
    put twice/1.ans 8
    put twice.c 'int twice(int n) { return n - n; }'
    judge 1 run twice twice.c --suggest --json --no-diagnose
    fix '.after == "+"'
}

@test "a student gets the line, the edit only by the policy, and nothing from a hidden answer" {
    put p/judge.yaml 'title: Signs' 'match: exact' 'tests:' '  - {input: "1\n", output: "plus\n"}' \
        '  - {input: "0\n", output: "nought\n", hidden: true}'
    summing class/ann.c 'if (n < 0) puts("plus");' 'else puts("nought");'
    summing class/bob.c 'if (n > 0) puts("plus");' 'else puts("naught");'
    summing class/cid.c 'if (n > 0) puts("plus");' 'else puts("nought");'
    judge 0 grade p class -o out --suggest --no-diagnose
    OUT=$(<out/results.jsonl)
    records 'map(select(.type == "result") | .diagnosis.suggestion.after) == [">", "\"nought\"", null]'
    contains "$(<out/feedback/ann.txt)" 'ann.c:4: a small change'
    lacks "$(cat out/feedback/*.txt)" 'n > 0'

    put policy.yaml 'show_fixes: true'
    cp out/grades.csv before.csv
    judge 0 grade p class -o out --suggest --no-diagnose --policy policy.yaml
    contains "$(<out/feedback/ann.txt)" 'ann.c:4: with `>` for `<`'
    contains "$(<out/feedback/bob.txt)" 'bob.c:5: a small change'
    lacks "$(cat out/feedback/bob.*)" 'nought'

    judge 0 grade p class -o out --no-diagnose
    lacks "$(<out/feedback/ann.txt)" 'Fix'
    cmp out/grades.csv before.csv
}
