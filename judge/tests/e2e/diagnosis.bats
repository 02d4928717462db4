# Why a case failed, in one sentence with the user's own line.

load helpers
load packages

BUGS=$TESTDATA/diagnosis

# line_of FIXTURE MARK: the number of the line whose comment is MARK.
line_of() {
    grep -nE "(/\*|//|#) $2( \*/)?$" "$BUGS/$1" | cut -d: -f1
}

# judge_bug FIXTURE BUG [FLAG...]
judge_bug() {
    put t/1.in "$2 4"
    put t/1.ans right
    judge 1 run t "$BUGS/$1" -m 64 "${@:3}"
}

# diagnoses FIXTURE: reads rows of a bug and its sentence.
diagnoses() {
    local bug sentence line
    while read -r bug sentence; do
        line=$(line_of "$1" "$bug")
        judge_bug "$1" "$bug" --json
        # shellcheck disable=SC2016 # they are jq's variables
        record '.diagnosis | .file == $file and .line == $line and (.text | startswith($text))' \
            --arg file "$1" --argjson line "$line" --arg text "$1:$line: $sentence"
    done
}

@test "the sanitizers' findings in C are put in plain words" {
    diagnoses bugs.c <<'ROWS'
stack wrote past the end of `cards`
global read past the end of `totals`
before read before the start of `heap`
pointer wrote past the end of the memory that was allocated at bugs.c:31
member used an index outside `ranks`
wild used an index outside `totals`
callee wrote past the end of `cards`
freed read memory that had already been freed
null used a null pointer
divide divided by zero
overflow a signed integer overflowed
assert an assertion failed
ROWS
}

@test "endless recursion is traced to its function" {
    judge_bug bugs.c recursion --json
    record '.diagnosis | (.text | contains("the stack ran out")) and .line >= 11 and .line <= 14'
}

@test "a fault inside the C++ library is laid at the user's call" {
    diagnoses bugs.cpp <<'ROWS'
index used an index outside `cards`
at std::out_of_range was thrown and not caught
empty took an element from an empty container
ROWS
}

@test "a finding is shown with its callers" {
    judge_bug bugs.c callee
    contains "$OUT" "Why       bugs.c:$(line_of bugs.c callee): wrote past the end"
    contains "$OUT" "called from bugs.c:$(line_of bugs.c caller)"
}

@test "diagnosis changes nothing else, and --no-diagnose turns it off" {
    local rest='del(.diagnosis, .build_cached, .cases[].cpu_ms, .cases[].wall_ms, .cases[].memory_kib)'
    judge_bug bugs.c member --json
    jq "$rest" <<<"$OUT" >with
    judge_bug bugs.c member --json --no-diagnose
    record '.verdict == "WA" and (has("diagnosis") | not)'
    jq "$rest" <<<"$OUT" | cmp - with
}

@test "diagnosis works in the landlock tier" {
    "$JUDGE" exec -q --sandbox landlock -- true </dev/null || skip 'this host has no Landlock'
    judge_bug bugs.c stack --json --sandbox landlock
    record '.diagnosis.text | contains("wrote past the end")'
}

@test "a Java exception is cut down to the user's frames and its root cause" {
    diagnoses Bugs.java <<'ROWS'
parse uncaught NumberFormatException
recursion uncaught StackOverflowError
ROWS
    judge_bug Bugs.java parse
    contains "$OUT" 'at Bugs.parse(Bugs.java:'
    lacks "$OUT" java.base
}

@test "a Python exception is cut down to the user's frames" {
    diagnoses bugs.py <<<'parse uncaught ValueError'
    record ".diagnosis.trace == [\"bugs.py:$(line_of bugs.py parse)\", \"bugs.py:$(line_of bugs.py caller)\"]"
    judge_bug bugs.py parse
    contains "$OUT" 'Invalid literal'
    lacks "$OUT" fractions.py
}

@test "a diagnosis holds no test data, even from a forged report" {
    for bug in SECRET forgeSECRET; do
        judge_bug bugs.py "$bug" --json
        record '.diagnosis.text and (.diagnosis | tostring | contains("SECRET") | not)'
    done
}

@test "a wrong answer names its kind, also past the start of a long output" {
    seq 5000 >t.ans
    put t/1.in ''
    mv t.ans t/1.ans
    put short.py 'for n in range(1, 5000): print(n)'
    judge 1 run t short.py --json
    record '.diagnosis | (.text | contains("too few lines")) and (has("file") | not)'
    put silent.c 'int main(void) { return 0; }'
    judge 1 run t silent.c --json
    record '.diagnosis.text == "there is no output"'
}

@test "a warning that probably explains the failure is shown, and one about style is not" {
    put t/1.in 5000000000
    put t/1.ans 5000000000
    put mine.c '#include <stdio.h>' 'int main(void) { long n = 0; int unused;' \
        'if (scanf("%ld", &n) == 1) printf("%d\n", n); }'
    judge 1 run t mine.c --json
    record '.diagnosis | .line == 3 and (.text | test("^mine.c:3: the compiler warns: format"))
        and (.warnings | length) == 1'
}

@test "a wrong answer with no cause to name has no diagnosis" {
    put t/1.in 6
    put t/1.ans 13
    judge 1 run t "$FIXTURES/double.c" --json
    record '(has("diagnosis") | not) and .notes == []'
}
