# The languages, their toolchains, and the user's own table of them.

load helpers
load packages

LANGUAGES=$TESTDATA/languages

settings() {
    put "$XDG_CONFIG_HOME/judge/languages.yaml" "$@"
}

# accepted ARGUMENT...: expects the submission to print 6.
accepted() {
    put six/1.in ''
    put six/1.ans 6
    judge 0 run six --json -t 10 "$@"
}

# fails STATUS ARGUMENT...: the same problem, with another outcome.
fails() {
    put six/1.in ''
    put six/1.ans 6
    judge "$1" run six --json -t 10 "${@:2}"
}

# Writes a C or C++ program to $1 that prints the expression $2.
c_printing() {
    put "$1" '#include <stdio.h>' "${@:3}" "int main(void) { printf(\"%d\\n\", (int)($2)); }"
}

# all_moods FIXTURE LANGUAGE [NAME]: expects the right verdict for each thing that the fixture can
# do. With a NAME, it judges a copy that is so called.
all_moods() {
    local mood source=$LANGUAGES/$1
    [ $# = 2 ] || { cp "$source" "$3" && source=$3; }
    for mood in crash fill recurse right; do
        put "moods/$mood.in" "$mood"
        put "moods/$mood.ans" "$mood"
    done
    judge 1 run moods "$source" --lang "$2" --json --all -t 10 -m 32
    record '[.cases[0, 1, 3].verdict] == ["RTE", "MLE", "AC"]'
    record '.cases[2].verdict | . == "MLE" or . == "RTE"'
    record '.cases[:2] | all(.message | contains("stack ran out") | not)'

    # Go's stack is in its heap, and is told from it only if it was caught growing.
    [ "$2" = go ] || record '.cases[2].message | contains("stack ran out")'
}

# rejected FILE LANGUAGE: expects a compile error that names the file, and no path of the sandbox.
rejected() {
    put "$1" 'package main' ') oops ('
    fails 1 "$1" --lang "$2"
    # shellcheck disable=SC2016 # a variable of jq
    record '.verdict == "CE" and (.compiler_output | contains($file) and (test("/source/") | not))' \
        --arg file "$1"
}

@test "Java gets the right verdicts" { all_moods Moods.java java; }
@test "Python gets the right verdicts" { all_moods moods.py python3 && rejected 'my é.py' python3; }

@test "PyPy gets the right verdicts" {
    needs pypy3
    all_moods moods.py pypy3
}

@test "Rust gets the right verdicts" {
    needs rustc
    all_moods moods.rs rust
    rejected 'my é.rs' rust
}

@test "Go gets the right verdicts" {
    needs go
    all_moods moods.go go
    rejected 'my_test.go' go
    put library.go 'package library' 'func main() {}'
    fails 1 library.go
    record '.verdict == "CE"'
}

@test "JavaScript gets the right verdicts" {
    needs node
    all_moods moods.js javascript
    rejected 'my é.js' javascript
}

@test "an ES module gets the right verdicts, and its exception is placed" {
    needs node
    all_moods moods.mjs javascript 'my é (1).mjs'
    record '.diagnosis.text | startswith("my é (1).mjs:7: uncaught TypeError")'
    rejected 'my é.mjs' javascript
}

@test "an ES module may import its neighbours, alone or in a folder" {
    needs node
    put app/main.mjs 'import readline from "node:readline";' 'import { six } from "./lib.mjs";' \
        'for await (const _ of readline.createInterface({ input: process.stdin })) six();'
    put app/lib.mjs 'import three from "./three.cjs";' \
        'export const six = () => console.log(2 * three);'
    put app/three.cjs 'module.exports = 3;'
    accepted app/main.mjs
    record '.language == "javascript"'
    accepted app
    put app/lib.mjs '' 'export const six = () => absent;'
    fails 1 app/main.mjs
    record '.diagnosis.text | startswith("lib.mjs:2: uncaught ReferenceError")'
}

@test "a stray .mjs or .kt file does not change which program is judged" {
    needs node
    put class/js/six.js 'console.log(6);'
    put class/py/six.py 'print(6)'
    local name
    for name in js py; do
        put "class/$name/eslint.config.mjs" 'export default [];'
        put "class/$name/main.mjs" 'console.log(7);'
        put "class/$name/Main.kt" 'fun main() {}'
        accepted "class/$name"
    done
    accepted class/js --lang javascript
    put class/module/main.mjs 'import six from "./six.mjs";' 'console.log(six);'
    put class/module/six.mjs 'export default 6;'
    judge 0 grade six class -o out
    OUT=$(<out/results.jsonl) records 'map(select(.student) | [.student.name, .verdict]) ==
        [["js", "AC"], ["module", "AC"], ["py", "AC"]]'
}

@test "a hand-in may answer one problem with an ES module and another in Python" {
    needs node
    put one/1.in ''
    put one/1.ans 1
    put two/1.in ''
    put two/1.ans 2
    put class/ann/one.py 'print(1)'
    put class/ann/two.mjs 'import two from "./lib.mjs";' 'console.log(two);'
    put class/ann/lib.mjs 'export default 2;'
    judge 0 grade one two class -o out
    OUT=$(<out/results.jsonl) records 'map(select(.student) | .verdict) == ["AC", "AC"]'
}

# Each build takes seconds, so each of Kotlin's tests tries several things at once.
@test "Kotlin gets the right verdicts, and its exception is placed" {
    needs kotlinc
    all_moods moods.kt kotlin '1-é (2).kt'
    record '.diagnosis.text | startswith("1-é (2).kt:11: uncaught NoSuchElementException")'
}

@test "a mistake in Kotlin is a compile error" {
    needs kotlinc
    rejected 'my é.kt' kotlin
}

# Makes the package p, with an example in Kotlin of several files.
kotlin_package() {
    modern p
    put p/submissions/accepted/kotlin/A.kt 'object Main {' \
        '    @JvmStatic fun main(args: Array<String>) = println(numbers().drop(1).sum())' '}'
    put p/submissions/accepted/kotlin/a-b.kt 'fun numbers() = generateSequence(::readLine)' \
        '    .flatMap { it.trim().split(" ").asSequence() }.map { it.toLong() }'
}

@test "a package's Kotlin example may have several files, and start in an object" {
    needs kotlinc
    kotlin_package
    judge 0 verify p --json
    submission accepted/kotlin '.language == "kotlin" and .verdict == "AC"'
}

@test "without Kotlin, its examples are skipped and the doctor names the package" {
    settings 'kotlin: {compiler: no-such-kotlinc}'
    kotlin_package
    judge 0 verify p --json
    submission accepted/kotlin '.level == "skipped" and (.message | endswith("package kotlin"))'
    judge 0 doctor --json
    record '.languages[] | select(.name == "kotlin") | .obstacle | endswith("package kotlin")'
}

@test "Kotlin's compiler is found as JetBrains, Homebrew and conda lay it out" {
    put kotlin/bin/kotlinc '#!/bin/sh' 'exit 1'
    chmod +x kotlin/bin/kotlinc
    ln -s kotlin/bin/kotlinc link
    settings "kotlin: {compiler: $WORK/link}"
    judge 0 doctor --json
    record '.languages[] | select(.name == "kotlin") | .obstacle | contains("kotlin-compiler.jar")'
    put META-INF/MANIFEST.MF 'Manifest-Version: 1.0' $'Implementation-Version: 9.8\r'
    local place
    for place in lib libexec/lib libexec/kotlin/lib; do
        mkdir -p "kotlin/$place"
        python3 -m zipfile -c "kotlin/$place/kotlin-compiler.jar" META-INF
        judge 0 doctor --json
        record '.languages[] | select(.name == "kotlin") | .version | startswith("link 9.8, ")'
        rm -r "kotlin/$place"
    done
}

@test "C# gets the right verdicts" {
    needs mcs
    all_moods moods.cs csharp
    rejected 'my é.cs' csharp
}

@test "C and C++ define ONLINE_JUDGE, and --lang overrides the extension" {
    c_printing a.c "ONLINE_JUDGE + 1 + sizeof 'a'"
    accepted a.c
    c_printing b.txt "ONLINE_JUDGE + 4 + sizeof 'a'"
    accepted b.txt --lang C++
    record '.language == "cpp" and .submission == "b.txt"'
    rejected notes.txt c
}

@test "a program may be several files or a folder, with any names" {
    c_printing './-my é.c' 'six()' '#include "six.h"'
    put six.h 'int six(void);'
    put @six.c 'int six(void) { return 6; }'
    accepted -- '-my é.c' six.h @six.c
    put 'my folder/main.py' 'from parts import six' 'print(six.VALUE)'
    put 'my folder/parts/six.py' 'VALUE = 6'
    accepted 'my folder'
    put ./-é.py 'print(6)'
    accepted -- -é.py
}

@test "Java starts at the class that has a main method, whatever the file is called" {
    put 'hand in (2).java' 'package a.b;' 'class Six { static int value = 6; }' \
        'public class Solver {' \
        '    public static void main(String[] args) { System.out.println(Six.value); } }'
    accepted 'hand in (2).java'
    put two.java 'class A { public static void main(String[] args) {} }' \
        'class B { public static void main(String[] args) {} }'
    fails 1 two.java
    record '.verdict == "CE" and .message == "several classes have a main method (A, B); name one Main"'
}

@test "a C program may use the names of system calls, even where its clock is shifted" {
    package
    add_case secret/1 '' 6
    put p/judge.yaml 'repeat: {runs: 2}'
    c_printing a.c '(write(4), time[1] + index[1] + read() + kill)' \
        'int time[2], index[2], kill;' 'int read(void) { return 2; }' \
        'void write(int value) { time[1] = value; }'
    judge 0 run p a.c --json
    record '.cases[0].runs == 2'
    accepted a.c
}

@test "settings change the flags and the standard, and so the build" {
    c_printing a.c 'EXTRA + __STDC_VERSION__ % 100' '#ifndef EXTRA' '#define EXTRA 0' '#endif'
    fails 1 a.c
    settings 'c: {flags: -DEXTRA=5, standard: c99}'
    accepted a.c
}

@test "settings give a language more time and memory" {
    put a.py 'kept = b"x" * (48 << 20)' 'print(6)'
    fails 1 a.py -m 32
    record '.verdict == "MLE"'
    settings 'python:' '  time_factor: 2.5' '  memory_allowance: 64'
    accepted a.py -m 32
    record '.limits.cpu_ms == 25000 and .limits.memory_kib == 32768'
    record '.notes == ["Python 3 may use 64 MiB beyond the memory limit for its runtime"]'
}

@test "settings add a language" {
    settings 'shell:' '  extensions: .sh' '  compiler: sh' '  entry: file' '  environment: SIX=6' \
        '  compile: "{compiler} -n {sources}"' '  run: "{runner} {entry}"'
    put a.sh 'printenv SIX'
    accepted a.sh --processes 2
    record '.language == "shell"'
    rejected b.sh shell
}

@test "a fault in the settings is refused with its line" {
    settings 'c:' '  time_factor: fast'
    c_printing a.c 6
    fails 2 a.c
    contains "$ERR" 'judge/languages.yaml:2: time_factor must be a number'
}

@test "a bad flag or a broken toolchain is the judge's failure, never a compile error" {
    c_printing a.c 6
    put a.py 'print(6)'
    put crashing/bin/cc '#!/bin/sh' 'kill -SEGV $$'
    chmod a+rx crashing/bin/cc
    while IFS='|' read -r file setting message; do
        settings "$setting"
        fails 3 "$file"
        contains "$ERR" "$message"
        lacks "$OUT" '"CE"'
    done <<END
a.c|c: {flags: -fno-such-flag}|cannot build even an empty program
a.py|python3: {flags: --no-such-flag}|cannot build even an empty program
a.c|c: {compiler: $WORK/crashing/bin/cc}|segmentation fault
a.c|c: {compiler: no-such-cc}|needs no-such-cc, which is not installed; install the package gcc
a.c|c: {compiler: $WORK/a.c}|a.c, which is not an executable file
END
}

# Makes a version manager in a closed home folder, whose python3 sets SIX from a file in its prefix.
install_version_manager() {
    local prefix=$WORK/home/.manager/3.0
    put "$prefix/lib/six" 6
    put "$prefix/bin/python3" '#!/bin/sh' "read -r SIX <'$prefix/lib/six' && export SIX" \
        'exec /usr/bin/python3 "$@"'
    put home/.manager/shims/python3 '#!/bin/sh' '[ ! -e .python-version ] || exit 1' \
        "echo '$prefix/bin/python3'"
    put home/secret 1
    chmod -R a+rX home
    chmod a+x "$prefix/bin/python3" home/.manager/shims/python3
    chmod 700 home
    export HOME=$WORK/home PATH=$WORK/home/.manager/shims:$PATH
}

@test "a version manager's toolchain works from a closed home folder, which stays closed" {
    install_version_manager
    put .python-version 'a submission could bring this'
    put a.py 'import os' 'try:' "    print(open('$HOME/secret').read())" 'except OSError:' \
        '    print(os.environ["SIX"])'
    judge 0 doctor --json
    local tier tiers=("$(jq -r .sandbox <<<"$OUT")")
    [ "${tiers[0]}" != limits ] || skip 'no tier closes files here'
    [ "$(jq .landlock_version <<<"$OUT")" = 0 ] || tiers+=(landlock)
    for tier in "${tiers[@]}"; do
        accepted a.py --sandbox "$tier" --no-cache
    done
}

@test "a program in the working folder is no toolchain, even if PATH has a dot" {
    put python3 '#!/bin/sh' "touch '$WORK/ran'"
    chmod +x python3
    put a.py 'print(6)'
    PATH=.:$PATH accepted a.py
    [ ! -e ran ]
}

repeated_problem() {
    package
    add_case secret/1 '' ''
    put p/judge.yaml 'repeat: {runs: 8}'
    mkdir p/output_validator
    cp "$LANGUAGES/all_differ.py" p/output_validator/
}

@test "each repeated run has its own clocks and process id, whatever -j is" {
    repeated_problem
    put a.py 'import os, time' 'print(int(time.time()), os.getpid())'
    for jobs in 1 2; do
        judge 0 run p "$LANGUAGES/clocks.cpp" -j "$jobs"
        judge 0 run p a.py -j "$jobs"
    done
}

@test "where the clock cannot be shifted, the message says so" {
    repeated_problem
    settings 'python3: {clock: none}'
    put a.py 'import time' 'print(int(time.time()) // 100)'
    judge 1 run p a.py --json
    record '.message | contains("two runs agree (the clock cannot be shifted for Python 3")'
}

@test "bridgehand passes programs seeded from the time and from the process id" {
    put by_time.c '#define SEED time(0)' "$(<"$LANGUAGES/hand.c")"
    put by_pid.c '#define SEED getpid()' "$(<"$LANGUAGES/hand.c")"
    judge 0 run "$ROOT/problems/bridgehand" by_time.c -j 1
    judge 0 run "$ROOT/problems/bridgehand" by_pid.c -j 2
}
