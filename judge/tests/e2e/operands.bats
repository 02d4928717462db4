# How judge run tells the problem from the sources, and its other reports.

load helpers
load doubling
load packages
load terminal

@test "a source file alone is judged on the tests beside it, and the result says so" {
    make_problem 2
    cp "$FIXTURES/double.c" mine.c
    judge 0 run mine.c --json
    record '.notes == ["no problem was named, so the tests in double were used"]'
    put helper.c 'int unused;'
    judge 0 run mine.c helper.c --json
    record '.submission == "mine.c helper.c"'
    cp -r double other
    refused 'several problems lie beside mine.c (double, other)' run mine.c
    refused 'absent.c: No such file' run absent.c
    refused 'too few arguments' run double
}

@test "a program that has the problem's name is not taken for a source" {
    make_problem 1
    mkdir problems
    mv double problems/
    cp /bin/true double
    judge 0 run double "$FIXTURES/double.c"
}

@test "swapped arguments are put in order" {
    make_problem 1
    put mine/main.py 'print(2)'
    refused 'the problem comes first: judge run double mine/main.py' run mine/main.py double
    refused 'the problem comes first: judge run double mine' run mine double
}

@test "a result can be written as JUnit" {
    make_problem 1
    put mine.py 'print("<")'
    judge 1 run double mine.py --format junit -o report.xml
    python3 -c 'import xml.etree.ElementTree as tree
assert tree.parse("report.xml").find("testsuite[@name=\"double\"]/testcase/failure") is not None'
}

@test "a warning takes the place of the line of progress" {
    make_problem 1
    own_cache
    put mine.py 'print(2)'
    mkdir -p .cache
    on_terminal 80 0 run double mine.py
    find .cache -path '*/source/mine.py' -delete
    on_terminal 80 0 run double mine.py
    contains "$OUT" $'\r\e[Kjudge: warning: a stored build'
}
