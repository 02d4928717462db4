#!/usr/bin/env bats
# grade --shard, merge, limits and verify --shard.

load helpers
load packages
load grading

SIMILAR=$TESTDATA/classes/similar

# A Canvas download for the problems p and q, with a late, a broken, a stray and two similar hand-ins.
rich_class() {
    small_class
    rm -r class
    put q/1.in 5
    put q/1.ans 15
    doubler class/ann_1_11_p.py 'n * 2'
    doubler class/ann_1_12_q.py 'n * 3'
    doubler class/bob_LATE_2_21_p.py 'min(n, 2) * 2'
    put class/cy_3_31_notes.pdf '%PDF'
    put class/notes.txt 'of nobody'
    cp "$SIMILAR/independent/kofi.py" class/al_4_41_p.py
    cp "$SIMILAR/disguised/not-kofi.py" class/zoe_5_51_p.py
    put gradebook.csv 'Student,ID,Lab (7)' 'Points Possible,,20' '"Änn",1,' Bob,2,3 Cy,3, Al,4, Zoe,5, \
        Absent,6,
    put policy.yaml 'scale: 7' 'weights: {p: 2, q: 1}' 'missing: zero' 'late: {percent: 33.3}'
    put marks.csv student,problem,grade,comment 'Cy,,5,"Seen <b>in class</b>"' 2,q,10,
    cp "$SIMILAR/independent/lena.py" starter.py
    mkdir old
    cp class/zoe_5_51_p.py old/yan.p.py
    COURSE=(p q class --gradebook gradebook.csv --policy policy.yaml --base starter.py --against old)
}

# split N ARGUMENT...: grades every shard, into shards/K.
split() {
    local number
    for ((number = 1; number <= $1; number++)); do
        judge 0 grade "${@:2}" --shard "$number/$1" -o "shards/$number"
    done
}

# same_files [DIFF_OPTION...]: expects out to be as the folder one, but for how it says it was made.
same_files() {
    diff -r -x origin.json -x manifest -x overrides.csv "$@" one out
}

# same_as_one: expects out, and the summary in OUT, to be as in the folder one and the file summary.
same_as_one() {
    same_files
    diff summary - <<<"${OUT//and merge again/and grade again}"
}

# grade_as_one ARGUMENT...: the first run fills the cache, so that times and all else stay the same.
# In a shared cache, a test beside this one could replace them with its own measurements.
grade_as_one() {
    own_cache
    judge 0 grade "$@" -o warm
    judge 0 grade "$@" -o out
    echo "$OUT" >summary
    mv out one
}

