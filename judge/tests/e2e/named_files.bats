# Problems whose submissions read and write files in place of stdin and stdout.

load helpers
load packages
load ways

NAMES=(--input-file task.in --output-file task.out)

setup_file() {
    find_ways
}

# files_row INPUT VERDICT WORDING [OPTION...]
files_row() {
    row named_files.c "$1" "$2" "$3" "${NAMES[@]}" --no-diagnose "${@:4}"
}

@test "the output file is judged whatever its mode is, and stdout is not" {
    cases right closed
    in_every_way gives AC '' named_files.c "${NAMES[@]}"
    ANSWER=other files_row right WA 'expected "other", got "ok"'
}

@test "a missing output file is a WA that says so, even where the answer is empty" {
    ANSWER='' files_row nothing WA 'did not write the file task.out$'
    files_row stdout WA 'task.out; it printed to stdout instead'
    judge 1 run cases "$PROGRAMS/named_files.c" "${NAMES[@]}"
    lacks "$OUT" 'there is no output'
    ALSO='.notes == ["the input is in the file task.in, and stdin is empty"]' \
        files_row crash RTE 'exited with code 3'
}

@test "an output file that is not regular is neither followed nor waited for" {
    cases link fifo folder
    ALSO='[.cases[].message | split(" ")[3]] == ["link,", "FIFO", "folder,"]' \
        in_every_way gives WA 'not a regular file' named_files.c "${NAMES[@]}" --no-diagnose
}

@test "the output file counts toward the output limit, and the input file does not" {
    files_row "right$(printf '%3000000s' '')" AC '' --output-limit 1
    files_row "large$(printf '%3000000s' '')" OLE 'counts files too' --output-limit 1
}

@test "no output file is left over from another case, or from the submission's folder" {
    cases right nothing
    put mine/task.out ok
    put mine/task.in right
    cp "$PROGRAMS/named_files.c" mine/
    judge 1 run cases mine "${NAMES[@]}" -j 1 --json
    record '[.cases[].verdict] == ["AC", "WA"]'
}

@test "either file may be named alone, and a flag overrides judge.yaml" {
    cases ok
    put reads.py 'print(open("a").read())'
    put writes.py 'open("b", "w").write(input())'
    put cases/judge.yaml 'input_file: a'
    judge 0 run cases reads.py
    judge 0 run cases writes.py --input-file stdin --output-file b
    refused 'the output file needs a plain name' run cases writes.py --output-file ../b
}

@test "named files work with a package's validator, in a folder that is otherwise read-only" {
    package
    use_validator validator.py
    add_case secret/1 6 4
    add_case secret/2 7 4
    put p/judge.yaml 'input_file: a' 'output_file: b' 'repeat: {runs: 2, cases: secret/2}'
    put mine.py 'open("b", "w").write(str(2 * int(open("a").read())))'
    judge 1 run p mine.py --json
    record '[.cases[].verdict] == ["AC", "WA"] and .cases[1].runs == 2'
}

@test "each pass finds its own input in the file" {
    package 'type: multi-pass'
    add_case secret/1 first second
    put p/judge.yaml 'input_file: a' 'output_file: b'
    put p/output_validator/check.py 'import sys' 'said = input()' \
        'if said == "first": open(sys.argv[3] + "nextpass.in", "w").write("second")' \
        'else: open(sys.argv[3] + "teammessage.txt", "w").write(said)' 'sys.exit(42)'
    put mine.py 'open("b", "w").write(open("a").read())'
    judge 0 run p mine.py --json
    record '.cases[0].team_message == "second"'
}

@test "the reference uses the files too, and stored results depend on their names" {
    package
    put p/data/secret/1.in 6
    put p/submissions/accepted/a.py 'open("b", "w").write(str(2 * int(open("a").read())))'
    put p/judge.yaml 'reference: submissions/accepted/a.py' 'input_file: a' 'output_file: b'
    judge 0 gen p
    [ "$(<p/data/secret/1.ans)" = 12 ]
    judge 0 verify p --json
    records 'map(select(.type == "result").verdict) == ["AC"]'

    sed -i 's/output_file: b/output_file: c/' p/judge.yaml
    judge 1 verify p --json
    records 'map(select(.type == "result").verdict) == ["WA"]'
    rm p/data/secret/1.ans
    judge 1 gen p
    contains "$OUT" 'did not write the file c'
}
