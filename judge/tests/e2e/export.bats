# Exporting problems to DOMjudge and Kattis. An export judges its examples on both forms, so each
# "N examples get the same result" below is a comparison of the two.
# shellcheck disable=SC2016 # statements have dollars

load helpers
load packages

# unpack ZIP FOLDER
unpack() {
    python3 -m zipfile -e "$1" "$2"
}

# holds FILE PART...
holds() {
    local part
    for part in "${@:2}"; do contains "$(<"$1")" "$part"; done
}

# solution FILE EXPRESSION: a program that prints this, of the number n.
solution() {
    put "$1" 'n = int(input())' "print($2)"
}

# polygon JUDGING_ATTRIBUTES TESTS GROUPS ASSETS: the package p, whose inputs are 1, 2, 3 and so on.
polygon() {
    local n
    for ((n = 1; n <= $(grep -o '<test' <<<"$2" | wc -l); n++)); do
        put "p/tests/0$n" "$n"$'\r'
        put "p/tests/0$n.a" $((2 * n))
    done
    put p/check.py 'import sys' 'out, answer = (open(name).read().strip() for name in sys.argv[2:4])' \
        'said = {answer: "ok", "half": "points 50", "five": "points 5", "fail": "FAIL"}' \
        'word = said.get(out, "wrong answer")' 'print(word, file=sys.stderr)' \
        'sys.exit({"o": 0, "w": 1, "F": 3, "p": 7}[word[0]])'
    put p/problem.xml "<problem><judging $1><testset name='tests'><time-limit>2000</time-limit>" \
        '<memory-limit>268435456</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>' \
        "<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>$2</tests>" \
        "<groups>$3</groups></testset></judging>" \
        "<assets><checker><source path='check.py'/></checker>$4</assets></problem>"
}

# tagged TAG NAME EXPRESSION: writes a solution into p, and prints its element.
tagged() {
    solution "p/$2.py" "$3"
    echo "<solution tag='$1'><source path='$2.py'/></solution>"
}

@test "what judge new writes goes to both systems, in the form that each reads" {
    needs python3
    modern sums
    judge 0 export sums --to kattis
    [ "$OUT" = 'Made kattis/sums, with a time limit of 1 s. 2 examples get the same result from it.' ]
    holds kattis/sums/problem.yaml 'problem_format_version: 2023-07-draft' 'time_limit: 1' \
        "$(grep uuid sums/problem.yaml)"
    cmp {.,kattis}/sums/statement/problem.en.md
    [ "$(ls kattis/sums/data)" = $'sample\nsecret' ]
    judge 0 verify kattis/sums

    judge 0 export sums --to domjudge -o out/A.zip
    unpack out/A.zip a
    [ "$(<a/.timelimit)" = 1 ]
    holds a/problem.html 'Add up some numbers' '<dd>1 s</dd>'
    lacks "$(<a/problem.html)" Cases
    [ -f a/submissions/wrong_answer/overflows.c ]
    contains "$(python3 -m zipfile -l out/A.zip)" 'submissions/accepted/ '
}

@test "a loss stops the export until it is accepted, and what it changes is said" {
    needs python3
    package
    add_case secret/1 1 2
    add_case secret/2 2 4 'args: [x]'
    put p/judge.yaml 'repeat: {runs: 2}'
    solution p/submissions/accepted/right.py '2 * n'
    solution p/submissions/wrong_answer/two.py 2
    solution p/submissions/wrong_answer/zero.py 0
    judge 2 export p --to kattis --accept-loss repeat
    contains "$ERR" 'p loses "cases": cases that give the program arguments, such as secret/2'
    contains "$ERR" 'give --accept-loss repeat,cases'
    [ ! -e kattis ]
    judge 0 export p --to kattis --accept-loss repeat --accept-loss cases
    contains "$ERR" 'p loses "repeat"'
    contains "$ERR" 'wrong_answer/two.py gets WA, but AC in the export, and is left out'
    contains "$ERR" 'wrong_answer/zero.py is left out, as a single run may pass by chance'
    [ "$(ls kattis/p/submissions)" = accepted ]
}

