# What grade-cluster runs on a host. JOB stands for the inputs, RUN for this try at them, and $1 is
# the name of the host.
# shellcheck disable=SC2317 # parallel and ssh call the functions

enter_host() {
    PATH=$PATH:$HOME/.local/bin # a command from ssh gets no profile
    REMOTE_JUDGE=${REMOTE_JUDGE/#\~\//"$HOME/"}
    family=${TMPDIR:-/tmp}/grade-cluster.$JOB.$1
    folder=$family+$RUN
}

# Says that it has begun, unpacks the inputs from stdin, and prints the judge's version.
receive_inputs() {
    enter_host "$1"
    echo begun
    mkdir -m 700 "$folder" && tar -x -z -m --no-same-owner -C "$folder" && "$REMOTE_JUDGE" --version
}

# Prints an archive of the shard $1, with the host's name and the judge's exit status.
grade_shard() {
    local arguments output status=0
    enter_host "$PARALLEL_SSHLOGIN"
    [[ -O $folder && ! -L $folder ]] && cd "$folder" || return
    # Once the connection is lost, nobody may be able to come and clean up.
    trap 'rm -rf "$folder"; exit 1' HUP PIPE TERM
    [ -n "$KEEP_CACHE" ] || export XDG_CACHE_HOME=$folder/cache
    [ ! -d settings ] || export XDG_CONFIG_HOME=$folder/settings

    mapfile -d '' arguments <arguments
    output=$(mktemp -d shard.XXXXXX) || return
    TMPDIR=$folder flock --shared . "$REMOTE_JUDGE" grade --limits limits.jsonl \
        --shard "$1/$SHARDS" -o "$output/shard" "${arguments[@]}" >/dev/null 2>errors || status=$?
    if [[ $status != [03] || ! -f $folder/$output/shard/.judge-grade/shard.json ]]; then
        tail -n 1 errors >last-failure
        return 1
    fi
    echo "$PARALLEL_SSHLOGIN $status" >"$output/origin"
    tar -c -z -C "$output" shard origin && rm -rf "$output"
}

# Removes the folders of this try and of earlier ones, and prints why a shard last failed.
remove_inputs() {
    enter_host "$1"
    [ ! -O "$folder" ] || cat "$folder/last-failure" 2>/dev/null
    for folder in "$family"+*; do
        [[ -O $folder && ! -L $folder ]] || continue
        # A judge that was told to stop may still be at work. It must not hand in a shard made from
        # half of the files, so the folder loses its name first. What it writes takes a second sweep.
        flock --wait 10 "$folder" true 2>/dev/null
        mv "$folder" "$folder+gone" || return
        rm -rf "$folder+gone" 2>/dev/null || rm -rf "$folder+gone" || return
    done
}
