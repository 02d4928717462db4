#!/usr/bin/env bats
# Situations in which judges are known to give a wrong or misleading verdict: memory, stack, time,
# processes and output. Each is judged in every way that ways.bash finds.
# shellcheck disable=SC2030,SC2031,SC2034,SC2317 # ways.bash calls the functions, and shares variables

load helpers
load ways

setup_file() {
    find_ways
    build_tool launcher
}

teardown() {
    [ ${#CROWD[@]} = 0 ] || kill "${CROWD[@]}" 2>/dev/null || true
}

@test "verdicts are tested in the namespaces tier" { needs_way namespaces-self; }
@test "verdicts are tested in the landlock tier" { needs_way landlock-self; }
@test "verdicts are tested in the namespaces tier, unprivileged" { needs_way namespaces-stranger; }
@test "verdicts are tested in the landlock tier, unprivileged" { needs_way landlock-stranger; }

@test "memory: filling a vector, an unchecked malloc or a global array is MLE" {
    row vector.cpp 1024 MLE 'passed the memory limit of 256 MiB$' -m 256
    cases 'fill-heap 1024' 'fill-global 1024'
    in_every_way gives MLE 'passed the memory limit of 64 MiB$' memory.c -m 64
    row misbehave.py 'fill 1024' MLE 'passed the memory limit of 64 MiB$' -m 64
}

@test "memory: what is reserved and not touched does not count" {
    row memory.c 'reserve 1024' AC '' -m 256
}

@test "memory: dying of a refused request is MLE" {
    local mib=$((1 << 40)) wording='asked for more than the memory limit of 256 MiB'
    row vector.cpp "$mib" MLE "$wording" -m 256
    row memory.c "reserve $mib" MLE "$wording" -m 256
    row misbehave.py "fill $mib" MLE "$wording" -m 256
}

# Writes table.c, which has a global array of $1 GiB and fills as many MiB as its input says.
write_table_program() {
    [ "$(uname -m)" = x86_64 ] || skip "only x86-64 links global arrays this large"
    printf '%s\n' '#include <stdio.h>' '#include <string.h>' "char table[$1L << 30];" \
        'int main(void) { long mib; scanf("%ld", &mib);' \
        '    memset(table, 1, mib << 20); puts(table[mib] ? "ok" : ""); }' >table.c
    chmod a+r table.c
}

@test "memory: a global array past 2 GiB compiles, and counts as far as it is touched" {
    write_table_program 2
    row ./table.c 1 AC '' -m 64
    row ./table.c 1024 MLE 'passed the memory limit' -m 64
}

@test "memory: a global array that the kernel will not load is MLE" {
    [ "$(</proc/sys/vm/overcommit_memory)" != 1 ] || skip "this kernel grants any request"
    write_table_program 16384
    row ./table.c 1 MLE 'global arrays larger than the memory limit of 64 MiB' -m 64
}

@test "memory: a failed assertion and a null pointer are RTE, with the signal in words" {
    row memory.c 'assert 0' RTE 'SIGABRT.*failed assertion'
    row memory.c 'null 0' RTE 'segmentation fault \(SIGSEGV\)'
}

@test "memory: a division by zero is RTE, with the signal in words" {
    [[ $(uname -m) == @(x86_64|i?86|s390x) ]] || skip "this processor does not trap it"
    row memory.c 'divide 0' RTE 'SIGFPE.*division by zero'
}

@test "memory: Java that fills its heap is MLE" {
    row Misbehave.java 'fill 1024' MLE 'memory limit of 64 MiB' -m 64
}

@test "memory: Java that throws OutOfMemoryError itself is RTE" {
    row Misbehave.java throw RTE 'exited with code 1|OutOfMemoryError' -m 64
}

@test "memory: Java prints a line under 256 MiB" {
    row Misbehave.java nothing AC '' -m 256
}

@test "memory: a streamed input does not count, whether or not it was cached" {
    check() {
        local cold
        dd if=cases/1.in iflag=nocache count=0 status=none
        gives AC '' memory.c -m 16
        cold=$(jq '.cases[0].memory_kib' <<<"$OUT")
        ALSO=".cases[0].memory_kib - $cold | fabs < 1024" gives AC '' memory.c -m 16
    }
    cases 'stream 100000000'
    yes 123456789 | head -c 100000000 >>cases/1.in
    sync cases/1.in # only a clean page can be dropped
    in_every_way check
}

@test "memory: each case is measured alone" {
    check() {
        judge 1 run --json --all -j 1 -t 10 -m 64 cases "$PROGRAMS/memory.c"
        record '[.cases[].verdict] == ["AC", "MLE", "AC", "AC", "AC"] and
            [.cases[].memory_kib > 16384] == [false, true, false, true, false]'
    }
    cases 'fill-heap '{0,128,0,32,0}
    in_every_way check
}

@test "stack: deep recursion is accepted" {
    row memory.c 'recurse 1000000' AC '' -m 256
    row Misbehave.java 'recurse 200000' AC '' -m 256
    row misbehave.py 'recurse 100000' AC '' -m 256
}

@test "stack: endless recursion says that the stack ran out" {
    check() {
        judge 1 run --json -t 20 -m 64 cases "$PROGRAMS/$1"
        record '(.verdict | IN("MLE", "RTE")) and (.message | contains("the stack ran out"))'
    }
    cases 'recurse -1'
    in_every_way check memory.c
    in_every_way check Misbehave.java
    in_every_way check misbehave.py
    row misbehave.py 'recurse-plainly -1' RTE 'the stack ran out'
}

@test "stack: four threads start under a small and under a huge memory limit" {
    row memory.c threads AC '' -m 16
    row memory.c threads AC '' -m 1000000
}

@test "time: sleep and deadlock are TLE by the wall clock, with both times" {
    cases 'sleep 100000' deadlock
    ALSO='all(.cases[]; .wall_clock)' at_once gives TLE \
        'wall-clock time limit: [0-9.]+ s elapsed with [0-9.]+ s of CPU time' time.c -t 0.1 -j 2
}

@test "time: threads are summed" {
    row time.c 'threads 100' TLE 'time limit of 0.2 s of CPU time' -t 0.2
}

@test "time: passing the limit is TLE, whatever the program does next" {
    cases 'spin-and-fail 105' 'spin-and-catch 20000'
    in_every_way gives TLE 'time limit of 0.1 s of CPU time' time.c -t 0.1
}

@test "time: a run just past the limit is repeated, and is borderline if the two disagree" {
    ALSO='.cases[0].borderline and any(.notes[]; startswith("borderline"))' \
        row time.c 'spin-once 502' AC '' -t 0.5
    ALSO='.cases[0].borderline | not' row time.c 'spin 102' TLE 'of CPU time' -t 0.1
}

@test "time: a run far past the limit gets no second chance" {
    row time.c 'spin-once 20000' TLE 'of CPU time' -t 0.1
}

# On one core with 16 busy sessions, 0.1 s of work takes longer than the wall limit of 1.4 s.
@test "time: waiting for a busy CPU does not count" {
    check() {
        AS_USER+=(taskset -c "$core")
        gives AC '' time.c -t 0.2
    }
    row time.c 'spin 0' AC '' # compiled in peace
    core=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
    for _ in {1..16}; do
        # shellcheck disable=SC2016 # the inner shell expands it
        setsid taskset -c "$core" bash -c 'while ((SECONDS < 60)); do :; done' 3>&- &
        CROWD+=($!)
    done
    cases 'spin 100' 'relay 100'
    at_once check
}

@test "time: threads that queue behind each other earn no time, nor does waking often" {
    cases 'crowd 300' 'nap 100000'
    ALSO='all(.cases[]; .wall_clock)' at_once gives TLE 'wall-clock time limit' time.c -t 0.5 -j 2
}

@test "time: waiting for the sandbox at the limit on threads earns no time" {
    cases 'brink 8000'
    at_once gives TLE 'time limit' time.c -t 0.5
}

@test "time: a crash with 500 MiB touched is RTE, and no core is dumped" {
    row memory.c 'dump 500' RTE SIGABRT
}

@test "processes: system and fork fail, and the output decides" {
    cases pause refused
    ALSO='.notes == []' in_every_way gives AC '' processes.c
}

@test "processes: a note explains a failure after a refused fork" {
    ALSO='any(.notes[]; test("tried to start a process.*--processes"))' \
        row processes.c need-child WA 'got "failed"'
    row processes.c need-child AC '' --processes 2
}

@test "processes: the time and the memory of children are summed" {
    row processes.c 'spin 100' TLE 'of CPU time' -t 0.2 --processes 2
    row processes.c 'fill 32' MLE 'memory limit' -m 64 --processes 4
}

@test "processes: memory that they share counts once" {
    cases 'share-fork 40' 'share-vfork 40'
    in_every_way gives AC '' processes.c -m 64 --processes 4
}

@test "processes: a child that outlives its parent is ended at once" {
    cases leave-child
    ALSO='.cases[0].wall_ms < 50000' in_every_way leaves_nothing gives AC '' processes.c \
        --processes 2 -t 100
}

@test "processes: endless forking is held at the allowance" {
    cases 'count 4'
    in_every_way leaves_nothing gives AC '' processes.c --processes 5
    cases multiply
    ALSO='any(.notes[]; test("too many processes"))' \
        at_once leaves_nothing gives TLE wall-clock processes.c --processes 5 -t 0.1
}

@test "output: a flood, or the answer and 20 MiB of spaces, is OLE" {
    cases 'flood 100000' 'pad 20'
    in_every_way gives OLE 'passed the output limit of 8 MiB' output.c
}

@test "output: the judge holds a flood neither in memory nor on disk" {
    check() {
        AS_USER+=(prlimit --data=$((64 << 20)): --fsize=$((16 << 20)):)
        gives OLE 'output limit of 100 MiB' output.c --output-limit 100 -j 1
    }
    cases 'flood 100000' 'log 100000'
    in_every_way check
}

@test "output: stderr may be used, and counts toward the limit" {
    row output.c 'log 2' AC ''
    row output.c 'log 2' OLE 'counts stdout and stderr' --output-limit 1
}

@test "output: a program that closes stdout is judged on what it printed" {
    row output.c 'close ok' AC ''
    row output.c close WA 'no output'
}

@test "output: what would reach a file is not lost to the pipe, nor the other way round" {
    cases 'unblock 4' 'tick 4' 'patch ok' reopen sync
    in_every_way gives AC '' output.c
    cases ''
    echo 'import sys; print("ok" if sys.stdout.tell() == 0 else "?")' >tell.py
    chmod a+r tell.py
    in_every_way gives AC '' ./tell.py
    row output.c 'patch no' WA 'got "no"'
    row output.c 'seek-and-flood 20' OLE 'output limit'
}

@test "output: a timer does not make the opening of a file fail" {
    row output.c 'tick-and-open 3000' AC ''
}

@test "output: Node.js may exit with its output queued" {
    needs node
    cases ''
    echo 'console.log(" ".repeat(4 << 20) + "ok"); process.exit(0);' >quit.js
    chmod a+r quit.js
    in_every_way gives AC '' ./quit.js
}

@test "output: a large input need not be read" {
    cases ignore
    yes | head -c 5000000 >>cases/1.in
    in_every_way gives AC '' output.c
}

@test "cores: a program has them all when it asks, in a new thread, and after a moment" {
    [ "$(nproc)" -gt 1 ] || skip 'there is only one core'
    ANSWER=$(sed -n 's/^Cpus_allowed:\s*//p' /proc/self/status) cases ask thread wait
    in_every_way gives AC '' cores.c
}
