# judge grade: each platform's download, and each kind of hand-in.

load helpers
load packages
load grading

RIGHT='print(int(input()) * 2)'
WRONG='print(0)'

doubling_problem() {
    package
    add_case secret/1 21 42
}

# zip_up ARCHIVE FOLDER: compresses what is in FOLDER.
zip_up() {
    (cd "$2" && python3 -m zipfile -c "$WORK/$1" ./*)
}

# grade_download LAYOUT STUDENTS: expects the same of the folder class, its zip and its tar. A student
# is [name, id, verdict or status].
grade_download() {
    doubling_problem
    zip_up class.zip class
    tar -czf class.tar.gz class
    for class in class class.zip class.tar.gz; do
        judge 0 grade p $class -o out
        contains "$OUT" "$1"
        results "[.[] | [.student.name, .student.id, .verdict // .status]] == $2"
    done
}

# student NAME OUTCOME [PART]: expects this verdict or status, and PART in the message or a note.
student() {
    # shellcheck disable=SC2016 # these are jq's variables
    OUT=$(<out/results.jsonl) records 'map(select(.student.name == $name))[0] |
        (.verdict // .status) == $outcome and (.verdict != null or .score == null) and
        ([.message, .notes[]] | join("\n") | contains($part))' \
        --arg name "$1" --arg outcome "$2" --arg part "${3-}" || fail "expected: $*"
}

@test "a Canvas download" {
    put class/garcíalópezjosé_LATE_123_456_main-1.py "$RIGHT"
    put class/leeann_7_457_main.py "$RIGHT"
    put class/leeann_8_458_main.py "$WRONG"
    put class/wubo_9_link.html '<a href="https://example.org">mine</a>'
    put class/rubric.pdf ''
    grade_download Canvas '[["garcíalópezjosé", "123", "AC"], ["leeann", "7", "AC"],
        ["leeann", "8", "WA"], ["wubo", "9", "needs_review"]]'
    contains "$OUT" rubric.pdf
}

@test "a Moodle download" {
    put $'class/Jose\xcc\x81_4711_assignsubmission_file/main.py' "$RIGHT"
    put class/Participant_12_assignsubmission_file_/main.py "$WRONG"
    put class/李明_13_assignsubmission_file_main.py "$RIGHT"
    grade_download Moodle '[["José", "4711", "AC"], ["Participant", "12", "WA"], ["李明", "13", "AC"]]'
}

@test "a Blackboard download" {
    put 'class/Homework_3_j_garcia_attempt_2026-09-09-08-00-00_main.py' "$WRONG"
    put 'class/Homework_3_j_garcia_attempt_2026-09-20-21-35-07_last_attempt.py' "$RIGHT"
    put 'class/Homework_3_j_garcia_attempt_2026-09-20-21-35-07.txt' 'Name: José García (j_garcia)'
    put 'class/Homework_3_lee_attempt_2026-09-20-10-00-00.txt' 'Name: Kim Lee (lee)'
    grade_download Blackboard '[["José García", "j_garcia", "AC"], ["Kim Lee", "lee", "needs_review"]]'
}

@test "a Brightspace download" {
    put 'class/1234-5678 - José García - Sep 20, 2026 935 AM/main.py' "$WRONG"
    put 'class/1234-5678 - José García - Sep 20, 2026 1005 AM/main.py' "$RIGHT"
    put 'class/99-5678 - Kim Lee - Sep 20, 2026 935 PM - main.py' "$RIGHT"
    put 'class/99-5678 - Kim Lee - Oct 1, 2026 935 PM - main.py' "$WRONG"
    put class/index.html '<html></html>'
    grade_download Brightspace '[["José García", "1234", "AC"], ["Kim Lee", "99", "WA"]]'
}

@test "a Gradescope download" {
    put class/assignment_1_export/submission_22/main.py "$RIGHT"
    put class/assignment_1_export/submission_metadata.yml '---' 'submission_22:' '  :submitters:' \
        '  - :name: José García' "    :sid: '007'" '    :email: jose@example.org' \
        '  - :name: Kim Lee' '    :email: kim@example.org' \
        '  :created_at: 2026-09-20 21:35:07.000000000 Z'
    grade_download Gradescope '[["José García", "007", "AC"], ["Kim Lee", "kim@example.org", "AC"]]'
}

@test "a plain class" {
    put class/alice/main.py "$RIGHT"
    put class/alice/.git/hooks/update.py "$WRONG"
    put class/alice/__MACOSX/._main.py ''
    put class/bob.py "$WRONG"
    put inner/week3/main.py "$RIGHT"
    zip_up class/carol.zip inner
    tar -czf class/dan.tar.gz -C class carol.zip
    mkdir class/eve
    grade_download plain '[["alice", "alice", "AC"], ["bob", "bob", "WA"], ["carol", "carol", "AC"],
        ["dan", "dan", "AC"], ["eve", "eve", "missing"]]'
    student dan AC "unpacked dan.tar.gz/carol.zip"
    refused "is a problem and not a class" grade p p -o out
}

@test "hand-ins are repaired, explained or sent to review, and stay as they were" {
    doubling_problem
    cp -r "$TESTDATA/classes/habits" class
    mkdir class/{bom,utf-16,windows-1252}
    { printf '\xef\xbb\xbf' && cat class/java-copy/Main-1.java; } >class/bom/Main.java
    for file in class/header/*; do
        iconv -t UTF-16 "$file" >"class/utf-16/${file##*/}"
    done
    put class/windows-1252/main.py $'# Jos\xe9' "$RIGHT"
    put class/screenshot.png $'\x89PNG'
    cp -r class before

    judge 0 grade p class -o out
    diff -r before class
    student bom AC "byte-order mark"
    student utf-16 AC "converted cards-1.h, which was saved with UTF-16"
    student windows-1252 AC "from Windows-1252"
    student java-copy AC "renamed Main-1.java to Main.java"
    student java-package AC "package school.week3"
    student header AC "built main-1.c and cards.c together"
    student included AC "not to be compiled alone"
    student module AC "renamed cards-1.py to cards.py"
    student copies AC "chose a (1).c over a.c"
    student text AC "renamed main.c.txt to main.c"
    student capital-c AC "renamed MAIN.C to MAIN.c"
    student capital-cpp AC "was taken as C++"
    student curly CE "main.c:6: has curly quotes"
    student empty needs_review "main.c is empty"
    student link needs_review "holds only a link"
    student pdf needs_review "only pdf.pdf"
    student screenshot needs_review "only screenshot.png"
}

