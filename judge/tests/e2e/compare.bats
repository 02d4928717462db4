# judge compare

load helpers

@test "a right output exits with 42 and leaves no message" {
    printf '1.5 Yes\n' >answer
    judge 42 compare input answer . float_tolerance 1e-3 <<<$'1.5001\tyes\r'
    [ ! -e judgemessage.txt ]
}

@test "a wrong output exits with 43 and says why in the feedback folder" {
    mkdir feedback
    printf '1\n2 D 1\n' >answer
    judge 43 compare input answer feedback/ case_sensitive <<<$'1\n2 d 1'
    [ "$(<feedback/judgemessage.txt)" = 'line 2: expected "2 D 1", got "2 d 1"' ]
}

@test "one token of 100 MB is compared in 64 MiB of address space" {
    token() { head -c 100000000 /dev/zero | tr '\0' "$1"; }
    ulimit -v 65536
    judge 43 compare input <(token a) . float_tolerance 1 < <(token A && echo B)
    contains "$(<judgemessage.txt)" 'line 1, column 100000001:'
}

@test "bad arguments are refused" {
    touch answer
    refused 'too few arguments' compare input answer
    refused 'absent: No such file' compare input absent .
    refused '.: a folder, not a file' compare input . .
    refused 'absent: not a folder' compare input answer absent
    refused 'not "-1"' compare input answer . float_tolerance -1
    refused 'did you mean case_sensitive?' compare input answer . casesensitive
}
