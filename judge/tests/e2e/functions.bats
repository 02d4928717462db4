# Solutions that are functions: the drivers, and what is said when one cannot be called.
# shellcheck disable=SC2016 # backquotes and dollars are the judge's and jq's

load helpers
load packages

FUNCTIONS=$TESTDATA/functions
SORTCARDS=$ROOT/problems/sortcards
REVEAL=$ROOT/problems/revealincreasing

# signature PARAMETER_TYPE RESULT_TYPE: starts a package for f(a) whose output is compared exactly.
signature() {
    package
    put p/data/secret/test_group.yaml 'output_validator_args: [case_sensitive, space_change_sensitive]'
    put p/judge.yaml 'function:' '  name: f' '  parameters:' "    a: $1" "  returns: $2"
}

describes_everything() {
    signature int int
    cp "$FUNCTIONS/every/judge.yaml" p/
    cp "$FUNCTIONS"/every/*.{in,ans} p/data/secret/
    judge 0 run p "$FUNCTIONS/$1" --json
    record '.cases | length == 2'
}

@test "C gets every kind of parameter, and its debug prints do no harm" {
    describes_everything describe.c
}

@test "so does C++, with macros and a static initialiser that prints" {
    describes_everything describe.cpp
}

@test "so does Java, with lists, a package and a public class in a file of another name" {
    describes_everything describe.java
}

@test "so does Python, with imports of its own and supplied ones" {
    describes_everything describe.py
}

@test "every kind of result is laid out as declared" {
    local parameter result input answer declaration body
    put same.py 'def f(a): return a'
    while IFS='|' read -r parameter result input answer declaration body; do
        signature "$parameter" "$result"
        add_case secret/1 "$(printf %b "$input")" "$(printf %b "$answer")"
        put same.c "$declaration { $body return a; }"
        judge 0 run p same.c
        judge 0 run p same.py
    done <<'ROWS'
int|int|-2147483648|-2147483648|int f(int a)|
long|long|-9223372036854775808|-9223372036854775808|long f(long a)|
double|double|0.30000000000000004|0.30000000000000004|double f(double a)|
string|string| a  b\r| a  b|char *f(char *a)|
bool[]|bool[count]|2 1 false|2\ntrue false|bool *f(bool *a, int n, int *size)|*size = n;
word[]|word[]|2\nx\ny|x y|char **f(char **a, int n, int *size)|*size = n;
int[][]|int[][]|3 1 5 0 2 6 7|5\n\n6 7|int **f(int **a, int n, int *m, int *s, int **t)|*s = n; *t = m;
ROWS
}

# lays_out_rows SOURCE: expects it to return its rows of words unchanged, whatever it prints.
lays_out_rows() {
    signature 'word[][]' 'word[count][]'
    add_case secret/1 $'3\n2 a é\n0\n1 c' $'3\na é\n\nc'
    judge 0 run p "$1"
}

@test "JavaScript may be a function, and one that reads its input is still a program" {
    needs node
    put a.js 'var f = function (a) { console.log(a); return a; };'
    lays_out_rows a.js
    put b.js 'function f(a) { return []; }' 'require("fs").readFileSync(0);' 'console.log("3\na é\n\nc");'
    judge 0 run p b.js
    put c.js 'function f(a) { a.sort(); }'
    judge 1 run p c.js
    contains "$OUT" 'f gave undefined in place of an array'
}

@test "Go may be a function, without its package and its imports" {
    needs go
    put a.go 'func f(a [][]string) [][]string { fmt.Println(a); return a }'
    lays_out_rows a.go
    put b.go 'func f(a []string) [][]string { return nil }'
    judge 1 run p b.go
    contains "$OUT" 'func f(a [][]string) [][]string'
}

@test "Rust may be a function, of a Solution that it does not declare" {
    needs rustc
    put a.rs 'impl Solution { pub fn f(a: Vec<Vec<String>>) -> Vec<Vec<String>> { print!("x"); a } }'
    lays_out_rows a.rs
}

@test "C# may be a function, with a capital letter" {
    needs mcs
    put a.cs 'public class Solution { public IList<IList<string>> F(IList<IList<string>> a) {' \
        'Console.Write("x"); return a; } }'
    lays_out_rows a.cs
}

@test "a class SortCards, a free function and a static method all work" {
    judge 0 run "$SORTCARDS" "$ROOT/solutions/sortcards/FunctionByRank.java" --samples
    put static.py 'class Solution:' '    @staticmethod' '    def orderDeck(deck):' \
        '        slots, order = deque(range(len(deck))), {}' '        for card in sorted(deck):' \
        '            order[slots.popleft()] = card' '            slots.rotate(-1)' \
        '        return [order[slot] for slot in range(len(deck))]'
    judge 0 run "$REVEAL" static.py --samples
}

@test "a file's own names win over the supplied includes, and over the driver's file" {
    signature int int
    add_case secret/1 4 5
    put mine/judge_driver.c 'typedef int bool;' 'int y1 = 1;' 'int f(int a) { return a + y1; }'
    judge 0 run p mine
}

@test "a main that reads makes a program, and a note says so if it fails" {
    signature int int
    add_case secret/1 4 5
    put tested.c '#include <stdio.h>' 'int f(int a) { return a + 1; }' '#ifndef HIDDEN' \
        'int main(void) { printf("%d\n", f(getchar())); }' '#endif'
    judge 1 run p tested.c --json --no-diagnose
    record '.verdict == "WA" and (.notes[0] | contains("because of the main at tested.c:4"))'
    sed -i s/ifndef/ifdef/ tested.c
    judge 0 run p tested.c

    put tested.py 'def f(a): return a + 1' 'if __name__ == "__main__":' '    assert f(1) == 0'
    judge 0 run p tested.py
    put program.py 'def f(a): return a' 'print(f(int(input())) + 1)'
    judge 0 run p program.py --json
    record '.notes == []'
}

@test "a main that reads nothing is only a test, and is not run" {
    signature int int
    add_case secret/1 4 5
    put tested.cpp 'int f(int a) { return a + 1; }' 'int main() { cout << f(1); }'
    judge 0 run p tested.cpp
    put Tested.java 'class Solution { int f(int a) { return a + 1; } }' \
        'public class Tested { public static void main(String[] a) { System.exit(1); } }'
    judge 0 run p Tested.java

    put mine/f.c 'int f(int a) { return a; }'
    put mine/test.c 'int f(int);' 'int main(void) { return f(1) != 2; }'
    judge 1 run p mine --json --no-diagnose
    record '.verdict == "WA" and (.notes[0] | contains("main at test.c:2 reads no input"))'

    put mine/test.c '#include "io.h"' 'int f(int);' 'int main(void) { printf("%d\n", f(next()) + 1); }'
    put mine/io.h '#include <stdio.h>' 'static int next(void) { return getchar() - 48; }'
    judge 0 run p mine
}

@test "a wrong name or type is a compile error that shows the declaration" {
    put name.cpp 'class Solution { public: vector<int> reveal(vector<int> &a) { return a; } };'
    judge 1 run "$REVEAL" name.cpp --json
    record '.verdict == "CE" and (.message | contains($text))' \
        --arg text 'class Solution { public: vector<int> deckRevealedIncreasing(vector<int>& deck); };'
    put type.java 'class SortCards {' '  void sort(String[] cards) {} }'
    judge 1 run "$SORTCARDS" type.java --json
    record '.verdict == "CE" and (.message | startswith("type.java:2: `sort` has the wrong"))'
}

@test "compile errors are at the user's own lines" {
    signature int int
    add_case secret/1 4 5
    put 'a "b".c' 'int f(int a) {' '    return b;' '}'
    judge 1 run p 'a "b".c' --json
    record '.verdict == "CE" and (.message | startswith("a \"b\".c:2:"))'
    put brace.c 'int f(int a) {' '    return a;'
    judge 1 run p brace.c --json
    record '.verdict == "CE" and (.message | startswith("brace.c:2:"))'
    put one.java 'class Solution { int f(int a) { return b; } }'
    judge 1 run p one.java
    contains "$OUT" 'one.java:1: error'
    lacks "$OUT" import
}

@test "crashes are diagnosed at the user's own lines" {
    signature 'int[]' int
    add_case secret/1 '1 4' 5
    put mine.c 'int f(int *a, int n) {' '    return a[n];' '}'
    put mine.py 'def f(a):' '    return a[1]'
    put mine.java 'public class Solution { int f(int[] a) {' '    return a[1]; } }'
    for file in mine.c mine.py mine.java; do
        judge 1 run p "$file" --json
        record '.diagnosis.file == $file and .diagnosis.line == 2' --arg file "$file"
        lacks "$OUT" driver
    done
}

@test "a result that cannot be written is explained" {
    signature 'int[]' 'int[]'
    add_case secret/1 '1 4' 4
    put size.c 'int *f(int *a, int n, int *returnSize) { return a; }'
    judge 1 run p size.c --no-diagnose
    contains "$OUT" 'the function did not set *returnSize'
    put none.py 'def f(a): a.sort()'
    judge 1 run p none.py
    contains "$OUT" 'f must return List[int], but gave None'
}

@test "an input that does not fit is the package's fault" {
    signature 'int[]' int
    add_case secret/1 $'2\n4 x' 4
    put first.py 'def f(a): return a[0]'
    judge 3 run p first.py --json
    record '.verdict == "JE" and (.message | contains("line 2: expected an int for `a`, got \"x\""))'
}

@test "a bad signature is refused with its line, and a good one is shown" {
    signature 'int[][][]' int
    add_case secret/1 4 4
    put first.py 'def f(a): return a[0]'
    refused 'judge.yaml:4: an array may have at most 2 levels' run p first.py
    judge 0 show "$SORTCARDS"
    contains "$OUT" 'SortCards.sort(cards: string[]) -> string[]'
}

@test "a function need not know that the problem has named files" {
    signature int int
    add_case secret/1 4 5
    printf '%s\n' 'input_file: a.in' 'output_file: a.out' >>p/judge.yaml
    put next.py 'def f(a): return a + 1'
    judge 0 run p next.py
}

@test "nor need a reference that is a function, when it makes the answers" {
    signature int int
    put p/data/secret/1.in 4
    printf '%s\n' 'input_file: a.in' 'output_file: a.out' 'reference: next.py' >>p/judge.yaml
    put p/next.py 'def f(a): return a + 1'
    judge 0 gen p
    [ "$(cat p/data/secret/1.ans)" = 5 ]
}

@test "grade takes a hand-in that has no main" {
    signature int int
    add_case secret/1 4 5
    put class/ada/next.c 'int f(int a) { return a + 1; }'
    put class/bob/same.py 'class Solution:' '    def f(self, a): return a'
    judge 0 grade p class -o graded --json
    records 'map(select(.type == "result") | [.status, .verdict]) | sort ==
        [["graded", "AC"], ["graded", "WA"]]'
}

@test "grade finds the function beside a student's tests and helpers" {
    signature int int
    add_case secret/1 4 5
    put class/ada/next.c 'int f(int a) { return a + 1; }'
    put class/ada/test.c 'int f(int a);' 'int main(void) { return f(1) != 2; }'
    put class/bob/next.py 'from helper import one' 'def f(a): return a + one()'
    put class/bob/helper.py 'def one(): return 1'
    put class/cy/next.py 'def f(a): return a + 1'
    put class/cy/test_next.py 'from next import f' 'print("got", f(int(input())))'
    put class/dee/test.c '#include <stdio.h>' 'int five(void);' \
        'int main(void) { printf("%d\n", five()); }'
    put class/dee/five.c 'int five(void) { return 5; }'
    judge 0 grade p class -o graded --json
    records 'map(select(.type == "result") | [.submission, .verdict]) ==
        [["next.c", "AC"], ["next.py", "AC"], ["next.py", "AC"], ["test.c", "AC"]]'
    contains "$(<graded/feedback/ada.txt)" "chose next.c over test.c"
}

@test "feedback says that a main kept the function from being called" {
    signature int int
    add_case secret/1 4 5
    put class/ada.c 'int f(int a) { return a + 1; }' 'int getchar(void); int main(void) { return f(getchar()) < 0; }'
    judge 0 grade p class -o graded --no-diagnose
    contains "$(<graded/feedback/ada.txt)" "judged as a program because of the main at ada.c:2"
}

@test "verify judges an example that is a function" {
    signature int int
    add_case secret/1 4 5
    put p/submissions/accepted/next.py 'def f(a): return a + 1'
    put p/submissions/wrong_answer/same.py 'def f(a): return a'
    "$JUDGE" verify p --json >records || true # the package lacks a statement and a validator
    OUT=$(<records)
    records 'map(select(.type == "result")) | map(.verdict) == ["AC", "WA"] and all(.as_expected)'
}
