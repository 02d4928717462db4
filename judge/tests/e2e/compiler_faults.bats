# A compiler that fails for the host's reasons gives JE, and nothing of that is stored.
# shellcheck disable=SC2016 # the wrapper's shell expands them

load helpers
load doubling

# The compiler is a wrapper around gcc, which first runs the file tools/.trouble. That is hidden, so
# that changing it does not make a build stale. A plain compile error comes first, and the toolchain
# has then been seen to work.
wrapped() {
    own_cache
    make_problem 1
    make_program right.c 'printf("%d\n", 2 * n);'
    make_program typo.c 'oops'
    mkdir -p tools "$XDG_CONFIG_HOME/judge"
    printf '%s\n' '#!/bin/sh' ". $WORK/tools/.trouble" 'exec gcc "$@"' >tools/cc
    : >tools/.trouble
    chmod a+x tools/cc
    chmod -R a+rX "$WORK"
    echo "c: {compiler: $WORK/tools/cc, paths: $WORK/tools}" >"$XDG_CONFIG_HOME/judge/languages.yaml"
    judge 1 run --json double typo.c
    record '.verdict == "CE"'
}

# trouble PART COMMAND: expects a JE that says PART while the compiler runs COMMAND, and then AC.
trouble() {
    echo "/* $RANDOM$RANDOM */" >>right.c
    echo "$2" >tools/.trouble
    judge 3 run --json double right.c
    record '.verdict == "JE"'
    contains "$ERR" "$1"
    : >tools/.trouble
    judge 0 run --json double right.c
}

@test "a compiler that stops working is no compile error" {
    wrapped
    trouble 'cannot build even an empty program' 'echo "licence server is down" >&2; exit 1'
    trouble 'cannot build even an empty program' 'exec /no/such/compiler'
    trouble 'cannot build even an empty program' 'echo "right.c:1: error: ?" >&2; exit 1'
}

@test "nor is one that runs short, or is killed, over one program only" {
    wrapped
    local only='case "$*" in *right.c*) ' end=';; esac'
    trouble 'killed the compiler' "$only"'kill -KILL $$'"$end"
    for words in 'cc1: out of memory allocating 65536 bytes' 'vfork: Resource temporarily unavailable' \
        'gcc: fatal error: Killed signal terminated program cc1'; do
        trouble "$words" "${only}printf '%s\\n' 'right.c:1:1: warning: x' '$words' >&2; exit 1$end"
    done
}

@test "only a failure that points at the source is stored" {
    wrapped
    judge 1 run --json double typo.c
    record '.build_cached'
    echo 'case "$*" in *right.c*) echo "no reason" >&2; exit 1;; esac' >tools/.trouble
    judge 1 run --json double right.c
    record '.verdict == "CE"'
    : >tools/.trouble
    judge 0 run --json double right.c
}

@test "a source cannot pass its error off as the host's" {
    make_problem 1
    echo '#error Cannot allocate memory' >excuse.c
    judge 1 run --json double excuse.c
    record '.verdict == "CE"'
}

@test "a linker that cannot list what it reads still links" {
    wrapped
    echo 'case "$*" in *--dependency-file*) echo "ld: --dependency-file: unknown option" >&2; exit 1;; esac' \
        >tools/.trouble
    judge 0 run --json double right.c
}
