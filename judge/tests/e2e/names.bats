# Names stay as they are written, and a program's invisible characters are shown.

load helpers
load packages
load grading

WIDE=$'\xe3\x80\x80' # an ideographic space
HALF=$'\xe2\x80\x8c' # a half-space
TARO="山田${WIDE}太郎"
ALI="علی${HALF}رضا"

# Ali's output has a half-space too, which makes it wrong. Eve's name would turn the line around.
named_class() {
    package
    add_case sample/1 1 سلام
    put "class/$TARO/a.py" 'print("سلام")'
    put "class/$ALI/a.py" "print('س${HALF}لام')"
    put class/eve$'\xe2\x80\xae'/a.pdf '%PDF-1.4'
}

@test "the table, the feedback and the summary have names as written" {
    named_class
    judge 0 grade p class -o out
    grades "eve\\u{202e}= $ALI=0 $TARO=100"
    contains "$(<out/feedback/山田_太郎.txt)" "Student   $TARO"
    contains "$(<"out/feedback/$ALI.txt")" "Student   $ALI"
    contains "$(<"out/feedback/$ALI.txt")" 'س\u{200c}لام'
    contains "$(<out/feedback/eve.txt)" Review

    put roster.csv name '山田\u{3000}太郎' "$ALI" eve
    put out/overrides.csv student,grade "$TARO,70" 'علی\u{200c}رضا,60' 'eve\u{202e},50'
    judge 0 grade p class -o out --roster roster.csv
    grades "eve\\u{202e}=50 $ALI=60 $TARO=70"
    contains "$OUT" "$TARO: from 100 to 70"
}

@test "feedback asks for no review of a mark that the teacher has set" {
    named_class
    for row in eve,,50 eve,p,50; do
        put overrides.csv student,problem,grade "$row"
        judge 0 grade p class -o out --overrides overrides.csv
        contains "$(<out/feedback/eve.txt)" 'set by the teacher'
        lacks "$(<out/feedback/eve.txt)" Review
        lacks "$(<out/feedback/eve.txt)" 'none yet'
    done
}

@test "the page has names as written" {
    needs chromium
    named_class
    judge 0 grade p class -o out
    OUT=$(python3 "$BATS_TEST_DIRNAME/browser.py" out/index.html 2>&1 3>&- <<STEPS
click #masthead a | Students
holds document.querySelector("tbody").textContent.includes("$TARO")
find tbody .name | eve\\u{202e}
click tbody a | $ALI
find .difference mark | س\\u{200c}لام
STEPS
    ) || fail 'in the page'
}