@test "merged shards are byte for byte what one run writes, however many there are" {
    rich_class
    grade_as_one "${COURSE[@]}" --overrides marks.csv
    OUT=$(<one/similar.jsonl) records 'map([.problem, .a, .b, .b_class]) | contains([["p", "Al", "Zoe", null]])
                                       and length == 3'
    for count in 1 2 7; do
        rm -rf shards out
        split "$count" "${COURSE[@]}" --overrides marks.csv
        [ "$(cat shards/*/results.jsonl)" = "$(<one/results.jsonl)" ]
        [ ! -e shards/1/gradebook.csv ]
        # shellcheck disable=SC2046 # the names have no blanks
        judge 0 merge $(printf '%s\n' shards/* | tac) -o out
        [ -z "$ERR" ]
        same_as_one
    done
}

@test "merge applies the overrides in its folder, spares the teacher's files, and needs no inputs" {
    rich_class
    grade_as_one "${COURSE[@]}" --overrides marks.csv
    split 2 "${COURSE[@]}"
    rm -r p q class old gradebook.csv policy.yaml starter.py
    put out/grades.csv 'my own'
    refused 'out/grades.csv is in the way' merge shards/* -o out
    mv out/grades.csv out/mine.csv
    judge 0 merge shards/* -o out
    contains "$OUT" 'and merge again'
    cp marks.csv out/overrides.csv
    judge 0 merge shards/* -o out --json
    [ "$OUT" = "$(<one/results.jsonl)" ]
    contains "$ERR" 'Cy (3): from needs_review to 5'
    same_files -x mine.csv
    [ "$(<out/mine.csv)" = 'my own' ]
    cmp marks.csv out/overrides.csv
}

@test "a shard's folder serves another split, and keeps nothing of those who moved" {
    small_class
    split 1 p class
    judge 0 grade p class --shard 1/2 -o shards/1
    contains "$OUT" "bob: no longer in this shard"
    [ "$(ls shards/1/feedback)" = ann.txt ]
}

@test "the split is the same elsewhere: in another path, form, locale and time" {
    small_class
    doubler class/Émile.py 'n + n'
    doubler class/Zed.py 0
    judge 0 grade p class --shard 1/2 -o shards/1
    mkdir elsewhere
    cp -r p elsewhere
    find elsewhere -exec touch -d 2001-01-01 {} +
    find class -type f | sort -r | tar -cf elsewhere/other.tar --mtime=2002-02-02 -T -
    (cd elsewhere && LC_ALL=C.UTF-8 TZ=Asia/Tokyo judge 0 grade "$PWD/p" other.tar --shard 2/2 -o ../shards/2)
    judge 0 merge shards/* -o out
    judge 0 grade p class -o one
    cmp one/grades.csv out/grades.csv
}

@test "merge refuses shards that are missing, doubled, unfinished or damaged" {
    small_class
    split 3 p class
    refused 'shards 1/3, 3/3 are missing' merge shards/2 -o out
    cp -r shards/2 copy
    refused 'shard 2/3 is given twice: as copy and as shards/2' merge shards/* copy -o out
    refused 'is in, the shard shards/1' merge shards/* -o shards/1
    refused 'nowhere is not a folder' merge nowhere -o out
    refused 'class is not a shard' merge class -o out
    echo >>copy/.judge-grade/shard-conclusions.jsonl
    refused 'copy is unfinished or damaged' merge shards/[13] copy -o out
    sed -i 's/"version":"/&0.0./' copy/.judge-grade/shard.json
    refused 'it was graded by judge 0.0.' merge copy -o out
    rm copy/.judge-grade/shard.json
    refused 'copy is unfinished' merge shards/[13] copy -o out
    rm -r copy/.judge-grade
    refused 'copy lacks its hidden folder' merge copy -o out
    [ ! -e out ]

    judge 0 grade p class -o whole
    rm whole/.judge-grade/works.jsonl # as an earlier version left it
    refused 'whole is not a shard: it was not graded with --shard' merge whole -o out
    refused 'whole has the grades of a whole class' grade p class --shard 1/2 -o whole
    for shard in 0/2 3/2 2 1/0 1/x 1/100001; do
        refused '--shard takes K/N' grade p class --shard "$shard" -o out
    done
}

# differs CAUSE ARGUMENT...: expects merge to refuse a second shard that is graded like this.
differs() {
    judge 0 grade "${@:2}" --shard 2/2 -o shards/2
    refused "shards/1 and shards/2 were made with different $1" merge shards/* -o out
}

@test "merge names what the shards were not made alike in" {
    small_class
    split 2 p class
    put policy.yaml 'scale: 10'
    put roster.csv name ann bob
    put marks.csv student,grade ann,1
    cp -r p q
    differs 'problems (p against q)' q class
    differs 'limits for p (1 s, 2048 MiB, 8 MiB of output, 1 process against 1.5 s,' p class -t 1.5
    differs policies p class --policy policy.yaml
    differs 'policies on partial marks' p class --all-or-nothing
    differs rosters p class --roster roster.csv
    differs overrides p class --overrides marks.csv
    differs 'code for --base' p class --base class/ann.py
    cp -r class later
    echo '# one more line' >>later/ann.py
    differs classes p later
    put p/data/secret/4.ans 9
    differs 'cases or rules of the problem p' p class
    judge 0 grade p class --shard 2/3 -o shards/2
    refused 'of different splits, into 2 and 3 shards' merge shards/* -o out

    split 2 p class --overrides marks.csv
    put out/overrides.csv student,grade bob,1
    refused 'graded with other overrides than out/overrides.csv' merge shards/* -o out
    cp marks.csv out/overrides.csv
    judge 0 merge shards/* -o out
    put out/overrides.csv student,grade bob,1
    judge 0 merge shards/* -o out
    judge 0 merge shards/* -o out
    contains "$(<out/grades.csv)" bob,bob,graded,1
    mv out/overrides.csv shards/2
    refused 'shards/2/overrides.csv would not be applied' merge shards/* -o out
}

@test "merge warns of hosts that differed, and exits as the judge's failures ask" {
    small_class
    judge 0 grade p class --shard 1/2 -o shards/1
    put "$XDG_CONFIG_HOME/judge/languages.yaml" 'python3: {version: [-c, "print(0.1)"], time_factor: 9}'
    judge 0 grade p class --shard 2/2 -o shards/2 --sandbox limits
    judge 0 merge shards/* -o out
    contains "$ERR" "the shards differ in the sandbox's tier: shards/1 on "
    contains "$ERR" 'the shards differ in the toolchain for Python'
    contains "$ERR" 'time factor 9'
    grades 'ann=100 bob=75'

    put p/output_validator/fail.py 'raise SystemExit(1)'
    judge 3 grade p class --shard 1/2 -o shards/1
    judge 3 grade p class --shard 2/2 -o shards/2
    judge 3 merge shards/* -o out
    contains "$ERR" 'the judge failed on 2 programs'
}

@test "a shard never derives a time limit, but takes the one that was fixed" {
    small_class
    legacy sum
    refused 'sum states no time limit, and each shard would derive another; run `judge limits' \
        grade p sum class --shard 1/2 -o out
    refused 'sum states no time limit' verify sum --shard 1/2
    judge 0 limits p sum
    records 'map([.type, .problem, .cpu_ms, .derived]) == [["limit", "p", 1000, false], ["limit", "sum", 1000, true]]'

    echo "${OUT//1000/1250}" >limits.jsonl
    mv class/ann.py class/ann.p.py
    cp sum/submissions/accepted/reference.c class/bob.sum.c
    rm class/bob.py
    judge 0 grade p sum class --shard 1/1 --limits limits.jsonl -o out
    results 'map(select(.verdict) | [.problem, .limits.cpu_ms]) | map(.[0]) == ["p", "sum"] and .[1][1] == 1250'
    judge 0 verify sum --shard 1/1 --limits limits.jsonl --json
    records 'any(.type == "timing" and .limit_ms == 1250 and .derived)'

    judge 0 limits p -o limits.jsonl
    refused 'limits.jsonl has no time limit for sum' verify sum --limits limits.jsonl
    put limits.jsonl '{"schema": 1, "type": "limit", "problem": "sum", "cpu_ms": -1}'
    refused 'limits.jsonl:1: "cpu_ms" must be a number' verify sum --limits limits.jsonl
}

@test "the shards of verify do each check and each submission once" {
    modern sum
    put broken/problem.yaml 'limits: ['
    cp sum/submissions/accepted/reference.c sum/submissions/wrong_answer/right.c
    local parts='select(.type == "finding" or .type == "result") | [.problem, .submission, .level, .topic]'
    judge 1 verify sum broken --json
    jq -c "$parts" <<<"$OUT" | sort >whole
    for count in 2 6; do
        for ((number = 1; number <= count; number++)); do
            "$JUDGE" verify "$PWD/broken" sum --shard "$number/$count" --json >"part-$number" || [ $? = 1 ]
            [ "$(grep -c '"type":"result"' "part-$number")" -le 2 ]
        done
        cat part-* | jq -c "$parts" | sort | diff whole -
    done
    judge 1 verify broken --shard 1/1
    contains "$OUT" 'Failed: shard 1 of 1, 1 problem'
    judge 1 verify broken --shard 1/1 --format html
    contains "$OUT" '<title>Verification report, shard 1 of 1'
}
