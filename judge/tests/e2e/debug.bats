# judge run --debug.

load helpers
load doubling
load packages

CRASH_ON_2='if (n == 2) *(volatile int *)0 = n; printf("%d\n", 2 * n);'

needs_gdb() {
    needs gdb
    gdb -nx -batch -ex run /bin/true 2>&1 | grep -q 'exited normally' ||
        skip "gdb may not trace programs here"
}

@test "gdb runs the failing case, and shows the user's line" {
    needs_gdb
    make_problem 3
    make_program 'my own.c' "$CRASH_ON_2"
    judge 1 run double 'my own.c' --debug --no-diagnose <<<$'run\nprint n'
    contains "$ERR" 'case 2 is in gdb, outside the sandbox'
    contains "$OUT" 'my own.c:7'
    contains "$OUT" "$CRASH_ON_2"
    contains "$OUT" '= 2'
}

@test "a function gets its input on stdin, though the problem has a named file" {
    needs_gdb
    package
    add_case secret/1 41 0
    put p/judge.yaml 'input_file: task.in' 'function: {name: f, parameters: {a: int}, returns: int}'
    put next.c 'int f(int a) { return a + 1000000; }'
    judge 0 run p next.c --debug --case 1 <<<run
    contains "$OUT" 1000041
}

@test "a named case is opened with its arguments, its files and a deep stack" {
    needs_gdb
    package
    add_case secret/1 one x
    # shellcheck disable=SC2016 # no shell may expand this
    add_case secret/2 two x 'args: ["a  b", "$HOME;*"]'
    put p/data/secret/2.files/extra three
    put p/judge.yaml 'input_file: task.in'
    put mine/src/main.c '#include <stdio.h>' 'int main(int count, char **words) {' \
        '    char input[8], extra[8], deep[64 << 20];' \
        '    deep[0] = fscanf(fopen("task.in", "r"), "%7s", input);' \
        '    fscanf(fopen("extra", "r"), "%7s", extra);' \
        '    printf("[%s|%s|%s|%s|%d]\n", words[1], words[2], input, extra, getchar());' '}'
    judge 0 run p mine --debug --case 2 <<<$'list main\nrun'
    contains "$OUT" 'char input[8]'
    # shellcheck disable=SC2016
    contains "$OUT" '[a  b|$HOME;*|two|three|-1]'
}

@test "where there is nothing to debug, the reason is given" {
    needs gdb
    make_problem 1
    judge 0 run double "$FIXTURES/double.c" --debug
    contains "$ERR" 'nothing failed'
    put broken.c 'int main('
    judge 1 run double broken.c --debug
    contains "$ERR" 'no case was run'
    refused 'broken.c does not compile for debugging' run double broken.c --debug --case 1
}

@test "what cannot be debugged is refused before anything is judged" {
    make_problem 1
    put mine.py 'print(0)'
    refused 'no debugger for Python 3' run double mine.py --debug
    refused 'gdb needs stdout' run double "$FIXTURES/double.c" --debug --json
    package 'type: interactive'
    use_validator interactor.py
    add_case secret/1 1 1
    refused 'an interactive problem has no fixed input' run p "$FIXTURES/double.c" --debug
    PATH=/nowhere judge 3 run double "$FIXTURES/double.c" --debug
    contains "$ERR" 'install the package gdb'
}
