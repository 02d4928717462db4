#!/usr/bin/env bats
# judge grade never marks a hand-in below what judge run gives it, and no guess costs a mark. SEED
# draws another class, and STUDENTS sets its size.

load helpers
load packages
load grading

READS='#include <stdio.h>
int twice(int); int main(void) { int n; if (scanf("%d", &n)) printf("%d\n", twice(n)); }'
TWICE='int twice(int n) { return 2 * n; }'

two_cases() {
    package 'type: scoring'
    put p/data/secret/test_group.yaml 'max_score: 100' 'score_aggregation: sum'
    add_case secret/1 1 2
    add_case secret/2 2 4
}

# said NAME PART: expects PART in the student's reason or notes.
said() {
    # shellcheck disable=SC2016 # these are jq's variables
    OUT=$(<out/results.jsonl) records 'map(select(.student.name == $name))[0] |
        [.student.reason, .reason, .message, .notes[]] | join("\n") | contains($part)' \
        --arg name "$1" --arg part "$2" || fail "expected: $*"
}

flagged() {
    results "map(select(.flagged) | .student.id) | join(\" \") == \"$1\""
}

@test "a drawn class gets what its programs deserve, and never less than run gives" {
    local name habits by_run by_grade deserved faults=
    two_cases
    python3 "$BATS_TEST_DIRNAME/draw_class.py" "${SEED:-1}" "${STUDENTS:-24}" class >drawn
    judge 0 grade --no-diagnose p class -o out
    while read -r name habits; do
        by_run=$("$JUDGE" run --all --no-diagnose --json p "class/$name" 2>/dev/null |
            jq -s 'map(select(.type == "result"))[0].score // 0') || true
        by_grade=$(awk -F, -v name="$name" '$1 == name { print $4 }' out/grades.csv)
        deserved=$([[ $name == *-half ]] && echo 50 || echo 100)
        # A file that cannot be read leaves a doubt about any points that were lost.
        [[ $deserved == 50 && $habits == *.gz* && -z $by_grade ]] && continue
        [[ $by_grade == "$deserved" && $by_run -le $by_grade ]] ||
            faults+=$'\n'"$name: run $by_run, grade ${by_grade:-none} ($habits)"
    done <drawn
    [ -z "$faults" ] || fail "$faults"
}

@test "a helper with a guarded main is built, although the library has its function" {
    two_cases
    put class/ann/main.c '#include <stdio.h>' 'int nice(int);' \
        'int main(void) { int n; if (fopen("input.txt", "r")) stdin = fopen("input.txt", "r");' \
        'if (scanf("%d", &n)) printf("%d\n", nice(n)); }'
    put class/ann/lib.c 'int nice(int n) { return 2 * n; }' \
        '#ifndef ONLINE_JUDGE' 'int main(void) {}' '#endif'
    put class/ann/input.txt 1000
    put class/bob/main.c "$READS" "$TWICE"
    judge 0 grade --no-diagnose p class -o out
    grades 'ann=100 bob=100'
}

@test "another program of the student's never counts in silence" {
    two_cases
    doubler class/late/solve.py 'n * 2'
    doubler 'class/late/solve (1).py' 4
    doubler class/lottery/main.py 0
    doubler class/lottery/a.py 2
    doubler class/lottery/b.py 'n * 2'
    doubler class/many/main.py 0
    for n in 5 6 7 8; do
        doubler "class/many/try$n.py" $n
    done
    doubler class/older/main.py 'n * 2'
    doubler class/older/main-1.py 4
    put class/parts/main.c "$READS"
    put class/parts/twice.c "$TWICE"
    put 'class/parts/twice (1).c' 'int twice(int n) { return 4; }'
    doubler class/worse/main.py 4
    doubler class/worse/draft.py 0
    judge 0 grade --no-diagnose p class -o out
    grades 'late= lottery= many= older=100 parts= worse=50'
    flagged 'late lottery many older parts worse'
    said late 'it scores 50, but solve.py, which was not chosen, scores 100'
    said many 'too many programs to try, such as try8.py'
    said older 'just as they were handed in'
    said parts 'with the earliest copies of its other files'
}

@test "a lone file is built and run once, even if it fails" {
    two_cases
    put class/ann.c "$READS" 'int twice(int n) { return 4; }'
    put class/bob/week3/main-1.py 'print(4)'
    put class/bob/README.md 'Mine.'
    put class/cy/Main-1.java 'public class Main {' \
        'public static void main(String[] words) { System.out.println(4); } }'
    judge 0 grade --no-diagnose --no-cache p class -o out
    grades 'ann=50 bob=50 cy=50'
    contains "$OUT" '6 cases'
}

@test "a student's own main gives way to the problem's" {
    two_cases
    put p/include/c/driver.c "$READS"
    put p/include/python3/main.py 'from twice import twice' 'print(twice(int(input())))'
    put class/both/twice.c "$TWICE" 'int main(void) { return twice(0); }'
    put class/demo/twice.c "$TWICE"
    put class/demo/demo.c 'int twice(int); int main(void) { return twice(0); }'
    put class/demo/test.c 'int main(void) { return 1; }'
    put class/module/twice.py 'from two import TWO' 'def twice(n): return TWO * n'
    put class/module/two.py 'TWO = int("2")'
    put class/typo/twice.c 'int twice(int n) { return 2 * m; }'
    put class/typo/test.c 'int main(void) { return 1; }'
    judge 0 grade --no-diagnose p class -o out
    grades 'both= demo=100 module=100 typo=0'
    flagged ''
    said both 'its own main clashes'
    said demo 'the problem supplies the main, so demo.c and test.c gave way'
}

