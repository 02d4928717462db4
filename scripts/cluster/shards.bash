# How grade-cluster deals out the shards, keeps those that come back, and merges them.

# Unpacks the archives that have arrived whole.
shelve() {
    local archive
    for archive in "$shelf"/arriving/*.tar.gz; do
        rm -rf "$shelf/unpacking"
        mkdir "$shelf/unpacking"
        tar -x -z -f "$archive" --no-same-owner -C "$shelf/unpacking" 2>/dev/null || continue
        archive=${archive##*/}
        rm -rf "${shelf:?}/${archive%%.*}"
        mv "$shelf/unpacking" "$shelf/${archive%%.*}"
    done
    rm -rf "$shelf"/{arriving,unpacking}
}

# Sets `absent` to the shards that are not there, `flawed` to those in which the judge failed on a
# program, and `suspects` to the hosts that graded these.
take_stock() {
    local shard host status
    shelve
    absent=() flawed=() suspects=()
    for ((shard = 1; shard <= SHARDS; shard++)); do
        if ! read -r host status 2>/dev/null <"$shelf/$shard/origin"; then
            absent+=("$shard")
        elif [ "$status" != 0 ]; then
            flawed+=("$shard")
            [[ " ${suspects[*]} " == *" $host "* ]] || suspects+=("$host")
        fi
    done
}

# deal HOST...: has them grade the absent and the flawed shards, one at a time each, since the judge
# itself uses every core. The long wait before SIGKILL is for a host to clean up.
deal() {
    local progress=()
    [ ! -t 2 ] || progress=(--bar)
    mkdir "$shelf/arriving"
    printf '1/%s\n' "$@" >"$WORK/logins"
    printf '%s\n' "${absent[@]}" "${flawed[@]}" | (
        cd "$shelf/arriving"
        run_parallel --sshloginfile "$WORK/logins" --ssh connect --retries $# \
            --termseq TERM,10000,KILL,25 --env enter_host,grade_shard \
            --env JOB,RUN,SHARDS,REMOTE_JUDGE,KEEP_CACHE \
            --results '{}.tar.gz' "${progress[@]}" grade_shard >/dev/null
    ) || true
    take_stock
}

grade_shards() {
    local others
    note "grading $((${#absent[@]} + ${#flawed[@]})) of $SHARDS shards"
    send_inputs
    [ ${#ready[@]} = 0 ] || deal "${ready[@]}"
    [[ ${#flawed[@]} -gt 0 && ${#ready[@]} -gt 0 ]] || return 0

    # The fault may be the host's, such as a compiler that it lacks.
    note "the judge failed on some programs on ${suspects[*]}"
    mapfile -t others < <(printf '%s\n' "${ready[@]}" | grep -v -x -F "${suspects[@]/#/-e}")
    [ ${#others[@]} = 0 ] || deal "${others[@]}"
}

merge() {
    local shard shards=() other status=0
    [ ${#absent[@]} = 0 ] ||
        give_up 3 "${#absent[@]} of $SHARDS shards are not graded; run the same command to resume"
    for ((shard = 1; shard <= SHARDS; shard++)); do shards+=("$shelf/$shard/shard"); done
    "$JUDGE" merge "${merge_flags[@]}" -o "$folder" -- "${shards[@]}" || status=$?
    [[ $status == [03] ]] || exit "$status"
    for other in "$state"/*/; do
        [ "$other" = "$shelf/" ] || rm -rf "$other"
    done
    exit "$status"
}
