# scripts/grade-cluster, over real ssh.
# shellcheck disable=SC2016 # names and scripts that must not be expanded here

load helpers
load packages
load grading
load hosts

teardown() {
    stop_hosts
    [ -z "${RUNNING-}" ] || kill "$RUNNING" 2>/dev/null || true
}

start_cluster() {
    JUDGE=$JUDGE "$ROOT/scripts/grade-cluster" --hosts hosts.txt --ssh-config ssh_config "$@" \
        >.stdout 2>.stderr 3>&- &
    RUNNING=$!
}

# await_cluster STATUS: expects that exit status, and sets OUT and ERR.
await_cluster() {
    local status=0
    wait "$RUNNING" || status=$?
    # shellcheck disable=SC2034 # fail shows OUT
    RUNNING='' OUT=$(<.stdout) ERR=$(<.stderr)
    [ "$status" = "$1" ] || fail "grade-cluster: exit status $status, expected $1"
}

cluster() {
    start_cluster "${@:2}"
    await_cluster "$1"
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        [ $SECONDS -lt $deadline ] || fail "never: $* ($(<.stderr))" || return
        sleep 0.3
    done
}

# stall HOST [SHARD]: the host grades a shard, and then holds it back.
stall() {
    echo "[[ \$* != *'--shard ${2-}'* ]] || { touch ~/stalled; sleep 300; }" >"$1/after"
}

is_clean() {
    [ -z "$(find "$@" -path '*/tmp/*' -o -name cache)" ]
}

# One case, and students whose marks alternate.
class_of() {
    local number
    package
    add_case secret/1 1 2
    for ((number = 1; number <= $1; number++)); do
        doubler "class/s$number.py" "n * 2 + $number % 2"
    done
}

@test "three hosts, of which one is lost midway, give the marks of one local run" {
    start_hosts a b c down
    signal_host KILL down
    local problem="it's {} \$(a) problem" class='-the "class" {#}' policy='-policy {.}; x.yaml'
    class_of 4
    add_case secret/2 2 4
    doubler 'class/-O'\''Hara $(touch run).py' 'min(n, 1) * 2'
    ln -s "$WORK/class/s2.py" class/link.py
    sed -i /^limits/d p/problem.yaml
    doubler p/submissions/accepted/double.py 'n * 2'
    mv p "$problem"
    mv class "./$class"
    put "./$policy" 'scale: 20'
    put roster.csv name s1 s2 s3 s4 absent
    put 'my marks.csv' student,grade s3,7
    local arguments=(--policy "$policy" --roster=roster.csv --overrides 'my marks.csv' -- "$problem" "$class")

    stall b
    start_cluster --shards 5 -o 'out {}' "${arguments[@]}"
    eventually test -e b/stalled
    signal_host KILL b
    await_cluster 0
    contains "$ERR" 'leaving out down: '
    contains "$ERR" 'cannot clean b: '
    lacks "$ERR" 'cannot clean down'
    [ "$(cat {a,c}/graded | wc -l)" = 5 ]
    is_clean a c

    judge 0 grade -o out "${arguments[@]}"
    grades "'-O'Hara \$(touch run)=10 link= s1=0 s2=20 s3=7 s4=20 absent="
    diff out/grades.csv 'out {}/grades.csv'
    diff -r out/feedback 'out {}/feedback'
    [ -z "$(find . -name run)" ]
}

@test "a killed run is resumed, but not onto changed inputs" {
    start_hosts a
    class_of 2
    stall a 2/2
    start_cluster p class -o out --shards 2
    eventually test -e a/stalled
    local processes
    mapfile -t processes < <(family_of "$RUNNING" | grep -v -x -F -f <(family_of "$(<a/pid)"))
    kill -KILL "${processes[@]}"
    await_cluster 137
    eventually is_clean a

    rm a/{after,graded}
    cluster 0 p class -o out
    contains "$ERR" 'grading 1 of 2 shards'
    [ "$(wc -l <a/graded)" = 1 ]
    grades 's1=0 s2=100'

    put out/overrides.csv student,grade s1,30
    cluster 0 p class -o out
    [ "$(wc -l <a/graded)" = 1 ]
    grades 's1=30 s2=100'

    edit class/s2.py 's/% 2/% 3/'
    cluster 0 p class -o out --shards 1
    contains "$ERR" 'the inputs have changed'
    grades 's1=30 s2=0'
    is_clean a
}

@test "a host that falls silent, and one that lacks a toolchain, cost no mark" {
    start_hosts good silent lacking
    class_of 3
    stall silent
    echo 'PATH=/nowhere' >lacking/before
    start_cluster p class -o out --shards 3 --patience 5
    eventually test -e silent/stalled
    signal_host STOP silent
    await_cluster 0
    contains "$ERR" 'the judge failed on some programs on lacking'
    grades 's1=0 s2=100 s3=0'
}

@test "shards that no host can grade are not merged, and the cause is named" {
    start_hosts a old
    put old/bin/judge '#!/bin/sh' 'echo judge 0.0.1'
    class_of 1
    echo 'echo "the disk is full" >&2; exit 3' >a/before
    mkdir problems
    mv p problems/double-it
    cluster 3 DoubleIt class -o out --shards 1 -t 1
    contains "$ERR" 'leaving out old: it has judge 0.0.1, not judge '
    contains "$ERR" 'a shard failed on a: the disk is full'
    contains "$ERR" '1 of 1 shards are not graded'
    [ ! -e out/grades.csv ]
    is_clean a old
}

@test "bad input is refused before any host is asked" {
    needs parallel
    class_of 1
    put ssh_config 'ProxyCommand false'
    put hosts.txt '# the lab' '' '-oProxyCommand=x'
    cluster 2 p class -o out
    contains "$ERR" "hosts.txt:3: '-oProxyCommand=x' is not NAME or USER@NAME"

    put hosts.txt a
    put policy.yaml 'scael: 20'
    local row
    for row in '--shards 0|takes a whole number' '--polcy x|unknown option' '--policy policy.yaml|scael' \
        '-o class/out|is inside the class' 'sortcard|did you mean'; do
        # shellcheck disable=SC2086 # several words
        cluster 2 -o out ${row%|*} p class
        contains "$ERR" "${row#*|}"
    done
}
