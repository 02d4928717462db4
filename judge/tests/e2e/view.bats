# The text view of judge run, in a pipe and on a terminal.

load helpers
load doubling
load terminal

@test "an accepted run is a few plain lines, or one" {
    make_problem 3
    make_program right.c 'printf("%d\n", 2 * n);'
    judge 0 run double right.c
    contains "$OUT" $'Accepted (AC)  right.c on double\nCases     3 of 3 passed\nTime '
    lacks "$OUT$ERR" $'\e'
    judge 0 run double right.c -q
    [ "$OUT" = "Accepted (AC)  right.c on double" ]
    judge 0 run double right.c -v
    [ "$(grep -cE '^AC +[0-9.]+ m?s +[0-9.]+ [KM]iB +[123]$' <<<"$OUT")" = 3 ]
}

@test "forty wrong answers fit on one screen, and one is explained" {
    make_problem 40
    make_program wrong.c 'printf("%d\n", n); for (n = 0; n < 99; n++) fputs("debug\n", stderr);'
    NO_COLOR=1 on_terminal 80 1 run double wrong.c --all
    local screen=${OUT##*$'\e[K'}
    contains "$screen" "0 of 40 passed, 40 WA"
    contains "$screen" $'Input      1 │ 1\nExpected   1 │ 2\nActual     1 │ 1\n             │ ^\n'
    lacks "$screen" $'\e'
    [ "$(wc -l <<<"$screen")" -le 22 ]
    [ "$(grep -v ^Repeat <<<"$screen" | wc -L)" -le 80 ]
}

@test "the command that is shown repeats the case, whatever its name" {
    make_problem 3
    mv double/3.in "double/it's [2]*.in"
    mv double/3.ans "double/it's [2]*.ans"
    make_program 'my wrong.c' 'printf("%d\n", n == 3 ? 0 : 2 * n);'
    judge 1 run double 'my wrong.c' -t 5
    local words
    mapfile -t words < <(sed -n 's/^Repeat *//p' <<<"$OUT" | xargs printf '%s\n')
    judge 1 "${words[@]:1}" --json
    record '(.cases | map(.name)) == ["it\u0027s [2]*"] and .limits.cpu_ms == 5000'
}

@test "a program's escape sequences never reach the terminal" {
    make_problem 1
    make_program noisy.c 'puts("\033[2J\377"); fputs("\033[2J", stderr);'
    on_terminal 80 1 run double noisy.c
    contains "$OUT" '\x1b'
    lacks "$OUT" $'\e[2J'
}

@test "progress shows on a terminal only, and is erased before the verdict" {
    make_problem 2
    make_program slow.c 'usleep(300000); printf("%d\n", 2 * n);'
    on_terminal 80 0 run double slow.c -j 1
    contains "$OUT" "1/2"
    contains "$OUT" $'\r\e[K\e[1;32mAccepted'
    judge 0 run double slow.c
    lacks "$OUT$ERR" $'\r'
}

@test "a compile error shows its first messages on one screen" {
    make_problem 1
    make_program broken.c "$(seq -f 'n = missing%g;' 40)"
    judge 1 run double broken.c
    contains "$OUT" "Compile error (CE)"
    contains "$OUT" "broken.c:7:9: error:"
    contains "$OUT" "more lines"
    [ "$(wc -l <<<"$OUT")" -le 22 ]
}
