# The shifted clock of repeated runs changes what the clocks show, and nothing else.

load helpers
load packages

# repeats ARGUMENT...: expects the submission to print "done" in each of three runs.
repeats() {
    put thrice/1.in ''
    put thrice/1.ans 'done'
    put thrice/judge.yaml 'repeat: {runs: 3}'
    judge 0 run thrice --json -t 5 "$@"
    record '.cases[0].runs == 3'
}

waits() {
    repeats "$TESTDATA/languages/$1" "${@:2}"
}

@test "timed waits in C end at their deadlines" { waits waits.c; }
@test "timed waits in C++ end at their deadlines" { waits waits.cpp; }
@test "timed waits in Python end at their deadlines" { waits waits.py; }
@test "timed waits in PyPy end at their deadlines" { needs pypy3; waits waits.py --lang pypy3; }
@test "timed waits in Java end at their deadlines" { waits Waits.java; }
@test "timed waits in Rust end at their deadlines" { needs rustc; waits waits.rs; }
@test "timed waits in JavaScript end at their deadlines" { needs node; waits waits.js; }

@test "a program's own names do not meet the clock's" {
    put own/names.c 'int time = 1, getenv = 2, strtol = 3, clock_gettime = 4, syscall = 5;'
    put own/main.c '#include <stdio.h>' '#include <sys/time.h>' \
        'extern int time, getenv, strtol, clock_gettime, syscall;' \
        'int main(void) {' \
        '    struct timeval now;' \
        '    if (!gettimeofday(&now, 0) && time + getenv + strtol + clock_gettime + syscall == 15)' \
        '        puts("done"); }'
    repeats own
}

@test "the clock is shifted under settings that ask for a static program and a linked clock" {
    put "$XDG_CONFIG_HOME/judge/languages.yaml" 'c: {clock: link, flags: -O2 -static}'
    put a.c '#include <stdio.h>' '#include <time.h>' \
        "int main(void) { if (time(0) < $(date +%s) - 100) puts(\"done\"); }"
    repeats a.c
}
