#!/usr/bin/env bats
# How the tier is chosen, named and explained, on hosts that lack one thing or another.
# shellcheck disable=SC2030,SC2031,SC2034,SC2317 # ways.bash calls the functions, and shares variables

load helpers
load ways

setup_file() {
    find_ways
    build_tool launcher
}

judge_on_host() {
    "${HOST[@]}" "$STAGE/judge" "$@"
}

# host TRAIT...: from here on `judge` runs as if the host had these traits: no-namespaces, or a mode
# of the launcher.
host() {
    local trait
    HOST=() JUDGE=judge_on_host
    for trait; do
        case $trait in
        no-namespaces)
            [[ $WAYS == *namespaces-self* ]] || continue
            HOST+=(bwrap --dev-bind / / --unshare-user --disable-userns)
            ;;
        *) HOST+=("$STAGE/launcher" "$trait") ;;
        esac
    done
    "${HOST[@]}" true 2>obstacle || skip "cannot imitate such a host: $(<obstacle)"
}

# doctor STATUS [OPTION]: with no toolchain to ask for its version, which takes long.
doctor() {
    local HOST=("${HOST[@]}" env PATH=/nowhere)
    JUDGE=judge_on_host judge "$1" doctor "${@:2}"
}

# chooses TIER: expects every kind of record to name it.
chooses() {
    TIER=$1
    cases rewind
    gives AC '' ordinary.c
    judge 0 exec --json -- true </dev/null
    record ".sandbox == \"$1\""
    doctor 0 --json
    record ".sandbox == \"$1\" and all(.better_tiers[]; .obstacle != \"\" and .remedy != \"\")"
}

# lacks_tier TIER OBSTACLE: expects a demand for it to fail, and the doctor to say why.
lacks_tier() {
    judge 3 run --sandbox "$1" --json cases "$PROGRAMS/ordinary.c"
    [ -z "$OUT" ]
    contains "$ERR" "the $1 sandbox does not work here"
    contains "$ERR" "$2"
    doctor 0 --json
    record "any(.better_tiers[]; .name == \"$1\" and (.obstacle | contains(\"$2\")))"
}

# The limits of a tier in which the init rules on no system call.
holds_unsupervised() {
    cases pause 'count 0'
    gives AC '' processes.c
    cases 'threads 8'
    gives AC '' ordinary.c
    cases signal 'threads 8' own-file 'shell echo a | cat >/dev/null'
    gives AC '' ordinary.c --processes 4
    cases leave-child
    gives AC '' processes.c --processes 2
    cases 'fill 32'
    gives MLE 'memory limit' processes.c -m 64 --processes 4
    cases 'spin 100'
    gives TLE 'of CPU time' processes.c -t 0.2 --processes 2
    cases leave-things find-nothing leave-date find-nothing leave-group no-segment
    gives AC '' vandal.c -j 1
    doctor 0 --json
    record '.supervised == false'
    doctor 0
    contains "$OUT" 'cannot be supervised'
}

# Without this, a fault that broke a tier would only have its tests skipped.
@test "the namespaces tier is chosen wherever another sandbox can make the same namespaces" {
    bwrap --ro-bind / / --unshare-all --unshare-user --proc /proc true 2>obstacle ||
        skip "$(<obstacle)"
    host
    chooses namespaces
    record '.better_tiers == []'
    [ -z "$ERR" ]
}

@test "without user namespaces the landlock tier is chosen" {
    doctor 0 --json
    jq -e '.landlock_version > 0 and .supervised' <<<"$OUT" || skip "this host lacks Landlock"
    host no-namespaces
    chooses landlock
    lacks_tier namespaces ''
    judge 0 run cases "$PROGRAMS/ordinary.c"
    [ -z "$ERR" ]
    doctor 0
    [[ $OUT =~ namespaces\ +does\ not\ work.*landlock\ +is\ in\ force ]]
}

@test "without Landlock too the limits tier is chosen, with a warning unless it was asked for" {
    host no-namespaces no-landlock
    chooses limits
    lacks_tier landlock 'Landlock is not available'
    judge 0 run cases "$PROGRAMS/ordinary.c"
    contains "$ERR" 'programs can read and change your files'
    judge 0 run --sandbox limits cases "$PROGRAMS/ordinary.c"
    [ -z "$ERR" ]
    doctor 0
    contains "$OUT" 'lsm='
    contains "$OUT" 'is in force; programs can read and change your files'
}

@test "grade refuses the limits tier unless it is asked for" {
    host no-namespaces no-landlock
    cases rewind
    mkdir class
    cp "$PROGRAMS/ordinary.c" class/ann.c
    judge 3 grade cases class -o out
    contains "$ERR" 'give --sandbox limits'
    [ ! -e out/grades.csv ]
    judge 0 grade cases class -o out --sandbox limits --json
    record '.sandbox == "limits" and .verdict == "AC"'
}

@test "the limits tier still enforces the limits" {
    host no-namespaces no-landlock
    TIER=limits
    cases 'fill-heap 128'
    gives MLE 'memory limit' memory.c -m 32
    cases 'spin 20000'
    gives TLE 'of CPU time' time.c -t 0.1
    cases 'flood 100'
    gives OLE 'output limit' output.c
    cases refused
    gives AC '' processes.c
    cases reach-parent leave-group no-segment no-capability
    gives AC '' vandal.c
}

@test "without system call filters nothing is run" {
    host no-seccomp
    cases rewind
    judge 3 run cases "$PROGRAMS/ordinary.c"
    contains "$ERR" 'judge doctor'
    doctor 3
    contains "$OUT" 'No tier works'
}

@test "under another supervisor the namespaces tier works without one of its own" {
    needs_way namespaces-self
    host supervised
    chooses namespaces
    holds_unsupervised
}

@test "under another supervisor and without namespaces, only the limits tier works" {
    host no-namespaces supervised
    chooses limits
    lacks_tier landlock ''
    holds_unsupervised
}

@test "shared memory counts once where processes cannot be compared" {
    check() {
        AS_USER+=("$STAGE/launcher" no-kcmp)
        cases 'share-vfork 40'
        gives AC '' processes.c -m 64 --processes 4
        cases 'fill 32'
        gives MLE 'memory limit' processes.c -m 64 --processes 4
    }
    in_every_way check
}

@test "--sandbox gives a lower tier than the best, and refuses an unknown one" {
    cases rewind
    TIER=limits gives AC '' ordinary.c --sandbox limits
    refused 'namespaces, landlock or limits' run --sandbox docker cases "$PROGRAMS/ordinary.c"
}

@test "a build that could read any file is not reused where it could not" {
    cases ''
    echo '"ok"' >secret
    mkdir own
    printf 'int puts(); int main() { puts(\n#include "%s"\n); }\n' "$WORK/secret" >own/peek.c
    check() {
        TIER=limits gives AC '' ./own/peek.c
        gives CE 'No such file|Permission denied' ./own/peek.c
    }
    in_every_way check
}

# foreign_call ABI
foreign_call() {
    [ "$(uname -m)" = x86_64 ] || skip "the fixture is for x86-64"
    gcc -o foreign "$PROGRAMS/foreign.c"
    [ "$(./foreign <<<"$1")" = ok ] || skip "this kernel refuses $1 calls itself"
    WAYS+=' limits-self' row foreign.c "$1" RTE 'another architecture \(SIGSYS\)'
}

@test "a system call through int 0x80 is refused" { foreign_call i386; }
@test "a system call of the x32 ABI is refused" { foreign_call x32; }
