# Small CMS tasks that a test writes for itself, in the folder t. Load packages first.

CMS=$TESTDATA/cms

# task LINE...: starts a task that uses stdin and stdout, with these further lines in its task.yaml.
task() {
    rm -rf t
    put t/task.yaml 'name: twice' 'time_limit: 5' 'infile: ""' 'outfile: ""' "$@"
}

# tests INPUT=ANSWER...: these may have escapes such as \n.
tests() {
    local test number=0
    mkdir -p t/input t/output
    for test; do
        printf '%b\n' "${test%=*}" >"t/input/input$number.txt"
        printf '%b\n' "${test#*=}" >"t/output/output$number.txt"
        number=$((number + 1))
    done
}

# use_tool FIXTURE
use_tool() {
    mkdir -p t/check
    cp "$CMS/$1" t/check/
}
