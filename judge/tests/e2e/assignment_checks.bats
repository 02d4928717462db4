#!/usr/bin/env bats
# The checks of an assignment, apart from unit tests.
# shellcheck disable=SC2016 # messages have backticks

load helpers
load packages
load assignments

@test "neither a comment nor a macro fools a check of C functions" {
    assignment <<'YAML'
provide: [teacher.c]
checks:
  - {name: has, defines: [Shuffle, deal], points: 1}
  - {name: not, forbids: [qsort, scanf, isdigit, strlen, memcpy], points: 1}
YAML
    put hw/teacher.c '#include <string.h>' 'int Shuffle_(char *s) { return strlen(s); }'
    put honest.c '/* qsort(a, 1, 1, 0); */' 'static void Shuffle(void) {}' \
        'static inline const char *deal(void) { return "scanf()"; }' 'struct big { char a[99999]; } a, b;' \
        'int isdigit(int c) { return c; }' 'int main(void) { a = b; return isdigit(0); }'
    judge 0 run hw honest.c --json
    put sly.c '#include <ctype.h>' '#include <stdio.h>' '#include <stdlib.h>' '/* void Shuffle() {} */' \
        '#define deal(x) if (x)' '#define JOIN(a, b) a##b' 'void shuffle(void), Shuffle(void);' \
        'void shuffle(void) { JOIN(q, sort)(0, 0, 0, 0); }' 'int (*reader)(const char *, ...) = scanf;' \
        'int main(int n) { deal(1) { return isdigit(n); } }'
    judge 1 run hw sly.c --json
    messages '`Shuffle` is not defined, but `shuffle` is; `deal` is not defined' \
        'sly.c:8: uses `qsort`; sly.c: uses `scanf`; sly.c:10: uses `isdigit`'
}

@test "in C++, what the library calls is not what the program calls" {
    assignment <<'YAML'
checks:
  - {name: has, defines: ["Deck::size", largest], points: 1}
  - {name: not, forbids: ["std::sort", max, new], points: 1}
YAML
    local start=('#include <algorithm>' '#include <vector>' 'using namespace std;')
    put honest.cpp "${start[@]}" 'struct Deck { int size() const { return 1; } };' \
        'template <class T> T largest(T a) { return a; }' 'void sort(vector<int> &) {}' \
        'int main() { vector<int> v; v.push_back(1); sort(v); }'
    judge 0 run hw honest.cpp --json
    put sly.cpp "${start[@]}" 'int main() { int *v = new int[2]();' \
        'sort(v, v + 2, [](int a, int b) { return a > b; }); }'
    judge 1 run hw sly.cpp --json
    messages '`Deck::size` is not defined; `largest` is not defined' \
        'sly.cpp:5: uses `std::sort`; sly.cpp:4: uses `new`'
}

@test "in C++, a template that only a test calls is looked at too" {
    assignment <<<$'tests: [{call: "Deck<int>().order()", returns: 1}]\nchecks: [{forbids: ["std::sort"]}]'
    put a.cpp '#include <algorithm>' 'template <class T> struct Deck { T cards[2] = {2, 1};' \
        'T order() { std::ranges::sort(cards); return *cards; } };'
    judge 1 run hw a.cpp --json
    messages 'a.cpp:3: uses `std::sort`'
}

@test "Java's class files and Python's syntax tree are asked likewise" {
    assignment <<'YAML'
checks:
  - {name: has, defines: [shuffle], points: 1}
  - {name: not, forbids: [Arrays.sort, valueOf, sorted, list.sort, heapq], points: 1}
YAML
    put Honest.java 'class Honest { Integer boxed = 1; // Arrays.sort(a)' \
        'void shuffle() { sorted(); } void sorted() {} }'
    put Sly.java 'import static java.util.Arrays.*;' 'class Sly { int shuffle; { sort(new int[0]); } }'
    put honest.py '"""sorted(a)"""' 'def shuffle(items):' '    sorted = list(items)' \
        '    sorted.append(1)' '    return sorted'
    put sly.py 'from heapq import nlargest as best' '# def shuffle(): pass' 'order = sorted' \
        'def f(a):' '    a.sort()'
    judge 0 run hw Honest.java
    judge 0 run hw honest.py
    judge 1 run hw Sly.java --json
    messages '`shuffle` is not defined' 'Sly.java: uses `Arrays.sort`'
    judge 1 run hw sly.py --json
    messages '`shuffle` is not defined' \
        'sly.py:3: uses `sorted`; sly.py:5: uses `list.sort`; sly.py:1: uses `heapq`'
}

