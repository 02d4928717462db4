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
