#!/usr/bin/env bats
# judge similar, on independent solutions with disguised ones among them.

load helpers
load packages
load grading

CLASS=$TESTDATA/classes/similar

mixed_class() {
    mkdir class
    cp "$CLASS"/independent/* "$CLASS"/disguised/* "$ROOT"/solutions/sortcards/* class
}

@test "similar: the planted pairs rank first in each language, far above the rest" {
    mixed_class
    judge 0 similar class --json --min-score 0
    records '.[:4] | all(.type == "pair" and .b == "not-" + .a and .score > 0.9)
             and (map(.a) | sort) == ["abel", "fumiko", "hugo", "kofi"]'
    records '.[4].score < 0.3 and map(.score) == (map(.score) | sort | reverse)'
    records 'any(.[].matches[]; . == {a: {file: "kofi.py", first_line: 11, last_line: 16},
                                      b: {file: "not-kofi.py", first_line: 15, last_line: 19}})'

    judge 0 similar class --top 1
    contains "$OUT" $'100%  kofi and not-kofi\n      kofi.py:11-16 and not-kofi.py:15-19, and 3 more'
    contains "$OUT" '--top 4 shows them all'
    lacks "$OUT" copi
}

@test "similar: --base takes a file, a folder or an archive" {
    mixed_class
    mkdir starter
    cp class/hugo.java starter
    tar -czf starter.tar.gz -C class kofi.py
    judge 0 similar class --json --base class/abel.c --base starter --base starter.tar.gz
    records 'map(.a) == ["fumiko"]'
}

@test "similar: --against pairs with an earlier class, but not within it or with oneself" {
    mixed_class
    tar -czf 2025.tar.gz class
    mkdir now
    cp class/not-abel.c now/zed.c
    cp class/bea.c now
    judge 0 similar now --against "$PWD/2025.tar.gz" --json
    records 'map([.a, .b, .b_class]) == [["zed", "not-abel", "2025.tar.gz"], ["zed", "abel", "2025.tar.gz"]]'
}

@test "similar: reads a platform's download, with attempts, archives and other encodings" {
    mkdir class
    cp "$CLASS/independent/abel.c" class/Cards_ann_attempt_2026-01-05-10-00-00_main.c
    cp "$CLASS/independent/abel.c" class/Cards_ann_attempt_2026-01-06-10-00-00_main.c
    sed 's/$/\r/' "$CLASS/disguised/not-abel.c" | iconv -t UTF-16 >'MAIN.C.txt'
    tar -cf class/Cards_bob_attempt_2026-01-05-11-00-00_work.tar MAIN.C.txt
    echo 'fn main() {}' >class/Cards_cy_attempt_2026-01-05-12-00-00_main.rs
    judge 0 similar class --json
    records 'map([.a, .b, .matches[0].b.file]) == [["ann", "bob", "work.tar/MAIN.C.txt"]]'
    contains "$ERR" 'cy: no readable code in C, C++, Java or Python'
}

@test "similar: refuses what it cannot compare" {
    mixed_class
    mkdir rust
    echo 'fn main() {}' >rust/ann.rs
    refused 'rust has no code in C, C++, Java or Python' similar rust
    refused '--base: rust/ann.rs has no code' similar class --base rust/ann.rs
    refused 'nowhere.c' similar class --base nowhere.c
    refused '--against: ' similar class --against nowhere
    refused 'a problem and not a class' similar "$ROOT/problems/sortcards"
}

@test "grade keeps the pairs of each problem, and compares again only after a change" {
    own_cache
    small_class
    cp "$CLASS/independent/kofi.py" "$CLASS/disguised/not-kofi.py" class
    judge 0 grade p class -o out
    contains "$OUT" $'Similar   1 pair among 4 programs, the closest at 100%\n'
    OUT=$(<out/similar.jsonl) records 'map([.problem, .a, .b]) == [["p", "kofi", "not-kofi"]]'
    grep -q '"type":"pair"' out/index.html
    cp -r out first

    judge 0 grade p class -o out
    contains "$OUT" 'not compared again'
    cmp first/similar.jsonl out/similar.jsonl
    cmp first/index.html out/index.html

    put out/similar.jsonl mine
    judge 0 grade p class -o out --base class/kofi.py
    contains "$OUT" $'Similar   no pair among 4 programs\n'
    contains "$OUT" .judge-grade/similar.jsonl
    [ "$(<out/similar.jsonl)" = mine ]
    cmp first/grades.csv out/grades.csv
}

@test "similar: thirty copies among forty are one group, unless they are the starter code" {
    mkdir class
    local n
    for n in {10..39}; do cp "$CLASS/independent/abel.c" "class/copy$n.c"; done
    for n in {0..9}; do put "class/own$n.c" "int main(void) { return $n * $n + $n; }"; done
    judge 0 similar class
    contains "$OUT" $'1 group and 0 similar pairs among 40 students\nGroup of 30 identical programs'
    contains "$OUT" 'copy21, and 18 more that -v lists'
    contains "$OUT" 'if it is starter code, give --base'

    cp "$CLASS/disguised/not-abel.c" class
    judge 0 similar class -v
    contains "$OUT" 'Group of 31 nearly identical programs, 30 of them identical'
    contains "$OUT" 'copy39, not-abel'
    judge 0 similar class --json
    records 'map([.type, (.members | length), .identical, .may_be_starter_code, .short])
             == [["similar_group", 31, 30, true, false]]'

    judge 0 similar class --base class/copy10.c -q
    [ "$OUT" = '0 similar pairs among 41 students' ]
    judge 0 similar class --base class/copy10.c -q --min-score 0.5
    [ "$OUT" = '0 similar pairs at 50% or more among 41 students' ]
}

@test "similar: shows what is rare and shared, as plain text" {
    mixed_class
    printf '# swop\033[2J them\n' | tee -a class/kofi.py >>class/not-kofi.py
    judge 0 similar class
    contains "$OUT" 'only they have the comment `swop'
    lacks "$OUT" $'\033'
}

@test "groups and a shared wrong output reach the teacher's files, through shards too, and no student's" {
    own_cache
    small_class
    local name
    for name in cy di; do
        put "class/$name.py" '# zebra crossing' 'print(77)' 'raise SystemExit' "$(<"$CLASS/independent/kofi.py")"
    done
    for name in ed flo gus; do cp "$CLASS/independent/lena.py" "class/$name.py"; done
    judge 0 grade p class -o out
    contains "$OUT" 'Similar   1 group of 3 and 4 pairs among 7 programs'
    OUT=$(<out/similar.jsonl)
    records 'map(select(.a == "cy") | .evidence[:2]) == [[{kind: "wrong_output", text: "sample/1", programs: 2},
                                                         {kind: "comment", text: "zebra crossing", programs: 2}]]'
    records '.[-1] | .problem == "p" and (.members | map(.name)) == ["ed", "flo", "gus"]'
    if grep -rlE 'similar_group|"standout"|identical' out/feedback* out/results.jsonl out/grades.csv; then
        fail 'similarity got into these files'
    fi

    cp out/similar.jsonl first.jsonl
    judge 0 grade p class -o out -j 1
    contains "$OUT" 'not compared again'
    cmp first.jsonl out/similar.jsonl
    judge 0 grade p class -o shards/1 --shard 1/2
    judge 0 grade p class -o shards/2 --shard 2/2
    judge 0 merge shards/2 shards/1 -o merged
    cmp first.jsonl merged/similar.jsonl
}
