# The cache never answers for something that has changed.

load helpers
load packages
load grading

# meddler STATEMENT: Ann's right program runs the Python statement on the case secret/2, once, after
# the file `meddle` is made. Only the limits tier lets a program reach the problem.
meddler() {
    put class/ann.py 'import os' 'n = int(input())' "os.chdir('$WORK/p/data/secret')" \
        "if n == 2 and os.path.exists('$WORK/meddle'):" "    os.remove('$WORK/meddle')" \
        "    $1" 'print(2 * n)'
    rm -f class/bob.py
    touch meddle
}

@test "a test that changes during a run gives no mark, and leaves no result behind" {
    small_class
    put p/data/secret/2.files/table 7
    for file in 2.in 2.ans 2.files/table; do
        cp "p/data/secret/$file" saved
        meddler "open('$file', 'w').write('9')"
        judge 3 grade p class -o out --sandbox limits
        results '.[0] | .verdict == "JE" and (.message | test("changed during the run"))'
        grades 'ann='
        cp saved "p/data/secret/$file"
        judge 0 grade p class -o out --sandbox limits
        grades 'ann=100'
    done
}

@test "without the cache too, a test that changes during a run is an error" {
    small_class
    meddler "open('2.ans', 'w').write('9')"
    judge 3 run p class/ann.py --sandbox limits
    contains "$ERR" 'changed during the run'
}

@test "a test that is rewritten as it was is judged again, and counts" {
    small_class
    meddler "open('2.ans', 'w').write('4\\n'); n = 0"
    judge 0 grade p class -o out --sandbox limits
    grades 'ann=100'
}

@test "a file that the problem adds to each program may not change during a run" {
    small_class
    put p/include/python3/factor.txt 2
    meddler "open('../../include/python3/factor.txt', 'w').write('3')"
    for name in bob cy dee eve fay gus; do
        doubler "class/$name.py" "n * 2 + 0 * len('$name')"
    done
    judge 3 grade p class -o out --sandbox limits -j 1
    results '.[-1] | .verdict == "JE" and (.message | test("factor.txt changed during the run"))'
}

@test "a validator that is edited during a run counts from the next one" {
    small_class
    put p/output_validator/check.py 'exit(42)'
    meddler "open('../../output_validator/check.py', 'w').write('exit(43)')"
    judge 0 grade p class -o out --sandbox limits
    grades 'ann=100'
    judge 0 grade p class -o out --sandbox limits
    grades 'ann=0'
}

# regraded GRADE WORK: grades Ann again, and expects her cases to be `run` or `cached`.
regraded() {
    judge 0 grade p class -o out --no-diagnose
    grades "ann=$1"
    results "all(.[].cases[]; .cached == (\"$2\" == \"cached\"))"
}

@test "a Python module that is installed, edited or removed makes results stale" {
    small_class
    rm class/bob.py
    python3 -m venv --without-pip venv
    chmod -R a+rX "$WORK"
    PATH=$WORK/venv/bin:$PATH
    local site=(venv/lib/python3*/site-packages)
    put class/ann.py 'from course.tools import FACTOR' 'print(FACTOR * int(input()))'
    regraded 0 run
    put "${site[0]}/course/tools.py" 'FACTOR = 2'
    regraded 100 run
    regraded 100 cached
    put "${site[0]}/course/tools.py" 'FACTOR = 3'
    regraded 0 run
    put "${site[0]}/course/tools.py" 'FACTOR = 2'
    regraded 100 run
    rm -r "${site[0]}/course"
    regraded 0 run
}

# with_library LANGUAGE [SETTING...]: has the compiler look in the folders first and second.
with_library() {
    small_class
    rm class/*
    mkdir -p first second
    put "$XDG_CONFIG_HOME/judge/languages.yaml" "$1:" "  paths: $WORK/first $WORK/second" \
        "  flags: -O0 -I$WORK/first -I$WORK/second" "${@:2}"
}

follows_headers() {
    put class/ann.c '#include <stdio.h>' '#include <deep/outer.h>' \
        'int main(void) { int n; scanf("%d", &n); printf("%d\n", n * FACTOR); }'
    put second/deep/outer.h '#include <deep/er/inner.h>'
    put second/deep/unused.h ''
    regraded 0 run
    put second/deep/er/inner.h '#define FACTOR 2 2'
    regraded 0 run
    put second/deep/er/inner.h '#define FACTOR 2'
    regraded 100 run
    regraded 100 cached
    put second/deep/unused.h '#error'
    judge 0 grade p class -o out
    results '.[0].build_cached'

    touch -r second/deep/er/inner.h time
    put second/deep/er/inner.h '#define FACTOR 3'
    touch -r time second/deep/er/inner.h
    regraded 0 run
    put first/deep/er/inner.h '#define FACTOR 2'
    regraded 100 run
}

@test "a header that appears, is edited in place or is hidden makes a build stale" {
    with_library c
    follows_headers
}

@test "Clang's headers are followed too" {
    needs clang
    with_library c '  compiler: clang'
    follows_headers
}

@test "a library that is replaced makes a build stale" {
    with_library c "  release_flags: -L$WORK/first -Wl,--undefined=factor -lcourse"
    put class/ann.c '#include <stdio.h>' 'extern int factor;' \
        'int main(void) { int n; scanf("%d", &n); printf("%d\n", n * factor); }'
    for row in 'other 2 0' 'factor 2 100' 'factor 3 0'; do
        read -r name value grade <<<"$row"
        gcc -x c -c -o course.o - <<<"int $name = $value;"
        ar rcs first/libcourse.a course.o
        regraded "$grade" run
    done
}

@test "a precompiled header goes stale with the headers that it was made from" {
    own_cache
    with_library cpp
    put first/bits/stdc++.h '#include <cstdio>' '#include <factor.h>'
    put second/factor.h '#define FACTOR 2'
    put class/ann.cpp '#include <bits/stdc++.h>' \
        'int main() { int n; scanf("%d", &n); printf("%d\n", n * FACTOR); }'
    judge 0 cache prepare cpp
    regraded 100 run
    put second/factor.h '#define FACTOR 3'
    regraded 0 run
    judge 0 cache prepare cpp
    echo '// edited' >>class/ann.cpp
    regraded 0 run
}

@test "verify sees an edit to a header that a validator reads" {
    with_library c
    rm -r p
    modern p
    put first/bound.h '#define VALID 42'
    put p/input_validators/bound.c '#include <bound.h>' 'int main(void) { return VALID; }'
    judge 0 verify p
    put first/bound.h '#define VALID 43'
    judge 1 verify p
}
