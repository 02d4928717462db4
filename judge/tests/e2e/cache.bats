# judge cache

load helpers

@test "an empty cache shows its place and its bound" {
    own_cache
    judge 0 cache
    contains "$OUT" "/.cache/judge"
    JUDGE_CACHE_MIB=5 judge 0 cache --json
    record '.type == "cache" and .builds == 0 and .results == 0 and .bound_kib == 5120'
}

@test "a bound that is no number gives a warning and the default" {
    own_cache
    JUDGE_CACHE_MIB=lots judge 0 cache --json
    contains "$ERR" 'JUDGE_CACHE_MIB takes a whole number'
    record '.bound_kib == 2097152'
}

@test "clearing removes all but what is held, and mends a corrupt database" {
    own_cache
    local root=$XDG_CACHE_HOME/judge
    mkdir -p "$root"/folders/{held,idle}/files
    yes garbage | head -c 9000 >"$root/results.sqlite"

    OUT=$(flock -s "$root/folders/held/seal" "$JUDGE" cache clear --json)
    record '.builds == 1 and .results == 0'
    [ -d "$root/folders/held/files" ]
    judge 0 cache --clear --json
    record '.builds == 0'
    [ -z "$ERR" ]
}

@test "an unknown action is refused" {
    refused 'unknown action "purge"' cache purge
}

@test "without a home there is no cache to show" {
    unset HOME XDG_CACHE_HOME
    judge 3 cache
    contains "$ERR" 'set XDG_CACHE_HOME'
}
