# A class whose tables, sources and names are in a code page, with --encoding and without.

load helpers
load packages
load grading

# saved_as CODE_PAGE FILE LINE...
saved_as() {
    mkdir -p "$(dirname "$2")"
    printf '%s\n' "${@:3}" | iconv -f UTF-8 -t "$1" >"$2"
}

russian_class() {
    small_class
    mv class/ann.py class/Иван.py
    mv class/bob.py class/Ольга.py
}

@test "a table that fits nobody names the flag, which then pairs its rows" {
    russian_class
    saved_as CP1251 roster.csv name Иван Ольга Пётр
    refused 'read as Windows-1252; give its code page with --encoding' \
        grade p class -o out --roster roster.csv
    judge 0 grade --no-diagnose p class -o out --roster roster.csv --encoding cp1251
    grades 'Иван=100 Ольга=75 Пётр='
}

@test "strings that may have been misread cost no mark, and the flag settles them" {
    package
    add_case secret/1 1 да
    saved_as CP1251 class/right.py 'print("да")'
    saved_as CP1251 class/wrong.py 'print("нет")'
    judge 0 grade --no-diagnose p class -o out
    grades 'right= wrong='
    contains "$(<out/grades.csv)" 'give its code page with --encoding'
    judge 0 grade --no-diagnose p class -o out --encoding CP1251
    grades 'right=100 wrong=0'
    contains "$(<out/results.jsonl)" 'converted right.py from CP1251'
}

@test "the flag reads names in a code page that cannot be guessed" {
    small_class
    mv class/ann.py "class/$(iconv -f UTF-8 -t CP862 <<<דן).py"
    judge 0 grade --no-diagnose p class -o out --encoding CP862
    grades 'bob=75 דן=100'
    judge 0 similar class --encoding CP862
}

@test "merge reads the tables as the shards did, and refuses shards that differ in the flag" {
    russian_class
    saved_as CP1251 marks.csv student,grade Ольга,80
    local grade=(grade --no-diagnose p class)
    judge 0 "${grade[@]}" --overrides marks.csv --encoding CP1251 --shard 1/2 -o one
    judge 0 "${grade[@]}" --overrides marks.csv --encoding CP1251 --shard 2/2 -o two
    judge 0 merge one two -o out
    grades 'Иван=100 Ольга=80'

    judge 0 "${grade[@]}" --shard 1/2 -o plain
    judge 0 "${grade[@]}" --encoding CP1251 --shard 2/2 -o named
    refused 'different values of --encoding' merge plain named -o mixed
    refused 'different values of --encoding' merge named plain -o mixed

    judge 0 "${grade[@]}" --shard 2/2 -o unnamed
    refused '--encoding' merge plain unnamed -o late --overrides marks.csv
    judge 0 merge plain unnamed -o late --overrides marks.csv --encoding CP1251
    cmp late/grades.csv out/grades.csv
}

@test "a name that is no code page is refused" {
    small_class
    refused 'no encoding is called "klingon"' grade p class -o out --encoding klingon
    refused 'UTF-16 needs no flag' similar class --encoding UTF-16
}
