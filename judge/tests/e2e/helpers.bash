# What the end-to-end tests share. They drive the real binary and read its records with jq.
# shellcheck disable=SC2034 # the tests use these variables

ROOT=$(cd "$BATS_TEST_DIRNAME/../../.." && pwd)
export JUDGE_PREPARE=0 # the caches are thrown away, and no process may outlive a test
JUDGE=${JUDGE:-$ROOT/build/judge}
TESTDATA=$ROOT/testdata

# Each test works in an empty folder with empty settings. All share one cache, so that a fixture is
# compiled once; a test of the cache calls own_cache.
setup() {
    WORK=$(mktemp -d "$BATS_RUN_TMPDIR/work.XXXXXX")
    export XDG_CACHE_HOME=$BATS_RUN_TMPDIR/cache XDG_CONFIG_HOME=$WORK/.config
    unset JUDGE_PATH NO_COLOR
    # The distribution's toolchains and not a version manager's, unless TOOLCHAINS lists others.
    PATH=${TOOLCHAINS:+$TOOLCHAINS:}/usr/bin:$PATH
    cd "$WORK" || return
}

own_cache() {
    export XDG_CACHE_HOME=$WORK/.cache
}

# Prints the reason and what the judge last wrote, and fails the test.
fail() {
    printf '%s\n--- stdout\n%.4000s\n--- stderr\n%.4000s\n' "$1" "${OUT-}" "${ERR-}" >&2
    return 1
}

# judge STATUS ARGUMENT...: runs the judge, expects that exit status, and sets OUT and ERR.
judge() {
    local expected=$1 actual=0
    shift
    "$JUDGE" "$@" >"$WORK/.stdout" 2>"$WORK/.stderr" 3>&- || actual=$?
    OUT=$(<"$WORK/.stdout")
    ERR=$(<"$WORK/.stderr")
    [ "$actual" = "$expected" ] || fail "judge $*: exit status $actual, expected $expected"
}

# record FILTER [JQ_OPTION...]: expects the jq filter to hold for the last record in OUT.
record() {
    tail -n 1 <<<"$OUT" | jq -e "$1" "${@:2}" >/dev/null || fail "does not hold: $1"
}

# records FILTER [JQ_OPTION...]: the same for the array of all records in OUT.
records() {
    jq -e -s "${@:2}" "$1" <<<"$OUT" >/dev/null || fail "does not hold: $1"
}

contains() {
    [[ $1 == *"$2"* ]] || fail "missing: $2"
}

lacks() {
    [[ $1 != *"$2"* ]] || fail "not expected: $2"
}

# refused PART ARGUMENT...: expects exit 2 and one line on stderr that holds PART.
refused() {
    judge 2 "${@:2}"
    contains "$ERR" "$1"
    lacks "$ERR" $'\n'
}

# needs PROGRAM: skips the test where an optional toolchain is missing.
needs() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# has_descendant PID NAME
has_descendant() {
    local child
    for child in $(pgrep -P "$1"); do
        [ "$(cat "/proc/$child/comm" 2>/dev/null)" = "$2" ] || has_descendant "$child" "$2" || continue
        return 0
    done
    return 1
}

# interrupt_at NAME STATUS: sends SIGINT to the last background job once a process below it is
# called NAME, and expects that exit status.
interrupt_at() {
    local status=0
    for _ in {1..1200}; do
        has_descendant $! "$1" && break
        sleep 0.05
    done
    kill -INT $!
    wait $! || status=$?
    [ "$status" = "$2" ] || fail "exit status $status after SIGINT, not $2"
}

# await COMMAND...: waits until the command succeeds, for a minute at most.
await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "waited in vain for: $*" || return
        sleep 0.02
    done
}
