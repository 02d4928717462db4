# A problem for tests of the reports: a plain folder whose answers are twice the input.

# Makes the folder `double` with cases 1 to $1.
make_problem() {
    mkdir double
    for n in $(seq "$1"); do
        echo "$n" >"double/$n.in"
        echo "$((2 * n))" >"double/$n.ans"
    done
}

# Writes a C program to $1 that reads n and then runs the statements in $2.
make_program() {
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' '#include <unistd.h>' \
        'int main(void) {' '    int n;' '    if (scanf("%d", &n) != 1) return 1;' "    $2" '}' >"$1"
}
