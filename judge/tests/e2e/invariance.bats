#!/usr/bin/env bats
# Results depend on neither the workers, the cache nor the shards. SEED draws another problem and
# another class.

load helpers
load packages

# A scoring problem whose groups differ in size and in how they add up. Some inputs recur.
draw_problem() {
    local group number value aggregations=(pass-fail sum min)
    package 'type: scoring'
    add_case sample/1 1 2
    for group in 1 2 3 4; do
        put "p/data/secret/$group/test_group.yaml" 'max_score: 25' \
            "score_aggregation: ${aggregations[(group + ${SEED:-1}) % 3]}"
        for ((number = 2 + RANDOM % 4; number > 0; number--)); do
            value=$((RANDOM % 40))
            add_case "secret/$group/$number" "$value" $((2 * value))
        done
    done
}

draw_class() {
    local name
    for name in ann bob cy dee eve; do
        put "class/$name.c" "#define WHO $((RANDOM % 1000))" "$(<"$FIXTURES/erratic.c")"
    done
}

# The records on stdin, without what is measured and what tells of the cache.
essence() {
    jq -c 'del(.. | objects | (.cpu_ms, .wall_ms, .memory_kib, .cached, .build_cached))'
}

# agrees FOLDER
agrees() {
    diff <(essence <model/results.jsonl) <(essence <"$1/results.jsonl")
    cmp model/grades.csv "$1/grades.csv"
    diff -r model/feedback "$1/feedback"
}

@test "a class gets the same results whatever the workers, the cache and the shards" {
    local shard
    RANDOM=${SEED:-1}
    own_cache
    draw_problem
    draw_class
    judge 0 grade --no-diagnose --no-cache -j 1 p class -o model
    OUT=$(<model/results.jsonl) records '([.[].score] | unique | length) > 1 and
        ([.[].cases[].verdict] | unique) == ["AC", "RTE", "WA"]'

    for shard in 1 2 3; do
        judge 0 grade --no-diagnose -j "$shard" --shard "$shard/3" p class -o "shard$shard"
    done
    judge 0 merge shard? -o merged
    agrees merged

    judge 0 grade --no-diagnose -j 5 p class -o cached
    agrees cached

    rm "$XDG_CACHE_HOME"/judge/results.sqlite
    judge 0 grade --no-diagnose -j 5 --shard 2/2 p class -o part
    judge 0 grade --no-diagnose -j 5 p class -o partly-cached
    agrees partly-cached
}

@test "a run stops at the same cases whatever the workers" {
    local source workers
    RANDOM=${SEED:-1}
    draw_problem
    draw_class
    for source in class/*.c; do
        for workers in 1 2 6; do
            { "$JUDGE" run --json --no-diagnose -j "$workers" p "$source" || [ $? = 1 ]; } |
                essence >>"with-$workers"
        done
    done
    OUT=$(<with-1) records 'length == 5 and any(.[]; (.cases | length) < .chosen_cases)'
    diff with-1 with-2
    diff with-1 with-6
}
