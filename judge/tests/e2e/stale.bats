# The cache never answers for something that has changed.

load helpers
load packages
load grading

# meddler STATEMENT: Ann's right program runs the Python statement on the case secret/2, once, after
# the file `meddle` is made. Only the limits tier lets a program reach the problem.
meddler() {
    put class/ann.py 'import os' 'n = int(input())' "os.chdir('$WORK/p/data/secret')" \
        "if n == 2 and os.path.exists('$WORK/meddle'):" "    os.remove('$WORK/meddle')" \
        "    $1" 'print(2 * n)'
    rm -f class/bob.py
    touch meddle
}

@test "a test that changes during a run gives no mark, and leaves no result behind" {
    small_class
    put p/data/secret/2.files/table 7
    for file in 2.in 2.ans 2.files/table; do
        cp "p/data/secret/$file" saved
        meddler "open('$file', 'w').write('9')"
        judge 3 grade p class -o out --sandbox limits
        results '.[0] | .verdict == "JE" and (.message | test("changed during the run"))'
        grades 'ann='
        cp saved "p/data/secret/$file"
        judge 0 grade p class -o out --sandbox limits
        grades 'ann=100'
    done
}

@test "without the cache too, a test that changes during a run is an error" {
    small_class
    meddler "open('2.ans', 'w').write('9')"
    judge 3 run p class/ann.py --sandbox limits
    contains "$ERR" 'changed during the run'
}

@test "a test that is rewritten as it was is judged again, and counts" {
    small_class
    meddler "open('2.ans', 'w').write('4\\n'); n = 0"
    judge 0 grade p class -o out --sandbox limits
    grades 'ann=100'
}
