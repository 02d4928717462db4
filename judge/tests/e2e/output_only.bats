# Problems whose submissions are outputs: CMS's, and submit-answer packages.

load helpers
load packages
load grading
load cms

# The first two tests are alike, and yet each has an output of its own.
outputs_task() {
    task 'output_only: true' 'total_value: 30' 'public_testcases: 0, 1, 2'
    tests 1=2 1=2 5=10
}

@test "outputs come as files, a folder or a zip, and one that is missing costs its own points" {
    outputs_task
    put mine/output_000.txt 2 && put mine/output1.txt 3 && put mine/input_002.txt 5
    judge 1 run t mine --json
    record '.score == 10 and [.cases[].verdict] == ["AC", "WA", "WA"] and .language == null and
        .cases[2].message == "output_002.txt was not handed in" and
        .notes == ["input_002.txt is named after no case, and was not used"]'
    put mine/output1.txt 2
    printf '\xff\xfe1\x000\x00\r\x00\n\x00' >mine/OUTPUT_002.TXT
    python3 -m zipfile -c mine.zip mine
    judge 0 run t mine.zip
    lacks "$OUT" Time
    judge 1 run t mine/output1.txt --json
    record '.score == 10'
}

@test "a link is no output, and a huge one passes the limit" {
    outputs_task
    mkdir mine && truncate -s 9M mine/output_000.txt && ln -s ../t/output/output1.txt mine/
    judge 1 run t mine --json
    record '[.cases[].verdict] == ["OLE", "WA", "WA"]'
}

@test "what needs a program is refused" {
    outputs_task
    put mine.py 'print(2)'
    put a/output0.txt 2 && put a/output_000.txt 3
    refused 'no file is named like its output output_000.txt' run t mine.py
    refused 'output0.txt and output_000.txt are outputs for the same case' run t a
    refused 'no program for --suggest' run t a --suggest
    refused 'no program for --debug' run t a --debug
    refused 'is output-only' try t mine.py
    refused 'is output-only' stress t mine.py
    refused 'is output-only' mutate t
    judge 0 show t
    lacks "$OUT" Sample
}

@test "a class hands in outputs" {
    task 'output_only: true'
    tests a=1 b=1
    use_tool checker.c
    put class/ann/output_000.txt 1 && put class/ann/output_001-1.txt 0.5
    put zipped/output_001.txt 1 && put zipped/make.py 'print(1)'
    python3 -m zipfile -c class/bob.zip zipped
    put class/cat/output_000.txt 1 && put class/cat/second.txt 1
    put class/dan.py 'print(1)'
    put class/eve/output_000.txt 1 && put 'class/eve/output_000 (1).txt' 0
    judge 0 grade t class -o out
    grades 'ann=75 bob=50 cat= dan= eve='
    contains "$(<out/grades.csv)" 'second.txt may be one of the outputs that are missing'
    contains "$(<out/grades.csv)" 'there is no output such as output_000.txt'
    contains "$(<out/grades.csv)" 'output_000 (1).txt and output_000.txt are outputs for the same'
    contains "$(<out/feedback/bob.txt)" 'output_000.txt was not handed in'

    put class/ann/output_001-1.txt 1
    judge 0 grade t class -o out
    grades 'ann=100 bob=50 cat= dan= eve='
}

@test "a submit-answer package takes an output for each secret case" {
    package 'type: submit-answer'
    add_case sample/1 1 2
    add_case secret/a/1 2 4
    add_case secret/b/1 3 6
    add_case secret/b/big 4 8
    put mine/sample/1.out 2 && put mine/a/1.out 4 && put mine/b/1.ans 6 && put mine/big.txt 8
    judge 0 run p mine --json
    record '[.cases[].name] == ["secret/a/1", "secret/b/1", "secret/b/big"] and .score == 100'
    judge 0 show p
    contains "$OUT" 'Sample input 1'

    mkdir -p p/submissions/{accepted,wrong_answer}
    cp -r mine p/submissions/accepted/
    put p/submissions/accepted/make.py 'print(2 * int(input()))'
    put p/submissions/wrong_answer/few/big.out 8
    judge 0 verify p --json
    records 'map(select(.submission) | .verdict) | sort == ["AC", "AC", "WA"]'
}
