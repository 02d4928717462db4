# judge exec

load helpers
load packages

@test "a command gets stdin, keeps its streams apart, and is reported on stderr" {
    judge 0 exec -- sh -c 'echo warning >&2; exec cat' < <(echo piped)
    [ "$OUT" = piped ]
    contains "$ERR" $'warning\nOK: exited with code 0\nCPU '
    echo file >input
    judge 0 exec -q cat <input
    [ "$OUT" = file ]
    [ -z "$ERR" ]
}

@test "stdin may be endless, or closed" {
    judge 0 exec -- head -n 1 < <(yes)
    [ "$OUT" = y ]
    "$JUDGE" exec -q -- cat <&- >output
    [ ! -s output ]
}

@test "the record holds the command, its output and what it used" {
    judge 1 exec --json -t 3 -m 64 -- sh -c 'printf "a\377"; echo b >&2; exit 7' </dev/null
    records 'length == 1'
    record '.type == "exec" and .command[:2] == ["sh", "-c"] and .verdict == "RTE" and .exit_code == 7'
    record '.stdout == "a\\xff" and .stderr == "b\n" and .memory_kib > 0 and .wall_ms > 0'
    record '.limits.cpu_ms == 3000 and .limits.memory_kib == 65536'
}

@test "each limit gives its verdict" {
    judge 1 exec --json -t 0.05 -- sh -c 'while :; do :; done' </dev/null
    record '.verdict == "TLE"'
    judge 1 exec --json -m 32 -- python3 -c 'b"x" * (256 << 20) + input().encode()' </dev/null
    record '.verdict == "MLE"'
    judge 1 exec --json -- yes </dev/null
    records '.[0] | .verdict == "OLE" and (.stdout | length) == 65536'
}

@test "processes need --processes" {
    judge 1 exec -- sh -c 'echo a | cat' </dev/null
    contains "$ERR" '--processes N allows more'
    judge 0 exec --processes 3 -- sh -c 'echo a | cat' </dev/null
    [ "$OUT" = a ]
}

@test "a command works on copies of the files that it names" {
    put 'my tools/run.sh' '#!/bin/sh' 'echo changed >data' 'echo *'
    chmod +x 'my tools/run.sh'
    put data original
    put unnamed ''
    judge 0 exec -- './my tools/run.sh' data </dev/null
    [ "$OUT" = 'data my tools' ]
    [ "$(<data)" = original ]
}

@test "--read shows a folder" {
    put shown/file text
    chmod -R a+rX shown
    judge 0 exec --json --read shown -- cat "$WORK/shown/file" </dev/null
    record '.stdout == "text\n"'
    [ "$(jq -r .sandbox <<<"$OUT")" != limits ] || skip 'no tier closes files here'
    judge 1 exec -- cat "$WORK/shown/file" </dev/null
}

@test "a language's program gets that language's environment" {
    put "$XDG_CONFIG_HOME/judge/languages.yaml" \
        'own: {extensions: .own, compiler: absent printenv, run: x, environment: "HEAP={heap_mib}"}'
    judge 0 exec -m 100 -- printenv HEAP </dev/null
    [ "$OUT" = 100 ]
}

@test "what cannot be run is refused" {
    touch plain
    printf '\0\1\2' >garbage
    put orphan '#!/no/such/shell'
    chmod +x garbage orphan
    refused 'too few arguments' exec
    refused 'no-such-command: command not found' exec -- no-such-command
    refused './plain: not executable' exec -- ./plain
    refused 'Exec format error' exec -- ./garbage </dev/null
    refused 'orphan: No such file' exec -- ./orphan </dev/null
    refused 'absent: No such file' exec --read absent -- true
}
