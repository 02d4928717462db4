# For tests of judge listen, in which curl stands for the browser's extension.

# start_listening OPTION...: sets PORT and LISTENER. What it prints goes to $LISTEN_LOG.
start_listening() {
    PORT=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    LISTEN_LOG=$BATS_TEST_TMPDIR/listen.log
    "$JUDGE" listen --port "$PORT" "$@" >"$LISTEN_LOG" 2>&1 </dev/null 3>&- &
    LISTENER=$!
    await grep -qs Listening "$LISTEN_LOG"
}

# Sets OUT to what it printed.
stop_listening() {
    kill "$LISTENER"
    wait "$LISTENER"
    LISTENER=
    # shellcheck disable=SC2034 # the tests read it
    OUT=$(<"$LISTEN_LOG")
}

teardown() {
    [ -z "${LISTENER-}" ] || kill "$LISTENER"
}

# send STATUS CHANGES [HEADER...]: sends a problem, with the members of the jq object CHANGES.
send() {
    local status header headers=()
    for header in "${@:3}"; do
        headers+=(-H "$header")
    done
    [[ ${*:3} == *Content-Type* ]] || headers+=(-H 'Content-Type: application/json')
    status=$(jq -n '{name: "A. Double", group: "Round 7", url: "https://example.org/7/a", interactive: false,
        timeLimit: 1500, memoryLimit: 256, tests: [{input: "21\n", output: "42\n"}],
        input: {type: "stdin"}, output: {type: "stdout"}, batch: {id: "x", size: 1}} + '"$2" |
        curl -s --noproxy '*' -o /dev/null -w '%{http_code}' "${headers[@]}" --data-binary @- "http://127.0.0.1:$PORT/")
    [ "$status" = "$1" ] || fail "status $status, expected $1"
}
