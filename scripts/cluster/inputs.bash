# How grade-cluster gathers the inputs, checks them, and plans the split.

# Prints the record of `judge list` for the problem that the word $1 stands for.
describe_problem() {
    local as_path=$1
    [[ $1 == /* ]] || as_path=./$1
    # shellcheck disable=SC2016 # the variables are jq's
    { "$JUDGE" list --json "$as_path" || true; "$JUDGE" list --json || true; } 2>/dev/null |
        jq -e -s --arg path "$as_path" --arg word "$1" '
            def folded: ascii_downcase | gsub("[^a-z0-9\u0080-\uffff]"; "");
            first(.[] | select(.path == $path)) // first(.[] | select(.name == $word))
            // first(.[] | select((.name | folded) == ($word | folded)))'
}

# copy_input CP_FLAG PATH [NAME]: sets `copy` to its path among the inputs.
copy_input() {
    local name=${3:-$(realpath -s -- "$2")}
    copies=$((copies + 1))
    copy=$copies/${name##*/}
    mkdir "$WORK/inputs/$copies"
    cp -R "$1" -T -- "$2" "$WORK/inputs/$copy" || give_up 2 "cannot copy ${2@Q}"
}

# As in the judge, links are followed in a problem, and not among students' files.
copy_inputs() {
    local word record path name settings=${XDG_CONFIG_HOME:-${HOME-}/.config}/judge/languages.yaml
    local copies=0 copy arguments=()
    for word in "${operands[@]::${#operands[@]}-1}"; do
        if ! record=$(describe_problem "$word"); then
            "$JUDGE" show -- "$word" >/dev/null # it says why, and exits
            give_up 2 "cannot find the files of ${word@Q}; give its path"
        fi
        path=$(jq -r .path <<<"$record") name=
        [ ! -d "$path" ] || name=$(jq -r .name <<<"$record")
        copy_input -L "$path" "$name"
        arguments+=("$copy")
    done
    copy_input -H "${operands[-1]}"
    arguments+=("$copy")
    for word in "${grade_flags[@]}"; do
        if [[ ${value_names[${word%%=*}]} =~ ^(FILE|PATH|DIR|CLASS)$ ]]; then
            copy_input -H "${word#*=}"
            word=${word%%=*}=$copy
        fi
        arguments+=("$word")
    done
    printf '%s\0' "${arguments[@]}" >"$WORK/inputs/arguments"
    [ -z "$given_limits" ] || cat -- "$given_limits" >"$WORK/inputs/limits.jsonl" || exit 2
    [ ! -f "$settings" ] || install -D -m 644 "$settings" "$WORK/inputs/settings/judge/languages.yaml"
    chmod -R u+rwX "$WORK/inputs"
}

digest_of_inputs() {
    {
        "$JUDGE" --version
        tar -c --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=go= -C "$WORK/inputs" .
    } | sha256sum | cut -c 1-32
}

# The limits and the number of shards stay as the first try chose them, whatever the hosts are now.
plan() {
    local earlier=("$state"/*/count)
    if [ ! -f "$shelf/count" ]; then
        [ ${#earlier[@]} = 0 ] || note 'the inputs have changed, so no earlier shard is used'
        mkdir -p "$shelf"
        [ -n "$given_limits" ] ||
            "$JUDGE" limits -o "$shelf/limits.jsonl" -- "${operands[@]::${#operands[@]}-1}"
    elif [[ -z $SHARDS || $SHARDS == "$(<"$shelf/count")" ]]; then
        SHARDS=$(<"$shelf/count")
    else
        give_up 2 "this class was begun with --shards $(<"$shelf/count")"
    fi
    : "${SHARDS:=$((SHARDS_PER_HOST * ${#hosts[@]}))}"
    [ -n "$given_limits" ] || cp "$shelf/limits.jsonl" "$WORK/inputs"
}

# Bad input would fail every shard on every host. The smallest shard, of one student at most, finds
# it here. Any other failure is this machine's, which need not be able to judge.
check_inputs() {
    local status=0
    "$JUDGE" grade --limits "$WORK/inputs/limits.jsonl" --shard "1/$FINEST_SPLIT" -o "$WORK/check" \
        "${grade_flags[@]}" "${merge_flags[@]}" -- "${operands[@]}" &>"$WORK/check.log" || status=$?
    [ "$status" != 2 ] || { tail -n 1 "$WORK/check.log" >&2 && exit 2; }
}
