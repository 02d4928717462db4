# For tests of assignments, in the folder hw. Load packages first.

# assignment: makes its judge.yaml of stdin.
assignment() {
    mkdir -p hw
    cat >hw/judge.yaml
}

# verdicts 'NAME=VERDICT, ...': expects these cases in the last record.
verdicts() {
    # shellcheck disable=SC2016 # this is jq's variable
    record '.cases | map("\(.name)=\(.verdict)") | join(", ") == $wanted' --arg wanted "$1"
}

# checks 'NAME=SCORE, ...': expects these checks in the last record, with "!" after a failed one.
checks() {
    # shellcheck disable=SC2016 # this is jq's variable
    record '.checks | map("\(.name)=\(.score)\(if .passed then "" else "!" end)") | join(", ")
        == $wanted' --arg wanted "$1"
}

# messages MESSAGE...: expects these of the checks in the last record, with "null" for none.
messages() {
    # shellcheck disable=SC2016 # this is jq's variable
    record '(.checks | map(.message // "null")) == $ARGS.positional' --args "$@"
}
