#!/usr/bin/env bats
# What happens when the judge is interrupted, killed, stopped or not alone.
# shellcheck disable=SC2030,SC2031,SC2034,SC2317 # ways.bash calls the functions, and shares variables

load helpers
load ways

setup_file() {
    find_ways
    build_tool launcher
    WAYS+=${WAYS:+ limits-self}
}

# start_judge ARGUMENT...: starts `judge run` in the background, and sets JUDGE_PID. Its report goes
# to $PLACE/out/report. LAUNCHER lives for as long as anything that the judge started does.
start_judge() {
    user_folder "$PLACE/out"
    "${AS_USER[@]}" "$STAGE/launcher" adopt "$STAGE/judge" run --sandbox "$TIER" --json \
        -o "$PLACE/out/report" "$@" </dev/null 2>"$PLACE/errors" 3>&- &
    LAUNCHER=$!
    await find_judge
}

children_of() {
    pgrep -P "$1" "${@:2}"
}

find_judge() {
    JUDGE_PID=$(children_of "$LAUNCHER" -x judge)
}

# find_below NAME: sets FOUND to the first of the judge's descendants that has this name.
find_below() {
    FOUND=$(ps -e -o pid=,ppid=,comm= | awk -v top="$JUDGE_PID" -v name="$1" '
        { parent[$1] = $2; if ($3 == name) named[++count] = $1 }
        END {
            for (i = 1; i <= count; i++)
                for (pid = named[i]; pid in parent; pid = parent[pid])
                    if (pid == top) { print named[i]; exit }
        }')
    [ -n "$FOUND" ]
}

parent_of() {
    sed -n 's/^PPid:\s*//p' "/proc/$1/status"
}

has_ended() {
    ! kill -0 "$1" 2>/dev/null
}

# finish STATUS: waits until no process is left, expects the judge's status, and sets OUT and ERR.
finish() {
    local status=0
    await has_ended "$LAUNCHER"
    wait "$LAUNCHER" || status=$?
    OUT=$(tr -s " " 2>/dev/null <"$PLACE/out/report" || true) # bash is slow with long texts
    ERR=$(<"$PLACE/errors")
    [[ $status =~ ^($1)$ ]] || fail "exit status $status, expected $1"
}

# holds_only FOLDER [NAME]
holds_only() {
    [ "$(ls -A "$1")" = "${2-}" ] || fail "left in $1: $(ls -A "$1")"
}

# interrupt_at NAME ARGUMENT...: sends each signal, as a terminal would, to the process group of a
# judge that has got as far as a process called NAME.
interrupt_at() {
    local signal
    for signal in INT TERM KILL; do
        user_folder "$PLACE/out"
        as_user tee "$PLACE/out/report" <<<earlier >/dev/null
        start_judge -t 100 "${@:2}"
        await find_below "$1"
        kill -s "$signal" -- "-$JUDGE_PID"
        finish $((128 + $(kill -l "$signal")))
        [ "$OUT" = earlier ] || fail "the earlier report was touched"
        holds_only "$PLACE/out" report
        holds_only "$TMPDIR"
    done
}

@test "a judge that is ended while it compiles leaves nothing" {
    cases ''
    echo '#include "/dev/stdout"' >stuck.c # the compiler waits to read its own output
    in_every_way interrupt_at cc1 cases stuck.c
}

@test "a judge that is ended during a run leaves nothing" {
    cases cue cue
    in_every_way interrupt_at waiting cases "$PROGRAMS/time.c"
}

@test "a judge that is ended while a program has children leaves nothing" {
    cases multiply
    in_every_way interrupt_at waiting --processes 8 cases "$PROGRAMS/processes.c"
}

@test "a judge that is killed at any moment leaves a whole report or none, and a sound cache" {
    check() {
        local delay
        for delay in 0.0{01,03,06,10,20,50} 0.1; do
            as_user "$STAGE/launcher" adopt timeout -s KILL "$delay" "$STAGE/judge" run --json \
                --sandbox "$TIER" -o "$PLACE/report" cases "$PLACE/mine.c" 2>/dev/null || true
            [ ! -e "$PLACE/report" ] || jq -e '.verdict == "AC"' "$PLACE/report" >/dev/null
        done
        gives AC '' "$PLACE/mine.c"
        holds_only "$TMPDIR"
    }
    write_source() { printf '// %s\nint puts(); int main() { puts("ok"); }' "$PLACE" >"$PLACE/mine.c"; }
    cases {1..20}
    in_every_way write_source
    in_every_way check
}

@test "stale scratch is swept at the next start, and that of a living judge is not" {
    check() {
        local living
        start_judge -t 100 --no-cache cases "$PROGRAMS/time.c"
        await find_below waiting
        living=$(ls -A "$TMPDIR")
        [ -n "$living" ]
        judge 0 exec -- true </dev/null
        holds_only "$TMPDIR" "$living"

        # With its init gone too, nothing can clean up. The program must die with the init.
        kill -STOP "$JUDGE_PID"
        kill -KILL "$(parent_of "$FOUND")" "$JUDGE_PID"
        finish 137
        [ -n "$(ls -A "$TMPDIR")" ]
        judge 0 exec -- true </dev/null
        holds_only "$TMPDIR"
    }
    cases cue
    in_every_way check
}

@test "a sandbox that dies is JE for its case, and exit 3" {
    check() {
        start_judge -t 100 -j 1 cases "$PROGRAMS/time.c"
        await find_below waiting
        kill -KILL "$(parent_of "$FOUND")"
        finish 3
        record '.verdict == "JE" and .score == null and [.cases[].verdict] == ["AC", "JE"]'
        contains "$ERR" "init has died"
    }
    cases 'spin 0' cue 'spin 0'
    in_every_way check
}

# Waits for the program that waits for its cue, prints what the judge and the init hold, and gives it.
take_stock() {
    local init
    until find_below waiting; do # seldom, since looking costs more than the cases
        kill -0 "$JUDGE_PID"
        sleep 0.3
    done
    init=$(parent_of "$FOUND")
    echo "descriptors $(find "/proc/$JUDGE_PID/fd" "/proc/$init/fd" -mindepth 1 2>/dev/null | wc -l)"
    echo "mounts $(wc -l <"/proc/$FOUND/mountinfo")"
    echo "processes $(children_of "$JUDGE_PID,$init" | wc -l)"
    echo "scratch $(find "$TMPDIR" | wc -l)"
    kill -USR1 "$FOUND"
    await has_ended "$FOUND"
}

# leaks_nothing COUNT: judges that many cases, a tenth of which leave a file behind.
leaks_nothing() {
    mkdir many
    # Each input differs, since equal cases are run once.
    awk -v count="$1" 'BEGIN {
        for (n = 1; n <= count; n++) {
            file = "many/" n
            print (n == 21 || n == count ? "cue" : n % 10 ? "spin" : "litter"), "0." n >(file ".in")
            print "ok" >(file ".ans")
            close(file ".in")
            close(file ".ans")
        }
    }'
    start_judge -t 100 -j 1 many "$PROGRAMS/time.c"
    take_stock >early
    take_stock >late
    finish 0
    record ".verdict == \"AC\" and (.cases | length) == $1"
    diff early late
    lacks "$ERR" outlived
    holds_only "$TMPDIR"
}

