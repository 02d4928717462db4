# What an earlier release stored opens whole, and its commands and fields are still there.

load helpers

OLD=$TESTDATA/release-1
CLASS=(double square class --gradebook gradebook.csv --policy policy.yaml)

stored() {
    cp -r "$OLD/." .
}

# keeps_fields OLD NEW: expects each path in a record of OLD to be in some record of NEW.
keeps_fields() {
    local paths='[.[] | [.type] + (paths | map(strings)) | join(".")] | unique[]' lost
    lost=$(LC_ALL=C comm -23 <(jq -rs "$paths" "$1") <(jq -rs "$paths" "$2"))
    [ -z "$lost" ] || fail "lost: $lost"
}

# same_marks FOLDER
same_marks() {
    cmp "$OLD/graded/grades.csv" "$1/grades.csv"
    cmp "$OLD/graded/gradebook.csv" "$1/gradebook.csv"
    keeps_fields "$OLD/graded/results.jsonl" "$1/results.jsonl"
    judge 0 diff "$OLD/graded/results.jsonl" "$1/results.jsonl" --json
    records 'all(.type != "change")'
}

@test "an output folder is regraded in place, with its policy and overrides" {
    stored
    judge 0 grade "${CLASS[@]}" -o graded
    contains "$OUT" 'Overrides 2 applied'
    same_marks graded
    diff <(cd "$OLD/graded" && ls . feedback) <(cd graded && ls -I feedback-html -I upload . feedback)
}

@test "shards are merged into what one run wrote" {
    stored
    rm -r double square class
    judge 0 merge shards/* -o merged
    same_marks merged
    # Cy's asked for a review although the teacher had set the mark.
    diff -r -x 'chency*' "$OLD/graded/feedback" merged/feedback
    contains "$(<merged/index.html)" 'Showed it in class'
}

@test "a file of limits still serves the shards of a class" {
    stored
    for shard in 1 2; do
        judge 0 grade "${CLASS[@]}" --overrides graded/overrides.csv --limits limits.jsonl \
            --shard $shard/2 -o new/$shard
    done
    judge 0 merge new/* -o merged
    same_marks merged
}

@test "the records of run and verify are compared with today's, and lose no field" {
    stored
    judge 1 run double class/bergbo_LATE_102_9003_double.py --all --json -o today.jsonl
    keeps_fields run.jsonl today.jsonl
    judge 0 diff run.jsonl today.jsonl

    "$JUDGE" verify double --json >today.jsonl || [ $? = 1 ]
    keeps_fields verified.jsonl today.jsonl
    judge 0 diff verified.jsonl today.jsonl

    echo 'print(0)' >double/submissions/accepted/double.py
    judge 1 verify double --json -o today.jsonl
    judge 1 diff verified.jsonl today.jsonl
    contains "$OUT" accepted/double.py
}

@test "every command still takes the flags that it took" {
    local command flags flag
    while read -r command flags; do
        judge 0 help "$command"
        for flag in $flags; do
            grep -qE -e "^ +(-., )?${flag}[ ,]" <<<"$OUT" || fail "$command has lost $flag"
        done
    done <"$OLD/flags.txt"
}
