# The help and the manual pages, against the table of commands and the source.
# shellcheck disable=SC2016 # Markdown has backquotes

load helpers

setup_file() {
    export PAGES=$BATS_FILE_TMPDIR/man
    "$ROOT/scripts/packaging/manual" "$JUDGE" "$PAGES"
}

# Prints a page as plain text, with each paragraph on one line.
rendered() {
    mandoc -T ascii -O width=1000 "$PAGES/man${1##*.}/$1" | sed 's/.\x08//g'
}

command_names() {
    "$JUDGE" --complete '' | grep -vx -e '' -e help
}

@test "each command's help has an example of it, with flags that it takes" {
    local name example words flag
    [ "$(command_names | wc -l)" = "$(grep -c '^extern ' "$ROOT/judge/cli/command_table.c")" ]
    for name in $(command_names); do
        judge 0 "$name" --help
        example=${OUT##*$'\nExample:\n'}
        [[ $example != "$OUT" && $example == *"judge $name"* ]] || fail "$name has no example"
        example=${example#*"judge $name"}
        read -r -a words <<<"${example%%|*}"
        for flag in "${words[@]}"; do
            [[ $flag == -[a-z] || $flag == --?* ]] || continue
            grep -qE -- "^ +(-., )?${flag}[ ,]" <<<"$OUT" || fail "$name does not take $flag"
        done
    done
}

@test "the pages are free of faults" {
    needs mandoc
    mandoc -T lint "$PAGES"/man*/*
}

@test "judge(1) has every command, each with all its flags and its example" {
    needs mandoc
    local page name flag section
    page=$(rendered judge.1)
    for name in $(command_names); do
        section=$(awk -v name="$name" '/^(   )?[^ ]/ { inside = $1 == "judge" && $2 == name } inside' \
            <<<"$page")
        contains "$section" "$("$JUDGE" "$name" --help | tail -n 1)"
        for flag in $("$JUDGE" --complete "$name" -- | grep -vx -- --help); do
            [[ $section =~ $'\n'\ +(-.,\ )?${flag}[[:space:]] ]] || fail "$name lacks $flag"
        done
    done
}

@test "judge(1) has every variable that the judge reads, and names every other page" {
    needs mandoc
    local page name names
    page=$(rendered judge.1 | sed -n '/^ENVIRONMENT/,$p')
    names=$(grep -rhoP --include='*.c' --exclude-dir={tests,runtime,template} \
        '\b(getenv|variable|path_user_folder)\("\K[A-Z_]+' "$ROOT/judge")
    contains "$names" JUDGE_PATH
    for name in $names; do
        contains "$page" "$name"
    done
    for name in "$PAGES"/man*/*; do
        name=${name##*/}
        [ "$name" = judge.1 ] || contains "$page" "${name%.*}(${name##*.})"
    done
}

@test "the pages on files have what the docs say of them" {
    needs mandoc
    contains "$(rendered judge.yaml.5)" repeat.languages
    contains "$(rendered judge-policy.5)" 'The full grade. Default: 100.'
    contains "$(rendered judge-overrides.5)" student,problem,grade,comment
    contains "$(rendered judge-record.5)" 'such as \xff.'
    contains "$(rendered judge-record.5)" 'Field of a group:'
    contains "$(rendered judge-record.5)" cached_runs
    lacks "$(rendered judge-policy.5)" Overrides
}

@test "what means something to roff stays text" {
    needs mandoc
    printf '%s\n' '# Name' '.so `a\fIb` "c" [d](e.md#f)' '```' ".br 'g'" '```' '| A | B |' '|---|---|' \
        '| `.h \| i` | j |' |
        "$ROOT/scripts/packaging/roff" x 1 2026-01-01 x >x.1
    OUT=$(mandoc -T ascii x.1 | sed 's/.\x08//g')
    contains "$OUT" '.so a\fIb "c" d (e.md)'
    contains "$OUT" ".br 'g'"
    contains "$OUT" '.h | i j'
}

@test "a page whose section has left the docs is not made" {
    echo '@include source.md Gone' >source.md
    run awk -f "$ROOT/scripts/packaging/gather.awk" source.md
    [ "$status" = 1 ]
    contains "$output" 'source.md has no heading "Gone"'
}
