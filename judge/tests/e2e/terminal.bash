# For tests of what the judge shows on a terminal.
# shellcheck disable=SC2034 # the tests use OUT

export TERM=xterm LC_ALL=C.UTF-8

# on_terminal COLUMNS STATUS ARGUMENT...: like `judge`, with all that the terminal was sent in OUT.
on_terminal() {
    local status=0
    OUT=$(python3 "$BATS_TEST_DIRNAME/terminal.py" "$1" "$JUDGE" "${@:3}" 3>&-) || status=$?
    [ "$status" = "$2" ] || fail "judge ${*:3}: exit status $status, expected $2"
}
