# What is prepared once for a language's builds. Most tests use a toy language, whose programs print
# the prepared word if their compiler was offered it.
# shellcheck disable=SC2030,SC2031 # each test has its own environment

load helpers
load packages
load ways

# Preparing for it waits until the file gate/.open is written to, or the limits end it. The file is
# hidden, since a change to any other in `paths` would make what is prepared stale.
toy() {
    own_cache
    TOY=toy$BASHPID
    mkdir -p gate one "$XDG_CONFIG_HOME/judge"
    : >gate/.open
    chmod -R a+rX "$WORK"
    : >one/1.in
    echo prepared >one/1.ans
    cat >"$XDG_CONFIG_HOME/judge/languages.yaml" <<END
$TOY:
  extensions: .toy
  compiler: sh
  paths: $WORK/gate
  compile: ["{compiler}", "{sources}", "{output}/word", "{prepared}"]
  run: /bin/cat {output}/word
  prepare:
    - "{compiler}"
    - -c
    - until [ -s $WORK/gate/.open ]; do sleep 0.05; done; ${MAKE_WORD-echo prepared >\$0}
    - "{output}/deep/word"
  prepare_when: wanted
  prepared_file: deep/word
  prepared_flags: "{output}/deep/word"
END
}

# prints WORD [LINE [OPTION...]]: judges a new program, whose compiler first runs LINE.
prints() {
    # shellcheck disable=SC2016 # the toy's shell expands them
    printf '%s\n' "# ${SIGN-wanted} $RANDOM$RANDOM" "${2-}" \
        'if [ -n "$2" ]; then cat "$2"; else echo plain; fi >"$1"' >a.toy
    echo "$1" >one/1.ans
    judge 0 run --json "${@:3}" one a.toy
}

makers() { pgrep -cf "^judge cache prepare .* $TOY\$" || true; }
no_makers() { [ "$(makers)" = 0 ]; }
prepared_word() { find "$XDG_CACHE_HOME/judge/folders" -path '*/deep/word'; }

teardown() {
    [ ! -d "$WORK/gate" ] || { echo >"$WORK/gate/.open" && await no_makers; }
}

@test "the first builds do not wait, one process prepares, and it holds no pipe" {
    toy
    export JUDGE_PREPARE=1
    piped=$(prints plain 9>&1)
    [ -z "$piped" ]
    prints plain
    [ "$(makers)" = 1 ]
    echo >gate/.open
    await no_makers
    prints prepared

    judge 0 cache --json
    record '.builds == 5' # the support files, three programs and the word
    judge 0 cache clear
    [ -z "$(prepared_word)" ]
    prints plain
    await no_makers
    prints prepared
}

@test "nothing is started where it is not wanted or would not last" {
    toy
    prints plain
    export JUDGE_PREPARE=1
    SIGN=other prints plain
    prints plain '' --no-cache
    JUDGE_CACHE_MIB=100 prints plain
    no_makers
    JUDGE_CACHE_MIB=100 judge 3 cache prepare "$TOY"
    contains "$ERR" 'JUDGE_CACHE_MIB is below 512'
}

@test "a cache that is deleted meanwhile is not brought back" {
    toy
    JUDGE_PREPARE=1 prints plain
    await pgrep -f "until .*$WORK/gate"
    rm -r "$XDG_CACHE_HOME"
    echo >gate/.open
    await no_makers
    [ ! -e "$XDG_CACHE_HOME" ]
}

@test "a compiler can only read it, and has the last word without it" {
    toy
    echo >gate/.open
    judge 0 cache prepare "$TOY"
    contains "$OUT" "$TOY: prepared"
    # shellcheck disable=SC2016 # the toy's shell expands them
    {
        "$JUDGE" doctor --json | jq -e '.sandbox == "limits"' ||
            prints prepared '[ -z "$2" ] || echo forged >"$2"'
        prints plain '[ -z "$2" ] || { echo "error: cannot read it" >&2; exit 1; }'
        record '.compiler_output == null'
        prints plain '[ -z "$2" ] || echo "warning: from judge-precompiled.toy" >&2'
        record '.compiler_output == null'
    }
    echo damaged >"$(prepared_word)"
    prints plain
    contains "$ERR" damaged
}

@test "it is not used where it could decide whether the compiler's limits hold" {
    toy
    echo >gate/.open
    judge 0 cache prepare "$TOY"
    prints prepared
    package 'limits: {time_limit: 1, compilation_time: 5}'
    add_case secret/1 '' plain
    judge 0 run p a.toy
}

