#!/usr/bin/env bats
# How an assignment has its submissions built.

load helpers
load packages
load assignments

@test "only its languages are taken, with just its flags" {
    assignment <<<$'languages: [c]\nflags: {c: -ansi -pedantic -Werror -DN=3 -lrt}\ntests: [{output: 3}]'
    put a.py 'print(3)'
    put plain.c '#include <stdio.h>' 'int main(void) { int unused; printf("%d", N); return 0; }'
    put c99.c 'int main(void) { for (int i = 0; i < 1; i++); }'
    put implicit.c 'int main(void) { puts("3"); return 0; }'
    judge 1 run hw a.py --json
    record '.verdict == "CE" and .message == "this problem does not take Python 3; its languages are c"'
    judge 0 run hw plain.c
    judge 1 run hw c99.c --json
    record '.verdict == "CE"'
    sed -i 's/-ansi/-Wall/' hw/judge.yaml
    judge 1 run hw implicit.c --json
    record '.verdict == "CE"'

    sed -i 's/-Wall/-Wtypo/' hw/judge.yaml
    judge 3 run hw plain.c
    sed -i 's/-Wtypo/-fsanitize=address/' hw/judge.yaml
    judge 0 run hw plain.c
}

@test "the teacher's header and main replace the submission's" {
    assignment <<<$'provide: [cards.h, main.c]\ntests: [{output: 104}]'
    put hw/cards.h '#define CARDS 52' 'int twice(int);'
    put hw/main.c '#include <stdio.h>' '#include "cards.h"' 'int main(void) { printf("%d", twice(CARDS)); }'
    put mine/cards.h '#define CARDS 1'
    put mine/main.c 'int main(void) { return 1; }'
    put mine/cards.c '#include "cards.h"' 'int twice(int n) { return n + CARDS; }'
    put mine/judge.yaml 'tests: [{output: 0}]' 'flags: {c: -Dtwice=broken}'
    judge 0 run hw mine
}

@test "a submission's own Makefile builds it, in the sandbox, for the checks too" {
    assignment <<'YAML'
build: make
flags: {c: -DTEACHER=2}
tests:
  - {name: program, output: 3}
  - {name: call, call: one(), returns: 1}
checks: [{memory: clean}, {forbids: [malloc]}, {warnings: none}]
YAML
    put mine/include/one.h 'int one(void);'
    put mine/src/one.c '#include "one.h"' 'int one(void) { return ONE; }'
    put mine/draft.c 'int one(void) { return 0; }'
    put mine/src/main.c '#include <stdio.h>' '#include <stdlib.h>' '#include "one.h"' \
        'int main(void) { char *unused = malloc(1); printf("%d", one() + TEACHER); }'
    put mine/Makefile 'CFLAGS = -Iinclude -D ONE=1 -w' 'cards: src/main.o src/one.o' \
        $'\tgcc -o $@ $^ && ./cards'         $'\t-touch '"$WORK/escaped"
    judge 1 run hw mine --json
    verdicts 'program=AC, call=AC'
    record '[.checks[].message[:20]] == ["src/main.c:4: memory", "src/main.c:4: uses `", "src/main.c:4:24: war"]'
    [ ! -e escaped ]

    printf '\tcp cards other\n' >>mine/Makefile
    judge 3 run hw mine --json
    contains "$OUT" 'make made several programs (cards, other)'
    echo 'executable: other' >>hw/judge.yaml
    judge 0 run hw mine --case program
    rm mine/Makefile
    judge 1 run hw mine --json
    record '.verdict == "CE" and (.message | test("makefile"; "i"))'

    put mine/Makefile.txt 'cards:'
    mkdir class
    mv mine class
    judge 0 grade hw class -o out
    contains "$OUT" 'Makefile.txt may be meant as its Makefile'
}
