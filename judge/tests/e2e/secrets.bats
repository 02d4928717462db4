# What a program can tell its author about a secret case.

load helpers
load packages
load grading

# shown NAME: sets OUT to all that reaches that student, from grade and from Gradescope.
shown() {
    judge 1 run p "class/$1".* --format gradescope
    OUT=$(cat "out/feedback/$1.txt" && jq -r '.output, .tests[].output' <<<"$OUT")
}

@test "a forged report gives at most one place, on a line of code, and no name" {
    package
    add_case secret/1 '71 72 73 74' 0
    local forge=('import sys' 'lines = input().split()'
        'print("Traceback (most recent call last):", file=sys.stderr)'
        'for line in lines: print(f"  File \"{NAME}\", line {line}", file=sys.stderr)'
        'sys.exit("word" + lines[0])')
    put class/blank.py 'NAME = "blank.py"' "${forge[@]}" "$(seq -f '# word%g' 90)"
    put class/code.py 'NAME = "code.py"' "${forge[@]}" "$(seq -f 'word%g = 0' 90)"
    put class/heap.c '#include <stdio.h>' 'int main(void) { int a, b, c; scanf("%d%d%d", &a, &b, &c);' \
        'fprintf(stderr, "==1==ERROR: AddressSanitizer: heap-buffer-overflow\nframe heap.c:%d\n"' \
        '"frame heap.c:%d\nallocated by thread T0\nframe heap.c:%d\n", a, b, c); __builtin_abort(); }' \
        "$(seq -f 'int word%g;' 90)"
    for _ in first cached; do
        judge 0 grade p class -o out
        results 'all(.diagnosis.trace | length > 1)'
        for expected in 'blank ' 'code 74' 'heap 71'; do
            shown "${expected% *}"
            contains "$OUT" Why
            lacks "$OUT" word
            [ "$(grep -o '7[1-4]' <<<"$OUT" | sort -u)" = "${expected#* }" ] || fail "not $expected"
        done
    done
}

@test "a sample keeps its whole diagnosis" {
    package
    add_case sample/1 1 2
    add_case secret/1 1 2
    put class/ann.py 'class Mine(Exception): pass' 'def f(): raise Mine()' 'f()'
    judge 0 grade p class -o out
    shown ann
    contains "$OUT" 'ann.py:2: uncaught Mine'
    contains "$OUT" 'called from ann.py:3'
}
