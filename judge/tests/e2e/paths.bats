# Unusual paths, locales and time zones.

load helpers
load packages
load grading

@test "every path may have a dash, spaces, quotes and accents, and Repeat can be pasted" {
    local name="-é d'or"
    mkdir -- "$name tmp"
    export TMPDIR="$WORK/$name tmp" XDG_CACHE_HOME="$WORK/$name cache"
    put "./$name/$name.in" 3
    put "./$name/$name.ans" 6
    doubler "./$name.py" 'n * n'
    judge 1 run -- "$name" "$name.py"
    local repeat
    repeat=$(sed -n 's/^Repeat *//p' <<<"$OUT")
    eval "judge 1 ${repeat#* }"
    contains "$OUT" 'expected "6", got "9"'

    refused 'the problem comes first' run -- "$name.py" "$name"
    eval "judge 1 ${ERR#*first: judge }"

    judge 1 run --json -o "$name.jsonl" -- "$name" "$name.py"
    iconv -f UTF-8 -t UTF-16 <"$name.jsonl" >wide.jsonl
    judge 0 diff -- "$name.jsonl" wide.jsonl
    put "./$name class/$name/$name.c" '#include <stdio.h>' 'int main(void) { puts("6"); }'
    put "./$name.csv" name "$name"
    judge 0 grade --json -o "$name out" --roster "$name.csv" -- "$name" "$name class"
    record '.verdict == "AC"'
}

@test "grades do not depend on the locale or the time zone" {
    needs localedef
    mkdir locales
    localedef -i tr_TR -f ISO-8859-9 locales/turkish || skip "the locales package is not installed"
    small_class
    rm class/*
    # Summer time skips this hour in the zone below, and the I has no dot in lower case.
    put class/Lab_IRIS_attempt_2026-03-29-02-30-00_a.py 'import locale, time' \
        'locale.setlocale(locale.LC_ALL, "")' \
        'print(int(input()) * 2 if locale.str(0.5) == "0.5" and time.timezone == 0 else 0)'
    python3 -m zipfile -c class.zip class
    put roster.csv LOGIN iris
    put policy.yaml 'scale: 20.5' 'late: {due: 2026-03-29 02:29, percent: 12.5}'
    LOCPATH=$WORK/locales LC_ALL=turkish TZ=CET-1CEST,M3.5.0,M10.5.0/3 \
        judge 0 grade p class.zip -o out --policy policy.yaml --roster roster.csv 2>/dev/null
    grades 'IRIS=17.94'
}

@test "a cache from which Java's classes or the clock cannot be loaded is the judge's error" {
    needs javac
    put p/1.in ''
    put p/1.ans ''
    put A.java 'class A { public static void main(String[] words) {} }'
    XDG_CACHE_HOME=$WORK/a:b judge 3 run p A.java
    contains "$ERR" 'a path that has a colon'
    put p/judge.yaml 'repeat: {runs: 2}'
    put a.py ''
    XDG_CACHE_HOME=$WORK/a:b judge 3 run p a.py
    contains "$ERR" 'a path that has a colon'
}

@test "the trailing blanks of a plain input are named if the case fails" {
    put p/1.ans ab
    printf 'ab ' >p/1.in
    put whole.py 'print("ab" if input() == "ab" else "other")'
    judge 1 run p whole.py
    contains "$OUT" 'case 1 has blanks at the end of a line'
}