@test "an example that changes for no known reason stops the export" {
    needs python3
    package
    add_case secret/1 1 2
    put p/output_validator/peeks.py 'import os, sys' 'sys.exit(42 if os.listdir() else 43)'
    solution p/submissions/accepted/right.py '2 * n'
    judge 2 export p --to domjudge
    contains "$ERR" 'p loses "examples": accepted/right.py gets AC, but WA in the export'
    put p/output_validator/peeks.py 'exit(1)'
    judge 3 export p --to domjudge --accept-loss examples
    contains "$ERR" 'accepted/right.py gets JE: secret/1: the validator exited with code 1'
    [ ! -e domjudge ]
}

@test "nothing is overwritten, and a failure leaves nothing" {
    modern one
    modern two
    mkdir -p out/two scratch
    refused 'out/two already exists' export one two --to kattis -o out
    refused 'try -o one-kattis/one' export one --to kattis -o one-kattis
    refused 'give -o a folder' export one two --to domjudge -o both.zip
    refused 'both one and one would become' export one one --to kattis
    refused '--accept-loss has no "all"' export one --to kattis --accept-loss all
    refused 'takes one assignment' export one two --to students
    put two/output_validator/broken.c 'oops'
    TMPDIR=$WORK/scratch judge 3 export one two --to kattis -o new/set
    contains "$ERR" 'two cannot be exported: output_validator does not compile'
    [ "$(find out scratch | sort)" = $'out\nout/two\nscratch' ]
    [ ! -e new ]
}

@test "groups, their requirements and a validator's multipliers give the same scores" {
    needs python3
    package 'type: scoring' 'constants: {half: 0.5}'
    add_case sample/1 1 2
    add_case secret/a/1 2 4
    add_case secret/b/1 3 6
    add_case secret/b/2 4 8
    put p/data/secret/a/test_group.yaml 'max_score: 40'
    put p/data/secret/b/test_group.yaml 'max_score: 60' 'score_aggregation: sum' 'require_pass: secret/a'
    put p/output_validator/lib/share.py 'HALF = {{half}}'
    put p/output_validator/__main__.py 'import sys' 'from lib.share import HALF' 'out = input()' \
        'if out == "half": print(HALF, file=open(sys.argv[3] + "score_multiplier.txt", "w"))' \
        'sys.exit(42 if out in ("half", open(sys.argv[2]).read().strip()) else 43)'
    solution p/submissions/accepted/right.py '2 * n'
    solution p/submissions/wrong_answer/some.py '{3: "half", 4: 0}.get(n, 2 * n)'
    solution p/submissions/wrong_answer/barred.py '0 if n == 2 else 2 * n'
    judge 0 export p --to kattis
    contains "$OUT" '3 examples get the same'
    judge 1 run kattis/p kattis/p/submissions/partially_accepted/some.py --json
    record '.score == 55'
    [ -f kattis/p/submissions/wrong_answer/barred.py ]
    [ "$(readlink kattis/p/data/secret/b/1-required/a-1.in)" = ../../../secret/a/1.in ]

    judge 0 export p --to domjudge
    contains "$OUT" '3 examples get the same'
    unpack domjudge/p.zip d
    holds d/data/secret/b/2-own/2/testdata.yaml 'accept_score: 30'
    [ -z "$(find d/output_validators/validator -mindepth 1 -type d)" ]
    [ -f d/submissions/wrong_answer/some.py ]
}

