# The files that go back to each platform, and tables that come as workbooks.
# shellcheck disable=SC2030,SC2031 # the helpers set and read OUT

load helpers
load packages
load grading
load reviewing

@test "Moodle gets comments in its worksheet and a page for each graded student" {
    moodle_class
    sed -i '/Bob/s/$/Mine/' sheet.csv
    put out/overrides.csv student,rubric:style,adjust_by,comment '1,10,5,"Très bien, <i>"' 2,0,, 3,,,
    judge 0 "${GRADE[@]}"
    contains "$OUT" 'Upload    upload/moodle-worksheet.csv: give it to'
    contains "$OUT" 'Ann Adams has 21 with a bonus, but gets the maximum'
    contains "$OUT" '2 students have no grade yet'
    contains "$OUT" '1 row keeps the comment that Moodle has already'
    OUT=$(cells out/upload/moodle-worksheet.csv Grade 'Feedback comments')
    [[ $OUT == '20|<pre>Student   Ann Adams (1)<br>'*'Tr&#232;s bien, &lt;i&gt;'*$'</pre>\n4|Mine\n|\n|\n|' ]]
    lacks "$(<out/gradebook.csv)" '<pre>'
    [ "$(unzipped out/upload/moodle-feedback.zip)" = "$(printf '%s_assignsubmission_file_feedback.html\n' 'Ann Adams_1' 'Bob Berg_2')" ]
    unzipped out/upload/moodle-feedback.zip 'Bob Berg_2_assignsubmission_file_feedback.html' | cmp - out/feedback-html/Bob_Berg-2.html

    put sheet.csv 'ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Feedback als Kommentar' \
        'Teilnehmer/in1,Ann Adams,Zur Bewertung abgegeben,,"20,00",Ja,"20. September 2026, 21:35",-,'
    judge 0 grade hw class -o out --gradebook sheet.csv
    contains "$(cells out/upload/moodle-worksheet.csv 'Feedback als Kommentar')" 'Ann Adams (1)'
}

@test "a group gets one file, and none if that would show one member's marks to the others" {
    small_class
    rm -r class
    doubler class/Red_7_assignsubmission_file/a.py 'n * 2'
    doubler class/Blue_8_assignsubmission_file/a.py 'n + n'
    put sheet.csv 'Identifier,Full name,Status,Group,Grade,Maximum Grade' 'Participant 1,Ann,Submitted,Red,,10' \
        'Participant 2,Bo,Submitted,Red,,10' 'Participant 3,Cy,Submitted,Blue,,10' 'Participant 4,Di,Submitted,Blue,,10'
    put out/overrides.csv student,comment 'Di,You did little'
    judge 0 grade p class -o out --gradebook sheet.csv
    contains "$OUT" 'Cy (3) and Di (4) would get one file, but their marks or comments differ'
    [ "$(unzipped out/upload/moodle-feedback.zip)" = Red_7_assignsubmission_file_feedback.html ]
    contains "$(unzipped out/upload/moodle-feedback.zip Red_7_assignsubmission_file_feedback.html)" '<h1>Ann (1) and Bo (2)</h1>'
}

@test "Canvas gets files that suit the names under which it shows them" {
    small_class
    mkdir canvas
    cp class/ann.py canvas/adamsann_LATE_101_9001_linked.py
    put canvas/adamsann_LATE_101_9000_report.pdf '%PDF-1.4'
    (cd class && python3 -m zipfile -c ../canvas/bergbo_102_9002_hw.zip bob.py)
    put canvas/chency_103_text.html '<p>Sorry</p>'
    put canvas/dahldi_104_9004_scan.pdf '%PDF-1.4'
    put out/overrides.csv student,grade 103,1 104,2
    judge 0 grade p canvas -o out
    contains "$OUT" "export Canvas's gradebook and give it with --gradebook"
    contains "$OUT" 'the zip has no place for chency (103)'
    contains "$OUT" '1 file in the zip will be named like a hand-in that is not text'
    local zip=out/upload/canvas-feedback.zip
    [ "$(unzipped $zip | xargs)" = "$(echo {adamsann_LATE_101_9001_linked.py,bergbo_102_9002_hw.zip,dahldi_104_9004_scan.pdf}_feedback.txt)" ]
    unzipped $zip adamsann_LATE_101_9001_linked.py_feedback.txt >returned.py
    contains "$(<returned.py)" '# Grade     100 of 100'
    judge 0 run p returned.py
    unzipped $zip bergbo_102_9002_hw.zip_feedback.txt >returned.zip
    unzipped returned.zip feedback.html | cmp - out/feedback-html/bergbo-102.html

    put export.csv 'Student,ID,Section,Lab (7)' '"Adams, Ann",101,A,'
    judge 0 grade p canvas -o out --gradebook export.csv
    cmp out/gradebook.csv out/upload/canvas-grades.csv
}

