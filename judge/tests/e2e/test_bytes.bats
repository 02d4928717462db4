# A test's own bytes reach the program, whatever the judge guessed about them.

load helpers
load packages
load grading

# Prints its input in hexadecimal.
dumper() {
    put "$1" 'import sys' 'print(sys.stdin.buffer.read().hex())'
}

# as_bytes NAME FORMAT: a case whose answer is its input in hexadecimal.
as_bytes() {
    mkdir -p p
    printf %b "$2" >"p/$1.in"
    od -An -v -tx1 "p/$1.in" | tr -d ' ' >"p/$1.ans"
}

@test "a program that is right on a file's own bytes passes" {
    as_bytes unended 'ab'
    as_bytes crlf 'a\r\nb\r\n'
    as_bytes mark '\xef\xbb\xbfa\n'
    as_bytes wide '\xff\xfea\0\n\0'
    as_bytes shorts '\x41\0\x42\0'
    as_bytes odd '\xff\xfe\x01'
    as_bytes like-utf32 '\xff\xfe\0\0'
    as_bytes binary '\0\r\n\x01'
    dumper dump.py
    judge 0 run --json p dump.py
    record '(.cases | length) == 8 and (.notes // []) == []'
}

@test "a binary input is not converted for a program that fails either" {
    as_bytes 1 '\0\r\n'
    put p/1.ans 000a
    dumper dump.py
    judge 1 run p dump.py
    contains "$OUT" 'got "000d0a"'

    printf '\x41\0\x42\0' >p/1.in
    judge 1 run p dump.py
    contains "$OUT" 'got "41004200"'
    printf '\xff\xfe\0\0a\0\0\0' >p/1.in
    judge 1 run p dump.py
    contains "$OUT" 'UTF-32'
}

@test "a test that an editor saved is read as text, beside a binary one too" {
    mkdir p
    printf '\xef\xbb\xbfa\r\n' >p/1.in
    printf '\xff\xfea\0\r\0\n\0' >p/2.in
    printf 'a\0\n\0' >p/3.in
    for n in 1 2 3; do
        printf '610a\r\n' | iconv -t UTF-16 >p/$n.ans
    done
    printf '\xff\xfea\0' >p/4.in
    printf '\xef\xbb\xbffffe6100' >p/4.ans
    dumper dump.py
    judge 0 run p dump.py
    contains "$OUT" 'read as plain text'
}

@test "a large input is converted once it has a carriage return, however late" {
    mkdir p
    seq 1000000 >p/1.in
    put p/1.ans 0
    put returns.py 'import sys' 'print(sys.stdin.buffer.read().count(b"\r"))'
    for _ in 1 2; do
        judge 0 run p returns.py
        lacks "$OUT" 'read as plain text'
    done
    printf '1000000\r\n' >>p/1.in
    for _ in 1 2; do
        judge 0 run p returns.py
        contains "$OUT" 'read as plain text'
    done
}

@test "an answer's own mark may be printed" {
    put p/1.in a
    printf '\xef\xbb\xbfa\n' >p/1.ans
    put marked.py 'print("\ufeff" + input())'
    judge 0 run p marked.py
}

@test "a case that needs a last newline is named, counted, and passed by the key" {
    put p/1.ans ab
    printf ab >p/1.in
    put class/chop.py 'import sys' 'print(sys.stdin.readline()[:-1])'
    put class/exact.py 'import sys' 'print("ab" if sys.stdin.read() == "ab" else "?")'
    put class/wrong.py 'print(0)'
    judge 1 run p class/chop.py
    contains "$OUT" 'case 1 would pass if the input ended with a newline'
    judge 1 run p class/wrong.py
    lacks "$OUT" newline

    judge 0 grade p class -o out
    grades 'chop=0 exact=100 wrong=0'
    contains "$OUT" '1 program failed cases only because an input has no last newline'
    contains "$(cat out/feedback/chop*)" newline
    lacks "$(cat out/feedback/wrong*)" newline

    put p/judge.yaml 'add_last_newline: true'
    judge 0 grade p class -o out
    grades 'chop=100 exact=100 wrong=0'
    lacks "$OUT" newline
}

@test "gen, verify and stress give a program the input that run gives it" {
    package
    add_case secret/1 '' ''
    printf ab >p/data/secret/1.in
    dumper p/submissions/accepted/dump.py
    put p/judge.yaml 'reference: submissions/accepted/dump.py' 'add_last_newline: true'
    rm p/data/secret/1.ans
    judge 0 gen p
    [ "$(cat p/data/secret/1.ans)" = 61620a ]
    judge 0 verify p

    rm -r p
    as_bytes 1 'a\0\r\n'
    put fixed.py 'print("61000d0a")'
    dumper dump.py
    judge 0 stress p fixed.py --ref dump.py --case 1
}