@test "conio.h and scanf_s are explained, or stood in for" {
    doubling_problem
    judge 0 grade p "$TESTDATA/classes/windows" -o out
    student conio CE "conio.c:2: conio.h comes only with Windows compilers"
    student secure CE "secure.c:7: sscanf_s comes only with Microsoft's compiler"
    put policy.yaml 'forgive: {windows_c: true}'
    judge 0 grade p "$TESTDATA/classes/windows" -o out --policy policy.yaml
    student conio AC "supplied a stand-in for conio.h"
    student secure AC "supplied a stand-in for sscanf_s"
    student secure-cpp AC
}

@test "files are matched to problems by name" {
    doubling_problem
    cp -r p double-it
    put class/ann/DoubleIt.py "$RIGHT"
    put class/ann/P/main.py "$WRONG"
    put class/bo/bo_double_it.py "$RIGHT"
    put class/cy/main.py "$RIGHT"
    judge 0 grade double-it p class -o out
    results '[.[] | .verdict // .status] ==
        ["AC", "WA", "AC", "missing", "needs_review", "needs_review"]'
}

@test "a bad archive costs only its student, and leaves nothing behind" {
    doubling_problem
    put answer.py "$RIGHT"
    mkdir class scratch
    cp answer.py class/good.py
    tar -cPf class/climbing.tar --transform 's|^|../../|' answer.py
    ln -s "$WORK/answer.py" main.py
    tar -cf class/link.tar main.py
    truncate -s 100M large.py
    tar -cSf class/large.tar large.py
    truncate -s 1T film.mp4
    tar -cSf class/endless.tar answer.py film.mp4
    cp answer.py layer.py && tar -cf layer.tar layer.py
    for _ in 1 2 3 4; do
        tar -cf next.tar layer.tar && mv next.tar layer.tar
    done
    mv layer.tar class/nested.tar
    zip_up class.zip class
    head -c 100 class.zip >class/cut.zip
    zip_up class.zip class

    TMPDIR=$WORK/scratch judge 0 grade p class.zip -o out
    student good AC
    student climbing needs_review "leads out of the archive"
    student link needs_review "is a link"
    student large needs_review "past the limit of 64 MiB"
    student endless needs_review "256 MiB in archives"
    student nested needs_review "is an archive inside 4 others"
    student cut needs_review "not a whole zip or tar"
    [ -z "$(ls -A scratch)" ]
}

@test "a zip64 that was written as a stream, with a comment" {
    doubling_problem
    python3 - "$RIGHT" <<'END' | cat >class.zip
import sys, zipfile
zipfile.ZIP64_LIMIT = 0
with zipfile.ZipFile(sys.stdout.buffer, "w") as archive:
    archive.writestr("ann.py", sys.argv[1], zipfile.ZIP_STORED)
    archive.writestr("bo.py", sys.argv[1] + "\n#" * 100000, zipfile.ZIP_DEFLATED)
    archive.comment = b"from the platform"
END
    judge 0 grade p class.zip -o out
    grades 'ann=100 bo=100'
}
