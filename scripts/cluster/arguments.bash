# The command line of grade-cluster, and its list of hosts.

declare -A long_names value_names=([--hosts]=FILE [--shards]=N [--ssh-config]=FILE
    [--remote-judge]=PATH [--patience]=SECONDS [--timeout]=SECONDS [--keep-cache]='')

# Learns from the judge's help which flags grade has, and what it calls their values.
learn_flags() {
    local line
    while IFS= read -r line; do
        [[ $line =~ ^\ +((-.),\ )?(--[a-z-]+)(\ ([A-Z/]+)\ )? ]] || continue
        value_names[${BASH_REMATCH[3]}]=${BASH_REMATCH[5]}
        [ -z "${BASH_REMATCH[2]}" ] || long_names[${BASH_REMATCH[2]}]=${BASH_REMATCH[3]}
    done < <("$JUDGE" grade --help)
}

count_from() {
    [[ $2 =~ ^[1-9][0-9]{0,5}$ && $2 -le $LARGEST_COUNT ]] ||
        give_up 2 "$1 takes a whole number from 1 to $LARGEST_COUNT, not ${2@Q}"
    echo "$2"
}

use_flag() {
    case $1 in
    --help) usage && exit ;;
    --hosts) host_list=$2 ;;
    --shards) SHARDS=$(count_from "$@") ;;
    --ssh-config) SSH_CONFIG=$(realpath -e -- "$2") || exit 2 ;;
    --remote-judge) REMOTE_JUDGE=$2 ;;
    --patience) PATIENCE=$(count_from "$@") ;;
    --timeout) timeout=$(count_from "$@") ;;
    --keep-cache) KEEP_CACHE=yes ;;
    --output) folder=$2 ;;
    --limits) given_limits=$2 ;;
    --time) given_limits=${given_limits:-/dev/null} grade_flags+=("$1=$2") ;; # none is derived
    --shard) give_up 2 '--shard is not for you to give; --shards N sets their number' ;;
    --overrides | --format | --json | --verbose | --quiet) merge_flags+=("$1${2+=$2}") ;;
    *) grade_flags+=("$1${2+=$2}") ;;
    esac
}

read_arguments() {
    local word flag value
    while [ $# -gt 0 ]; do
        word=$1
        shift
        case $word in
        --) operands+=("$@") && break ;;
        --*=*) flag=${word%%=*} value=("${word#*=}") ;;
        --* | -?) flag=$word value=() ;;
        -?*) flag=${word:0:2} value=("${word:2}") ;;
        *) operands+=("$word") && continue ;;
        esac
        flag=${long_names[$flag]-$flag}
        [ -n "${value_names[$flag]+known}" ] || give_up 2 "unknown option ${flag@Q}; see --help"
        if [ -z "${value_names[$flag]}" ]; then
            [ ${#value[@]} = 0 ] || give_up 2 "$flag takes no value"
        elif [ ${#value[@]} = 0 ]; then
            [ $# -gt 0 ] || give_up 2 "$flag needs a value: ${value_names[$flag]}"
            value=("$1")
            shift
        fi
        use_flag "$flag" "${value[@]}"
    done
    [[ -n $host_list && -n $folder && ${#operands[@]} -ge 2 ]] || give_up 2 "$(usage | sed -n 1p)"
}

read_hosts() {
    local line number=0
    [[ -r $host_list && ! -d $host_list ]] || give_up 2 "cannot read ${host_list@Q}"
    while read -r line || [ -n "$line" ]; do
        number=$((number + 1))
        line=${line%%#*}
        [[ $line =~ ^(([A-Za-z0-9_][A-Za-z0-9_.-]*@)?[A-Za-z0-9_][A-Za-z0-9_.-]*)?[[:space:]]*$ ]] ||
            give_up 2 "$host_list:$number: ${line@Q} is not NAME or USER@NAME"
        line=${BASH_REMATCH[1]}
        [[ -z $line || " ${hosts[*]} " == *" $line "* ]] || hosts+=("$line")
    done <"$host_list"
    [ ${#hosts[@]} -gt 0 ] || give_up 2 "${host_list@Q} lists no host"
}
