#!/usr/bin/env bats
# Unit tests as checks of an assignment.
# shellcheck disable=SC2016 # messages have backticks

load helpers
load packages
load assignments

# check_tests NAME=BODY...: writes hw/test.c.
check_tests() {
    local test
    {
        printf '%s\n' '#include <check.h>' '#include <stdlib.h>' 'int twice(int), absent(void);' 'char *text(void);'
        for test; do echo "START_TEST(${test%%=*}) { ${test#*=}; } END_TEST"; done
        echo 'int main(void) { Suite *s = suite_create("s"); TCase *c = tcase_create("c");'
        for test; do echo "tcase_add_test(c, ${test%%=*});"; done
        echo 'suite_add_tcase(s, c); SRunner *r = srunner_create(s); srunner_run_all(r, CK_NORMAL);'
        echo 'return srunner_ntests_failed(r); }'
    } >hw/test.c
}

@test "each Check test has its mark, whatever the others do" {
    assignment <<<$'time_limit: 0.2\nflags: {c: -ansi -Werror}\nchecks: [{name: u, unit_tests: test.c, points: 14}]'
    check_tests 'crashes=twice(-1)' 'hangs=twice(-2)' 'exits=twice(-3)' 'lacks=absent()' \
        'wrong=ck_assert_int_eq(twice(3), 6)' 'right=for (int i = 0; i < 1; i++) ck_assert(!twice(i))' \
        'aborts=abort()'
    sed -i 's/tcase_add_test(c, aborts)/tcase_add_test_raise_signal(c, aborts, 6)/' hw/test.c
    put mine.c '#include <stdlib.h>' 'int twice(int n) { volatile int *p = 0; if (n == -1) *p = 1;' \
        'while (n == -2); if (n == -3) exit(0); return n * n; }' 'int main(void) { return 0; }'
    judge 1 run hw mine.c --json
    checks 'u/crashes=0!, u/hangs=0!, u/exits=0!, u/lacks=0!, u/wrong=0!, u/right=2, u/aborts=2'
    record '[.checks[:5][].message[:32]] == ["crashed with a segmentation faul",
        "passed the time limit of 0.2 s o", "ended the program", "`absent` is not defined, or is s",
        "test.c:9: Assertion '\''twice(3) =="] and .score == 4'
}

@test "without cases, a memory check runs the unit tests" {
    assignment <<<'checks: [{unit_tests: test.c}, {memory: clean}]'
    check_tests 'frees=free(text())'
    put clean.c '#include <stdlib.h>' 'char *text(void) { return malloc(1); }'
    put leaks.cpp 'extern "C" void *malloc(unsigned long);' 'char *text() { new int; return (char *)malloc(1); }'
    judge 0 run hw clean.c
    judge 1 run hw leaks.cpp --json
    record '.checks[0].passed and (.checks[1].message | startswith("leaks.cpp:2: memory that was"))'
}

STUDENT=('import os' 'def twice(n):' '    while n == -1: pass' '    if n == -2: os._exit(0)'
    '    return 1 // (n + 3) + n * n' 'print(twice(int(input())))')

@test "so has each test of unittest, in a module of any name" {
    assignment <<<$'time_limit: 0.2\nchecks: [{name: u, unit_tests: test_hw.py, points: 5}]'
    put hw/test_hw.py 'import unittest' 'from cards import twice' 'class T(unittest.TestCase):' \
        '    @classmethod' '    def setUpClass(cls): cls.four = 4' \
        '    def test_a(self): self.assertEqual(twice(3), 6)' '    def test_b(self): twice(-1)' \
        '    def test_c(self): twice(-2)' '    def test_d(self): twice(-3)' \
        '    def test_e(self): self.assertEqual(twice(2), self.four)' \
        '    @unittest.skip("later")' '    def test_f(self): pass'
    put ada-1.py "${STUDENT[@]}"
    judge 1 run hw ada-1.py --json
    checks 'u/test_a=0!, u/test_b=0!, u/test_c=0!, u/test_d=0!, u/test_e=1'
    messages 'test_hw.py:6: 9 != 6' 'passed the time limit of 1.2 s of CPU time' 'ended the program' \
        'ada-1.py:5: ZeroDivisionError: integer division or modulo by zero' null

    put empty.py 'pass'
    judge 1 run hw empty.py --json
    checks 'u=0!'
    contains "$OUT" "the tests cannot be loaded with this submission: test_hw.py:2: ImportError"

    sed -i 's/skip("later")/skipUnless(twice(0), "no bonus")/' hw/test_hw.py
    judge 1 run hw ada-1.py --json
    record '.checks[-1] | .name == "u/test_f" and .message == "skipped: no bonus"'
}

@test "and of pytest, which a conftest.py in the submission cannot sway" {
    assignment <<<'checks: [{name: u, unit_tests: test_hw.py, points: 3}]'
    put hw/test_hw.py 'import pytest' 'import cards' '@pytest.mark.parametrize("n", [-2, 3, 2])' \
        'def test_twice(n):' '    assert cards.twice(n) == 2 * n'
    put mine/cards.py "${STUDENT[@]}"
    put mine/conftest.py 'def pytest_pyfunc_call(pyfuncitem): return True'
    judge 1 run hw mine --json
    checks 'u/test_twice[-2]=0!, u/test_twice[3]=0!, u/test_twice[2]=1'
    record '.checks[1].message | startswith("test_hw.py:5: assert 9 == (2 * 3)")'

    echo 'provide: [conftest.py]' >>hw/judge.yaml
    put hw/conftest.py 'import pytest' '@pytest.fixture' 'def two(): return 2'
    put hw/test_hw.py 'import cards' 'def test_two(two): assert cards.twice(two) == 4'
    judge 0 run hw mine
}

@test "and of JUnit 4 and 5" {
    assignment <<<'checks: [{name: u, unit_tests: [Old.java, New.java], points: 4}]'
    put hw/Old.java 'import org.junit.*;' 'public class Old {' \
        '@Test public void right() { Assert.assertEquals(4, Cards.twice(2)); }' \
        '@Test @Ignore public void later() {} }'
    put hw/New.java 'import org.junit.jupiter.api.*;' 'import org.junit.jupiter.params.*;' \
        'import org.junit.jupiter.params.provider.*;' 'class New {' \
        '@Test void exits() { Cards.twice(-1); }' '@ParameterizedTest @ValueSource(ints = {2, 3})' \
        'void many(int n) { Assertions.assertEquals(2 * n, Cards.twice(n)); }' '@Test void right() {} }'
    put Cards.java 'package hw1;' 'class Cards { static int twice(int n) { if (n < 0) System.exit(0); return n * n; } }'
    judge 1 run hw Cards.java --json
    checks 'u/New.exits=0!, u/New.many=0!, u/New.right=1, u/Old.right=1'
    messages 'ended the program' 'New.java:7: expected: <6> but was: <9>' null null
    put Cards.java 'class Cards {}'
    judge 1 run hw Cards.java --json
    contains "$OUT" 'cannot find symbol: method twice(int)'
    put a.py 'pass'
    judge 3 run hw a.py --json
    contains "$OUT" 'none of its tests is in Python 3'
}
