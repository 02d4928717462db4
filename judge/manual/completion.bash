# Completes the command line of judge in bash. The program itself says what may come next.
# shellcheck shell=bash

# Sets `words` to the arguments up to the cursor, without quotes, and --flag=value as two words.
_judge_words() {
    local index word
    words=()
    for ((index = 1; index <= COMP_CWORD; index++)); do
        word=${COMP_WORDS[index]}
        ((index < COMP_CWORD)) || word=$1
        if [[ ${COMP_WORDS[index]} == = && ${COMP_WORDS[index - 1]} == --* ]]; then
            ((index < COMP_CWORD)) || words+=('')
        else
            words+=("${word//[\\\"\']/}")
        fi
    done
}

_judge() {
    local program=${1/#\~\//$HOME/} words answer found=() candidate
    _judge_words "$2"
    mapfile -t answer < <("$program" --complete "${words[@]}" 2>/dev/null)
    [[ $3 != *[\<\>] ]] || answer=(file)
    [[ -z ${answer[0]-} ]] || mapfile -t found < <(compgen -A "${answer[0]}" -- "$2")

    # Readline quotes file names, but would leave a $ bare in a name that is no file's.
    if ((${#found[@]} > 0)); then
        compopt -o filenames
        COMPREPLY=("${answer[@]:1}" "${found[@]}")
        return
    fi
    COMPREPLY=()
    for candidate in "${answer[@]:1}"; do
        printf -v candidate %q "$candidate"
        COMPREPLY+=("$candidate")
    done
}

complete -F _judge judge
