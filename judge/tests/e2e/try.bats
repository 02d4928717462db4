# Runs whose output nothing checks, and the tests that a solver adds.

load helpers
load packages

# typing STEPS STATUS ARGUMENT...: runs the judge at a terminal; see terminal.py. Sets OUT.
typing() {
    local status=0
    OUT=$(TYPING=$1 NO_COLOR=1 timeout 60 python3 "$ROOT/judge/tests/e2e/terminal.py" 100 "$JUDGE" "${@:3}") || status=$?
    [ "$status" = "$2" ] || fail "exit status $status"
}

asker() {
    put ask.c '#include <stdio.h>' 'int a[4];' 'int main(void) {' '    int n;' \
        '    while (printf("n? "), scanf("%d", &n) == 1)' '        printf("%d\n", a[n] + 2 * n);' \
        '    fputs("bye\n", stderr);' '}'
}

@test "try passes the streams on, and reports on stderr" {
    asker
    judge 0 try ask.c <<<'1 3'
    [ "$OUT" = $'n? 2\nn? 6\nn? ' ]
    [[ $ERR == $'bye\nFinished  '*' of 2 s, and '*' of 2048 MiB' ]]
    put far 1000000000
    judge 1 try ask.c --input far
    contains "$ERR" 'Run-time error (RTE)'
    contains "$ERR" 'Why       ask.c:6:'
    judge 0 try ask.c -i <(echo 2) --json
    record '.verdict == null and (.unanswered[0] | .verdict == null and .stdout == "n? 4\nn? " and .stderr == "bye\n")'
    refused 'absent: No such file' try ask.c --input absent
    put bad.c 'int main(void) { x }'
    judge 1 try bad.c </dev/null
    contains "$ERR" 'Compile error (CE)'
}

@test "try has the limits and the files of the problem beside the program" {
    put judge.yaml 'limits: {time_limit: 0.1, memory: 64}' 'input_file: in.txt' 'output_file: out.txt'
    put a.py 'n = int(open("in.txt").read())' 'while n < 0: pass' 'print(2 * n, file=open("out.txt", "w"))'
    judge 0 try a.py -t 5 <<<21
    [ "$OUT" = 42 ]
    contains "$ERR" 'of 64 MiB'
    judge 1 try a.py --json <<<-1
    record '.limits.cpu_ms == 100 and .unanswered[0].verdict == "TLE"'
}

@test "at a terminal, a prompt comes before its answer is typed, and a crash is still explained" {
    asker
    typing $'n? |1\\n\nn? |\\x04' 0 try ask.c
    contains "$OUT" $'n? 1\n2\nn? '
    typing 'n? |1000000000\n' 1 try ask.c
    contains "$OUT" 'Why       ask.c:6:'
    put paint.py 'print("\x1b[2Jé", input())'
    typing 'Ctrl-D|x\n' 0 try paint.py
    contains "$OUT" '\x1b[2Jé x'

    needs node
    put a.js 'require("readline").createInterface({input: process.stdin}).on("line", n => console.log(n * 2))'
    typing $'Ctrl-D|21\\n\n42|\\x04' 0 try a.js
}

@test "run shows what comes of an input without an answer, whatever the others do" {
    asker
    put 1.in 1
    judge 0 run ask.c
    contains "$OUT" $'Case      1  has no answer\nInput      1 | 1\nOutput     1 | n? 2'
    contains "$OUT" 'Not judged'
    put 2.in 2
    put 2.ans 'n? 4 n?'
    put 0.in 1000000000
    judge 1 run ask.c --json
    record '.verdict == "AC" and (.cases | map(.name)) == ["2"] and
        (.unanswered | map(.verdict)) == ["RTE", null] and .unanswered[0].diagnosis.line == 6'
    judge 0 run ask.c --case 2 -v
    contains "$OUT" '| bye'
    put 2.ans 5
    rm 0.in
    judge 1 run ask.c --json
    record '.verdict == "WA" and .unanswered[0].stdout == "n? 2\nn? "'

    refused '1.in: this input has no answer file' run ask.c --format junit
    put class/ann.c 'int main(void) {}'
    refused '1.in: this input has no answer file' grade . class -o out
}

@test "add saves a test where run finds it, and replaces none" {
    put a.py 'print(2 * int(input()))'
    put b.py 'print(0)'
    typing $'the input|21\\n\\x04\nthe answer|42\\n\\x04' 0 add a.py
    [ "$(cat a-own-1.in a-own-1.ans)" = $'21\n42' ]
    printf 4 | "$JUDGE" add a.py
    judge 0 add b.py --answer <(echo 0) <<<7
    judge 0 run a.py --json
    record '(.cases | map(.name)) == ["a-own-1"] and .unanswered[0].stdout == "8\n"'
    judge 0 run b.py --json
    record '(.cases | map(.name)) == ["b-own-1"] and (has("unanswered") | not)'
    refused 'has this input already' add a.py --answer <(echo 41) <<<21
    [ "$(<a-own-1.ans)" = 42 ]
    refused 'neither an input nor an answer' add a.py </dev/null
    typing "the input|$(printf %05000d 0)\\n\\x04" 2 add a.py
    contains "$OUT" 'the terminal cut a line'

    put sum/main.py 'print(1)'
    put sum/tests/1.in 1
    put sum/tests/1.ans 1
    judge 0 add sum/main.py <<<2
    [ -f sum/tests/own-1.in ]
}
