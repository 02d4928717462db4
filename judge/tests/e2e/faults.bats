#!/usr/bin/env bats
# A regrade whose writes fail, or that is killed: nothing is torn, and the next run is right.

load helpers
load packages
load grading

OLD_GRADES='ann=100 bob=0'
NEW_GRADES='ann=100 bob=100'

setup_file() {
    export SABOTEUR=$BATS_FILE_TMPDIR/saboteur
    gcc -pthread -o "$SABOTEUR" "$TESTDATA/programs/saboteur.c"
}

# Grades a class into old/, mends Bob's program, and grades it into new/. Sets GRADE to the
# arguments for that, and WRITES to the number of writes that it takes.
prepare_regrade() {
    local tier
    own_cache
    export TMPDIR=$WORK/tmp
    mkdir tmp class
    # The saboteur is the one supervisor that a process may have, so the best tier may be another.
    tier=$("$SABOTEUR" once 0 "$JUDGE" doctor --json 2>errors | jq -r .sandbox)
    [ -n "$tier" ] || skip "$(<errors)"
    GRADE=(grade -j 1 --sandbox "$tier" --no-diagnose p class -o out)

    put p/1.in 2
    put p/1.ans 4
    cp "$FIXTURES/double.c" class/ann.c
    sed 's/2 \* number/number/' class/ann.c >class/bob.c
    judge 0 "${GRADE[@]}"
    grades "$OLD_GRADES"
    mv out old
    mv .cache old-cache

    sed 's/2 \* number/number + number/' class/ann.c >class/bob.c
    sabotage once 0
    grades "$NEW_GRADES"
    mv out new
    [[ $ERR =~ ([0-9]+)\ writes$ ]]
    WRITES=${BASH_REMATCH[1]}
    [ "$WRITES" -gt 30 ]
}

go_back() {
    rm -rf out .cache
    cp -a old out
    cp -a old-cache .cache
}

# sabotage MODE NUMBER: regrades under the saboteur, and sets STATUS and ERR.
sabotage() {
    echo "$*" # shown if the test fails
    go_back
    STATUS=0
    "$SABOTEUR" "$@" "$JUDGE" "${GRADE[@]}" >summary 2>errors 3>&- || STATUS=$?
    ERR=$(<errors)
}

# Prints "old" or "new" for each file of the output, and fails on one that is neither.
ages() {
    local file
    for file in grades.csv feedback/{ann,bob}.txt results.jsonl index.html; do
        if [ "$(<"out/$file")" = "$(<"old/$file")" ]; then
            [ "$file" = feedback/ann.txt ] || echo old
            continue
        fi
        case $file in # these two hold measured times
        results.jsonl) results '[.[].verdict] == ["AC", "AC"]' ;;
        index.html) [[ $(<"out/$file") == *'</html>' ]] ;;
        *) cmp "out/$file" "new/$file" >&2 ;;
        esac || return
        echo new
    done
}

# A fault that struck while Bob's program was judged is his judge error, and is not scored.
bob_needs_review() {
    [[ $ERR == *'the judge failed on 1 program'* ]] && grades 'ann=100 bob=' &&
        results '[.[].verdict] == ["AC", "JE"] and .[1].score == null'
}

next_run_is_right() {
    judge 0 "${GRADE[@]}"
    cmp out/grades.csv new/grades.csv
    diff -r out/feedback new/feedback
    [ -z "$(find tmp out/.judge-grade -mindepth 1 -name '*.tmp' -o -name 'judge-*')" ]
}

check_failed_write() {
    local found
    sabotage "$@"
    if ! bob_needs_review; then
        found=$(ages)
        case $STATUS in
        0) lacks "$found" old ;;
        3) contains "$ERR" 'No space left on device' ;;
        *) fail "exit status $STATUS" ;;
        esac
        [[ $found != *old* || $found != *new* ]] || contains "$ERR" 'only some files in out are new'
    fi
    next_run_is_right
}

# fail_each FIRST STEP
fail_each() {
    local number
    prepare_regrade
    for ((number = $1; number <= WRITES; number += $2)); do
        check_failed_write once "$number"
    done
}

# Two tests, so that they can share the cores.
@test "whichever write fails, the outputs are whole and the next run is right: odd writes" {
    fail_each 1 2
}

@test "whichever write fails, the outputs are whole and the next run is right: even writes" {
    fail_each 2 2
}

@test "so they are if the disk stays full from some write on" {
    local number
    prepare_regrade
    for ((number = 1; number <= WRITES; number += 9)); do
        check_failed_write always "$number"
    done
}

@test "so they are if the judge is killed before a random write, or at a random time" {
    prepare_regrade
    RANDOM=${SEED:-1}
    for _ in {1..8}; do
        sabotage kill $((1 + RANDOM % (WRITES - 1)))
        [ "$STATUS" = 137 ]
        ages >/dev/null
        next_run_is_right

        go_back
        timeout -s KILL "0.$((RANDOM % 2))$((RANDOM % 99 + 1))" "$JUDGE" "${GRADE[@]}" >summary 3>&- || true
        ages >/dev/null
        judge 0 "${GRADE[@]}"
        grades "$NEW_GRADES"
    done
}

@test "a cache whose every file is damaged is rebuilt, with a warning" {
    prepare_regrade
    find .cache -type f -exec sh -c 'for file; do echo damaged >"$file"; done' sh {} +
    judge 0 "${GRADE[@]}"
    grades "$NEW_GRADES"
    contains "$ERR" warning
    judge 0 "${GRADE[@]}"
    results 'all(.[].cases[]; .cached)'
    [ -z "$ERR" ]
}

@test "a stdout that is closed, or that nobody reads, changes no outcome" {
    local status command expected
    small_class
    mkfifo pipe
    for command in '0 grade p class -o out' '0 grade p class -o out --json' '0 run p class/ann.py' \
        '1 run p class/bob.py --json' '0 show sortcards' '0 list' '0 --help'; do
        read -r expected command <<<"$command"
        status=0
        # shellcheck disable=SC2086 # one word for each argument
        "$JUDGE" $command >&- 2>&- || status=$?
        [ "$status" = "$expected" ] || fail "$command, closed: exit status $status"
        status=0
        # shellcheck disable=SC2086,SC2094 # the pipe's only reader is closed at once
        "$JUDGE" $command 4<>pipe >pipe 4<&- || status=$?
        [ "$status" = "$expected" ] || fail "$command, unread: exit status $status"
    done
    grades 'ann=100 bob=75'
}

@test "a regrade leaves grades that were made private as private" {
    prepare_regrade
    go_back
    chmod 600 out/grades.csv
    judge 0 "${GRADE[@]}"
    grades "$NEW_GRADES"
    [ "$(stat -c %a out/grades.csv)" = 600 ]
}