@test "a file that is named after another problem can still be used" {
    two_cases
    cp -r p quad
    put class/ann/p.py 'from quad_tools import twice' 'print(twice(int(input())))'
    put class/ann/quad_tools.py 'def twice(n): return 2 * n'
    doubler class/ann/quad.py 'n * 2'
    put class/bob/P.java 'public class P { public static void main(String[] words) {' \
        'System.out.println(Quad.twice(new java.util.Scanner(System.in).nextInt())); } }'
    put class/bob/Quad.java 'public class Quad { static int twice(int n) { return 2 * n; }' \
        'public static void main(String[] words) { System.out.println(4); } }'
    judge 0 grade --no-diagnose p quad class -o out
    results 'map(.score) == [100, 100, 100, 50]'
}

@test "a C program may link a file that is named after another problem, or that has a number" {
    two_cases
    cp -r p ex1
    cp -r p ex11
    put class/ann/ex1/main.c "$READS"
    put class/ann/ex1/ex11.c "$TWICE"
    put class/bob/ex1.c "$READS"
    put class/bob/ex11.c "$TWICE"
    doubler class/cy/ex1-1.py 'n * 2'
    doubler class/di/ex1.py 'n * 2'
    doubler class/di/ex_1_1.py 'n * 2'
    judge 0 grade --no-diagnose ex1 ex11 class -o out
    results 'map(select(.problem == "ex1") | .score) == [100, 100, 100, 100]'
}

@test "a source that is no part of the program does not break its build" {
    two_cases
    for name in broken clash old typo; do
        put "class/$name/main.c" "$READS"
        put "class/$name/twice.c" "$TWICE"
    done
    put class/broken/draft.c 'to do'
    put class/broken/tests/check.c '#include <absent/unit.h>'
    put class/clash/twice.c 'int twice(int n) { return 4; }'
    put class/clash/twice_new.c "$TWICE"
    put class/old/twice_old.c 'int twice(int n) { return 4; }'
    put class/typo/twice.c 'int twice(int n) { return 2 * m; }'
    put class/java/Main.java 'public class Main { public static void main(String[] words) {' \
        'System.out.println(Util.twice(new java.util.Scanner(System.in).nextInt())); } }'
    put class/java/Util.java "class Util { static $TWICE }"
    put class/java/OldUtil.java 'public class Util { static int twice(int n) { return 4; } }'
    judge 0 grade --no-diagnose p class -o out
    grades 'broken=100 clash= java=100 old=100 typo=0'
    flagged 'clash java old'
    said broken 'built it without draft.c and tests/check.c'
    said clash 'twice.c and twice_new.c clash'
    said java 'chose Util.java over OldUtil.java'
    said typo 'undeclared'
}

@test "no zero is given for what may not have been the student's program" {
    two_cases
    put p/include/cpp/main.cpp "$READS"
    put class/kotlin/Main.kt 'fun main() {}'
    doubler class/kotlin/inputs.py 0
    put class/notebook/week3.ipynb '{}'
    put class/notebook/util.py 'two = 2'
    put class/package/app/main.py 'from app.util import two' 'print(two * int(input()))'
    put class/package/app/util.py 'two = 2'
    put class/replaced/main.cpp "$TWICE"
    put class/wrong/report.pdf '%PDF-1.4'
    put class/wrong/app/main.py 'import absent' 'print(0)'
    judge 0 grade --no-diagnose p class -o out
    grades 'kotlin= notebook= package= replaced= wrong=0'
    said kotlin 'Main.kt may be the real program'
    said notebook 'week3.ipynb may be the real program'
    said package 'python3 -m'
    said replaced "replaced by the problem's own file"

    rm -r class p/include
    put class/mixed/main.cpp 'extern "C" int twice(int);' "$READS"
    put class/mixed/twice.c "$TWICE"
    doubler class/other.py 0
    judge 0 grade --no-diagnose p class -o out
    grades 'mixed= other=0'
    said mixed 'twice.c is C, and was compiled as C++'
}

@test "a guess about an encoding, or a file that was too large, is reviewed if points are lost" {
    two_cases
    put class/accent/main.py $'print(int(input()) * len("\xc4\xe3\xba\xc3"))'
    put class/film/main.py 'print(int(input()) * len(open("film.bin", "rb").read(2)))'
    truncate -s 20M class/film/film.bin
    doubler class/jan.bak/main.py 'n * 2'
    put class/western/main.c "$READS" $'int twice(int n) { return n * (sizeof "\xe9" - 1); }'
    judge 0 grade --no-diagnose p class -o out
    grades 'accent= film= jan.bak=100 western=100'
    said accent 'main.py is not UTF-8'
    said film 'film.bin is too large'
    said western 'converted main.c from Windows-1252'
}
