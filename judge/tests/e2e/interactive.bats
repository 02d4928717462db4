# Interactive and multi-pass problems.

load helpers
load packages

# interact STATUS VALIDATOR_BEHAVIOUR PLAYER_BEHAVIOUR [FLAG...]
interact() {
    package 'type: interactive'
    use_validator interactor.py
    add_case secret/1 "$2" '' "args: [$3]"
    judge "$1" run p "$FIXTURES/player.c" --json "${@:4}"
}

@test "a right dialogue is accepted, however long" {
    interact 0 many play -t 10
    record '.verdict == "AC"'
}

@test "a validator that rejects is not overruled by the crash that follows" {
    interact 1 play wrong-then-crash
    record '.verdict == "WA" and (.message | contains("expected 2, got"))'
}

@test "a validator that rejects is not overruled by the spinning that follows" {
    interact 1 play wrong-then-spin -t 10
    record '.verdict == "WA" and .cases[0].cpu_ms < 5000'
}

@test "a submission that crashes first gets RTE" {
    interact 1 play crash
    record '.verdict == "RTE" and .cases[0].signal == 6'
}

@test "a crash is RTE even if the validator has closed its output" {
    interact 1 close crash
    record '.verdict == "RTE"'
}

@test "a submission that spins first gets TLE" {
    interact 1 play spin -t 0.3
    record '.verdict == "TLE" and (.cases[0].wall_clock | not)'
}

@test "one more line after acceptance gives the same verdict every time" {
    package 'type: interactive'
    use_validator interactor.py
    for number in $(seq "${INTERACTIONS:-50}"); do
        add_case "secret/$number" play "$number" 'args: [one-more-line]'
    done
    judge 0 run p "$FIXTURES/player.c" --json --all
    record "[.cases[] | select(.verdict == \"AC\")] | length == ${INTERACTIONS:-50}"
}

@test "a validator that writes to a submission that has left still decides" {
    interact 0 flood exit
    interact 1 play exit
    record '.verdict == "WA"'
}

@test "a submission may read to the end before it answers" {
    interact 0 close read-to-end
}

@test "a submission may close its output and then wait for the validator" {
    interact 0 drain close-then-read
}

@test "a rejection for a closed output does not hide how the submission then ends" {
    interact 1 drain close-then-crash
    record '.verdict == "RTE"'
    interact 1 drain close-then-sleep -t 0.1
    record '.verdict == "TLE" and .cases[0].wall_clock'
    interact 1 drain close-then-exit
    record '.verdict == "WA"'
}

@test "a submission that never flushes gets TLE and the advice to flush" {
    interact 1 play no-flush -t 0.1
    record '.verdict == "TLE" and .cases[0].wall_clock and (.message | contains("flush"))'
}

@test "a submission that waits for a busy CPU is not taken for one that never flushes" {
    local core crowd=() status=0
    interact 0 play ponder -t 0.3 # compiled in peace
    core=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
    for _ in {1..14}; do
        # shellcheck disable=SC2016 # the inner shell expands it
        setsid taskset -c "$core" bash -c 'while ((SECONDS < 30)); do :; done' 3>&- &
        crowd+=($!)
    done
    taskset -c "$core" "$JUDGE" run p "$FIXTURES/player.c" -t 0.3 || status=$?
    kill "${crowd[@]}" || true
    [ "$status" = 0 ]
}

@test "a validator thinks on its own clock" {
    interact 0 think play -t 0.3
}

@test "acceptance does not excuse a bad exit or a submission that stays" {
    interact 1 play right-then-fail
    record '.verdict == "RTE" and .cases[0].exit_code == 1'
    interact 1 play right-then-sleep -t 0.1
    record '.verdict == "TLE" and .cases[0].wall_clock'
}

@test "an interactive validator that crashes gives JE with its stderr" {
    interact 3 crash play
    record '.verdict == "JE" and (.cases[0].judge_message | contains("the validator is broken"))'
}

@test "passes follow one another, and share the feedback folder" {
    package 'type: multi-pass' 'limits: {time_limit: 1, validation_passes: 3}'
    use_validator passes.py
    add_case secret/1 1 8
    judge 0 run p "$FIXTURES/double.c" --json
    record '.cases[0].judge_message == "1 gave 2\n2 gave 4\n4 gave 8\n"'

    put late.py 'n = int(input())' 'print(2 * n if n < 4 else 0)'
    judge 1 run p late.py --json
    record '.verdict == "WA" and (.cases[0].judge_message | endswith("4 gave 0\n"))'
}

@test "passes may be interactive" {
    package 'type: [interactive, multi-pass]'
    use_validator passes.py
    add_case secret/1 1 4 'output_validator_args: [interactive]'
    judge 0 run p "$FIXTURES/double.c" --json
    record '.cases[0].judge_message == "1 gave 2\n2 gave 4\n"'
}

@test "more passes than the problem allows is JE" {
    package 'type: multi-pass'
    use_validator passes.py
    add_case secret/1 1 8
    judge 3 run p "$FIXTURES/double.c" --json
    record '.verdict == "JE" and (.message | contains("pass 3, past the limit of 2"))'
}
