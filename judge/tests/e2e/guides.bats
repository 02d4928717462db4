# The guides in docs/guides/, followed as a reader would.
#
# Each `sh` block is run, and must succeed unless it ends with "# exits with N". The lines of a `text`
# block must be among what the block before it printed, in order; "..." stands for anything.
# A `console` block shows `judge listen`, to which a contest is then sent.

load helpers
load listening

receive_contest() {
    start_listening
    send 200 '{batch: {size: 2}}'
    send 200 '{name: "B. Guess", batch: {size: 2}, interactive: true}'
    stop_listening
}

run_block() {
    local expected=0 status=0
    [[ ! $1 =~ '# exits with '([0-9]+)$'\n'$ ]] || expected=${BASH_REMATCH[1]}
    OUT=$(bash -e -o pipefail -c "$1" 2>&1 3>&-) || status=$?
    [ "$status" = "$expected" ] || fail "exit status $status, expected $expected: $1"
    commands=$((commands + 1))
}

expect_lines() {
    local wanted line
    while IFS= read -r wanted <&4; do
        [ "$wanted" != ... ] || continue
        while IFS= read -r line; do
            # shellcheck disable=SC2053 # it is a pattern
            [[ $line != ${wanted//.../*} ]] || continue 2
        done
        fail "not printed: $wanted" || return
    done <<<"$OUT" 4<<<"${1%$'\n'}"
    outputs=$((outputs + 1))
}

follow() {
    local lines line kind='' block commands=0 outputs=0
    mkdir .bin
    ln -s "$JUDGE" .bin/judge
    PATH=$WORK/.bin:$PATH
    mapfile -t lines <"$ROOT/docs/guides/$1.md"
    for line in "${lines[@]}"; do
        case $kind$line in
        '```'*) kind=${line#'```'} block='' ;;
        'sh```') run_block "$block"; kind='' ;;
        'console```') receive_contest; expect_lines "${block#$'$ judge listen\n'}"; kind='' ;;
        'text```') expect_lines "$block"; kind='' ;;
        *) block+=$line$'\n' ;;
        esac
    done
    [[ -z $kind && $commands -ge 3 && $outputs -ge 3 ]] || fail "$1.md was not read to its end"
}

@test "the solver's guide works as written" {
    follow solver
}

@test "the teacher's guide works as written" {
    follow teacher
}

@test "the setter's guide works as written" {
    follow setter
}
