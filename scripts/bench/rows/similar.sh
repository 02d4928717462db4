#!/bin/bash
# Looking for similar programs, in classes of varied ones that all share an idiom.
# shellcheck disable=SC2154,SC2317 # scripts/bench/run sets the variables, and calls the sides

# make_varied_class FOLDER STUDENTS: programs of 70 lines, of which only the last two are the same.
make_varied_class() {
    mkdir "$1"
    awk -v folder="$1" -v students="$2" -v common="$(tr '\n' '\f' <"$here/sum.c" | sed 's/\\/&&/g')" '
        function pick(words, list) { return list[1 + int(rand() * split(words, list, " "))] }
        function term() { return pick("a b c v[a&7] v[b&7] 1 2 3 (a+b) (c-1)") }
        BEGIN {
            gsub("\f", "\n", common)
            for (n = 1; n <= students; n++) {
                srand(n == students ? n - 1 : n)
                file = folder "/student" n ".c"
                print common >file
                for (f = 0; f < 4; f++) {
                    print "int f" f "(int a, int b, int c, int *v)\n{" >file
                    for (line = 0; line < 10; line++)
                        print "    " pick("a b c"), pick("= += -= ^="), term(), pick("+ - * & |"),
                              term(), pick("+ - * & |"), term() ";" >file
                    print "    return a + b + c;\n}" >file
                }
                close(file)
            }
        }'
}

compare_few() { "$judge" similar --json -q few; }
compare_many() { "$judge" similar --json -q many; }
after_compare_few() { holds '.[0] | .a == "student1999" and .b == "student2000"'; }
after_compare_many() { holds '.[0] | .a == "student99999" and .b == "student100000"'; }

compile_hundred() {
    seq 100 | xargs -P "$cores" -I {} gcc -O2 -o bare/{} few/student{}.c
}

make_varied_class few 2000
make_varied_class many 100000
mkdir bare
measure 3 compile_hundred compare_few
measure 1 compare_many
compare 'similarity of 2,000 students : compiling 100' compare_few compile_hundred 1
row 'similarity of 100,000, for each 2,000 : 2,000 students' \
    "$(median compare_many 50)" "$(median compare_few)" s 2