@test "a testlib checker's points and percentages are carried, and so is its validator" {
    needs python3
    local attribute word assets
    put p/validate.py 'import sys' 'sys.exit(0 if sys.argv[-1] == "a" or int(input()) > 1 else 3)'
    for word in five half; do
        attribute=$([ $word = five ] || echo "treat-points-from-checker-as-percent='true'")
        assets="<validators><validator><source path='validate.py'/></validator></validators><solutions>"
        assets+="$(tagged main right '2 * n')$(tagged rejected near "'$word' if n < 3 else 0")</solutions>"
        polygon "$attribute" \
            "<test group='a' points='20'/><test group='b' points='30'/><test group='b' points='50'/>" \
            "<group name='a' points-policy='complete-group'/><group name='b' points-policy='each-test'/>" \
            "$assets"
        judge 0 export p --to kattis -o $word
        contains "$OUT" '2 examples get the same'
        judge 1 run $word p/near.py --json
        record ".score == {five: 5, half: 25}.$word"
    done
    [ "$(<half/data/secret/a/01.in)" = 1 ]
    solution fails.py '"fail"'
    judge 3 run half fails.py
    half/input_validators/validate/build
    run half/input_validators/validate/run --group a <<<1
    [ "$status" = 42 ]
    run half/input_validators/validate/run --group b <<<1
    [ "$status" = 43 ]
}

@test "a testlib interactor and its checker become one validator" {
    needs python3
    put p/talk.py 'import sys' 'print(open(sys.argv[1]).read().strip(), flush=True)' 'reply = input()' \
        'if reply == "rude": sys.exit("wrong answer")' 'print(reply, file=open(sys.argv[2], "w"))'
    local solutions
    solutions=$(tagged main right '2 * n')$(tagged wrong-answer off n)
    solutions+=$(tagged wrong-answer rude '"rude"')$(tagged runtime-error crashes 'n // 0')
    polygon '' "<test sample='true'/>" '' \
        "<interactor><source path='talk.py'/></interactor><solutions>$solutions</solutions>"
    judge 0 export p --to domjudge
    contains "$OUT" '4 examples get the same'
    unpack domjudge/p.zip d
    holds d/problem.yaml 'validation: custom interactive'
    [ "$(ls d/data)" = secret ]
}

@test "a legacy package keeps its credits, translations, images and attachments" {
    legacy old
    put old/problem.yaml 'name: 1984' 'author: Ann and Bo' 'source: Cup' 'source_url: https://a.example' \
        'license: cc0' 'keywords: sums 7' 'validator_flags: float_tolerance 1e-6'
    put old/problem_statement/problem.en.tex '\problemname{1984}\includegraphics{plot}'
    put old/problem_statement/problem.sv.tex '\problemname{Summa}'
    touch old/problem_statement/{plot.png,unused.png}
    put old/attachments/tool.py 'pass'
    judge 0 export old --to kattis
    holds kattis/old/problem.yaml 'en: "1984"' 'sv: "Summa"' 'authors: ["Ann", "Bo"]' 'license: "cc0"' \
        'url: "https://a.example"' 'keywords: ["sums", "7"]' 'uuid: "' 'time_limit: 1'
    holds kattis/old/data/secret/testdata.yaml 'output_validator_flags: "float_tolerance 1e-6"'
    [ "$(ls kattis/old/statement)" = $'plot.png\nproblem.en.tex\nproblem.sv.tex' ]
    [ -f kattis/old/attachments/tool.py ]
}

@test "an assignment's answers come from its reference, and its secrets stay out of the statement" {
    needs python3
    put hw/judge.yaml 'reference: twice.py' 'tests:' '- {input: "1", points: 1}' \
        '- {input: "2", points: 3, hidden: true}'
    put hw/README.md 'Double it.'
    solution hw/twice.py '2 * n'
    judge 0 export hw --to kattis
    contains "$OUT" '1 example gets the same'
    contains "$ERR" 'one that accepts anything'
    [ "$(cat kattis/hw/data/sample/*.ans)" = 2 ]
    [ "$(ls kattis/hw/statement)" = problem.en.md ]
    solution two.py 2
    judge 1 run kattis/hw two.py --json
    record '.score == 1 and .max_score == 4'
}
