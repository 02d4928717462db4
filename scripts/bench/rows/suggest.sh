#!/bin/bash
# The whole of `judge run --suggest` on wrong C programs, each in plain compiles of itself. Some are
# right programs with a slip, and the rest are the problems' own wrong examples, of which most have
# no small fix.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

before_suggest() { echo "// $EPOCHREALTIME" >>wrong.c; }
suggest() { "$judge" run --json --suggest --no-diagnose "$problem" wrong.c || [ $? = 1 ]; }
after_suggest() { holds '.[0] | .verdict != "AC" and (.diagnosis.suggestion or .no_suggestion)'; }
plain_compile() { gcc -O2 -w -o program wrong.c; }

# try PROBLEM FILE [SED_SCRIPT]: the first of the rounds may also build the generator.
try() {
    problem=$root/problems/$1
    sed "${3-}" "$2" >wrong.c
    rm -f suggest.times plain_compile.times
    measure 3 suggest plain_compile
    echo "$(median suggest) $(median plain_compile)" >>pairs
}

for name in sortcards revealincreasing; do
    for example in "$root/problems/$name"/submissions/wrong_answer/*.c; do
        try "$name" "$example"
    done
done
sorting=$root/solutions/sortcards/insertion_sort.c
try sortcards "$sorting" 's/place > 0/place > 1/'
try sortcards "$sorting" 's/\.key > card/.key < card/'
try sortcards "$sorting" 's/ + deck;/ - deck;/'
try sortcards "$sorting" 's/^    int count = 0;/&\n    puts("How many cards?");/'
dealing=$root/solutions/revealincreasing/position_queue.c
try revealincreasing "$dealing" 's/queue\[i\] = i;/queue[i] = i + 1;/'
try revealincreasing "$dealing" 's/int tail = count;/int tail = 0;/'
try revealincreasing "$dealing" 's/deck\[i\], i/cards[i], i/'

read -r ours theirs < <(awk '{ print $1 / $2, $0 }' pairs | sort -g |
    awk '{ pair[NR] = $2 " " $3 } END { print pair[int((NR + 1) / 2)] }')
row '--suggest, the median of wrong C programs : gcc -O2' "$ours" "$theirs" s 20
