# The command line itself.

load helpers

@test "--version prints the version" {
    judge 0 --version
    [[ $OUT =~ ^judge\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "an unknown command is refused, with its escape sequences shown" {
    refused 'unknown command "\x1b[2J"' $'\e[2J'
}

@test "output that cannot be written is a judge error" {
    local status=0
    "$JUDGE" --help >/dev/full 2>errors || status=$?
    [ "$status" = 3 ]
    grep -q 'No space left' errors
}
