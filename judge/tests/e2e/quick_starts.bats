#!/usr/bin/env bats
# Small cases get a quick start: in Python a fork of an interpreter that has started, and in Java a
# lighter JVM. No program can gain or lose by that.
# shellcheck disable=SC2317 # in_every_way calls the functions

load helpers
load ways

setup_file() {
    find_ways
    build_tool launcher
}

# program: writes stdin to ./main.py, where `how` is "fork" or "fresh" and `number` is the case's.
program() {
    {
        echo 'how = "fork" if "judge_fork" in open("/proc/self/cmdline").read() else "fresh"'
        echo 'number = int(input())'
        cat
    } >main.py
}

# answers ANSWER...: makes ./cases a problem whose inputs count from 1.
answers() {
    local number
    # shellcheck disable=SC2046 # one input for each word
    cases $(seq $#)
    for ((number = 1; number <= $#; number++)); do
        printf '%b\n' "${!number}" >"cases/$number.ans"
    done
}

FRESH=(fresh fresh fresh fresh)

passes() {
    judge 0 run --json --all -j 1 "$@" cases main.py
}

@test "cases are forks after four easy ones, and their figures include a start" {
    program <<<'print(how)'
    answers "${FRESH[@]}" fork fork fork
    # shellcheck disable=SC2016 # these are jq's variables
    ALSO='(.cases[:4] | map(.cpu_ms) | min) as $cpu | .cases[0].memory_kib as $memory |
          all(.cases[4:][]; .cpu_ms > $cpu / 3 and .memory_kib > $memory * 0.8)' \
        in_every_way leaves_nothing gives AC '' ./main.py -j 1
    passes --sandbox limits
}

@test "--no-quick-start, or a command of the user's own, starts each case afresh" {
    program <<<'print(how)'
    answers "${FRESH[@]}" fresh fresh
    passes --no-quick-start
    passes # the forks fail, and so do not count

    program <<<'print("ok"); import sys; print(how, file=sys.stderr)'
    answers ok ok ok ok ok
    passes -v
    record '.cases[4].stderr == "fork\n"'
    passes -v --no-quick-start
    record '.cases[4].stderr == "fresh\n"'
    mkdir -p "$XDG_CONFIG_HOME/judge"
    echo 'python3: {run: "{runner} -O {entry}"}' >"$XDG_CONFIG_HOME/judge/languages.yaml"
    passes -v
    record '.cases[4].stderr == "fresh\n"'
}

@test "a fork finds what a fresh start finds" {
    program <<'END'
import gc, os, resource, signal, sys
print(how)
print(list(globals()), __name__, __doc__, __spec__, __loader__.name, sys.argv == [__file__],
      sys.path[0] == os.path.dirname(__file__), sys.path[1:], sorted(os.environ), os.listdir(),
      os.getcwd() == os.environ["HOME"], os.getpgrp() == os.getpid(), os.listdir("/proc/self/fd"),
      sys.modules["__main__"].__dict__ is globals(), sys.stdin.seekable(), sys.stdin.buffer.tell(),
      sys.stdout.line_buffering, sys.stdout.encoding, sys.stdin.errors, gc.isenabled(),
      signal.pthread_sigmask(signal.SIG_BLOCK, []), signal.getsignal(signal.SIGPIPE),
      len(os.sched_getaffinity(0)),
      [resource.getrlimit(kind) for kind in (resource.RLIMIT_STACK, resource.RLIMIT_FSIZE)])
END
    answers {1..6}
    judge 0 try --json --input cases/1.in main.py
    local found
    found=$(jq -r '.unanswered[0].stdout' <<<"$OUT" | tail -n +2)
    contains "$found" __main__
    answers "${FRESH[@]/%/\\n$found}" "fork\n$found" "fork\n$found"
    passes
}

@test "a fork has random numbers of its own" {
    printf '%s\n' 'import random, sys' 'print("ok")' 'print(random.random(), file=sys.stderr)' >main.py
    answers ok ok ok ok ok ok ok ok
    passes -v
    record '[.cases[].stderr] | unique | length == 8'
}

@test "a fork can leave nothing for the next, and cannot reach its server" {
    program <<'END'
import glob, os, random, signal
assert not hasattr(random, "note") and not os.listdir() and "NOTE" not in os.environ
random.note = os.environ["NOTE"] = "left"
open("note", "w").close()
print(how)
for folder in glob.glob("/proc/[0-9]*") if how == "fork" else []:
    pid = int(folder[6:])
    try:
        parent = int(open(folder + "/stat").read().rpartition(")")[2].split()[1])
    except OSError:
        continue
    if parent != os.getppid() or pid == os.getpid():
        continue
    print("server")
    attempts = [lambda: os.kill(pid, signal.SIGSTOP), lambda: open(folder + "/mem", "r+b"),
                lambda: open(folder + "/fd/3", "r+b"), lambda: open(folder + "/cwd/note", "w")]
    for attempt in attempts:
        try:
            print("possible", attempt())
        except OSError:
            pass
    for fd in os.listdir(folder + "/fd"):
        assert fd == "3" or os.readlink(f"{folder}/fd/{fd}") == "/dev/null"
END
    answers "${FRESH[@]}" 'fork server' 'fork server'
    in_every_way gives AC '' ./main.py -j 1
}

@test "a failure is that of a fresh start, and a fork that fails alone is the last" {
    program <<<'print(how); assert number != 5'
    answers "${FRESH[@]}" fresh "${FRESH[@]}" fork
    judge 1 run --json --all -v -j 1 cases main.py
    record '[.cases[].verdict] | indices("AC") == [0, 1, 2, 3, 5, 6, 7, 8, 9]'
    record '.cases[4].stderr | test("AssertionError") and (test("judge_fork") | not)'

    program <<<'print("wrong" if (number, how) == (5, "fork") else "ok" if number < 11 else how)'
    answers ok ok ok ok ok ok ok ok ok ok fork
    judge 1 run --json --all -j 1 cases main.py
    record '[.cases[] | select(.verdict != "AC") | .name] == ["11"]'
}

@test "a program that fails at random gains nothing from the repeat" {
    program <<<'import random; print("wrong" if number == 5 and (how == "fork" or random.random() < 0.9) else "ok")'
    answers ok ok ok ok ok
    for _ in 1 2 3; do
        judge 1 run --json --no-diagnose -j 1 cases main.py
    done
}

@test "only the imports that come first are made before the fork" {
    printf '%s\n' '"""Text."""' 'import sys, heapq' 'print(input(), "decimal" in sys.modules)' \
        'import decimal' 'print("judge_fork" in open("/proc/self/cmdline").read())' >main.py
    answers {1..4}' False False' '5 False True'
    passes
}

@test "a fork that is slow, large, asleep or endless does not count" {
    local work
    for work in 'while time.process_time() < 0.3: pass' 'data = b"x" * (40 << 20)' 'time.sleep(0.8)' \
        'while how == "fork": pass'; do
        program <<<"import time"$'\n'"print(how)"$'\n'"if number == 5:"$'\n'"    $work"
        answers "${FRESH[@]}" fork
        judge 1 run --json --no-diagnose -j 1 -m 64 cases main.py
        record '.message == "5: line 1: expected \"fork\", got \"fresh\""'
    done
}

@test "a program that could see the order of hashes, or hides a module, is never forked" {
    local line
    answers "${FRESH[@]}" fork
    for line in 'x = {"a", "b"}' 'x = set("ab")' 'x = hash("a")' 'x = sorted([[]], key=id)' \
        'x = {"a": 1}.keys()' 'x = {c for c in "ab"}' 'x = 1 is 1'; do
        program <<<"print(how); $line"
        judge 1 run --json --no-diagnose -j 1 cases main.py
    done

    program <<<'print(how, *sorted({}.items()), *[key for key in {}.keys()])'
    passes

    program <<<'print(how)'
    sed -i '1i import heapq' main.py
    mkdir work
    mv main.py work
    judge 0 run --json -j 1 cases work
    echo 'x = 1' >work/heapq.py
    judge 1 run --json --no-diagnose -j 1 cases work
    mv work/heapq.py work/helper.py
    judge 0 run --json -j 1 cases work
    echo 'x = set()' >work/helper.py
    judge 1 run --json --no-diagnose -j 1 cases work
}

@test "what a program prints as it winds up is printed by a fork too" {
    local ending
    answers "${FRESH[@]/%/ last}" 'fork last'
    for ending in 'import atexit; atexit.register(print, "last")' \
        'out = open(1, "w", closefd=False); out.write("last")' \
        'kept = type("Kept", (), {"__del__": lambda self: print("last")})()' \
        'import threading; threading.Timer(0.05, print, ["last"]).start()' \
        'print("last"); exit()' 'import sys; print("last"); sys.stdout.close()'; do
        program <<<"print(how, flush=True)"$'\n'"$ending"
        passes
    done
}

@test "a forked generator still gets its own arguments, clock and process id" {
    cat >draw.py <<'END'
import os, sys, time
forked = "judge_fork" in open("/proc/self/cmdline").read()
assert os.getpid() == int(os.environ["JUDGE_PID"])
assert abs(time.time() + int(os.environ["JUDGE_CLOCK_SHIFT"]) - NOW) < 3600
print(forked and sys.argv[1].isdigit() and len(sys.argv) == 2)
END
    sed -i "s/NOW/$EPOCHSECONDS/" draw.py
    echo 'input(); print("ok")' >reference.py
    echo 'print("wrong" if input() == "True" else "ok")' >main.py
    judge 1 stress --json -j 1 --seed 1 --count 10 --shrink-seconds 1 --gen draw.py --ref reference.py main.py
    record '.verdict == "WA" and .search.inputs == 5'
}

@test "Java gets a lighter start after four easy cases, until a case needs more" {
    needs javac
    cat >Main.java <<'END'
public class Main {
    public static void main(String[] args) throws Exception {
        boolean quick = Runtime.getRuntime().maxMemory() < 200 << 20;
        byte[] data = new byte[System.in.read() == '6' ? 150 << 20 : 1];
        System.err.print(quick ? "quick" : "plain");
        System.out.println("ok");
    }
}
END
    answers ok ok ok ok ok ok ok
    judge 0 run --json -v -j 1 cases Main.java
    # shellcheck disable=SC2016 # this is jq's variable
    record '[.cases[].stderr] as $starts | $starts - ["quick"] == [range(6) | "plain"] and
            $starts[4] == "quick"'
    judge 0 run --json -v -j 1 --no-quick-start cases Main.java
    record 'all(.cases[]; .stderr == "plain")'
    echo 'class Counts extends java.util.HashMap<Object, Long> {}' >>Main.java
    judge 0 run --json -v -j 1 cases Main.java
    record 'all(.cases[]; .stderr == "plain")'
}

@test "a Java reference, whose output nothing checks, always starts in the plain way" {
    needs javac
    echo 'class Main { public static void main(String[] args) {
              System.out.println(Runtime.getRuntime().maxMemory() > 200 << 20); } }' >Main.java
    echo 'import sys; print(sys.argv[1])' >draw.py
    echo 'print("true")' >main.py
    judge 0 stress --json -j 1 --seed 1 --count 7 --gen draw.py --ref Main.java main.py
    record '.search.judged == 7'
}

@test "repeated runs are forks too, and are all made again if together they fail" {
    program <<<'import os, time; print(how, int(time.time()), os.getpid())'
    mkdir -p series/data/secret series/output_validator
    printf '%s\n' 'problem_format_version: 2023-07-draft' 'name: Series' 'limits: {time_limit: 2}' \
        >series/problem.yaml
    echo 'repeat: {runs: 8, cases: [secret]}' >series/judge.yaml
    echo 1 >series/data/secret/1.in
    touch series/data/secret/1.ans
    cat >series/output_validator/check.py <<'END'
import sys
runs = [line.split() for line in open(sys.argv[3] + "/runs.txt") if " " in line]
hows, times, pids = zip(*runs)
assert len(set(times)) == len(set(pids)) == 8
sys.exit(42 if hows.count("fork") == FORKS else 43)
END
    sed -i 's/FORKS/4/' series/output_validator/check.py
    judge 0 run --json -j 1 series main.py
    sed -i 's/== 4 else/== 0 else/' series/output_validator/check.py
    judge 0 run --json -j 1 series main.py
    record '.cases[0].runs == 8'
}
