# Finding, listing and showing problems.

load helpers

# make_package FOLDER: a package with a statement, a sample and a secret case.
make_package() {
    mkdir -p "$1"/{statement,data/sample,data/secret}
    printf '%s\n' 'problem_format_version: 2025-09' 'name: Twice' 'constants: {most: 99}' \
        'limits: {time_limit: 3, memory: 64}' >"$1/problem.yaml"
    printf '## Task\n\nDouble a number up to **{{most}}**.\n' >"$1/statement/problem.en.md"
    echo 21 | tee "$1/data/sample/1.in" >"$1/data/secret/1.in"
    echo 42 | tee "$1/data/sample/1.ans" >"$1/data/secret/1.ans"
}

@test "list names the shipped problems from any folder" {
    judge 0 list --json
    records 'map(.name) == ["bridgehand", "revealincreasing", "sortcards"]'
    record '.type == "problem" and .limits.cpu_ms == 1000 and .scoring == false and .cases > 5'
}

@test "an installed judge finds its problems under share" {
    mkdir -p prefix/bin
    cp "$JUDGE" prefix/bin/judge
    make_package prefix/share/judge/problems/twice
    JUDGE=prefix/bin/judge judge 0 list
    [[ $OUT =~ twice\ +Twice\ +pass-fail\ +3\ s\ +64\ MiB\ +2$ ]]
}

@test "list names a broken problem and still lists the others" {
    make_package contest/good
    make_package contest/bad
    rm contest/bad/data/secret/1.ans
    judge 2 list --json contest
    records 'map(.name) == ["good"]'
    contains "$ERR" 'contest/bad/data/secret/1.in: this input has no answer file'
}

@test "show prints the statement with its constants, and the samples" {
    make_package problems/twice
    judge 0 show TWICE
    contains "$OUT" $'Twice\npass-fail; time limit 3 s; memory limit 64 MiB; 2 cases'
    contains "$OUT" $'Task\n  Double a number up to 99.'
    contains "$OUT" $'Sample input 1\n  21\n\nSample output 1\n  42'
}

@test "show and list escape what a package says" {
    make_package twice
    sed -i 's/name: Twice/name: "\\e[2J"/' twice/problem.yaml
    printf '\e[1m\n\n    \e[3m\n' | tee twice/data/sample/1.in >twice/statement/problem.en.md
    judge 0 show twice
    contains "$OUT" '\x1b[3m'
    lacks "$OUT" $'\e'
    judge 0 list twice
    contains "$OUT" '\x1b[2J'
}

@test "a misspelt name gets a suggestion" {
    refused 'did you mean "sortcards"?' show sortcard
}

@test "a package is read from a zip, with or without a folder in it, and leaves nothing behind" {
    needs python3
    make_package twice
    touch twice/data/secret/.é
    mkdir problems scratch
    python3 -m zipfile -c problems/wrapped.kpp twice
    (cd twice && python3 -m zipfile -c ../problems/flat.zip ./*)
    TMPDIR=$WORK/scratch judge 0 list --json problems
    records 'map([.name, .cases]) == [["flat", 2], ["wrapped", 2]]'
    TMPDIR=$WORK/scratch judge 0 show wrapped
    contains "$OUT" 'up to 99'
    [ -z "$(ls scratch)" ]
}

@test "a fault in an archive is named by the archive's path" {
    needs python3
    make_package twice
    echo 'limts: 1' >>twice/problem.yaml
    python3 -m zipfile -c whole.zip twice
    refused 'whole.zip/problem.yaml:5: unknown key "limts"' show whole.zip
    head -c 700 whole.zip >cut.zip
    refused 'cut.zip: not a whole zip or tar archive' show cut.zip
}

@test "a problem.yaml saved on Windows reads the same" {
    make_package twice
    judge 0 list --json twice
    local expected=$OUT
    sed 's/$/ \r/' twice/problem.yaml | iconv -f UTF-8 -t UTF-16 >saved
    mv saved twice/problem.yaml
    judge 0 list --json twice
    [ "$OUT" = "$expected" ]
}
