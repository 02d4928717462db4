# judge run: choosing cases, the record, stopping, the build cache and bad input.

load helpers
load packages

# Twenty plain cases, of which double.c fails the 7th and the 12th.
plain_cases() {
    for number in $(seq 20); do
        put "t/$number.in" "$number"
        put "t/$number.ans" $((2 * number + (number == 7 || number == 12)))
    done
}

@test "the record has every field of the design" {
    judge 0 run sortcards "$ROOT/solutions/sortcards/insertion_sort.c" --json
    record '.schema == 1 and .type == "result" and .problem == "sortcards" and .language == "c"
        and .verdict == "AC" and .score == 100 and .max_score == 100 and .complete and .notes == []
        and .limits.cpu_ms == 1000 and .limits.memory_kib == 262144
        and [.groups[].name] == ["sample", "secret"]'
    record 'all(.cases[]; .verdict == "AC" and .cpu_ms > 0 and .wall_ms > 0 and .memory_kib > 0
        and .exit_code == 0 and .cached == false and .borderline == false)'
    [ -z "$ERR" ]
}

@test "judging stops at the first failure in the problem's order, whatever -j is" {
    plain_cases
    for workers in 1 2 7; do
        judge 1 run t "$FIXTURES/double.c" --json -j "$workers"
        record '[.cases[].name] == ["1", "2", "3", "4", "5", "6", "7"] and .score == 0
            and .message == "7: line 1: expected \"15\", got \"14\""'
    done
}

@test "a slow earlier failure comes before a quick later one" {
    plain_cases
    put slow.py 'import time' 'n = int(input())' 'time.sleep(0.5 if n == 7 else 0)' 'print(2 * n)'
    judge 1 run t slow.py --json -j 4
    record '.cases[-1].name == "7"'
}

@test "a case that is no longer needed is ended" {
    plain_cases
    put stuck.py 'import time' 'n = int(input())' 'time.sleep(600 if n > 7 else 0.3 * (n == 7))' 'print(2 * n)'
    timeout 100 "$JUDGE" run t stuck.py -j 3 -t 500 -q >report || true
    contains "$(<report)" 'Wrong answer'
}

@test "--all judges every case" {
    plain_cases
    judge 1 run t "$FIXTURES/double.c" --json --all
    record '(.cases | length) == 20 and [.cases[] | select(.verdict == "WA").name] == ["7", "12"]'
}

@test "--case and --samples choose cases, and leave the score open" {
    plain_cases
    judge 0 run t "$FIXTURES/double.c" --json --case '1[01]' --case 3
    record '[.cases[].name] == ["3", "10", "11"] and .score == null and (.complete | not)'
    judge 0 run sortcards "$ROOT/solutions/sortcards/insertion_sort.c" --json --samples
    record '(.cases | length) == 5 and all(.cases[]; .name | startswith("sample/"))'
    refused 'no case of t matches "99"' run t "$FIXTURES/double.c" --case 99
    refused 't has no samples' run t "$FIXTURES/double.c" --samples
}

@test "a build is reused until its content changes" {
    own_cache
    plain_cases
    cp "$FIXTURES/double.c" mine.c
    judge 0 run t mine.c --json --case 1
    record '.build_cached == false'
    touch mine.c
    judge 0 run t mine.c --json --case 1
    record '.build_cached and (.cases[0].cached | not)'
    judge 0 run t mine.c --json --case 1 --no-cache
    record '.build_cached == false'
    sed -i 's/2 \*/3 */' mine.c
    judge 1 run t mine.c --json --case 1
}

@test "a compile error names the user's own file" {
    plain_cases
    put 'my work/main.c' '#include "part/util.h"' 'int main(void) { return helper(); }'
    put 'my work/part/util.h' '' 'int helper(void) { return missing; }'
    judge 1 run t 'my work' --json
    record '.verdict == "CE" and .score == 0 and .cases == [] and (.message | startswith("part/util.h:2:"))'
    record '.compiler_output | contains("scratch") | not'
}

@test "a traceback names the user's own file" {
    plain_cases
    put mine.py '1 / 0'
    judge 1 run t mine.py
    contains "$OUT" 'File "mine.py", line 1'
}

@test "bad input gets one line that names the file and the cause" {
    plain_cases
    cp "$FIXTURES/double.c" mine.c
    refused sortcards run sortcard mine.c
    refused 'absent.c: No such file' run t absent.c
    cp /bin/sh binary.c
    refused 'binary.c' run t binary.c
    contains "$ERR" 'binary file'
    cp mine.c mine.xyz
    refused 'mine.xyz: unknown extension ".xyz"' run t mine.xyz
    put other.py pass
    refused 'mine.c is C but other.py is Python 3' run t mine.c other.py
    refused 'unknown language "cobol"' run t mine.c --lang cobol
    refused '--time takes a number' run t mine.c -t soon
    refused 'did you mean --samples' run t mine.c --sample
    refused 'too few arguments' run

    rm t/3.ans
    refused '3.in: this input has no answer file' run t mine.c --format junit
    package 'limits: {time_limit: 1'
    add_case secret/1 1 2
    refused 'problem.yaml:' run p mine.c
}

@test "the solutions in four languages pass the samples of sortcards" {
    for solution in "$ROOT"/solutions/sortcards/*; do
        judge 0 run SortCards "$solution" --samples
    done
}

@test "a scoring problem gives the points of the groups that pass" {
    judge 1 run reveal-increasing "$ROOT"/problems/revealincreasing/submissions/time_limit_exceeded/selection_sort.c --json
    record '.verdict == "TLE" and .score == 60 and .max_score == 100'
}

@test "the judge's memory stays small with a huge output" {
    [ -z "${ASAN_OPTIONS:-}" ] || skip 'AddressSanitizer takes more memory than this test allows'
    put t/1.in ''
    head -c 100000000 /dev/zero | tr '\0' 7 >t/1.ans
    put sevens.c '#include <stdio.h>' '#include <string.h>' 'char block[10000];' \
        'int main(void) { memset(block, 55, 10000); for (int i = 0; i < 10000; i++) fwrite(block, 1, 10000, stdout); }'
    judge 0 run t sevens.c -t 20
    /usr/bin/time -o peak -f %M "$JUDGE" run t sevens.c -t 20
    [ "$(<peak)" -lt 32768 ]
}
