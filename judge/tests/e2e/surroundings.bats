# What a package prescribes for a submission: its files, arguments, languages and repetition.

load helpers
load packages

@test "a case's arguments and files reach the submission, and only in that case" {
    package
    add_case secret/1 '' 'one two words inside' "args: [one, 'two words']"
    put p/data/secret/1.files/folder/data.txt inside
    add_case secret/2 '' absent
    put show.py 'import os, sys' 'path = "folder/data.txt"' \
        'print(*sys.argv[1:], open(path).read() if os.path.exists(path) else "absent")'
    judge 0 run p show.py -j 1
}

@test "the working folder holds the submission, and is writable only if the package says so" {
    put mine/data.txt read
    put mine/main.py 'print(open("data.txt").read())' 'try:' '    open("data.txt", "a").write("more")' \
        '    open("new.txt", "x")' '    print("wrote")' 'except OSError:' '    print("refused")'
    package
    add_case secret/1 1 'read refused'
    judge 0 run p mine

    package 'allow_file_writing: true'
    add_case secret/1 1 'read wrote'
    add_case secret/2 2 'read wrote'
    judge 0 run p mine -j 1
}

@test "a submission's files are copied for each case only if some are data" {
    put one/1.in ''
    put mine/some.h '#include <stdio.h>'
    put mine/main.c '#include "some.h"' 'int main(void) { puts(fopen("some.h", "r") ? "yes" : "no"); }'
    put one/1.ans no
    judge 0 run one mine
    put mine/data.txt ''
    put one/1.ans yes
    judge 0 run one mine
}

@test "files that a submission writes count toward the output limit" {
    package 'allow_file_writing: true' 'limits: {time_limit: 1, output: 1}'
    add_case secret/1 '' ok
    put hoard.py 'for name in "abc":' '    open(name, "w").write("x" * 500000)' 'print("ok")'
    judge 1 run p hoard.py --json
    record '.verdict == "OLE" and (.message | contains("files"))'
}

@test "included files join the submission, replace its own, and get the constants" {
    package 'constants: {factor: 3}'
    add_case secret/1 5 15
    put p/include/python3/__main__.py 'from solution import times' 'print(times(int(input()), {{factor}}))'
    put p/include/default/factor.h '#define FACTOR {{factor}}'
    put solution.py 'def times(a, b): return a * b if len("{{factor}}") > 1 else 0'
    judge 0 run p solution.py

    put factor.h '#define FACTOR 1'
    put main.c '#include <stdio.h>' '#include "factor.h"' 'int main(void) { printf("%d\n", 5 * FACTOR); }'
    judge 0 run p main.c factor.h
}

@test "a submission past the code limit, or in a language that is not taken, gets CE" {
    package 'languages: [c, python3]' 'limits: {time_limit: 1, code: 1}'
    add_case secret/1 6 12
    judge 0 run p "$FIXTURES/double.c"
    put long.py "print(12) # $(printf '%2000s' '')."
    judge 1 run p long.py --json
    record '.verdict == "CE" and (.message | contains("code limit of 1 KiB"))'
    judge 1 run p "$FIXTURES/double.c" --lang cpp --json
    record '.verdict == "CE" and (.message | contains("does not take C++"))'
}

@test "a case that is linked into several groups runs once, and counts in each" {
    package 'type: scoring'
    put p/data/secret/a/test_group.yaml 'max_score: 30'
    put p/data/secret/b/test_group.yaml 'max_score: 70'
    add_case secret/a/1 1 2
    add_case secret/a/2 2 5
    add_case secret/a/3 3 6
    ln -s ../a/{1,3}.{in,ans} p/data/secret/b/
    judge 1 run p "$FIXTURES/double.c" --json -j 1
    record '.score == 70 and [.cases[].name] == ["secret/a/1", "secret/a/2", "secret/b/1", "secret/b/3"]'
    record '.cases[0].wall_ms == .cases[2].wall_ms and .cases[0].cpu_ms == .cases[2].cpu_ms'
}

@test "with the default validator every repeated run is checked" {
    package
    put p/judge.yaml 'repeat: {runs: 40}'
    add_case secret/1 6 12
    judge 0 run p "$FIXTURES/double.c" --json
    record '.cases[0].runs == 40'
    put moody.py 'import os' 'print(12 if os.getpid() % 4 else 0)'
    judge 1 run p moody.py --json
    record '.verdict == "WA" and (.message | test("run [0-9]+ of 40: line 1"))'
}

@test "judge.yaml can allow processes" {
    package
    add_case secret/1 '' child
    put parent.py 'import os' 'os.system("exec echo child")'
    judge 1 run p parent.py
    put p/judge.yaml 'processes: 2'
    judge 0 run p parent.py
}