@test "Brightspace gets only ids and grades, and feedback in the folder of the last attempt" {
    small_class
    doubler 'space/11-5 - Ann Adams - Sep 20, 2026 935 PM/a.py' 'n * 2'
    doubler 'space/11-5 - Ann Adams - Sep 9, 2026 935 PM/a.py' 0
    doubler 'space/12-5 - Bo Berg - Sep 20, 2026 935 PM - a.py' 'min(n, 3) * 2'
    put export.csv 'OrgDefinedId,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,p Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator' \
        '#1,Adams,Ann,3,,#' '#2,Berg,Bo,4,,#' '#3,Chen,Cy,5,,#'
    judge 0 grade p space -o out --gradebook export.csv
    [ "$(tr -d '\r' <out/upload/brightspace-grades.csv)" = $'\xef\xbb\xbfOrgDefinedId,p Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#1,10,#\n#2,7.5,#' ]
    [ "$(unzipped out/upload/brightspace-feedback.zip)" = "$(printf '%s - Sep 20, 2026 935 PM/feedback.html\n' '11-5 - Ann Adams' '12-5 - Bo Berg')" ]

    # Files of a platform that the class is no longer from do not stay.
    judge 0 grade p class -o out
    [ -z "$(ls out/upload)" ]
    lacks "$OUT" Upload
}

@test "Blackboard gets one column of grades, with the feedback after it" {
    small_class
    local title='p [Total Pts: 10 Score] |4095'
    printf '%s\n' "Last Name,First Name,Username,$title,Grading Notes,Feedback to Learner" 'A,Ann,ann,Needs Grading,late,' \
        'B,Bob,bob,,,See me' 'C,Cy,cy,,,' | tr , '\t' | iconv -t UTF-16 >export.xls
    judge 0 grade p class -o out --gradebook export.xls
    OUT=$(cells out/upload/blackboard-grades.csv Username "$title" 'Grading Notes' 'Feedback Format' 'Feedback to Learner')
    [[ $OUT == 'ann|10|late|SMART_TEXT|<pre>Student   ann<br>'*$'</pre>\nbob|7.5||SMART_TEXT|See me' ]]
    contains "$(<out/upload/blackboard-grades.csv)" '"A","Ann","ann","10",'
}

# workbook FILE PYTHON: the code fills in `sheet` of `book`.
workbook() {
    /usr/bin/python3 -I -c "import datetime, openpyxl, sys
book = openpyxl.Workbook()
sheet = book.active
$2
book.save(sys.argv[1])" "$1"
}

@test "a roster, a gradebook and overrides may be workbooks" {
    /usr/bin/python3 -c 'import openpyxl' || skip 'python3-openpyxl is not installed'
    small_class
    put openpyxl.py 'open("taken", "w")'
    workbook roster.xlsx 'sheet["B2"] = "Week 1"
for row in [("Name", "ID"), ("ann", 1), ("bob", 2), ("Zoë, \"Z\"", 7)]: sheet.append((None, *row))
sheet["C6"].number_format = "000"
sheet.row_dimensions[6].hidden = True'
    workbook export.xlsx 'for row in [("Student", "ID", "Section", "Lab (7)"), ("Points Possible", None, None, 10.0),
    ("ann", 1, "A"), ("bob", 2, "A")]: sheet.append(row)'
    workbook marks.xlsx 'sheet.append(("student", "grade", "due_at"))
sheet.append(("bob", 0.1 + 0.2 + 60, datetime.date(2026, 9, 25)))'
    judge 0 grade p class -o out --roster roster.xlsx --gradebook export.xlsx --overrides marks.xlsx
    [ "$(cells out/grades.csv name id grade)" = $'ann|ann|100\nbob|bob|60.3\nZoë, "Z"|007|' ]
    [ "$(cells out/upload/canvas-grades.csv 'Lab (7)' | xargs)" = '10 10 6.03' ]
    contains "$(<out/feedback/bob.txt)" $'Extension until 2026-09-25\n'
    [ ! -e taken ]

    workbook notes.xlsx 'sheet.append(("name",))
book.active = book.create_sheet("Notes")'
    refused 'only its sheet "Notes" is read' grade p class -o out --roster notes.xlsx
    head -c 2000 roster.xlsx >cut.xlsx
    refused 'cut.xlsx: it is not a whole .xlsx workbook' grade p class -o out --roster cut.xlsx
}

@test "one member's marks stay out of a file that may reach a whole Canvas group" {
    small_class
    mkdir canvas
    cp class/ann.py canvas/redteam_11_901_main.py
    cp class/ann.py canvas/chency_13_903_main.py
    put canvas.csv 'Student,ID,SIS User ID,SIS Login ID,Section,p (7)' '    Points Possible,,,,,100' \
        '"Adams, Ann",11,,,A,' '"Berg, Bo",12,,,A,' '"Chen, Cy",13,,,A,'
    put out/overrides.csv student,grade,comment '11,40,A medical note' 12,90, 13,,Good
    judge 0 grade p canvas -o out --gradebook canvas.csv
    contains "$OUT" '(11) may reach a whole group'
    [ "$(unzipped out/upload/canvas-feedback.zip)" = chency_13_903_main.py_feedback.txt ]
}
