#!/bin/bash
# Many tiny cases of a build that is cached: what each case costs.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

one_worker() { "$judge" run --json -j 1 tiny "$here/sum.c"; }
two_workers() { "$judge" run --json -j 2 tiny "$here/sum.c"; }
after_one_worker() { accepted 1 1000; }
after_two_workers() { accepted 1 1000; }

spawn_dynamic() { "$spawn_loop" ./dynamic -- tiny/*.in; }
spawn_static() { "$spawn_loop" ./static -- tiny/*.in; }

# Started as cheaply as the bare program is, with about the walls of the judge's sandbox, but with
# no system call filter, no limits and no comparison.
bubblewrap() {
    "$spawn_loop" /usr/bin/bwrap --unshare-all --die-with-parent --ro-bind /usr /usr \
        --symlink usr/lib /lib --symlink usr/lib64 /lib64 --proc /proc --dev /dev --tmpfs /tmp \
        --ro-bind dynamic /program /program -- tiny/*.in
}

shell_loop() {
    local input
    for input in tiny/*.in; do
        timeout 2 ./dynamic <"$input" | diff -b - "${input%.in}.ans" || return
    done
}

make_cases tiny 1000
gcc -O2 -o dynamic "$here/sum.c"
gcc -O2 -static -o static "$here/sum.c"
one_worker >/dev/null
for _ in 1 2 3; do
    measure 3 one_worker spawn_dynamic spawn_static two_workers
    measure 1 bubblewrap shell_loop
done
compare '1,000 tiny cases, -j 1 : bare gcc -O2 build' one_worker spawn_dynamic 1.15
compare '1,000 tiny cases, -j 1 : bare static build' one_worker spawn_static
compare '1,000 tiny cases, -j 2 : bare gcc -O2 build, on one core' two_workers spawn_dynamic 0.7
compare '1,000 tiny cases, -j 1 : bubblewrap for each' one_worker bubblewrap 0.2
compare '1,000 tiny cases, -j 1 : shell loop with timeout and diff' one_worker shell_loop 0.3
