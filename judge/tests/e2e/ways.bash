# Runs a test in every way that a host offers: in the namespaces and the landlock tier, as the
# current user and, if that is root, as a stranger who has no name, no home and no privilege.
#
# A file that loads this after the helpers calls find_ways from its setup_file.
# shellcheck disable=SC2034 # the tests use these variables

STRANGER_ID=60123

# The stranger may be unable to enter the checkout, so the judge and the fixtures are copied. Each
# fixture becomes one file, as most submissions are.
find_ways() {
    export STAGE=$BATS_FILE_TMPDIR WAYS='' PROGRAMS=$BATS_FILE_TMPDIR/programs
    cp "$JUDGE" "$STAGE/judge"
    cp -r "$TESTDATA/programs" "$PROGRAMS"
    sed -i -e "/^#include \"menu.h\"/{r $PROGRAMS/menu.h" -e 'd}' "$PROGRAMS"/*.c
    chmod -R a+rX "$STAGE"
    chmod a+x "$BATS_RUN_TMPDIR" "${STAGE%/*}"

    local way
    for way in {namespaces,landlock}-{self,stranger}; do
        enter_way "$way"
        if [[ $way == *-stranger && $EUID != 0 ]]; then
            echo "only root can become another user" >"$STAGE/$way.obstacle"
        elif as_user env TMPDIR=/tmp "$STAGE/judge" exec -q -t 10 --sandbox "$TIER" -- true \
            </dev/null 2>"$STAGE/$way.obstacle"; then
            WAYS+=" $way"
        fi
    done
}

# needs_way WAY: skips the test, with the reason, where that way does not work. On a host that is
# known to offer both tiers, DEMAND_TIERS=1 makes that a failure.
needs_way() {
    [[ $WAYS != *" $1"* ]] || return 0
    [[ -z ${DEMAND_TIERS-} || ($1 == *-stranger && $EUID != 0) ]] ||
        fail "$1 does not work: $(<"$STAGE/$1.obstacle")" || return
    skip "$(<"$STAGE/$1.obstacle")"
}

# only_tier TIER: leaves the other tier's ways out of the rest of the test.
only_tier() {
    needs_way "$1-self"
    WAYS=$(grep -o " $1-[a-z]*" <<<"$WAYS" | tr -d '\n')
}

# enter_way WAY: sets TIER, and AS_USER to the words that run a command as the way's user.
enter_way() {
    WAY=$1 TIER=${1%-*} USER_ID=$EUID AS_USER=()
    if [[ $WAY == *-stranger ]]; then
        USER_ID=$STRANGER_ID
        AS_USER=(setpriv --reuid "$USER_ID" --regid "$USER_ID" --clear-groups)
    fi
}

as_user() {
    "${AS_USER[@]}" "$@"
}

# user_folder PATH...: makes folders that belong to the way's user.
user_folder() {
    mkdir -p "$@"
    [ "$USER_ID" = "$EUID" ] || chown "$USER_ID:$USER_ID" "$@"
}

# in_every_way COMMAND...: runs it once for each way. There, `judge` runs as the way's user, with a
# folder of that user's own in PLACE, which holds its HOME and TMPDIR.
in_every_way() {
    [ -n "$WAYS" ] || skip "neither the namespaces nor the landlock tier works here"
    local way JUDGE=judge_as_user
    local -x HOME TMPDIR XDG_CACHE_HOME
    umask 022
    chmod a+rx "$WORK"
    for way in $WAYS; do
        echo "way: $way" # shown if the test fails
        enter_way "$way"
        PLACE=$WORK/$way HOME=$WORK/$way/home TMPDIR=$WORK/$way/tmp
        XDG_CACHE_HOME=$BATS_RUN_TMPDIR/cache-$USER_ID
        [ -d "$PLACE" ] || user_folder "$PLACE" "$TMPDIR" "$XDG_CACHE_HOME"
        "$@"
    done
}

# at_once COMMAND...: the same, but with the ways side by side, for a test that mostly waits.
at_once() {
    [ -n "$WAYS" ] || skip "neither the namespaces nor the landlock tier works here"
    local way job status=0 jobs=()
    chmod a+rx "$WORK"
    for way in $WAYS; do
        mkdir -m 755 "$WORK/beside-$way"
        WAYS=" $way" WORK=$WORK/beside-$way in_every_way "$@" 3>&- &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job" || status=1
    done
    return "$status"
}

# build_tool NAME: compiles a fixture that runs outside the sandbox, as $STAGE/NAME.
build_tool() {
    gcc -o "$STAGE/$1" "$PROGRAMS/$1.c"
    chmod a+rx "$STAGE/$1"
}

judge_as_user() {
    as_user "$STAGE/judge" "$1" --sandbox "$TIER" "${@:2}"
}

# cases INPUT...: makes ./cases a problem with these inputs. Each answer is $ANSWER, or else "ok".
cases() {
    local input count=0
    umask 022
    [ ! -d cases ] || rm -r cases
    mkdir cases
    for input; do
        count=$((count + 1))
        printf '%s\n' "$input" >"cases/$count.in"
        printf '%s\n' "${ANSWER-ok}" >"cases/$count.ans"
    done
}

# gives VERDICT WORDING PROGRAM [OPTION...]: judges ./cases in the current way. It expects that
# verdict, for every case too, and messages that match the regular expression WORDING. If there is a
# jq filter in ALSO, that must hold for the record. PROGRAM is a fixture's name, or a path.
gives() {
    local status=1 source=$3
    [ "$1" != AC ] || status=0
    [ "$1" != JE ] || status=3
    [[ $source == */* ]] || source=$PROGRAMS/$source
    judge "$status" run --json --all --no-diagnose -t 10 "${@:4}" cases "$source"
    # shellcheck disable=SC2016 # these are jq's variables
    record '.sandbox == $tier and (.verdict == "CE" or (.cases | length) > 0) and
        all(., .cases[]; .verdict == $verdict and (.message // "" | test($wording))) and
        ('"${ALSO-true})" --arg tier "$TIER" --arg verdict "$1" --arg wording "$2"
}

# row PROGRAM INPUT VERDICT WORDING [OPTION...]: one case, judged in every way.
row() {
    cases "$2"
    in_every_way gives "$3" "$4" "$1" "${@:5}"
}

# leaves_nothing COMMAND...: runs a command that calls `judge`, and expects no process to outlive
# the judge and no scratch folder to stay. It needs `build_tool launcher`.
leaves_nothing() {
    local AS_USER=("${AS_USER[@]}" "$STAGE/launcher" adopt)
    "$@"
    lacks "$ERR" outlived
    [ -z "$(ls -A "$TMPDIR")" ] || fail "left behind: $(ls -A "$TMPDIR")"
}
