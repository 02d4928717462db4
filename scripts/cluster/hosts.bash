# How grade-cluster reaches the hosts, sends them the inputs, and cleans them.
# shellcheck disable=SC2317 # parallel calls some functions

connect() {
    ssh ${SSH_CONFIG:+-F "$SSH_CONFIG"} -T -o BatchMode=yes -o "ConnectTimeout=$PATIENCE" \
        -o "ServerAliveInterval=$(((PATIENCE + 2) / 3))" -o ServerAliveCountMax=3 "$@"
}

# call FUNCTION INPUT HOST: runs the function there, and keeps its output and errors in reports/.
# bash reads its script no further than it must, so what follows the call is the function's stdin.
call() {
    {
        declare -p JOB RUN REMOTE_JUDGE
        declare -f enter_host "$1"
        echo "$1 $3; exit"
        cat "$2"
    } | connect "$3" bash >"$WORK/reports/$3" 2>"$WORK/reports/$3+errors" && echo "$3"
}

run_parallel() {
    PARALLEL_SHELL=bash PARALLEL_HOME=$WORK parallel --plain ${timeout:+--timeout "$timeout"} "$@" 9>&-
}

# on_hosts FUNCTION INPUT HOST...: prints the hosts on which it succeeded.
on_hosts() {
    INPUT=$2 run_parallel --jobs "$TRANSFERS_AT_ONCE" --keep-order "call $1 \"\$INPUT\"" ::: "${@:3}" ||
        true
}

# The last line of what a host said, fit for a terminal.
last_words() {
    local words
    words=$(tail -n 1 "$WORK/reports/$1" | tr -d '\000-\037\177')
    echo "${words:-no answer}"
}

# `visited` lists the hosts that may hold students' work, from this run or from an earlier one.
send_inputs() {
    local host version
    version=$("$JUDGE" --version)
    tar -c -z -f "$WORK/inputs.tar.gz" -C "$WORK/inputs" .
    touch "$state/visited"
    cp "$state/visited" "$state/visited.new"
    printf '%s\n' "${hosts[@]}" >>"$state/visited"
    on_hosts receive_inputs "$WORK/inputs.tar.gz" "${hosts[@]}" >"$WORK/reached"
    for host in "${hosts[@]}"; do
        [ ! -s "$WORK/reports/$host" ] || echo "$host" >>"$state/visited.new"
        if ! grep -q -x -F "$host" "$WORK/reached"; then
            note "leaving out $host: $(last_words "$host+errors")"
        elif [ "$(head -n 1 "$WORK/reports/$host")" != begun ]; then
            note "leaving out $host: its login prints text, which would spoil the shards"
        elif [ "$(last_words "$host")" != "$version" ]; then
            note "leaving out $host: it has $(last_words "$host"), not $version"
        else
            ready+=("$host")
        fi
    done
    mv "$state/visited.new" "$state/visited"
}

clean_hosts() {
    local visited host
    [ -s "$state/visited" ] || return 0
    mapfile -t visited < <(sort -u "$state/visited")
    on_hosts remove_inputs /dev/null "${visited[@]}" >"$WORK/cleaned"
    for host in "${visited[@]}"; do
        if ! grep -q -x -F "$host" "$WORK/cleaned"; then
            note "cannot clean $host: $(last_words "$host+errors")"
            note "students' work may be left there in \$TMPDIR/grade-cluster.$JOB.*"
            echo "$host"
        elif [ -s "$WORK/reports/$host" ]; then
            note "a shard failed on $host: $(last_words "$host")"
        fi
    done >"$state/visited.new"
    mv "$state/visited.new" "$state/visited"
}
