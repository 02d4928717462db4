# A solver's folder: several problems, their own headers and flags, and interactors.

load helpers
load packages

@test "each program of a contest gets its own tests, and a saved case joins them" {
    put a.py 'n = int(input())' 'print(2 * n + (n == 7))'
    put b.py 'print(0)'
    put c.py pass
    put a1.in 1 && put a1.out 2 && put b.in1 1 && put b.out1 0
    put gen.py 'print(7)'
    put ref.py 'print(2 * int(input()))'
    judge 0 run a.py --json
    record '(.cases | map(.name)) == ["a1"]'
    refused 'no test is named after c.py' run c.py
    judge 1 stress a.py --gen gen.py --ref ref.py --save --shrink-seconds 0
    judge 1 run a.py --all --json
    record '(.cases | map(.name + .verdict) | sort) == ["a-stress-1WA", "a1AC"]'
    judge 0 run b.py --json
    record '(.cases | map(.name)) == ["b.in1"]'
    judge 1 run . b.py

    put folders/b/1.in 1 && put folders/b/1.ans 0
    cp a.py folders/a_slow.py
    refused 'no problem or tests' run folders/a_slow.py
    judge 1 stress folders/a_slow.py --gen gen.py --ref ref.py --save --shrink-seconds 0
    [ -f folders/a-stress-1.in ]
    mkdir folders/a && cp a1.* folders/a/
    judge 0 run folders/a_slow.py
    contains "$OUT" 'the inputs beside a_slow.py were not used'

    mkdir -p own/tests
    cp a.py own/ && cp a1.* own/tests/
    judge 1 stress own/a.py --gen gen.py --ref ref.py --save --shrink-seconds 0
    judge 1 run own/a.py --all --json
    record '.cases | length == 2'
}

@test "of several files, the first that is named starts the program" {
    put 1.in 1 && put 1.ans 2
    put z.py 'import lib' 'print(lib.TWO)'
    put lib.py 'TWO = 2'
    judge 0 run z.py lib.py
    judge 1 run lib.py z.py
    cp z.py main.py
    judge 0 run lib.py main.py
}

@test "one line gives a folder and all below it a library and macros, and bundle puts them in" {
    put library/team/all '#include "twice.h"'
    put library/team/twice.h '#pragma once' 'int twice(int n) { return 2 * n; }'
    put solver.yaml 'flags: -I library -DLOCAL -std=c++14 --std c99'
    put round/solver.yaml 'flags: [-D, "GREETING=\"a b\""]'
    put round/a.cpp '#include <cstdio>' '#include <team/all>' '#include "team/twice.h"' 'int main() {' \
        '#ifdef LOCAL' '    printf("%s %ld ", GREETING, __cplusplus);' '#endif' '    printf("%d\n", twice(21));' '}'
    put round/c.c '#include <stdio.h>' 'int main(void) { printf("%ld", __STDC_VERSION__); }'
    judge 0 try round/a.cpp </dev/null
    [ "$OUT" = 'a b 201402 42' ]
    judge 0 try round/a.cpp --std c++17 </dev/null
    [ "$OUT" = 'a b 201703 42' ]
    judge 0 try round/c.c </dev/null
    [ "$OUT" = 199901 ]
    sed -i 's/2 \*/3 */' library/team/twice.h
    judge 0 try round/a.cpp </dev/null
    [ "$OUT" = 'a b 201402 63' ]

    judge 0 bundle round/a.cpp -o single.cpp
    g++ single.cpp -o single
    [ "$(./single)" = 63 ]
    refused 'would replace library/team/all' bundle round/a.cpp -o library/team/all
    put a.py pass
    refused 'only C and C++' bundle a.py

    # The folder may be a stranger's.
    judge 1 try round/a.cpp --self-contained </dev/null
    judge 0 try round/a.cpp --self-contained -Ilibrary </dev/null
    put library/key 'private words'
    put round/peek.c '#include <key>'
    judge 1 try round/peek.c </dev/null
    lacks "$ERR" 'private words'

    # A new header hides an old one.
    put first/empty.h ''
    put library/v.h '#define V 3'
    put v.c '#include <v.h>' 'int main(void) { return V; }'
    put solver.yaml 'flags: -I first -I library'
    judge 1 try v.c </dev/null
    put first/v.h '#include "../library/v.h"' '#undef V' '#define V 0'
    judge 0 try v.c </dev/null

    refused '-I: absent: No such file' try a.py -I absent
    put solver.yaml 'flags: -O0'
    refused 'solver.yaml:1: flags takes only' try round/a.cpp
}

