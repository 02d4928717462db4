# Hosts for the tests of grade-cluster: real ssh servers on loopback, each with a port, a home, a
# cache and a temporary folder of its own. The keys and all settings are the test's.

SSHD=/usr/sbin/sshd

free_port() {
    python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

# The host's judge logs each shard that it grades. It then runs the host's file `before`, if there is
# one, and `after` likewise.
write_host_judge() {
    cat >"$1/bin/judge" <<EOF
#!/bin/bash
[ "\$1" = grade ] || exec ${JUDGE@Q} "\$@"
echo "\$*" >>~/graded
[ ! -e ~/before ] || source ~/before
${JUDGE@Q} "\$@"
status=\$?
[ ! -e ~/after ] || source ~/after
exit \$status
EOF
    chmod +x "$1/bin/judge"
}

# Returns once it listens, or fails if another program took the port first.
start_server() {
    local home=$WORK/$1
    local variables=("HOME=$home" "TMPDIR=$home/tmp" "XDG_CACHE_HOME=$home/cache" JUDGE_PREPARE=0
        "PATH=$home/bin:/usr/bin:/bin")
    "$SSHD" -D -f /dev/null -h "$WORK/key" -E "$home/log" -o "ListenAddress=127.0.0.1:$2" \
        -o "PidFile=$home/pid" -o "AuthorizedKeysFile=$WORK/key.pub" -o StrictModes=no \
        -o AuthenticationMethods=publickey -o PermitUserRC=no -o DisableForwarding=yes \
        -o "SetEnv=${variables[*]}" \
        </dev/null &>/dev/null 3>&- &
    while [ ! -s "$home/pid" ]; do
        kill -0 $! || return
        sleep 0.1
    done
    disown
}

# start_hosts NAME...: also lists them in hosts.txt, and says how to reach them in ssh_config.
start_hosts() {
    needs "$SSHD"
    needs parallel
    [ "$EUID" != 0 ] || mkdir -p /run/sshd # run by root, it wants this empty folder
    ssh-keygen -q -t ed25519 -N '' -f key
    echo "* $(<key.pub)" >known_hosts
    local name port
    for name; do
        mkdir -p "$name"/{bin,tmp}
        write_host_judge "$name"
        for _ in 1 2 3; do
            port=$(free_port)
            if start_server "$name" "$port"; then break; fi
        done
        [ -s "$name/pid" ] || fail "sshd does not start: $(<"$name/log")"
        printf '%s\n' "Host $name" "Port $port" >>ssh_config
        echo "$name" >>hosts.txt
    done
    printf '%s\n' 'Host *' 'HostName 127.0.0.1' "IdentityFile $WORK/key" 'IdentitiesOnly yes' \
        'IdentityAgent none' "UserKnownHostsFile $WORK/known_hosts" 'GlobalKnownHostsFile /dev/null' \
        'StrictHostKeyChecking yes' 'UpdateHostKeys no' 'KexAlgorithms curve25519-sha256' >>ssh_config
}

# Prints the process and all below it.
family_of() {
    local child
    echo "$1"
    for child in $(pgrep -P "$1"); do family_of "$child"; done
}

# signal_host SIGNAL NAME: signals its server and all that the server has started.
signal_host() {
    local processes
    [ -s "$WORK/$2/pid" ] || return 0
    mapfile -t processes < <(family_of "$(<"$WORK/$2/pid")")
    kill "-$1" "${processes[@]}" 2>/dev/null || true
    [ "$1" != KILL ] || rm "$WORK/$2/pid"
}

stop_hosts() {
    local file
    for file in "$WORK"/*/pid; do
        signal_host KILL "$(basename "${file%/pid}")"
    done
}
