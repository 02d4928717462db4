# judge listen.

load helpers
load packages
load listening

@test "a problem gets its samples, its limits, its files and the template, and nothing is replaced" {
    put start.py 'print(2 * int(input()))'
    put solver.yaml 'template: start.py'
    start_listening
    send 200 '{}' 'Origin: moz-extension://1234'
    judge 0 run a-double/a.py --json
    record '.limits.cpu_ms == 1500 and .limits.memory_kib == 256 * 1024 and .cases[0].name == "sample-1"'

    echo '# mine' >>a-double/a.py
    rm a-double/sample-1.in
    send 200 '{}' 'Origin: chrome-extension://abcd'
    contains "$(<a-double/a.py)" '# mine'
    [ "$(<a-double/sample-1.in)" = 21 ]
    send 200 '{url: "https://example.org/8/a"}'
    cmp start.py a-double-2/a.py

    send 200 '{name: "Gifts", batch: {size: 2}, input: {type: "file", fileName: "g.in"}, output: {type: "file", fileName: "g.out"}}'
    put round-7/gifts/main.py 'print(2 * int(open("g.in").read()), file=open("g.out", "w"))'
    judge 0 run round-7/gifts/main.py
    send 200 '{name: "B. Guess", batch: {size: 2}, interactive: true}'
    refused 'the problem is interactive' run round-7/b-guess/b.py
    judge 0 try round-7/b-guess/b.py <<<1
    stop_listening
    contains "$OUT" 'a-double/a.py  A. Double: 1 sample, 1.5 s, 256 MiB; it was there already'
}

@test "a web page can send nothing, and no name leads out of the folder" {
    mkdir here outside
    cd here
    ln -s ../outside linked
    start_listening
    send 403 '{}' 'Origin: https://example.org'
    send 403 '{}' 'Origin: null'
    send 403 '{}' "Origin: http://localhost:$PORT"
    send 403 '{}' "Host: example.org:$PORT"
    send 403 '{}' 'Content-Type: text/plain'
    send 400 '{input: {type: "file", fileName: "../x"}}'
    [ "$(ls)" = linked ]
    send 200 '{name: "../outside/\u001b[2J", group: "..", batch: {size: 9}}'
    send 200 '{name: "linked"}'
    send 200 '{name: "Tests"}'
    [ "$(find . -name judge.yaml | sort | xargs)" = "$(echo ./{contest/outside-x1b-2j,linked-2,tests-2}/judge.yaml)" ]
    [ -z "$(ls ../outside)" ]
    grep -q " 0100007F:$(printf %04X "$PORT") 00000000:0000 0A" /proc/net/tcp
    refused "cannot listen on port $PORT" listen --port "$PORT" --template "$JUDGE"
    stop_listening
    lacks "$OUT" $'\e'
    contains "$OUT" 'A. Double was not saved: the input file needs a plain name'
}
