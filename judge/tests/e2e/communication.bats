# CMS's communication tasks. The input tells the manager and the player how to behave.
# shellcheck disable=SC2317 # in_every_way calls the functions

load helpers
load packages
load cms
load ways

setup_file() {
    find_ways
}

# managed INPUT [LINE...]: a task with one test, whose program gets its FIFOs as arguments.
managed() {
    task 'user_io: fifo_io' "${@:2}"
    use_tool manager.c
    put t/input/input0.txt "$1 21"
}

# ends VERDICT PART [FLAG...]: judges the player, or the program in SOURCE.
ends() {
    local status=1
    [ "$1" != AC ] || status=0
    [ "$1" != JE ] || status=3
    judge "$status" run t "${SOURCE:-$CMS/player.c}" --json --no-diagnose "${@:3}"
    # shellcheck disable=SC2016 # jq's variables
    record '.verdict == $verdict and (.cases[0].message | contains($part))' \
        --arg verdict "$1" --arg part "$2"
}

@test "the manager gives the score, through FIFOs or through stdin and stdout" {
    managed 'half right'
    ends AC 'the output is correct'
    record '.score == 50'
    sed -i /user_io/d t/task.yaml
    ends AC 'the output is correct'
    put t/input/input0.txt 'fair wrong 21'
    ends WA 'the output is not correct'
}

@test "a stub is linked with the solution, and may take the FIFOs in the older order" {
    managed 'reversed right'
    sed -i /user_io/d t/task.yaml
    put t/sol/stub.py 'import sys, twice' 'source, sink = open(sys.argv[2]), open(sys.argv[1], "w")' \
        'print(twice.twice(int(source.readline().split()[1])), file=sink, flush=True)'
    put mine.py 'def twice(n): return 2 * n'
    SOURCE=mine.py ends AC correct
    refused 'runs only with its manager' try t mine.py
    mv mine.py t/sol/solution.py
    judge 0 verify t
    lacks "$OUT" 'no verdict'
}

@test "a task may rely on the end of a FIFO" {
    managed 'close drain'
    ends AC correct
}

@test "a program that never opens its FIFOs, or leaves early, is rejected" {
    put nothing.c 'int main(void) { return 0; }'
    for manager in fair fragile; do
        managed "$manager leave"
        SOURCE=nothing.c ends WA 'no answer came' -t 1000
    done
    ends WA 'no answer came' -t 1000
    managed 'babble leave'
    ends WA 'ended while the manager was still talking to it' -t 0.1
}

@test "the side that fails first is the cause" {
    managed 'fair crash' && ends RTE SIGABRT
    managed 'strict crash' && ends RTE SIGABRT
    managed 'fair wrong-then-crash' && ends WA 'not correct'
    managed 'quit right' && ends WA 'no game today'
    managed 'fair right-then-fail' && ends RTE 'exited with code 1'
    managed 'crash right' && ends JE 'the manager aborted' -t 1000
    managed 'die right' && ends JE 'the manager aborted'
    managed 'strict leave' && ends JE 'the manager exited with code 1'
}

@test "a program that spins or hangs is too slow" {
    managed 'strict spin' && ends TLE 'of CPU time' -t 0.1
    managed 'strict hang' && ends TLE 'flush the output' -t 0.1
}

@test "the time that the manager takes is not the program's" {
    managed 'ponder right'
    ends AC correct -t 0.1
}

@test "each instance has its own FIFOs, and all share the time limit" {
    managed 'fair right' 'num_processes: 6'
    ends AC correct
    managed 'fair crash' 'num_processes: 3'
    ends RTE SIGABRT
    managed 'fair burn' 'num_processes: 3'
    ends TLE 'in its 3 processes together' -t 0.4
}

@test "a crash is diagnosed" {
    managed 'fair crash'
    judge 1 run t "$CMS/player.c"
    [[ $OUT =~ player.c:[0-9]+:\ the\ program\ aborted ]] || fail 'no line is named'
}

@test "a program reaches neither the input nor the FIFOs of another instance" {
    umask 022
    managed 'fair snoop' 'num_processes: 2'
    put t/input/input1.txt "fair $PWD/t/input/input1.txt 21"
    put t/input/input2.txt 'fair ./input.txt 21'
    put t/input/input3.txt 'fair ./submission/input.txt 21'
    cp "$CMS/player.c" .
    chmod -R a+rX .
    passes() {
        judge 0 run t player.c --json --no-diagnose
        [ -z "$(ls -A "$TMPDIR")" ] || fail "left behind: $(ls -A "$TMPDIR")"
    }
    in_every_way passes

    # Without a sandbox, the first two attempts succeed.
    judge 1 run t player.c --json --no-diagnose --sandbox limits
    record '[.cases[0, 1].verdict] == ["WA", "WA"]'
}
