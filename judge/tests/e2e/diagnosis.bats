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

# diagnoses FIXTURE [FLAG...]: reads rows of a bug and its sentence.
diagnoses() {
    local bug sentence line
    while read -r bug sentence; do
        line=$(line_of "$1" "$bug")
        judge_bug "$1" "$bug" --json "${@:2}"
        # shellcheck disable=SC2016 # they are jq's variables
        record '.diagnosis | .file == $file and .line == $line and (.text | startswith($text))' \
            --arg file "$1" --argjson line "$line" --arg text "$1:$line: $sentence"
    done
}

@test "a stray access that leaves the wrong output as it is only gets listed" {
    local bug sentence
    while read -r bug sentence; do
        judge_bug bugs.c "$bug" --json
        # shellcheck disable=SC2016 # it is jq's variable
        record '.diagnosis | (.text | contains("printed")) and .warnings[0] == $text' \
            --arg text "bugs.c:$(line_of bugs.c "$bug"): $sentence"
    done <<'ROWS'
stack wrote past the end of `cards`
pointer wrote past the end of the memory that was allocated at bugs.c:31
ROWS
}

@test "the sanitizers' findings in C are put in plain words" {
    diagnoses bugs.c <<'ROWS'
global read past the end of `totals`
before read before the start of `heap`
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
    judge_bug bugs.c callee --json --sandbox landlock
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
    record '.diagnosis | (.mistake | contains("too few lines"))
        and .text == "short.py:1: nothing was printed after this, but \"5000\" should follow"'
    put silent.c 'int main(void) { return 0; }'
    judge 1 run t silent.c --json
    record '.diagnosis.text == "there is no output"'
}

@test "a warning about the line that printed the wrong value is the cause, and one about style is not" {
    put t/1.in 5000000000
    put t/1.ans 5000000000
    put mine.c '#include <stdio.h>' 'int main(void) { long n = 0; int unused;' \
        'if (scanf("%ld", &n) == 1) printf("%d\n", n); }'
    judge 1 run t mine.c --json
    record '.diagnosis | .line == 3 and (.text | test("^mine.c:3: the compiler warns: format"))
        and (.warnings | length) == 1'
}

@test "a warning that the run does not bear out is only listed" {
    put t/1.in '2 4 9'
    put t/1.ans 9
    put mine.c '#include <stdio.h>' 'int main(void) { int n, x, most; scanf("%d", &n);' \
        'for (int i = 0; i < n && scanf("%d", &x); i++) if (i == 0 || x < most) most = x;' \
        'printf("%d\n", most); }'
    judge 1 run t mine.c
    contains "$OUT" 'Why       mine.c:4: printed "4" where "9" was expected'
    contains "$OUT" 'Warning   mine.c:'
}

@test "a wrong answer with no cause to name has no diagnosis" {
    put t/1.in ''
    put t/1.ans 13
    put mine.c '#include <unistd.h>' 'int main(void) { return write(1, "12\n", 3) != 3; }'
    judge 1 run t mine.c --json
    record '(has("diagnosis") | not) and .notes == []'
}

@test "a wrong output is laid at the line that printed its first wrong byte" {
    diagnoses traced.c <<<'harmless printed "rite" where "right" was expected'
    for fixture in traced.cpp traced.py Traced.java; do
        diagnoses $fixture <<<'print printed "rite" where "right" was expected'
    done
    judge_bug Traced.java buffered --json
    record 'has("diagnosis") | not'
}

@test "a program that is stuck is found in the loop that it never leaves" {
    local limits=(-t 0.2 --output-limit 1)
    diagnoses traced.c "${limits[@]}" <<'ROWS'
outer the time ran out in this loop
inner the time ran out in this loop
empty the time ran out in this loop
recursion the time ran out in these recursive calls
flood the output grew past its limit in this loop
eof this loop kept reading after the end of the input
overrun wrote past the end of `line`, in a loop that kept reading after the end of the input
ROWS
    diagnoses traced.cpp "${limits[@]}" <<<'eof this loop kept reading after the end of the input'
    diagnoses traced.py "${limits[@]}" <<'ROWS'
outer the time ran out in this loop
eof this loop kept reading after the end of the input
ROWS
    diagnoses Traced.java -t 0.5 <<'ROWS'
spin the time ran out in this loop
eof this loop kept reading after the end of the input
ROWS
    for fixture in traced.py Traced.java; do
        diagnoses $fixture -t 5 --output-limit 1 <<<'flood the output grew past its limit in this loop'
    done
}

