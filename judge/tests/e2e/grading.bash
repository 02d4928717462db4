# For tests of judge grade, on a problem p and a folder class. Load packages first.

# doubler PATH EXPRESSION: a program that reads n and prints the expression.
doubler() {
    put "$1" 'n = int(input())' "print($2)"
}

# A sample and four secret cases. Ann passes all, and Bob all but the last.
small_class() {
    package
    add_case sample/1 -1 -2
    for n in 1 2 3 4; do
        add_case "secret/$n" $n $((2 * n))
    done
    doubler class/ann.py 'n * 2'
    doubler class/bob.py 'min(n, 3) * 2'
}

# grades 'NAME=GRADE ...': expects these in out/grades.csv, where no name has a comma.
grades() {
    local actual
    actual=$(awk -F, 'NR > 1 { printf "%s%s=%s", (NR > 2 ? " " : ""), $1, $4 }' out/grades.csv)
    [ "$actual" = "$1" ] || fail "the grades are $actual, expected $1"
}

# results FILTER: expects the jq filter to hold for the array of records in out/results.jsonl.
results() {
    OUT=$(<out/results.jsonl) records "$1"
}
