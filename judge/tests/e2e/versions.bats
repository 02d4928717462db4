# A verdict does not depend on the version of a toolchain, and one that cannot start blames nobody.

load helpers
load packages

settings() {
    put "$XDG_CONFIG_HOME/judge/languages.yaml" "$@"
}

# gives STATUS ARGUMENT...: judges a submission that should print 6.
gives() {
    put six/1.in ''
    put six/1.ans 6
    judge "$1" run six --json -t 10 --no-diagnose "${@:2}"
}

needs_java_25() {
    [[ $(javac -version 2>&1) =~ javac\ ([0-9]+) ]]
    ((BASH_REMATCH[1] >= 25)) || skip 'the JDK is older than 25'
}

old_c() {
    put old.c '#include <stdio.h>' 'void qsort(void *, size_t, size_t, int (*)(const void *, const void *));' \
        'by_size(int *a, int *b) { return *a - *b; }' \
        'same(x) { if (x > 9) return; return x; }' \
        'main() { int v[] = {9, -6}; long address = v; qsort(v, 2, sizeof *v, by_size);' \
        '    printf("%d\n", same(abs(*v))); }'
}

@test "old C compiles, unless the settings make warnings errors" {
    old_c
    gives 0 old.c
    settings 'c: {flags: -Werror}'
    gives 1 old.c
    record '.verdict == "CE"'
}

@test "old C compiles with Clang" {
    needs clang
    old_c
    settings 'c: {compiler: clang}'
    gives 0 old.c
}

@test "C++ may be of 2017, 2020 or 2023, unless the settings state a standard" {
    put 17.cpp '#include <cstdio>' 'int concept = 6;' 'int main() { std::printf("%d", concept); }'
    put 23.cpp '#include <cstdio>' '#include <utility>' 'enum class Side { cube = 6 };' \
        'int main() { std::printf("%d", std::to_underlying(Side::cube)); }'
    put 20.cpp '#include <cstdio>' 'int main() { std::printf("%d", __cplusplus == 202002 ? 6 : 0); }'
    gives 0 17.cpp
    gives 0 20.cpp
    gives 0 23.cpp
    settings 'cpp: {standard: gnu++20}'
    gives 1 23.cpp
    record '.verdict == "CE"'
}

@test "a compile error shows the messages of the usual standard, once" {
    put a.cpp 'static_assert(__cplusplus != 202002, "twenty");' 'int main() { return missing; }'
    gives 1 a.cpp
    record '(.message | contains("twenty")) and ([.compiler_output | scan("error: .missing|identifier .missing")] | length == 1)'
}

@test "a char is signed, even where the compiler's default is that of ARM" {
    # shellcheck disable=SC2016 # the script expands it
    put bin/cc '#!/bin/sh' 'exec /usr/bin/gcc -funsigned-char "$@"'
    chmod a+rx bin/cc
    settings "c: {compiler: $WORK/bin/cc}"
    put a.c '#include <stdio.h>' 'int main(void) { char c = EOF; puts(c == EOF ? "6" : "0"); }'
    gives 0 a.c
}

@test "Java starts at a class that inherits main, and prefers one that declares it to its heirs" {
    local main='public static void main(String[] args) { System.out.println'
    put Main.java "class Base { $main(6); } }" 'class Middle extends Base {}' \
        'public class Main extends Middle {}' "class Other { $main(0); } }"
    gives 0 Main.java
    put heirs.java "class Base { $main(6); } }" 'class Heir extends Base {}' \
        'class Helper { void main() {} }'
    gives 0 heirs.java
}

@test "a compact Java source file may have any name, and public types" {
    needs_java_25
    put Main-1.java 'public record Die(int sides) {}' 'void main() { IO.println(new Die(6).sides()); }'
    gives 0 Main-1.java
    put switch.java 'void main() { IO.println(six); }'
    gives 1 switch.java
    record '.compiler_output | startswith("switch.java:1: error: cannot find symbol")'
}

@test "Java 25 starts at a main that is not public or static, in a class that it can make" {
    needs_java_25
    put a.java 'class Six { static void main(String[] args) { System.out.println(6); } }'
    gives 0 a.java
    put b.java 'interface Start { default void main() { System.out.println(sides()); } int sides(); }' \
        'abstract class Solid implements Start {}' \
        'class Cube extends Solid { public int sides() { return 6; } }' \
        'class Prism extends Solid { Prism(int n) {} public int sides() { return 5; } }'
    gives 0 b.java
}

@test "Node.js starts in the landlock tier" {
    needs node
    judge 0 doctor --json
    [ "$(jq .landlock_version <<<"$OUT")" != 0 ] || skip 'the kernel has no Landlock'
    put a.js 'console.log(6)'
    gives 0 a.js --sandbox landlock
}

@test "a runtime that cannot start is the judge's failure, and is not remembered" {
    own_cache
    put gate/bin/python3 '#!/bin/sh' "[ -e $WORK/gate/lib/ready ] || { echo no library >&2; exit 13; }" \
        'exec /usr/bin/python3 "$@"'
    mkdir gate/lib
    chmod -R a+rx "$WORK"
    settings "python3: {runner: $WORK/gate/bin/python3}"
    put a.py 'print(6)'
    gives 3 a.py
    record '.verdict == "JE" and (.message | test("Python 3 cannot run even an empty program.*no library"))'
    touch gate/lib/ready
    gives 0 a.py
    put b.py 'exit(13)'
    gives 1 b.py
    record '.verdict == "RTE"'
}
