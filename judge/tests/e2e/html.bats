# The reports in HTML, as Chromium shows them.

load helpers
load packages
load grading
load browsing

MARKUP='<img src=x onerror=alert(1)>'
CLOSER='</script><!--<script>'

# Nobody passes secret/5, whose answer is wrong.
varied_class() {
    small_class
    add_case secret/5 5 11
    doubler class/bea.py 'min(n, 3) + min(n, 3)'
    put "class/$MARKUP/a.py.txt" "# $CLOSER" "print('$MARKUP$CLOSER')"
    put class/cy.py 'n = int(input())' "x = 1 // (n + 1) # "$'\xe2\x80\xae' 'print(2 * n)'
    put class/dee.c 'int main(void) {' '    return count;' '}'
    put class/eve.c 'int main(void) { return total; }'
    put class/fay.pdf '%PDF-1.4'
}

@test "a class's page groups the students who need the same fix" {
    needs chromium
    put p/judge.yaml 'title: Three' 'tests: [{input: "", output: "3\n"}]'
    put class/ann.py 'print("<b>Hello</b>")' 'print(3)'
    put class/bob.py 'print("Good morning")' 'print(1 + 2)'
    put class/cy.py 'print(2)'
    judge 0 grade p class -o out --suggest
    browse out/index.html <<'STEPS'
click #masthead a | Mistakes
see .mistake h2 .message | Passes with a fix: extra text in the output
see .mistake .names a | ann | bob
find .mistake .fix | print("<b>Hello</b>")
click .names a | bob
see .blamed code | print("Good morning")
find .note | bob.py:1: without
STEPS
}

@test "a class's page has every view, works by mouse and keyboard, and keeps markup as text" {
    needs chromium
    varied_class
    judge 0 grade p class -o out
    grades "$MARKUP=0 ann=80 bea=60 bob=60 cy=80 dee=0 eve=0 fay="
    browse out/index.html <<STEPS
see .tiles dd:not(.remark) | 7 | 40 | 60 | 1 | 0
see .columns b:not(:empty) | 3 | 2 | 2
click .columns a:nth-child(7)
see tbody .name | bea | bob

click #masthead a | Cases
see tbody .strong | 60% | 80% | 80% | 80% | 40% | 0%
see .suspect code | secret/5
find .suspect | 5 of 5 programs fail it, 2 of them with: line 1: expected "11"
click tbody a | 3 students
see tbody .name | $MARKUP | bea | bob

click #masthead a | Mistakes
see .mistake h2 .tag | WA | CE
see .mistake .names a | bea | bob | dee | eve
click .names a | dee
see .blamed code | return count;

click #masthead a | Review
see h2 | Needs review1 | Possibly wrong cases1
find tbody tr | fay.pdf

click #masthead a | Students
click #sort-grade
press Enter
see [aria-sort=descending] | Grade
see tbody .name | ann | cy | bea | bob | $MARKUP | dee | eve | fay
see tbody tr:nth-child(2) .run | R | ✓ | ✓ | ✓ | ✓ | W
press /
type Y
see tbody .name | cy | fay
see [role=status] | 2 of 8 students
press ArrowDown Enter
see h1 | cy
see .blamed code | x = 1 // (n + 1) # \u{202e}
find .blamed .remark | ZeroDivisionError
back
see tbody .name | cy | fay
see :focus | cy

click #masthead a | Students
click tbody a | img
see h1 | $MARKUP
see .line code | # $CLOSER | print('$MARKUP$CLOSER')
see .difference code | -2 | $MARKUP$CLOSER
see mark | -2 | <img
see .streams pre | -1 | $MARKUP$CLOSER
find .notes li | a.py.txt
see img, body script:not([type])
STEPS
}