@test "a leak or a bad access is found with its line, and what is still in reach is no leak" {
    assignment <<'YAML'
tests:
  - {name: clean, args: [0], output: ""}
  - {name: exits, args: [1], output: ""}
  - {name: chosen, input: "0\n", output: ""}
checks: [{memory: clean, points: 5}]
YAML
    put a.c '#include <pthread.h>' '#include <stdio.h>' '#include <stdlib.h>' '#include <string.h>' \
        'char **kept; void *idle(void *p) { return p; }' 'int main(int count, char **args) {' \
        '    int fault = 0; char *local = malloc(8); pthread_t thread;' \
        '    if (count > 1 && *args[1] == 49) exit(0);' \
        '    kept = malloc(8); *kept = strdup("in reach"); fopen("x", "w");' \
        '    pthread_create(&thread, 0, idle, 0); pthread_join(thread, 0);' \
        '    if (count == 1) scanf("%d", &fault);' '    if (fault == 2) local[8 + count - 1] = 0;' \
        '    if (fault != 1) free(local);' '    fclose(stderr);' '}'
    judge 0 run hw a.c --json
    messages null
    sed -i 's/"0\\n"/"1\\n"/' hw/judge.yaml
    judge 1 run hw a.c --json
    record '.verdict == "AC" and .score == 3'
    messages 'a.c:7: memory that was allocated here was never freed (8 bytes lost in all), in the test "chosen"'
    sed -i 's/"1\\n"/"2\\n"/' hw/judge.yaml
    judge 1 run hw a.c --json
    messages 'a.c:12: wrote past the end of `local`, in the test "chosen"'
}

@test "a program that never ends cannot pass a memory check, and one in Python always does" {
    assignment <<<$'time_limit: 0.1\ntests: [{output: ""}]\nchecks: [{memory: clean}]'
    put loops.c 'int main(void) { for (;;); }'
    put a.py 'pass'
    judge 1 run hw loops.c --json
    messages 'no test ran to its end, so none could be checked'
    judge 0 run hw a.py
}

@test "warnings are the submission's own, and are asked for if the flags do not" {
    assignment <<<$'flags: {c: -ansi -Werror}\nprovide: [t.h]\nchecks: [{warnings: none}]'
    put hw/t.h 'static int teachers;'
    put clean.c '#include "t.h"' 'int main(void) { return 0; }'
    put unused.c 'int main(void) { int a, b; return 0; }'
    put a.py 'print(1 is 1)'
    put A.java 'class A { java.util.List<String> l = new java.util.ArrayList(); }'
    judge 0 run hw clean.c
    judge 1 run hw unused.c --json
    record '.verdict == "AC" and (.checks[0].message | test("^unused.c:1:.*unused variable.*and 1 more"))'
    judge 1 run hw a.py
    judge 1 run hw A.java
}

@test "a script passes or fails a submission, and its own faults cost no mark" {
    own_cache
    assignment <<<'checks: [{name: style, script: style.sh, points: 3}]'
    printf '\xef\xbb\xbf#!/bin/sh\r\n! grep -rn goto . "$@"\r\n' >hw/style.sh
    put clean.c 'int main(void) { return 0; }'
    put jumps.c 'int main(void) { goto a; a: return 0; }'
    judge 0 run hw clean.c --json
    checks 'style=3'
    judge 1 run hw jumps.c --json
    record '.checks[0].message | startswith("./jumps.c:1:int main")'

    put hw/style.sh '! grpe goto "$@"'
    judge 3 run hw clean.c --json
    record '.score == null and (.message | test("style.sh has a fault: style.sh: .*grpe.*not found"))'

    put secret 'answer'
    sed -i 's/style.sh/style.py/' hw/judge.yaml
    put hw/style.py 'import os, sys' "sys.exit('seen' if os.path.exists('$WORK/secret') else sys.argv[1])"
    judge 1 run hw clean.c --json
    messages clean.c
    put hw/style.py 'import nowhere'
    judge 3 run hw clean.c
}
