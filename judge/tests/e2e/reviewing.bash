# For tests of judge review. Load packages and grading first.

# start_review [FOLDER [COMMAND...]]: serves out, or FOLDER, perhaps under COMMAND. The files
# address and server.pid say where. It fails if the server ends instead.
start_review() {
    rm -f server.log
    "${@:2}" "$JUDGE" review "${1-out}" >server.log 2>&1 </dev/null 3>&- &
    echo $! >server.pid
    disown # or bash tells of each one that is killed
    await has_started_or_ended && [ -s address ]
}

has_started_or_ended() {
    grep -so 'http://[^ ]*' server.log >address || has_ended "$(<server.pid)"
}

has_ended() {
    [[ $(ps -o stat= -p "$1") != [^Z]* ]]
}

# stop_review [SIGNAL]: sets OUT to what the server printed.
stop_review() {
    local pid
    pid=$(<server.pid)
    rm server.pid
    kill "-${1-TERM}" "$pid"
    await has_ended "$pid"
    OUT=$(<server.log)
}

teardown() {
    [ ! -e "$WORK/server.pid" ] || kill -KILL "$(<"$WORK/server.pid")" 2>/dev/null || true
}

# request STATUS PATH [CURL_OPTION...]: PATH follows the address. Sets OUT to the answer.
request() {
    local status
    status=$(curl -s --noproxy '*' --path-as-is -o answer -w '%{http_code}' "${@:3}" "$(<address)$2") || true
    OUT=$(cat answer 2>/dev/null) || true
    [[ $status == @($1) ]] || fail "$2 gave $status, expected $1"
}

# save STATUS STUDENT FIELD VALUE [WAS [PROBLEM]]
save() {
    jq -n '$ARGS.positional | {edits: [{student: .[0], field: .[1], value: .[2], was: (.[3] // ""),
        problem: .[4]}]}' --args -- "${@:2}" >edit.json
    request "$1" sync --data-binary @edit.json
}

# state FILTER: whether the jq filter holds for the server's state.
state() {
    request 200 sync -d '{}' && jq -e "$1" <<<"$OUT" >/dev/null
}

settled() {
    await state '.files_are_current and (.is_judging | not)'
}

# unzipped ZIP [NAME]: prints the names in it, or one file.
unzipped() {
    python3 -c 'import sys, zipfile
archive = zipfile.ZipFile(sys.argv[1])
names = "".join(name + "\n" for name in archive.namelist()).encode()
sys.stdout.buffer.write(archive.read(sys.argv[2]) if sys.argv[2:] else names)' "$@"
}

# cells FILE COLUMN...: prints those columns of each row of a table, with bars between them.
cells() {
    python3 -c 'import csv, sys
for row in csv.DictReader(open(sys.argv[1], encoding="utf-8-sig", newline="")):
    print("|".join(row[title] or "" for title in sys.argv[2:]))' "$@"
}

# An assignment hw with a rubric, for those who double a number.
rubric_assignment() {
    put hw/judge.yaml 'rubric: {style: 10}' 'tests:' '  - {input: "1", output: "2", points: 20}' \
        '  - {input: "4", output: "8", points: 20}' \
        '  - {input: "4321", output: "8642", points: 50, hidden: true}'
}

# A Moodle class on it, in GRADE. Bob and Cy make one mistake, Cy is late, Dee has two programs, and
# Eve has none.
moodle_class() {
    local row='Participant %s,%s,Submitted for grading,,20.00,Yes,"%s September 2026, 9:35 PM",-,\n'
    rubric_assignment
    doubler 'class/Ann Adams_1_assignsubmission_file/main.py' 'n * 2'
    doubler 'class/Bob Berg_2_assignsubmission_file/main.py' 'min(n, 3) * 2'
    doubler 'class/Cy Chen_3_assignsubmission_file/main.py' '2 * min(n, 3)'
    doubler 'class/Dée Dahl_4_assignsubmission_file/one.py' 'n'
    doubler 'class/Dée Dahl_4_assignsubmission_file/two.py' 'n + n'
    put sheet.csv 'Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments'
    # shellcheck disable=SC2059 # it is the format
    printf "$row" 1 'Ann Adams' 20 2 'Bob Berg' 20 3 'Cy Chen' 22 4 'Dée Dahl' 20 >>sheet.csv
    echo 'Participant 5,Eve Ek,No submission,,20.00,Yes,-,-,' >>sheet.csv
    put policy.yaml 'late: {due: 2026-09-20, percent_per_day: 10}'
    # shellcheck disable=SC2034 # the tests use it
    GRADE=(grade hw class -o out --gradebook sheet.csv --policy policy.yaml --no-diagnose)
}

# No test may open the user's own browser.
unset BROWSER DISPLAY WAYLAND_DISPLAY