@test "a compile error in a shard of the first release is shown by its message" {
    needs chromium
    judge 0 merge "$TESTDATA"/release-1/shards/* -o out
    browse out/index.html <<'STEPS'
click #masthead a | Mistakes
find tbody tr | square.c:1:32: error:
STEPS
}

# Starting the browser is most of a test's cost, so the next two each open several pages.

@test "several problems each have their part, and a similar pair is shown side by side" {
    needs chromium
    small_class
    mkdir earlier
    put class/cy.py 'def twice(number):' '    total = 0' '    for step in range(abs(number)):' \
        '        total += 2 if number > 0 else -2' '    return total' \
        'values = [int(word) for word in input().split()]' \
        'print(" ".join(str(twice(value)) for value in values))'
    { echo "# $CLOSER" && sed 's/total/result/' class/cy.py; } >"earlier/$MARKUP.py"
    echo "# so $MARKUP it is" | tee -a class/cy.py >>"earlier/$MARKUP.py"
    tee class/{di,ed,flo}.py <<<'print(sum(2 * int(word) for word in input().split()))' >/dev/null
    judge 0 grade p class -o pairs --against earlier

    mkdir moodle
    cp class/cy.py 'moodle/Al Li_1_assignsubmission_file_a.py'
    cp class/cy.py 'moodle/Al Li_2_assignsubmission_file_a.py'
    put moodle/lost.py pass
    put roster.csv name,id 'Al Li,1'
    judge 0 grade p moodle -o namesakes --roster roster.csv

    cp -r p easy && mv p hard && rm class/*
    doubler class/ann/easy.py 'n * 2'
    doubler class/ann/hard.py 'min(n, 3) * 2'
    put roster.csv name ann Student\ {1..60}
    put out/overrides.csv student,problem,grade,comment "ann,hard,90,$MARKUP"
    judge 0 grade easy hard class -o out --roster roster.csv
    browse out/index.html <<STEPS
click #masthead a | Students
see thead th | Student | Grade | easy | hard
see tbody tr:first-child .number | 95 | 100 AC | 90 WA
click #next
see tbody tr:is(:first-child, :last-child) .name a | Student 50 | Student 60
click .chooser a | hard
see tbody tr:first-child .run | ✓ | ✓ | ✓ | ✓ | W
click tbody a | ann
see figure.source figcaption | hard.py
see .remarks .message | You set the score. As judged: 75. | $MARKUP
click .chooser a | easy
see figure.source figcaption | easy.py

open pairs/index.html
click #masthead a | Similar
click tbody a | cy
see h1 | cy and $MARKUP (earlier)
see .passages button | 1 1–7 ↔ 2–8
see .match-1.sought .place | 1 | 2
see .pair > :last-child .line:not(.matched) code | # $CLOSER | # so $MARKUP it is
find td code | so $MARKUP it is
holds leftOf(".pair > :first-child") < leftOf(".pair > :last-child")
click .passages button
click .pair h2 a | cy
see .remarks .tag | Similar
click #masthead a | Similar
click tbody a | 3 identical programs
see h1 | 3 identical programs for p
see .card p a | di | ed | flo
click .card p a | ed
find .remarks a | 3 identical programs

open namesakes/index.html
click #masthead a | Similar
see tbody a | Al Li (1) and Al Li (2)
click #masthead a | Students
see tbody .name | Al Li (1) | Al Li (2)
click #masthead a | Review
see h2 | Unlisted hand-ins1 | Unused files1
find .message | lost.py
STEPS
}

@test "a contest, a result and a statement have pages, which run nothing of their authors'" {
    needs chromium
    modern sum
    put sum/submissions/time_limit_exceeded/spins.c 'int main(void) { for (;;); }'
    cp sum/submissions/wrong_answer/overflows.c sum/submissions/accepted/
    put broken/problem.yaml 'name: ['
    judge 1 verify sum "$PWD/broken" -t 0.2 --format html -o report.html

    small_class
    judge 1 run p "$PWD/class/bob.py" --format html -o result.html
    lacks "$(cat report.html result.html)" "$WORK"
    put p/statement/dot.svg '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7">' \
        '<script>alert(1)</script></svg>'
    cp p/statement/dot.svg outside.svg
    # shellcheck disable=SC2016 # a formula
    put p/statement/problem.en.md "$MARKUP" '[here](javascript:alert(1)) $2^{n}$' \
        '![in](dot.svg) ![out](../../outside.svg)'
    add_case sample/2 "$CLOSER" 0
    judge 0 show ./p --format html -o statement.html
    browse report.html <<STEPS
see h1 | Verification failed
see .tiles div:nth-child(3) dd:not(.remark) | 2
click #masthead a | Timing
see tbody tr:last-child a | time_limit_exceeded/spins.c
holds leftOf("tbody .dot") < leftOf(".limit") && leftOf(".limit") < leftOf(".dot.slow")
click #masthead a | Mistakes
see .names a | accepted/overflows.c | wrong_answer/overflows.c
click #masthead a | Review
find .card | broken/problem.yaml
click tbody a | accepted/overflows.c
see .remarks .tag | Not as expected | Shared
find .line | main

open result.html
see h1 | bob.py
see .difference code | 8 | 6

open statement.html
find p | $MARKUP
click a | here
see msup > * | 2 | n
holds [...document.images].map(image => image.alt + image.naturalWidth).join() == "in7"
see p .faint | [image: out]
see pre | -1 | -2 | $CLOSER | 0
see script, a[href]
STEPS
}

@test "an unchanged regrade gives the same page, and a page of the teacher's is left alone" {
    own_cache
    small_class
    judge 0 grade p class -o out
    judge 0 grade "$PWD/p" "$PWD/class" -o "$PWD/again"
    cmp out/index.html again/index.html
    lacks "$(<out/index.html)" "$WORK"

    # A folder from before there was a page.
    rm out/.judge-grade/works.jsonl
    sed -i '/index.html\|works.jsonl/d' out/.judge-grade/manifest
    put out/index.html mine
    judge 0 grade p class -o out
    contains "$OUT" "out: judge-report.html, grades.csv"
    cmp out/judge-report.html again/index.html
    echo edited >>out/judge-report.html
    judge 0 grade p class -o out
    cmp out/.judge-grade/index.html again/index.html
    [ "$(<out/index.html) $(tail -n 1 out/judge-report.html)" = 'mine edited' ]
}

@test "a student's page has an assignment's checks, and the call that failed" {
    needs chromium
    put hw/judge.yaml 'tests: [{call: twice(2), returns: 4}]' 'checks: [{forbids: [eval], points: 1}]'
    put class/ann.py 'def twice(n): return eval("n")'
    judge 0 grade hw class -o out
    browse 'out/index.html' <<'STEPS'
click #masthead a | Students
click tbody .name a | ann
find td.message | ann.py:1: uses `eval`
find main | `twice(2)` returned `2`, expected `4`
STEPS
}

@test "a teacher finds their way: files, overridden marks, lists, names, lines, paper and phones" {
    needs chromium
    local name
    for name in easy hard; do
        put $name/1.in 900
        seq 900 >$name/1.ans
    done
    put right.py 'for n in range(int(input())): print(n + 1)'
    for name in Łukasz Søren Yılmaz Weiß; do
        mkdir -p "class/$name" && cp right.py "class/$name/easy.py" && cp right.py "class/$name/hard.py"
    done
    sed -i 's/n + 1/0 if n == 26 else n + 1/' class/{Søren,Weiß}/hard.py
    sed -i 's/n + 1/0 if n == 799 else n + 1/' class/Łukasz/hard.py
    { seq -f 'x%g = 0' 200 && echo '1 / 0'; } >class/Yılmaz/easy.py
    put class/Ann/hard.pdf '%PDF-1.4'
    put class/Ann/easy_a.py 'print("first")'
    put class/Ann/easy_b.py 'print("second")'
    put roster.csv name Ann Bo Łukasz Søren Yılmaz Weiß Student\ {1..60}
    put out/overrides.csv student,grade Bo,70 Weiß,10
    judge 0 grade easy hard class -o out --roster roster.csv
    browse out/index.html <<STEPS
find .how-to-mark code | judge review $WORK/out
see .tiles dd:not(.remark) | 5 | 46 | 50 | 1 | 60
see .problem:first-of-type .legend a | Accepted3 | Run-time error1 | Needs review1 | Missing60 | Marked by hand1
click .digest a | line 27
see .names a | Søren | Weiß
click .names a | Weiß
see .tiles div:first-child dd | 10 | of 100
see .differs | 0
holds inView(".differs") && document.querySelector(".differs").closest("pre").scrollTop > 0

click #masthead a | Students
see h1 | Students
press /
type lukasz
see tbody .name | Łukasz
press ArrowDown Enter
see h1 | Łukasz
click .chooser a | hard
find figcaption | Output, from line
see .differs | 0
open out/index.html#matrix?find=soren
see tbody .name | Søren
open out/index.html#matrix?find=weiss
see tbody .name | Weiß
open out/index.html#matrix?find=yilmaz
click tbody .name a
see h1 | Yılmaz
holds inView(".blamed")

open out/index.html#matrix?show=WA&order=descending
click tbody .name a | Weiß
find [aria-label=Problem] [aria-current] | hard
click .neighbours a | Next
see h1 | Søren
click .neighbours a | Next
see h1 | Łukasz
see .neighbours > * | ← Previous | 3 of 3
width 390
holds document.querySelector("td.message").scrollIntoView(), inView("td.message")
holds document.documentElement.scrollWidth <= innerWidth
width 1280

click #masthead a | Review
click tbody a | Ann
see .line code | print("first") | print("second")
click #masthead a | Students
see h1 | Students
holds dispatchEvent(new Event("beforeprint")) && document.querySelectorAll(".printed tbody tr").length == 66
STEPS
}
