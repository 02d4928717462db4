# Completion in bash. tests/cli/completion_test.c has the candidates for each kind of word.
# shellcheck disable=SC2016 # a name that must not be expanded

load helpers
load packages

@test "a tab completes the line in a real bash" {
    mkdir .bin 'out put' outside.d
    ln -s "$JUDGE" .bin/judge
    touch 'my file.c' outline.txt
    put 'problems/$(touch run) x/a b.in' 1
    put 'problems/$(touch run) x/a b.ans' 1
    local rows=(
        'judge veri' 'judge|verify'
        'judge run --tol' 'judge|run|--tolerance'
        'judge run --format ju' 'judge|run|--format|junit'
        'judge run --sandbox=lan' 'judge|run|--sandbox=landlock'
        'judge run --time=1 sortc' 'judge|run|--time=1|sortcards'
        'judge run sortcards my' 'judge|run|sortcards|my file.c'
        'judge run sortcards my\ f' 'judge|run|sortcards|my file.c'
        'judge run sortcards "my f' 'judge|run|sortcards|my file.c'
        'judge run --checker=my' 'judge|run|--checker=my file.c'
        'judge run sortcards sortc' 'judge|run|sortcards|sortc'
        'judge grade -o outs' 'judge|grade|-o|outside.d/'
        'judge grade -o outl' 'judge|grade|-o|outl'
        'judge show \$' 'judge|show|$(touch run) x'
        'judge run \$\(touch\ run\)\ x --case a' 'judge|run|$(touch run) x|--case|a b'
    ) typed=() expected=() index
    for ((index = 0; index < ${#rows[@]}; index += 2)); do
        typed+=("${rows[index]}") expected+=("${rows[index + 1]}")
    done
    PATH=$WORK/.bin:$PATH timeout 60 python3 "$BATS_TEST_DIRNAME/typist.py" \
        "$ROOT/judge/manual/completion.bash" "${typed[@]}" >actual 3>&-
    printf '%s\n' "${expected[@]}" | diff - actual
    [ ! -e run ]
}

@test "the formats that are offered are those that each command takes" {
    local name operands taken checked=0
    for name in $("$JUDGE" --complete ''); do
        [ -n "$("$JUDGE" --complete "$name" --format | tr -d '\n')" ] || continue
        for operands in '' a 'a b' 'a b -o c'; do
            # shellcheck disable=SC2086 # some number of words
            taken=$("$JUDGE" "$name" --format none $operands 2>&1 | sed -n 's/.*"none"; it has //p')
            [ -z "$taken" ] || break
        done
        OUT=$("$JUDGE" --complete "$name" --format '' | sort | xargs)
        [ "$OUT" = "$(tr -d , <<<"$taken" | xargs -n 1 | sort | xargs)" ] ||
            fail "$name takes $taken; see unusual_formats in cli/common/completion.c"
        checked=$((checked + 1))
    done
    [ "$checked" -ge 8 ]
}