@test "10,000 cases leak no descriptor, mount, process or scratch folder" {
    needs_way namespaces-self
    WAYS=namespaces-self in_every_way leaks_nothing 10000
}

@test "nor do 1,000 in the landlock tier" {
    needs_way landlock-self
    WAYS=landlock-self in_every_way leaks_nothing 1000
}

# Starts a program with a wall limit of 2 s. It prints 2 MB to OUTPUT and then waits for a line from
# CUE. Until the test reads that output the clock stands still, so the test need not be quick.
start_blocked_program() {
    user_folder "$PLACE/out"
    mkfifo "$PLACE/cue" "$PLACE/output"
    "${AS_USER[@]}" "$STAGE/launcher" adopt "$STAGE/judge" exec --sandbox "$TIER" -t 0.5 --json \
        -o "$PLACE/out/report" -- sh -c 'printf %2000001s; read -r cue' \
        <"$PLACE/cue" >"$PLACE/output" 2>"$PLACE/errors" 3>&- &
    LAUNCHER=$!
    exec {CUE}>"$PLACE/cue" {OUTPUT}<"$PLACE/output"
    read -r -N 1 -u "$OUTPUT"
    find_judge
}

@test "a judge that is stopped for longer than the wall limit still gives AC" {
    check() {
        start_blocked_program
        echo >&"$CUE"
        kill -STOP "$JUDGE_PID"
        cat <&"$OUTPUT" >/dev/null &
        sleep 2.3
        kill -CONT "$JUDGE_PID"
        finish 0
        record '.verdict == "AC" and .wall_ms > 2000'
    }
    at_once check
}

@test "so does a sandbox that stood still, as on a suspended machine" {
    check() {
        local init
        start_blocked_program
        find_below sh
        init=$(parent_of "$FOUND")
        kill -STOP "$init"
        head -c 2000000 <&"$OUTPUT" >/dev/null &
        sleep 2.3
        kill -CONT "$init"
        read -r -t 0.1 <>"$PLACE/cue" || true # a pause that starts no process
        echo >&"$CUE"
        finish 0
        record '.verdict == "AC" and .wall_ms > 2000'
    }
    at_once check
}

@test "several judges that build the same programs in one new cache all get it right" {
    check() {
        local number job jobs=()
        XDG_CACHE_HOME=$PLACE/cache
        for number in 1 2 3 4; do
            judge_as_user run --json cases "$((number % 2)).c" >"$PLACE/$number.json" 2>&1 3>&- &
            jobs+=($!)
        done
        for job in "${jobs[@]}"; do
            wait "$job" || true
        done
        OUT=$(cat "$PLACE"/[1-4].json)
        records '[.[].verdict] == ["AC", "WA", "AC", "WA"]'
    }
    cases {1..10}
    echo 'int puts(); int main() { puts("no"); }' >0.c
    echo 'int puts(); int main() { puts("ok"); }' >1.c
    in_every_way check
}
