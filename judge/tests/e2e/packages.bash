# Small 2025-09 packages that a test writes for itself, in the folder p.

FIXTURES=$TESTDATA/judging

# put PATH LINE...: writes a file, with its folders.
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# package LINE...: starts a package, with these further lines in its problem.yaml.
package() {
    put p/problem.yaml 'problem_format_version: 2025-09' 'name: Test' \
        'uuid: 5a1f2c3e-0000-4000-8000-000000000000' "$@"
    grep -q '^limits' p/problem.yaml || echo 'limits: {time_limit: 1}' >>p/problem.yaml
}

# add_case NAME INPUT ANSWER [YAML_LINE...]
add_case() {
    put "p/data/$1.in" "$2"
    put "p/data/$1.ans" "$3"
    [ $# = 3 ] || put "p/data/$1.yaml" "${@:4}"
}

# use_validator FIXTURE
use_validator() {
    mkdir -p p/output_validator
    cp "$FIXTURES/$1" p/output_validator/
}

# The rest serve the tests of verify and gen. Each package adds up numbers, as the template does.

# A 2025-09 package that verifies.
modern() {
    "$JUDGE" new "$1" >/dev/null
}

# A legacy package with three cases and no time limit.
legacy() {
    modern "$1"
    rm -r "$1"/{judge.yaml,generators,data/invalid_input,submissions/wrong_answer,statement}
    put "$1/problem.yaml" 'name: Sum'
    put "$1/problem_statement/problem.en.tex" '\problemname{Sum}'
}

# burner FILE ONE MANY: a right solution that first uses ONE ms of CPU time if there is one number,
# and MANY ms if there are a hundred.
burner() {
    put "$1" '#include <stdio.h>' '#include <time.h>' 'int main(void) {' \
        'long long n, x, sum = 0; scanf("%lld", &n);' \
        "long ms = n == 1 ? $2 : n == 100 ? $3 : 0;" \
        'while (clock() < ms * (CLOCKS_PER_SEC / 1000)) for (volatile int i = 0; i < 100000; i++);' \
        'while (scanf("%lld", &x) == 1) sum += x;' 'printf("%lld\n", sum); }'
}

# edit FILE SCRIPT: changes a file in place with sed, and keeps its inode and its timestamp.
edit() {
    cp -p "$1" "$WORK/.before"
    sed "$2" "$WORK/.before" >"$1"
    touch -r "$WORK/.before" "$1"
    if cmp -s "$1" "$WORK/.before"; then fail "$2 does not change $1"; fi
}

# finding LEVEL PART: expects a finding whose message holds PART.
finding() {
    # shellcheck disable=SC2016 # jq's variables
    records 'any(.type == "finding" and .level == $level and (.message | contains($part)))' \
        --arg level "$1" --arg part "$2"
}

# submission NAME FILTER: expects the jq filter to hold for that result.
submission() {
    records "map(select(.submission == \"$1\")) | length == 1 and (.[0] | $2)"
}
