# scripts/summary.jq.

load helpers

# Sets OUT to the summary of the results whose own fields the jq expression gives.
summarise() {
    OUT=$(jq -n -c "{schema: 1, type: \"result\", problem: \"cards\", submission: \"a.c\",
        limits: {cpu_ms: 1000}, cases: [{cpu_ms: 12.34}]} + ($1)" | "$ROOT/scripts/summary.jq")
}

# shellcheck disable=SC2016 # the backticks are Markdown
@test "the summary counts by problem and lists what needs a look" {
    summarise '{verdict: "AC", as_expected: true}, {verdict: "WA", as_expected: true},
        {type: "later"}, {problem: "deck", verdict: null, message: "no compiler"},
        {verdict: "TLE", expected: "AC", as_expected: false, message: "slow"}'
    [ "$OUT" = '## Failed: 1 of 3 submissions not as expected, 1 skipped

| Problem | As expected | Not as expected | Skipped | Slowest accepted | Time limit |
|---|--:|--:|--:|--:|--:|
| `cards` | 2 | 1 | 0 | 12.3 ms | 1000 ms |
| `deck` | 0 | 0 | 1 | - | 1000 ms |

### Not as expected

- `a.c` on `cards`: got `TLE`, expected `AC`: `slow`

### Skipped

- `a.c` on `deck`: `no compiler`' ]
}

@test "the summary passes only what was judged" {
    summarise '{verdict: "AC", as_expected: true}'
    contains "$OUT" "## Passed: 1 submission as expected"
    summarise empty
    [ "$OUT" = "## Nothing was judged" ]
}

# shellcheck disable=SC2016 # the backticks are Markdown
@test "users' text stays text in the summary, and a long list is cut" {
    summarise 'range(60) | {verdict: "WA", problem: "a|b", message: "`<b>@é\n# \u001b\u202e"}'
    contains "$OUT" '| `a\x7cb` |'
    contains "$OUT" '`\x60<b>@é\x0a# \x1b\u{202e}`'
    contains "$OUT" '- and 10 more'
}
