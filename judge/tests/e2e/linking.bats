# C and C++ programs are linked statically only where they could not tell.

load helpers
load packages

settings() {
    put "$XDG_CONFIG_HOME/judge/languages.yaml" "$@"
}

# linked HOW ARGUMENT...: expects the submission to print 6, and then HOW it was linked.
linked() {
    put six/1.in '2 4'
    put six/1.ans "6 $1"
    judge 0 run six --json -t 10 "${@:2}"
}

# program FILE TOP_LINES STATEMENTS: the statements must set `six`.
program() {
    put "$1" '#include <stdio.h>' '#include <sys/auxv.h>' "$2" \
        "int main(void) { int six = 0; $3;" \
        '    printf("%d %s\n", six, getauxval(AT_BASE) ? "dynamic" : "static"); }'
}

needs_static() {
    judge 0 doctor --json
    jq -e '.languages[:2] | all(.note == null)' <<<"$OUT" >/dev/null ||
        skip 'a static library or the quick linker is not installed'
}

@test "an ordinary program is static, in C and in C++ with templates and its own operator new" {
    needs_static
    program a.c 'int count[9];' 'scanf("%d %d", count, count + 1); six = count[0] + count[1]'
    linked static a.c
    program a.cpp $'#include <iostream>\n#include <string>\nvoid *operator new(size_t size) { return malloc(size); }' \
        'std::string a, b; std::cin >> a >> b; six = std::stoi(a) + std::stoi(b)'
    linked static a.cpp
}

@test "a variable or a function with a name that the C library uses is the program's alone" {
    local name
    for name in abort free strlen getenv qsort read write mmap getrlimit sigaction; do
        program a.c "int $name = 2;" "scanf(\"%*d %d\", &six); six += $name"
        linked dynamic a.c
    done
    program b.c 'int strlen(int); int write(int);' 'six = strlen(2) + write(4)'
    put names.c 'int strlen(int x) { return x; }' 'int write(int x) { return x; }'
    linked dynamic b.c names.c
}

@test "the same holds for a name that only the C++ library uses, and for a common symbol" {
    put a.cpp '#include <iostream>' 'int read, write;' \
        'int main() { std::ios::sync_with_stdio(false); std::cin >> read >> write;' \
        '    std::cout << read + write << " dynamic\n"; }'
    linked dynamic a.cpp
    settings 'c: {flags: -fcommon}'
    program a.c 'int abort;' 'abort = 6; six = abort'
    linked dynamic a.c
}

@test "a program's own allocator serves the C library too" {
    program a.c 'static char pool[1 << 20]; static size_t used; void free(void *p) {}
        void *malloc(size_t n) { used += (n + 15) & -16; return pool + used - ((n + 15) & -16); }' \
        'scanf("%d", &six); six += used > 0 ? 4 : 0'
    linked dynamic a.c
}

@test "a program that needs the shared C library gets it" {
    program a.c '#include <dlfcn.h>' 'six = dlsym(dlopen("libm.so.6", RTLD_NOW), "cos") ? 6 : 0'
    linked dynamic a.c
    program b.c '#include <iconv.h>' 'six = iconv_open("UTF-16LE", "UTF-8") != (iconv_t)-1 ? 6 : 0'
    linked dynamic b.c
    program c.c '#include <pwd.h>' 'getpwuid(0); six = 6'
    linked dynamic c.c
    record '.compiler_output // "" | contains("statically") | not'
}

@test "a stack that runs out is named, whatever the program calls its own things" {
    put a.c 'int sigaction, sigaltstack, getrlimit, syscall, write, writev, kill;' \
        'int down(volatile int n) { return down(n + 1) + n; }' 'int main(void) { return down(0); }'
    put one/1.in ''
    put one/1.ans 0
    judge 1 run one a.c --json -m 32 --no-diagnose
    record '.message | contains("stack ran out")'
}

@test "a compiler whose options the quick linker refuses is not asked to link statically" {
    # shellcheck disable=SC2016 # the script expands them
    put bin/cc '#!/bin/sh' 'case $* in *-static*) kill -SEGV $$ ;; *-fuse-ld=*) exit 1 ;; esac' \
        'exec /usr/bin/gcc "$@"'
    chmod a+rx bin/cc
    settings "c: {compiler: $WORK/bin/cc, prelink: []}"
    program a.c '' 'six = 6'
    linked dynamic a.c
}

@test "without a static library a program is linked plainly at the first try, and doctor says so" {
    # shellcheck disable=SC2016 # the script expands them
    put bin/cc '#!/bin/sh' \
        'case $* in -print-file-name=*) echo "${1#*=}" && exit ;; *-static*) kill -SEGV $$ ;; esac' \
        'exec /usr/bin/gcc "$@"'
    chmod a+rx bin/cc
    settings "c: {compiler: $WORK/bin/cc, prelink: []}"
    program a.c '' 'six = 6'
    linked dynamic a.c
    judge 0 doctor --json
    record '.languages[0].note | contains("libc.a is missing")'
    judge 0 doctor
    contains "$OUT" 'Programs are linked dynamically'
}
