#!/usr/bin/env bats
# More situations that judges get wrong: comparing output, compiling, and files that cannot be read.
# Each is judged in every way that ways.bash finds.
# shellcheck disable=SC2030,SC2031,SC2034,SC2317 # ways.bash calls the functions, and shares variables

load helpers
load ways

setup_file() {
    find_ways
    build_tool launcher
}

# as_package LIMITS [VALIDATOR_ARGUMENTS]: turns ./cases into a package. Both are lists in YAML.
as_package() {
    mkdir -p cases/data/secret
    mv cases/*.{in,ans} cases/data/secret
    printf '%s\n' 'problem_format_version: 2025-09' 'name: Test' \
        'uuid: 5a1f2c3e-0000-4000-8000-000000000000' "limits: {$1}" >cases/problem.yaml
    echo "output_validator_args: [${2-}]" >cases/data/secret/test_group.yaml
}

# write_printer FILE EXPRESSION [FIRST_LINE]: a C program that prints a string.
write_printer() {
    printf '%s\n' "${3-}" 'int puts(const char *);' "int main(void) { puts($2); }" >"$1"
}

@test "comparison: nan, inf and hexadecimal are words, not numbers" {
    ANSWER=1.5 cases 'print '{nan,-nan,inf,0x1.8p0}
    as_package '' 'float_tolerance, "1e-6"'
    in_every_way gives WA 'not a finite decimal number' output.c
    ANSWER=1.5 cases 'print 15.000001e-1'
    as_package '' 'float_tolerance, "1e-6"'
    in_every_way gives AC '' output.c
}

@test "comparison: CRLF, tabs and a missing last newline are accepted" {
    ANSWER='a b' cases 'print a b%0d%0a' 'print a%09b%0a' 'print a b'
    in_every_way gives AC '' output.c
}

@test "comparison: where space matters, the character is named" {
    ANSWER='a b' cases 'print a b%0d%0a' 'print a%09b%0a' 'print a b'
    as_package '' space_change_sensitive
    ALSO='[.cases[].message | sub(".*, got "; "")] ==
        ["a carriage return", "a tab", "the end of the output"]' \
        in_every_way gives WA 'expected a (newline|space)' output.c
}

@test "comparison: odd bytes and terminal escapes are shown escaped, in valid reports" {
    check() {
        local number
        ALSO='[.cases[].message | test("got \".*\\\\[0xue]")] | all' gives WA got output.c
        iconv -f UTF-8 -t UTF-8 <<<"$OUT" >/dev/null
        for number in 1 2 3 4; do
            judge 1 run -v --case "$number" cases "$PROGRAMS/output.c"
            # The shell would have dropped a NUL from OUT.
            [ "$(cat "$WORK"/.std{out,err} | tr -d '\n -~' | wc -c)" = 0 ] || fail "raw bytes"
        done
    }
    cases 'print %ef%bb%bfok' 'print o%00k' 'print %ff%c3ok' 'print %1b[2J%1b]0;title%07%c2%9bok'
    in_every_way check
}

@test "comparison: test files saved with a BOM, CRLF or as UTF-16 are read as meant, with a note" {
    cases '' '' ''
    printf '\xef\xbb\xbfprint ok\n' >cases/1.in
    printf '\xef\xbb\xbfok\n' >cases/1.ans
    printf 'ignore\r\n' >cases/2.in
    printf 'ok\r\n' >cases/2.ans
    iconv -t UTF-16 <<<'print ok' >cases/3.in
    iconv -t UTF-16 <<<ok >cases/3.ans
    ALSO='any(.notes[]; test("case 1 and 2 others have UTF-16 and CRLF"))' \
        in_every_way gives AC '' output.c
}

@test "compiling: passing the time limit is CE, and nothing is left running" {
    cases ''
    as_package 'compilation_time: 0.2'
    printf '%s\n' '#if __INCLUDE_LEVEL__ < 26' '#include __FILE__' '#include __FILE__' '#endif' >slow.c
    in_every_way leaves_nothing gives CE 'the compiler passed the time limit of 0.2 s' ./slow.c
}

@test "compiling: reading an endless file is CE for the memory limit" {
    cases ''
    as_package 'compilation_memory: 64, compilation_time: 5'
    echo '#include "/dev/zero"' >endless.c
    in_every_way leaves_nothing gives CE 'the compiler passed the memory limit of 64 MiB' ./endless.c
}

@test "compiling: accents work in any locale, and without a home" {
    check() {
        AS_USER+=(env -u HOME -u LANG LC_ALL="$2")
        gives AC '' "$1"
    }
    ANSWER='déjà 4 3 ok' cases 'accents été'
    # A copy of its own, so that it is compiled in that locale too.
    { cat "$PROGRAMS/Misbehave.java" && echo '// à'; } >Misbehave.java
    in_every_way check ./Misbehave.java C
    in_every_way check misbehave.py de_DE.ISO-8859-1
}

# rewrite FILE LINE...: replaces the contents, and keeps the date.
rewrite() {
    printf '%s\n' "${@:2}" >"$1"
    touch -d 2020-01-01 "$1"
}

@test "compiling: a changed header is noticed, though its size and date are the same" {
    cases ''
    mkdir mine
    write_printer mine/main.c WORD '#include "word.h"'
    rewrite mine/word.h '#define WORD "ok"'
    in_every_way gives AC '' ./mine
    rewrite mine/word.h '#define WORD "no"'
    in_every_way gives WA 'got "no"' ./mine
}

@test "compiling: a changed flag is noticed" {
    cases ''
    mkdir -p "$XDG_CONFIG_HOME/judge"
    write_printer flag.c 'RIGHT ? "ok" : "no"'
    rewrite "$XDG_CONFIG_HOME/judge/languages.yaml" 'c: {flags: -DRIGHT=1}'
    in_every_way gives AC '' ./flag.c
    rewrite "$XDG_CONFIG_HOME/judge/languages.yaml" 'c: {flags: -DRIGHT=0}'
    in_every_way gives WA 'got "no"' ./flag.c
}

@test "compiling: a changed compiler is noticed, though its size and date are the same" {
    cases ''
    mkdir -p "$XDG_CONFIG_HOME/judge" tools
    write_printer compiler.c 'RIGHT ? "ok" : "no"'
    rewrite "$XDG_CONFIG_HOME/judge/languages.yaml" "c: {compiler: $WORK/tools/cc}"
    rewrite tools/cc '#!/bin/sh' 'exec gcc -DRIGHT=1 "$@"'
    chmod a+x tools/cc
    in_every_way gives AC '' ./compiler.c
    rewrite tools/cc '#!/bin/sh' 'exec gcc -DRIGHT=0 "$@"'
    in_every_way gives WA 'got "no"' ./compiler.c
}

@test "compiling: a failure after a success is CE, never the old program" {
    cases ''
    write_printer twice.c '"ok"'
    in_every_way gives AC '' ./twice.c
    write_printer twice.c missing
    in_every_way gives CE 'twice.c:3:.*missing' ./twice.c
}

@test "compiling: a missing compiler is exit 3 that names the package, never CE" {
    check() {
        AS_USER+=(env PATH=/nowhere)
        judge 3 run --json cases "$PROGRAMS/$1"
        record '.verdict == "JE" and .score == null'
        contains "$ERR" "install the package $2"
    }
    cases ''
    in_every_way check vector.cpp g++
    in_every_way check Misbehave.java default-jdk-headless
}

@test "the judge: an unreadable input is JE for that case, and exit 3" {
    check() {
        [ "$USER_ID" != 0 ] || AS_USER=(setpriv --bounding-set '-dac_override,-dac_read_search')
        judge 3 run --json cases "$PROGRAMS/output.c"
        record '.verdict == "JE" and .score == null and [.cases[].verdict] == ["AC", "JE"] and
            (.cases[1].message | test("2.in: Permission denied"))'
    }
    cases ignore ignore ignore
    chmod 0 cases/2.in
    in_every_way check
}
