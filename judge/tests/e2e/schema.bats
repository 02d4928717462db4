# The JSON Schema of the records, against what the commands print.

load helpers
load packages
load grading

SCHEMA=$ROOT/judge/manual/record.schema.json

# validate published|closed: checks the records on stdin, and puts the faults in OUT.
validate() {
    [ -d /usr/lib/python3/dist-packages/jsonschema ] || skip 'python3-jsonschema is not installed'
    OUT=$(/usr/bin/python3 "$BATS_TEST_DIRNAME/schema.py" "$SCHEMA" "$1")
}

# collect STATUS COMMAND ARGUMENT...: adds the command's records to the file `records`.
collect() {
    judge "$1" "$2" --json "${@:3}"
    [ -n "$OUT" ] || fail "judge $2 printed no record"
    printf '%s\n' "$OUT" >>records
    echo "$2" >>commands
}

collect_from_solving() {
    put crash.py 'print(1 // 0)'
    put broken.py 'print('
    collect 0 run p class/ann.py
    cp records before
    collect 1 run p crash.py
    collect 1 run p broken.py
    collect 0 run p class/bob.py --samples
    doubler class/ann.py 0
    collect 1 run p class/ann.py
    echo "$OUT" >after
    collect 1 diff before after
    collect 1 try crash.py </dev/null
    collect 0 exec -- echo hello
    collect 1 exec -t 0.05 -- sh -c 'while :; do :; done'
}

collect_from_grading() {
    put roster.csv name ann bob absent
    collect 0 grade p class -o out --roster roster.csv
    collect 0 grade p class -o shard --shard 1/1
    collect 0 merge shard -o merged
    collect 0 limits p
    mkdir copies
    tee copies/{ann,bob,cy}.c <"$ROOT/solutions/sortcards/insertion_sort.c" >/dev/null
    collect 0 similar copies
}

collect_from_assignment() {
    put hw/judge.yaml 'checks: [{forbids: [eval], required: true, points: 1}]' 'rubric: {style: 1}'
    put own.py 'print(1)'
    collect 0 run hw own.py
    echo "$OUT" >before
    put own.py 'print(eval("1"))'
    collect 1 run hw own.py
    echo "$OUT" >after
    collect 1 diff before after
    collect 0 grade hw class -o unmarked
}

collect_from_setting() {
    modern sum
    put sum/submissions/accepted/unknown.hs 'main = return ()'
    collect 0 gen sum
    collect 0 verify sum
    put wrong.c '#include <stdio.h>' 'int main(void) { puts("\xff"); }'
    collect 1 stress sum wrong.c --case secret/01-one
    collect 0 mutate sum --mutants 1 --no-search
}

@test "the records of every command fit the schema, which lists all their fields" {
    small_class
    collect_from_solving
    collect_from_grading
    collect_from_assignment
    collect_from_setting
    collect 0 list
    collect 0 cache
    collect 0 doctor
    validate closed <records || fail 'the records do not fit'

    diff <(jq -r '.allOf[].if.properties.type.const' "$SCHEMA" | sort) <(jq -r .type records | sort -u)
    local name
    for name in $("$JUDGE" --complete ''); do
        "$JUDGE" --complete "$name" --json | grep -q json || continue
        grep -qx "$name" commands || fail "no record of judge $name was checked"
    done
}

@test "the schema lists the fields that only rare results have too" {
    local names
    # The records `work` and `conclusions` are the judge's own, and no command prints them.
    names=$(grep -rhoP '\b\w*(put_\w+|begin_object|begin_array)\(&?record, "\K\w+' \
        --exclude={work,rendered_result}.c "$ROOT"/judge/{record,cli} | sort -u)
    contains "$names" team_message
    names=$(jq -r '.. | .properties? // {} | keys[]' "$SCHEMA" | sort -u | comm -13 - <(echo "$names"))
    [ -z "$names" ] || fail "these fields are not in the schema: $names"
}

@test "the schema refuses wrong records, and allows types and fields that are yet to come" {
    small_class
    judge 0 run p class/ann.py --samples --json
    local good=$OUT line
    jq -c '(.verdict = "OK"), del(.cases), (.cases[0].cpu_ms = "1"), (.cases[0].signal = 9),
        (.limits.memory_kib = -1), (.schema = 2), (.student = {name: "a", id: "b"})' <<<"$good" >wrong
    if validate published <wrong; then fail 'wrong records passed'; fi
    for line in {1..7}; do contains "$OUT" "line $line:"; done

    jq -c '(.later = 1), (.cases[0].later = 1), {schema: 1, type: "later"}' <<<"$good" >later
    validate published <later || fail 'a later record was refused'
    if validate closed <later; then fail 'unlisted fields passed the closed schema'; fi
    for line in {1..3}; do contains "$OUT" "line $line:"; done
}
