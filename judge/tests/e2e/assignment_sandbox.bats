#!/usr/bin/env bats
# Everything that an assignment runs, in each tier of the sandbox and as each user.

load helpers
load packages
load assignments
load ways

setup_file() {
    find_ways
}

# The Makefile, the script and the program each try to write into the user's folder.
judged_and_contained() {
    assignment <<'YAML'
build: make
tests: [{name: program, output: 2}, {name: call, call: twice(2), returns: 4}]
checks: [{memory: clean}, {forbids: [malloc]}, {unit_tests: test.c}, {script: style.sh}]
YAML
    put hw/style.sh "touch '$PLACE/escaped' 2>/dev/null" 'grep -c twice "$@"'
    put hw/test.c '#include <check.h>' 'int twice(int);' \
        'START_TEST(one) { ck_assert_int_eq(twice(1), 2); } END_TEST' \
        'int main(void) { Suite *s = suite_create("s"); TCase *c = tcase_create("c");' \
        'tcase_add_test(c, one); suite_add_tcase(s, c); srunner_run_all(srunner_create(s), CK_NORMAL); }'
    put mine/Makefile 'a: a.c' $'\tcc -o a a.c' $'\t-touch '"$PLACE/escaped"
    put mine/a.c '#include <stdio.h>' '#include <stdlib.h>' 'int twice(int n) { return 2 * n; }' \
        'int main(void) { malloc(1);' "fopen(\"$PLACE/escaped\", \"w\"); printf(\"%d\", twice(1)); }"
    judge 1 run hw mine --json
    verdicts 'program=AC, call=AC'
    checks 'memory=0!, forbids=0!, unit_tests/one=0, script=0'
    record '.checks[0].message | startswith("a.c:4: memory that was allocated here")'
    [ ! -e "$PLACE/escaped" ]
}

@test "make, calls and checks work in every way, and stay inside" {
    in_every_way judged_and_contained
}