# A program finds 6 with questions. guess.py does, wrong.py gives up, and mute.py does not flush.
guessers() {
    put guess.py 'n = 1' 'while print("?", n, flush=True) or input() != "yes": n += 1' 'print("!", n)'
    put wrong.py 'print("? 1", flush=True)' 'input()' 'print("! 2", flush=True)' 'input()'
    put mute.py 'import os' 'print("? 1")' 'os.read(0, 1)'
}

# interactor FILE SECRET RIGHT WRONG: each of the last three is code.
interactor() {
    put "$1" 'import sys' "secret = $2" 'while (words := input().split())[0] == "?":' \
        '    print("yes" if int(words[1]) == secret else "no", flush=True)' \
        "if int(words[1]) == secret: $3" "$4"
}

@test "an interactor of a Kattis package needs only inputs, and a failure shows both sides" {
    guessers
    put 1.in 6
    interactor judge/kattis.py 'int(open(sys.argv[1]).read())' 'sys.exit(42)' \
        'open(sys.argv[3] + "judgemessage.txt", "w").write("I have 6\nIt is not 2\n"); sys.exit(43)'
    judge 0 run guess.py --interactor judge/kattis.py
    judge 1 run wrong.py --interactor judge/kattis.py
    contains "$OUT" $'Wrong answer\n          It is not 2\n'
    contains "$OUT" $'Dialogue     | you   ? 1\n             | judge no\n             | you   ! 2'
    lacks "$OUT" Why
    judge 1 run mute.py --interactor judge/kattis.py -t 0.2 --json
    record '.verdict == "TLE" and (.message | test("flush"))'

    put 1.in 3000
    put late.py 'for n in range(2000): print("?", n, flush=True); input()' 'print("! 0")'
    judge 1 run late.py --interactor judge/kattis.py --json
    record '.cases[0].dialogue | startswith(".\n") and endswith(">? 1999\n<no\n>! 0\n") and length < 20000'
}

@test "a site's testing tool needs no tests, and may start the program itself" {
    guessers
    interactor tool.py '5 + int(sys.argv[1])' 'sys.exit(0)' 'sys.exit("Case 1 failed: not the number")'
    judge 0 run guess.py --interactor tool.py --interactor-args 1
    judge 1 run wrong.py --interactor tool.py --interactor-args 1 --json
    record '.verdict == "WA" and .cases[0].message == "Case 1 failed: not the number"'
    judge 3 run guess.py --interactor tool.py
    contains "$ERR" 'for want of --interactor-args: ValueError'

    put 1.in 6
    put starter.py 'import subprocess, sys' 'from subprocess import PIPE' 'secret = input()' \
        'with subprocess.Popen(sys.argv[1], stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as p:' \
        '    while (words := p.stdout.readline().split())[0] == "?":' \
        '        print("yes" if words[1] == secret else "no", file=p.stdin, flush=True)' \
        '    if words[1] != secret: print("Error: not it", "Queries: 1", sep="\n"); p.kill(); sys.exit(-1)' \
        '    p.stderr.read()'
    judge 0 run guess.py --interactor starter.py --interactor-args '{program}'
    judge 1 run wrong.py --interactor starter.py --interactor-args '{program}' --json
    record '.cases[0] | .message == "Error: not it" and .dialogue == ">? 1\n<no\n>! 2\n"'
    put twice.py 'import subprocess, sys' 'for _ in "12": subprocess.run(sys.argv[1], input=b"yes\n")'
    judge 3 run guess.py --interactor twice.py --interactor-args '{program}'
    contains "$ERR" 'more than once'
    rm 1.in
    put small/1.in 1 && put small/1.ans 1 && cp -r small large
    refused 'several problems' run guess.py --interactor tool.py
    refused 'needs --interactor' run small guess.py --interactor-args 1
    refused 'only for a plain folder' run sortcards guess.py --interactor tool.py
}

@test "a testlib interactor gets testlib's arguments" {
    guessers
    put 1.in 6
    put judge/testlib.h '#define registerInteraction(count, words) freopen(words[2], "w", stderr)'
    put judge/interactor.c '#include <stdio.h>' '#include "testlib.h"' 'int main(int count, char **words) {' \
        '    int secret, n; char kind; fscanf(fopen(words[1], "r"), "%d", &secret);' \
        '    while (scanf(" %c %d", &kind, &n) == 2 && kind == 63) puts(n == secret ? "yes" : "no"), fflush(stdout);' \
        '    if (n != secret) return fprintf(stderr, "wrong answer not %d\n", n), 1;' \
        '    return !registerInteraction(count, words);' '}'
    judge 0 run guess.py --interactor judge/interactor.c
    judge 1 run wrong.py --interactor judge/interactor.c --json
    record '.cases[0] | .message == "wrong answer not 2" and .dialogue == ">? 1\n<no\n>! 2\n"'
}
