# What public packages do that the plain reading of a format does not prepare for.

load helpers
load packages

SUM='print(sum(map(int, open(0).read().split()[1:])))'

# A right solution that never ends under CPython.
pypy_only() {
    put "$1" 'import sys' 'while sys.implementation.name != "pypy": pass' "$SUM"
}

@test "an included runner may fork, unless judge.yaml says otherwise" {
    package
    add_case secret/1 2 4
    put p/include/python3/main.py 'import os, mine' \
        'if os.fork() == 0: print(mine.twice(int(input())))' 'else: os.wait()'
    put mine.py 'def twice(n): return 2 * n'
    judge 0 run p mine.py
    put p/judge.yaml 'processes: 1'
    judge 1 run p mine.py
    contains "$OUT" 'tried to start a process'
}

@test "templates and stray files beside a validator do not stop a package" {
    legacy p
    echo 'validation: custom' >>p/problem.yaml
    put p/output_validators/right.py 'raise SystemExit(42)'
    put p/output_validators/validate.ctd.template 'INT(1, 9) NEWLINE'
    put p/output_validators/validate.template/validate.cpp '#error to be written'
    put p/output_validators/format.ctd 'INT(1, 9) NEWLINE'
    put any.py 'print(0)'
    judge 0 run -t 2 p any.py
    contains "$OUT" 'format.ctd was not used'
    put p/output_validators/second.py 'raise SystemExit(43)'
    refused 'more than one program' run -t 2 p any.py
}

@test "a validator that cannot be built fails verify once, and no submission is blamed" {
    legacy p
    echo 'validation: custom' >>p/problem.yaml
    for name in broken.c unknown.xyz; do
        rm -rf p/output_validators
        put "p/output_validators/$name" 'not a program'
        for limit in '' --time=2; do
            judge 3 verify --json p ${limit:+"$limit"}
            records 'map(select(.level == "error" or .level == "fault")) | length == 1'
            finding error "$name"
            submission accepted/reference.c '.level == "skipped"'
        done
    done
}

@test "a validator may be a Python module, with either kind of import" {
    package
    add_case secret/1 2 4
    put p/output_validator/__init__.py 'ONE = 1'
    put p/output_validator/near.py 'FORTY = 40'
    put p/output_validator/bare.py 'ONE = 1'
    put p/output_validator/__main__.py 'import bare, sys' 'from . import ONE, near' \
        'if __name__ == "__main__" and open(sys.argv[1]).read() == "2\n":' \
        '    sys.exit(near.FORTY + bare.ONE + ONE)'
    put any.py 'print(0)'
    judge 0 run p any.py
}

@test "verify tries PyPy on an example that is too slow for CPython" {
    needs pypy3
    legacy p
    pypy_only p/submissions/accepted/quick.py
    put p/submissions/accepted/endless.py 'while True: pass'
    judge 1 verify --json -t 0.5 p
    submission accepted/quick.py '.as_expected and .language == "pypy3"'
    finding passed 'accepted/quick.py is too slow under CPython, and as expected under PyPy'
    submission accepted/endless.py '.language == "python3" and (.reasons[-1] | test("PyPy either"))'
}

@test "verify says to install PyPy where it might help" {
    legacy p
    pypy_only p/submissions/accepted/quick.py
    put "$XDG_CONFIG_HOME/judge/languages.yaml" 'pypy3: {compiler: no-such-pypy}'
    judge 1 verify -t 0.2 p
    contains "$OUT" 'install pypy3'
}

@test "a legacy example that is too slow may be wrong first, but may not crash" {
    legacy p
    local slow='while n == 100: pass'
    put p/submissions/time_limit_exceeded/wrong.py 'n = int(input())' "$slow" 'print("?")'
    put p/submissions/time_limit_exceeded/crash.py 'n = int(input())' "$slow" 'print(1 // (n - 1))'
    put p/submissions/run_time_error/late.py 'print(1 // (int(input()) - 100))'
    put "$XDG_CONFIG_HOME/judge/languages.yaml" 'pypy3: {compiler: no-such-pypy}'
    judge 1 verify --json -t 0.2 p
    submission time_limit_exceeded/wrong.py .as_expected
    submission run_time_error/late.py .as_expected
    submission time_limit_exceeded/crash.py '.as_expected == false'
}

@test "a legacy package that has only forbidden names keeps its cases and examples" {
    put p/problem.yaml 'name: Blanks'
    put 'p/data/secret/test 1.in' 6
    put 'p/data/secret/test 1.ans' 12
    put 'p/submissions/accepted/b=w.py' 'print(12)'
    judge 0 verify p -t 10 --json
    records 'any(.type == "result" and .submission == "accepted/b=w.py" and
        [.cases[].name] == ["secret/test 1"])'
}

@test "a legacy package's forbidden names are left out, and no_errors is a flag" {
    legacy p
    add_case 'secret/01 - Copy' '1 1' 99
    put p/data/testdata.yaml 'grader_flags: no_errors'
    put sum.py "$SUM"
    judge 0 run -t 2 p sum.py
    contains "$OUT" '01 - Copy.in was not used'
    rm p/problem.yaml
    judge 1 run -t 2 p sum.py
}

@test "a Polygon checker that gives only points_info accepts, and leaves the score open" {
    put p/tests/1 1
    put p/tests/1.a 1
    put p/check.py 'import sys' 'sys.stderr.write("points points_info=a:1")' 'sys.exit(7)'
    put p/problem.xml '<problem><judging><testset name="tests"><time-limit>2000</time-limit>' \
        '<memory-limit>268435456</memory-limit><input-path-pattern>tests/%d</input-path-pattern>' \
        '<answer-path-pattern>tests/%d.a</answer-path-pattern><tests><test points="5"/></tests>' \
        '</testset></judging><assets><checker type="testlib">' \
        '<source path="check.py" type="python.3"/></checker></assets></problem>'
    put class/ann.py 'print(1)'
    judge 0 run --json p class/ann.py
    record '.verdict == "AC" and .score == null'
    judge 0 run p class/ann.py
    contains "$OUT" 'no points'
    "$JUDGE" grade p class -o out >/dev/null || true
    contains "$(cat out/grades.csv)" needs_review
}
