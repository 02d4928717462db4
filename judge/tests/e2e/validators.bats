# The validators and graders that a package brings.

load helpers
load packages

# validate STATUS ANSWER ARGUMENTS [PROBLEM_LINE...]: judges the output 12 against that answer.
validate() {
    package "${@:4}"
    use_validator validator.py
    add_case secret/1 6 "$2" "output_validator_args: [$3]"
    judge "$1" run p "$FIXTURES/double.c" --json
}

@test "a custom validator decides, and its messages are kept" {
    validate 0 4 ''
    validate 1 5 'judgemessage.txt=no multiple, teammessage.txt=try again'
    record '.message == "secret/1: no multiple" and .cases[0].team_message == "try again\n"'
}

@test "a validator that breaks the protocol gives JE with its stderr, and no score" {
    for fault in exit=0 exit=1 abort; do
        validate 3 4 "$fault"
        record '.verdict == "JE" and .score == null and (.message | contains("a remark on stderr"))'
    done
}

@test "a validator that passes its time limit gives JE" {
    validate 3 4 spin 'limits: {time_limit: 1, validation_time: 1}'
    record '.message | contains("the validator passed the time limit")'
}

@test "a validator that hangs gives JE" {
    validate 3 4 sleep 'limits: {time_limit: 1, validation_time: 1}'
    record '.message | contains("the validator passed the wall-clock")'
}

@test "a validator that asks for a next pass and rejects gives JE" {
    validate 3 5 nextpass.in=1 'type: multi-pass'
    record '.message | contains("nextpass.in")'
}

@test "a validator that does not compile gives JE, never the default validator's verdict" {
    package
    add_case secret/1 6 12
    put p/output_validator/broken.c 'int main(void) { return missing; }'
    judge 3 run p "$FIXTURES/double.c" --json
    record '.verdict == "JE" and (.message | contains("broken.c:1"))'
}

@test "a validator works in a folder that holds the submission" {
    validate 0 4 need=double.c
}

@test "a validator's score or multiplier counts" {
    validate 0 4 score.txt=12.5 'type: scoring'
    record '.score == 12.5'
    validate 0 4 score_multiplier.txt=0.25 'type: scoring'
    record '.score == 25'
}

@test "a score that the rules forbid gives JE" {
    for fault in score.txt=many score.txt=101 score_multiplier.txt=2 'score.txt=1, score_multiplier.txt=1'; do
        validate 3 4 "$fault" 'type: scoring'
        record '.verdict == "JE" and .score == null'
    done
}

@test "a good answer and then a crash earns nothing, and is not validated" {
    package 'type: scoring'
    use_validator validator.py
    add_case secret/1 6 4 'output_validator_args: [abort]'
    put crash.py 'print(12, flush=True)' 'raise SystemExit(1)'
    judge 1 run p crash.py --json
    record '.verdict == "RTE" and .score == 0'
}

@test "a validator may be built and run by scripts" {
    package
    add_case secret/1 6 12
    put p/output_validator/check.c '#include <stdio.h>' \
        'int main(void) { int n; return scanf("%d", &n) == 1 && n == GOAL ? 42 : 43; }'
    put p/output_validator/build '#!/bin/sh' 'set -e' 'cc -DGOAL=12 -o check check.c' \
        "echo 'cat | \"\$(dirname \"\$0\")/check\"' >run" 'chmod +x run'
    judge 0 run p "$FIXTURES/double.c"
    add_case secret/1 7 12
    judge 1 run p "$FIXTURES/double.c"

    "$JUDGE" exec -q --sandbox landlock -- true </dev/null || skip 'this host has no Landlock'
    judge 1 run p "$FIXTURES/double.c" --sandbox landlock --no-cache
}

@test "a static validator judges the source" {
    package 'type: scoring'
    put p/data/secret/test_group.yaml 'static_validation_score: 40' 'static_validator_args: [goto]'
    add_case secret/1 6 12
    put p/static_validator/style.py 'import sys' 'language, entry, feedback, word = sys.argv[1:]' \
        'sys.exit(42 if language == "python3" and word not in open(entry).read() else 43)'
    put tidy.py 'print(12)'
    put untidy.py 'print(12) # goto'
    judge 0 run p tidy.py --json
    record '.score == 100'
    judge 1 run p untidy.py --json
    record '.score == 60'
}

@test "a legacy package's own grader gives the score" {
    put p/problem.yaml 'name: Test' 'type: scoring'
    put p/data/secret/testdata.yaml 'grading: custom' 'grader_flags: 7' 'on_reject: continue'
    add_case secret/1 1 2
    add_case secret/2 2 5
    add_case secret/3 3 6
    put p/graders/count.py 'import sys' \
        'print("AC", int(sys.argv[1]) * sum(line.startswith("AC") for line in sys.stdin))'
    judge 1 run p "$FIXTURES/double.c" --json -t 1
    record '.score == 14'

    put p/graders/count.py 'print("perhaps")'
    judge 3 run p "$FIXTURES/double.c" --json -t 1
    record '.score == null and (.message | contains("the grader printed \"perhaps\""))'
}
