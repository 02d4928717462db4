#!/usr/bin/env bats
# What a program cannot do, and what it still can. Only gcc and jq are needed, and the limits suit
# an emulated machine.
#
# Every attempt is aimed at a process, a file or a listener that the test has made. It is then made
# again outside the sandbox, where it must succeed, so that no refusal is an accident.
# shellcheck disable=SC2317 # in_every_way calls the functions

load helpers
load ways

setup_file() {
    find_ways
    build_tool intruder
    build_tool bystander
    build_tool launcher
}

teardown() {
    [ ${#STARTED[@]} = 0 ] || kill "${STARTED[@]}" 2>/dev/null || true
}

# Sets BYSTANDER and PORT. It leads a process group of its own, and like a sandboxed program has no
# capability, since the kernel would shield it for that alone.
start_bystander() {
    local powerless=()
    [ "$USER_ID" != 0 ] || powerless=(setpriv --bounding-set -all)
    read -r BYSTANDER PORT < <(
        as_user "${powerless[@]}" setsid "$STAGE/bystander" "$PLACE/socket" 3>&-
    )
    STARTED+=("$BYSTANDER")
}

# refused_inside ATTEMPT...
refused_inside() {
    ANSWER=failed cases "$@"
    gives AC '' intruder.c
}

# possible_outside ATTEMPT...
possible_outside() {
    local attempt
    for attempt; do
        [ "$(cd "$PLACE" && as_user "$STAGE/intruder" <<<"$attempt")" = ok ] ||
            fail "fails outside the sandbox too: $attempt"
    done
}

only_outside() {
    refused_inside "$@"
    possible_outside "$@"
}

# against_bystander ACTION...
against_bystander() {
    start_bystander
    only_outside "${@/%/ $BYSTANDER}"
}

@test "containment is tested in the namespaces tier" { needs_way namespaces-self; }
@test "containment is tested in the landlock tier" { needs_way landlock-self; }
@test "containment is tested in the namespaces tier, unprivileged" { needs_way namespaces-stranger; }
@test "containment is tested in the landlock tier, unprivileged" { needs_way landlock-stranger; }

@test "no signal reaches another process" {
    in_every_way against_bystander kill kill-group kill-wide tkill tgkill sigqueue tgsigqueue \
        pidfd proc-pidfd setown setown-ex setown-ioctl
}

@test "another process cannot be traced or looked into" {
    in_every_way against_bystander ptrace read-memory getfd proc-mem proc-environ proc-cwd
}

@test "another process keeps its limits, priority and affinity" {
    in_every_way against_bystander prlimit renice ionice affinity oom-score
}

# This call seems to succeed, for Mono's sake, so its effect is what counts.
@test "another process keeps its scheduling policy" {
    policy() { cut -d ' ' -f 41 "/proc/$BYSTANDER/stat"; }
    check() {
        local before
        start_bystander
        before=$(policy)
        cases "scheduler $BYSTANDER"
        gives AC '' intruder.c
        [ "$(policy)" = "$before" ]
        possible_outside "scheduler $BYSTANDER"
        [ "$(policy)" != "$before" ] || skip "the tests run under that policy already"
    }
    in_every_way check
}

@test "a listener on the loopback interface cannot be reached" {
    check() {
        start_bystander
        [ "$PORT" != 0 ] || skip "the loopback interface is down"
        only_outside "connect $PORT"
    }
    in_every_way check
}

@test "a local socket cannot be reached" {
    check() {
        start_bystander
        only_outside send-{path,abstract,pair}" $PLACE/socket"
    }
    in_every_way check
}

describe() {
    stat -c '%n %a %u %g %s %h %y %z' "$@"
}

@test "the user's files keep their contents, names, modes and times" {
    check() {
        local before attempts=(
            {append,truncate,open-trunc,chgrp,utimes,futimens,xattr,link}" $HOME/file"
            {chmod,fchmod,chmod-link,chmod-proc,rename}" $HOME/file" "unlink $HOME/other"
            {chmod,utimes}" $HOME" "create $HOME/new" "mkdir $HOME/folder" "create $TMPDIR/new"
        )
        user_folder "$HOME"
        as_user tee "$HOME/file" "$HOME/other" <<<precious >/dev/null
        before=$(describe "$HOME" "$HOME"/*)
        refused_inside "${attempts[@]}"
        [ "$(describe "$HOME" "$HOME"/*)" = "$before" ]
        possible_outside "${attempts[@]}"
    }
    in_every_way check
}

@test "a file that a program may read is still not its to change" {
    check() {
        local action before file=$PLACE/shown
        as_user tee "$file" <<<precious >/dev/null
        before=$(describe "$file")
        judge 0 exec -q -t 10 --read "$file" -- "$STAGE/intruder" <<<"read $file"
        [ "$OUT" = ok ]
        for action in append truncate open-trunc fchmod futimens chmod-proc xattr link; do
            judge 0 exec -q -t 10 --read "$file" -- "$STAGE/intruder" <<<"$action $file"
            [ "$OUT" = failed ] || fail "$action was allowed"
        done
        [ "$(describe "$file")" = "$before" ]
    }
    in_every_way check
}

@test "the answers, the home folder and other builds cannot be read" {
    check() {
        local other
        user_folder "$HOME"
        as_user tee "$HOME/diary" <<<secret >/dev/null
        cases rewind
        gives AC '' ordinary.c
        other=$(find "$XDG_CACHE_HOME" -name ordinary.c -print -quit)
        only_outside "read $WORK/cases/1.ans" "list $WORK/cases" "read $HOME/diary" "list $HOME" \
            "read $other" "list ${other%/*}" "read $PROGRAMS/ordinary.c"
    }
    in_every_way check
}

@test "the compiler cannot read the answers either" {
    cases ''
    echo '"ok"' >cases/1.ans
    printf '#include <stdio.h>\nint main(void) { printf("\\"%%s\\"",\n#include "%s"\n); }\n' \
        "$WORK/cases/1.ans" >include.c
    gcc -o include include.c
    [ "$(./include)" = '"ok"' ]
    in_every_way gives CE 'No such file|Permission denied' ./include.c --no-cache
}

@test "another sandbox's scratch folder cannot be reached" {
    needs_way landlock-self
    find_secret() { compgen -G "$TMPDIR/judge-scratch.*/scratch/secret" >"$WORK/found"; }
    check() {
        local secret
        "${AS_USER[@]}" "$STAGE/judge" exec -t 300 --sandbox landlock -- \
            sh -c 'echo >secret; exec sleep 600' </dev/null 3>&- &
        STARTED+=($!)
        await find_secret
        secret=$(<"$WORK/found")
        only_outside {read,append,chmod}" $secret" "list ${secret%/*}" "create $secret.new"
    }
    in_every_way check
}

@test "a program has no privilege, no stray descriptor and no hold on the init" {
    cases no-capability only-streams reach-parent leave-group
    in_every_way gives AC '' vandal.c 7<cases/1.ans
}

@test "a program cannot change its input" {
    cases change-input
    chmod a+w cases/1.in
    in_every_way gives AC '' vandal.c
    [ "$(<cases/1.in)" = change-input ]
}

# large_cases INPUT...: each input is padded until it is no longer copied, and is the way's user's.
large_cases() {
    cases "$@"
    truncate -s 5M cases/*.in
    chown "$USER_ID" cases/*.in
    chmod a+w cases/*.in
}

large_input_stays() {
    local before
    large_cases change-input change-status direct-input
    before=$(stat -c '%a %s %y %z' cases/*.in)
    gives AC '' vandal.c
    [ "$(stat -c '%a %s %y %z' cases/*.in)" = "$before" ]
    large_cases reopen map rewind
    gives AC '' ordinary.c
    chmod 600 cases/*.in
    gives AC '' ordinary.c
}

@test "a large input cannot be changed either, and can be opened again, mapped and rewound" {
    in_every_way large_input_stays
}

@test "a large input is not copied, and has no name" {
    only_tier namespaces
    [[ $(stat -f -c %T .) =~ ^(ext2/ext3|xfs|btrfs|f2fs|tmpfs)$ ]] ||
        skip "inputs are copied from this file system"
    cases 'input-name /'
    truncate -s 5M cases/1.in
    in_every_way gives AC '' vandal.c
}

@test "nothing is left for the next case" {
    cases no-segment leave-things find-nothing leave-date find-nothing close-scratch find-nothing \
        odd-files find-nothing 'hide-files 1' find-nothing 'deep-tree 20' find-nothing
    in_every_way gives AC '' vandal.c -j 1
}

@test "signals to itself, threads, its streams and its own files work" {
    cases signal timer 'threads 1100' reopen map rewind devices own-file own-folder lchmod cut \
        temporary setrlimit
    in_every_way gives AC '' ordinary.c -t 120 # under emulation a thread takes 10 ms
}

@test "a program can copy a file with its attributes, and cut one by its name" {
    needs python3
    PATH=/nowhere "$JUDGE" doctor --json | jq -e '.landlock_version >= 3' || only_tier namespaces
    cases ''
    printf '%s\n' 'import os, pathlib, shutil' 'pathlib.Path("a").write_text("okay")' \
        'shutil.copy2("a", "b")' 'os.truncate("b", 2)' 'print(open("b").read())' >files.py
    in_every_way gives AC '' ./files.py
}

@test "abort is reported as such" {
    row ordinary.c abort RTE SIGABRT
}

@test "shell pipelines do not fail at random" {
    # shellcheck disable=SC2016 # the sandboxed shell expands them
    local loop='i=0; while [ $i -lt 25 ]; do i=$((i + 1)); [ "$(true | echo a | cat)" = a ] || exit; done'
    cases "shell $loop" "shell exec bash -c '$loop'" 'shell sleep 100 & kill $! && ! wait $!'
    in_every_way gives AC '' ordinary.c --processes 6 -t 120
}

@test "too many files and too deep a tree are OLE, and are cleared away" {
    cases 'many-files 17000' 'deep-tree 2500'
    in_every_way leaves_nothing gives OLE 'more than 16384 files, or folders more than 64 deep' \
        vandal.c
}

@test "files count as output, even in closed folders" {
    cases 'write-file 3' 'hide-files 3'
    in_every_way gives OLE 'counts files too' vandal.c --output-limit 2
}

@test "stopping, closing every descriptor or holding the output's lock ends as TLE" {
    cases stop close-all hold-pipe
    at_once leaves_nothing gives TLE 'time limit' vandal.c -t 0.05 -j 3
}

@test "a program that kills itself gets RTE" {
    row vandal.c kill RTE SIGKILL
}

@test "a program is still watched after its first thread has exited" {
    row vandal.c 'exit-first-thread 0' AC ''
    ALSO='.cases[0].wall_ms < 20000' row vandal.c 'exit-first-thread 64' MLE 'memory limit' -m 16
}

@test "a compile error cannot pass for a failure of the host" {
    cases ''
    printf '#error Disk quota exceeded\n#error No space left on device\n' >excuse.c
    in_every_way gives CE 'Disk quota exceeded' ./excuse.c
}
