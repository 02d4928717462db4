# For tests in a browser. browser.py has the language of the steps.

# browse PLACE: takes the steps on stdin.
browse() {
    OUT=$(python3 -B "$BATS_TEST_DIRNAME/browser.py" "$1" 2>&1 3>&-) || fail "in $1 at $(tail -n 4 <<<"$OUT")"
}
