# The links between the pages of Markdown.
# shellcheck disable=SC2016 # Markdown has backquotes

load helpers

# Prints a page without its fenced code.
prose() {
    sed '/^```/,/^```/d' "$1"
}

# Prints the anchors of a page's headings, as GitHub makes them.
anchors() {
    prose "$1" | sed -nE 's/^#+ (.*)/\L\1/; T; s/[^a-z0-9_ -]//g; s/ /-/g; p'
}

# Prints the target of each link in a page, apart from those to the web.
targets() {
    prose "$1" | sed 's/`[^`]*`//g' | grep -oP '\]\(\K(?!https?:)[^)]+' || true
}

# broken PAGE...: prints the links that lead to no file, or to no heading in it.
broken() {
    local page target file
    for page; do
        while read -r target; do
            file=${page%"${page##*/}"}${target%%#*}
            [[ $target != '#'* ]] || file=$page
            if [[ ! -e $file ]] ||
                [[ $target == *'#'* && $'\n'$(anchors "$file")$'\n' != *$'\n'"${target#*#}"$'\n'* ]]; then
                echo "$page: $target"
            fi
        done < <(targets "$page")
    done
}

@test "every link leads to a file, and to a heading in it" {
    local found
    cd "$ROOT"
    found=$(broken README.md problems/README.md docs/*.md docs/*/*.md)
    [ -z "$found" ] || fail "$found"
}

@test "a broken link is noticed" {
    printf '%s\n' '# One `judge.yaml`' '[a](#one-judgeyaml) [b](#one) [c](gone.md) [d](a.md#two)' \
        '`[e](code.md)` [f](https://example.org)' '```' '# Two' '[g](fenced.md)' '```' >a.md
    [ "$(broken a.md)" = $'a.md: #one\na.md: gone.md\na.md: a.md#two' ]
}

@test "the README leads to every page" {
    local page linked
    cd "$ROOT"
    linked=$(targets README.md)
    for page in problems/README.md docs/*.md docs/*/*.md; do
        contains "$linked" "$page"
    done
}

@test "the table of commands has every command" {
    local name
    judge 0 --complete ''
    contains "$OUT" mutate
    for name in $OUT; do
        [ "$name" = help ] || contains "$(<"$ROOT/docs/commands.md")" "| [\`$name\`]("
    done
}