@test "a value that was never set is found, and named where the compiler can" {
    diagnoses traced.c <<'ROWS'
terminator the string in `word` has no terminating '\0'
heap used a variable or an element that has not been given a value
ROWS
    put a/judge.yaml 'flags: {c: -ansi}' 'tests: [{input: "-20000 -30000", output: "-20000"}]'
    put mine.c '#include <stdio.h>' 'int main(void) { int x, most;' \
        'while (scanf("%d", &x) == 1)' 'if (x > most) most = x;' 'printf("%d\n", most); return 0; }'
    judge 1 run a mine.c --json
    # shellcheck disable=SC2016 # the backticks are the message's
    record '.diagnosis.text == "mine.c:4: `most` is used before it has been given a value"'
}

@test "output that differs by chance is not taken for an unset value" {
    put t/1.in ''
    put t/1.ans 0
    put mine.c '#include <stdio.h>' '#include <time.h>' 'int main(void) { struct timespec now;' \
        'clock_gettime(CLOCK_REALTIME, &now); printf("1%09ld\n", now.tv_nsec); }'
    judge 1 run t mine.c --json
    record '(has("diagnosis") | not) and .notes == []'
}

# shellcheck disable=SC2016 # the backticks are the messages'
@test "a function's wrong result is put in its own terms, at the line that returned it" {
    put t/1.in 3 '1 2 4'
    put t/1.ans '2 4'
    put t/judge.yaml 'function: {name: evens, parameters: {xs: "int[]"}, returns: "int[]"}'
    put odd.py 'def evens(xs):' '    if xs:' '        return xs[:1]' '    return []'
    judge 1 run t odd.py --json
    record '.diagnosis.text == "odd.py:3: `evens([1, 2, 4])` returned `[1]`, expected `[2, 4]`"'
    put prints.py 'def evens(xs):' '    print(xs)'
    judge 1 run t prints.py --json
    record '.diagnosis.text | startswith("prints.py:2: `evens([1, 2, 4])` must return List[int], but gave None")'
    put none.c 'int *evens(int *xs, int count, int *size) { *size = 0; return xs; }'
    judge 1 run t none.c --json
    record '.diagnosis.text == "`evens([1, 2, 4])` returned `[]`, expected `[2, 4]`"'
}

@test "a call is laid at its return only if that is what the test looks at" {
    put mine.py 'def grow(xs):' '    xs.append(1)'
    put a/judge.yaml 'tests: [{call: "grow([])", returns: "[1]"}]'
    judge 1 run a mine.py --json
    record '.diagnosis.text == "mine.py:2: the function ended after this line, without returning a value"'
    put a/judge.yaml 'tests: [{call: "xs = []; grow(xs); xs", returns: "[2]"}]'
    judge 1 run a mine.py --json
    record 'has("diagnosis") | not'
}

@test "a rejection by an interactor has its reason and the dialogue" {
    put p/problem.yaml 'problem_format_version: 2025-09' 'type: interactive' 'name: p' \
        'limits: {time_limit: 2}'
    put p/data/secret/1.in ''
    put p/output_validator/v.py 'import sys' 'print("ping", flush=True)' 'input()' \
        'print("started", "that was no pong", sep="\n", file=sys.stderr)' 'sys.exit(43)'
    put mine.py 'input()' 'print("pang", flush=True)' 'input()'
    judge 1 run p mine.py
    contains "$OUT" 'the interactor says: that was no pong'
    contains "$OUT" 'judge ping'
    lacks "$OUT" 'Why  '
}

@test "on a secret case, a student gets the line but no word of the output or the answer" {
    put a/judge.yaml 'tests: [{input: "OPAQUE", output: "VEILED", hidden: true}]'
    put class/ann.py 'word = input()' 'print(word)'
    judge 0 grade a class -o out
    contains "$(<out/feedback/ann.txt)" 'ann.py:2: this printed the first part of the output that is wrong'
    run grep -rE 'OPAQUE|VEILED' out/feedback
    [ "$status" = 1 ]
}
