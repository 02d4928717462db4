# judge grade: groups, and what a Moodle worksheet says of a hand-in.

load helpers
load packages
load grading

# Each group's number is that of a participant in another group.
moodle_teams() {
    small_class
    rm class/*
    doubler 'class/Red_1_assignsubmission_file/a.py' 'n * 2'
    doubler 'class/Blue_2_assignsubmission_file/a.py' 'min(n, 2) * 2'
    local sunday='"Sunday, 20 September 2026, 9:35 PM"' monday='"Monday, 21 September 2026, 8:00 AM"'
    put sheet.csv \
        'Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (submission)' \
        "Participant 1,Ann,Submitted for grading,Blue,,20,Yes,$sunday" \
        'Participant 2,Bo,No submission,Green,,20,Yes,-' \
        "Participant 3,Cy,Submitted for grading - 8 hours late,Red,,20,Yes,$monday" \
        "Participant 4,Di,\"Submitted for grading - Extension granted until: 22 September 2026, 9:00 AM\",Red,,20,Yes,$monday" \
        "Participant 5,Ed,Submitted for grading,Blue,3,20,No,$sunday"
    put policy.yaml 'missing: zero' 'late: {due: 2026-09-20, percent: 10}'
    COURSE=(p class --gradebook sheet.csv --policy policy.yaml)
}

@test "each member of a Moodle group gets its mark and its feedback, whole or from shards" {
    moodle_teams
    judge 0 grade "${COURSE[@]}" -o out
    grades 'Ann=50 Bo=0 Cy=90 Di=100 Ed=50'
    [ "$(cut -d, -f5 out/gradebook.csv | sed -n '2,4p;6p' | xargs)" = '10 0 18 3' ]
    contains "$OUT" "Ed is locked in Moodle"
    contains "$(<out/feedback/Cy-3.txt)" "handed in together with Di"
    for shard in 1 2 3; do
        judge 0 grade "${COURSE[@]}" --shard $shard/3 -o shards/$shard
    done
    judge 0 merge shards/* -o merged
    contains "$OUT" "Red: its hand-in counts for Cy; Di"
    diff -r out/feedback merged/feedback
    cmp out/grades.csv merged/grades.csv
    cmp out/gradebook.csv merged/gradebook.csv
}

@test "an override by a number that is a group's and a student's is refused, from shards too" {
    moodle_teams
    put marks.csv student,grade 1,70
    refused 'write "Ann (1)"' grade "${COURSE[@]}" --overrides marks.csv -o out
    judge 0 grade "${COURSE[@]}" --shard 1/1 -o shard
    refused 'of the group Red' merge shard --overrides marks.csv -o merged
    put marks.csv student,grade 'Ann (1),70' 3,60
    judge 0 grade "${COURSE[@]}" --overrides marks.csv -o out
    grades 'Ann=70 Bo=0 Cy=60 Di=100 Ed=50'
}

@test "a draft needs review unless the policy counts it, and due needs the worksheet" {
    moodle_teams
    sed -i 's/Submitted for grading,Blue/Draft (not submitted),Blue/' sheet.csv
    judge 0 grade "${COURSE[@]}" -o out
    grades 'Ann= Bo=0 Cy=90 Di=100 Ed='
    echo 'drafts: grade' >>policy.yaml
    judge 0 grade "${COURSE[@]}" -o out
    grades 'Ann=50 Bo=0 Cy=90 Di=100 Ed=50'
    refused 'give its grading worksheet' grade p class -o out --policy policy.yaml
}

@test "lab sections share no mark and are compared, and teams are the other way round" {
    small_class
    cp "$TESTDATA/classes/similar/independent/kofi.py" class/cy.py
    cp class/cy.py class/di.py
    put roster.csv name,group ann,1 bob,2 cy,3 di,3 ed,1
    put policy.yaml 'missing: zero'
    judge 0 grade p class -o out --roster roster.csv --policy policy.yaml
    grades 'ann=100 bob=75 cy=0 di=0 ed='
    contains "$OUT" "may list lab sections"
    contains "$OUT" "1 pair among"
    echo 'groups: group' >>policy.yaml
    judge 0 grade p class -o out --roster roster.csv --policy policy.yaml
    grades 'ann=100 bob=75 cy=0 di=0 ed=100'
    contains "$OUT" "1: the hand-in of ann also counts for ed"
    contains "$OUT" "no pair among"
}

@test "a program that varies from run to run gives its members one mark" {
    own_cache
    small_class
    rm class/*
    put class/red.py 'import random, time; time.sleep(0.1)' 'print(int(input()) * random.choice([1, 2]))'
    put roster.csv name,team ann,red bo,red cy,red
    judge 0 grade p class -o out --roster roster.csv -j 8 --no-diagnose
    contains "$OUT" "5 cases run, 10 from the cache"
    results '[.[].score] | length == 3 and (unique | length == 1)'
}
