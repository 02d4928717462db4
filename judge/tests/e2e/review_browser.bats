# Marking in the browser.

load helpers
load packages
load grading
load reviewing
load browsing

# For the steps that start and stop the server.
export_review() {
    export JUDGE
    export -f start_review stop_review has_started_or_ended has_ended await fail
}

mark_a_class() {
    export_review
    moodle_class
    judge 0 "${GRADE[@]}"
    start_review
    browse @address <<'STEPS'
see .progress a | 4 students
press n
see h1 | Ann Adams
type 8
click .place | 2
type Name it <b>twice</b>.
see .saving | Saved
see .marking .aside | Grade 98 of 100
press Control+Enter
see h1 | Bob Berg
type 1
see .marking .aside | Grade 21 of 100
type 1
find .fault | must be a number from 0 to 10
see .marking .aside | Grade – of 100
press Backspace Backspace
see .saving | Saved
click .remarks a | same mistake
click button | Mark all 2
type 5
click .group-form textarea
type Try larger numbers.
click .primary | Give to 2
find [role=status] | Changed for 2 students
click .names a | Cy Chen
see .marking .aside | Grade 20 of 100
click [id$=due_at]
type 2026-09-23
press Enter
see .marking .aside | Grade 25 of 100

shell stop_review KILL
click [id$=adjust_by]
type +2
find #notices | The server has stopped
see .saving | Not saved
shell start_review
tab 2
open @address
find #notices | Cy Chen, Bonus or deduction: “+2” was entered earlier and never saved
click #notices button | Save it
see .saving | Saved
press n
see h1 | Dée Dahl
see figure.source figcaption span | one.py | two.py
click figure.source + figure.source button | Judge this file
find .tiles | Accepted
see [id$=use_file] | two.py
click [id$=style]
type 10
click .marking textarea
type larger
click .offers button | Try larger numbers.
see .marking textarea | Try larger numbers.
press Control+Enter
see h1 | Return the grades
find main | Nobody is left to mark
see .aside | Up to date
see .notes code | upload/moodle-worksheet.csv | upload/moodle-feedback.zip
shell stop_review KILL
STEPS
    grades 'Ann Adams=98 Bob Berg=25 Cy Chen=27 Dée Dahl=100 Eve Ek='
    [ "$(cells out/upload/moodle-worksheet.csv Grade | xargs)" = '19.6 5 5.4 20' ]
    contains "$(cells out/upload/moodle-worksheet.csv 'Feedback comments' | sed -n 3p)" 'Try larger numbers.'
    [ "$(unzipped out/upload/moodle-feedback.zip | wc -l)" = 4 ]
    contains "$(unzipped out/upload/moodle-feedback.zip 'Ann Adams_1_assignsubmission_file_feedback.html')" \
        'Name it &lt;b&gt;twice&lt;/b&gt;.'
}

settle_conflicts() {
    small_class
    put roster.csv name,team ann,Red cy,Red bob,
    judge 0 grade p class -o out --roster roster.csv
    start_review
    browse @address <<'STEPS'
click #masthead a | Students
click tbody a | bob
shell kill -STOP $(cat server.pid)
click [id$=-grade]
type 60
shell printf 'student,grade\nbob,50\n' >out/overrides.csv; cp out/overrides.csv stale.csv; kill -CONT $(cat server.pid)
find #notices | you entered “60”, but another tab or program has put “50” there
click #notices button | Save mine
see .marking .aside | Grade 60 of 100

tab 2
open @address
click #masthead a | Students
click tbody a | cy
click .marking textarea
type Old remark
press Tab
see .saving | Saved
back
click tbody a | ann
click [id$=adjust_by]
type -10
click button.team | Give the same to cy
find .marking [role=status] | Changed for 1 student
shell grep -q '^cy,cy,graded,90' out/grades.csv && ! grep -q Old out/overrides.csv
click .marking [role=status] button | Undo
click #masthead a | Students
see tbody td:nth-child(2) | 90 | 60 | 100

shell cp stale.csv out/overrides.csv
see tbody td:nth-child(2) | 100 | 50 | 100
tab 1
see [id$=-grade] | 50
find #notices | bob, Set the grade: you entered “60”, and the file has “50”
click #notices button | Restore all mine
see [id$=-grade] | 60
see .notice
STEPS
    grades 'ann=90 bob=60 cy=100'
}

@test "the page stops at a problem that was left out, and tells of marks for other code" {
    needs chromium
    small_class
    rm -r class
    cp -r p q
    doubler class/ann/p.py 'n * 2'
    doubler class/cy/p.py 'n * 2'
    doubler class/cy/q.py 'n + n'
    judge 0 grade p q class -o out
    start_review
    export JUDGE
    browse @address <<'STEPS'
press n
see h1 | ann
find .missing-work | Set its score
type 0
see .marking .aside | Grade 50 of 100
click [id$=due_at]
type 2026-09-23
press Enter
see .saving | Saved
shell grep -q '^ann,,.*2026-09-23' out/overrides.csv
shell cp class/cy/q.py class/ann/ && $JUDGE grade p q class -o out | grep -q 'ann, q: your marks still count'
find #notices | ann: your marks still count, but you gave them for other code
click #notices button | They are still right
see .notice
STEPS
    judge 0 grade p q class -o out
    lacks "$OUT" Conflict
    grades 'ann=50 cy=100'
}

@test "Chromium marks a class from the first student to the upload, though the server is killed" {
    needs chromium
    mark_a_class
}

@test "Firefox does the same" {
    needs firefox
    TEST_BROWSER=firefox mark_a_class
}

@test "Chromium asks which side of a conflict counts, and gives a team one mark" {
    needs chromium
    settle_conflicts
}

@test "Firefox asks the same" {
    needs firefox
    TEST_BROWSER=firefox settle_conflicts
}