@test "a toolchain that cannot prepare builds as before" {
    MAKE_WORD=true toy
    echo >gate/.open
    judge 3 cache prepare "$TOY"
    contains "$ERR" 'the toolchain made no deep/word'
    prints plain
}

@test "a look-alike of the compiler is left alone" {
    toy
    echo '  look_alikes: sh' >>"$XDG_CONFIG_HOME/judge/languages.yaml"
    judge 0 cache prepare "$TOY"
    contains "$OUT" 'nothing to prepare'
}

@test "bad requests are refused" {
    refused 'cobol' cache prepare cobol
    refused 'unexpected argument "cpp"' cache clear cpp
    refused 'does not go with' cache prepare --clear
    refused '--background and --sandbox go with' cache --background
}

@test "GCC takes the precompiled header, but not where it would change the program" {
    own_cache
    mkdir -p one "$XDG_CONFIG_HOME/judge"
    : >one/1.in
    echo 7 >one/1.ans
    # The real commands, on a header of that name that is quick to compile. -H lists what is read.
    mkdir -p include/bits
    chmod -R a+rX "$WORK"
    printf '%s\n' '#pragma once' '#include <cstdio>' '#ifndef NUMBER' '#define NUMBER 7' '#endif' \
        >include/bits/stdc++.h
    echo "cpp: {flags: -O2 -H -isystem $WORK/include, paths: $WORK/include}" \
        >"$XDG_CONFIG_HOME/judge/languages.yaml"
    judge 0 cache prepare cpp

    # builds STATUS TAKEN BEFORE [AFTER]
    builds() {
        printf '%s\n' "$3" '#include <bits/stdc++.h>' "${4-}" \
            'int count; int main() { std::printf("%d\n", NUMBER + count); }' >a.cpp
        judge "$1" run --json --no-diagnose one a.cpp
        record "(.compiler_output | test(\"! .*stdc...h.gch\")) == $2"
    }
    builds 0 true '#define ll long long'
    builds 1 false '#define NUMBER 8'
    builds 0 false '#pragma GCC optimize("O3")'
    builds 0 false '' '#include <bits/stdc++.h>'

    # Damage that the seal does not show.
    for header in "$XDG_CACHE_HOME"/judge/folders/*/files/bits/*.gch; do
        touch -r "$header" stamp
        yes | head -c 65536 | dd of="$header" bs=4096 seek=1 conv=notrunc status=none
        touch -r stamp "$header"
    done
    echo '// after the damage' >>a.cpp
    sed -i 3d a.cpp
    judge 0 run one a.cpp
}

@test "javac's archive is taken" {
    needs javac
    own_cache
    "$(dirname "$(realpath "$(command -v javac)")")/java" -XX:+PrintFlagsFinal -version 2>&1 |
        grep -q ArchiveClassesAtExit || skip 'this JDK cannot archive its classes'
    mkdir -p one "$XDG_CONFIG_HOME/judge"
    echo 'java: {flags: -J-verbose:class}' >"$XDG_CONFIG_HOME/judge/languages.yaml"
    judge 0 cache prepare java
    : >one/1.in
    echo 7 >one/1.ans
    echo 'class A { public static void main(String[] a) { System.out.println(7); } }' >A.java
    judge 0 run --json one A.java
    record '.compiler_output | test("javac[.].* shared objects file")'
}

@test "C is linked with the prelinked library, unless that would clash or cannot be made" {
    own_cache
    mkdir -p "$XDG_CONFIG_HOME/judge"
    put one/1.in ''
    put one/1.ans 7
    # links TAKEN SETTINGS [LINE]: --trace lists what the linker reads.
    links() {
        echo "c: {flags: '-O0 -w -Wl,--trace', $2}" >"$XDG_CONFIG_HOME/judge/languages.yaml"
        put a.c "${3-}" 'int main(void) { printf("%d\n", atoi("7")); }'
        judge 0 run --json one a.c
        record "(.compiler_output | test(\"prelinked.o\")) == $1"
    }
    [ -e /usr/bin/ld.gold ] || skip 'the quick linker is not installed'
    links true ''
    links false '' 'unsigned long strlen(const char *s) { return *s ? 1 + strlen(s + 1) : 0; }'
    links false 'release_flags: []'
    links false 'prelink: /bin/false'
    links false 'prelink: /bin/true'
}
