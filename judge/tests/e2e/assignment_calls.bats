#!/usr/bin/env bats
# Tests that call a submission's functions.

load helpers
load packages
load assignments

# all_pass_but 'NAME: MESSAGE'...: expects just these cases of the last record to have failed.
all_pass_but() {
    # shellcheck disable=SC2016 # these are jq's variables
    record '[.cases[] | select(.verdict != "AC") | "\(.name): \(.message)"] as $failed
        | ($failed | length) == ($ARGS.positional | length)
        and all(range($failed | length); . as $i | $failed[$i] | startswith($ARGS.positional[$i]))' \
        --args "$@"
}

@test "Python values are compared as Python would, whatever the file does besides" {
    assignment <<'YAML'
prelude: from collections import Counter
tests:
  - {name: list, call: "evens([1, 2, 4])", returns: "[2, 4]"}
  - {name: yaml, call: "evens([2, 3])", returns: [2]}
  - {name: wrong, call: "evens([1, 2, 4])[:0]", returns: "[2, 4]"}
  - {name: tuple, call: "tuple(evens([2]))", returns: "[2]"}
  - {name: text, call: "str(evens([2])[0])", returns: 2}
  - {name: dict, call: "count('aab')", returns: "{'b': 1, 'a': 2}"}
  - {name: keys, call: "count('1')", returns: {'1': 1}}
  - {name: digits, call: "str(11)", returns: "'11'"}
  - {name: bare, call: "'Hi, ' + 'é'", returns: "Hi, é"}
  - {name: real, call: 0.1 + 0.2, returns: 0.3}
  - {name: object, call: "Point(1, None)", returns: "Point(x=1, y=None)"}
  - name: steps
    call: |
      cards = [2, 1]
      order(cards)
      cards
    returns: [1, 2]
  - {name: prints, call: greet(), input: "Ada\n", output: Hello Ada}
  - {name: raises, call: "evens(5)", returns: []}
  - {name: exits, call: "exit()", returns: 1}
YAML
    put 'my hw.py' 'def evens(numbers):' '    return [n for n in numbers if n % 2 == 0]' \
        'def count(text): return Counter(text)' 'def order(items): items.sort()' \
        'def greet(): print("Hello", input())' 'print("a program follows")' 'print(int(input()))' \
        'class Point:' '    def __init__(self, x, y): self.x, self.y = x, y'
    judge 1 run hw 'my hw.py' --json
    # shellcheck disable=SC2016
    all_pass_but 'wrong: `evens([1, 2, 4])[:0]` returned `[]`, expected `[2, 4]`' \
        'tuple: `tuple(evens([2]))` returned `(2,)`, expected `[2]`' \
        "text: \`str(evens([2])[0])\` returned \`'2'\`, expected \`2\`" \
        "raises: \`evens(5)\` raised TypeError: 'int' object is not iterable" \
        'exits: `exit()` ended the program, but should return `1`'
    judge 1 run hw 'my hw.py' --case raises
    contains "$OUT" 'my hw.py:2'
    lacks "$OUT" judge_
}

@test "C calls see static functions, structs, arrays and pointers, under strict flags" {
    assignment <<'YAML'
flags: {c: -ansi -pedantic -Wall -Wextra -Werror}
prelude: "static int primes[] = {2, 3, 5};"
tests:
  - {name: own abs, call: abs(-3), returns: 3}
  - {name: bool, call: is_odd(3), returns: true}
  - {name: real, call: half(3), returns: 1.5}
  - {name: string, call: 'shout("a")', returns: A!}
  - {name: no string, call: 'shout("")', returns: NULL}
  - {name: char, call: '*shout("b")', returns: "'B'"}
  - {name: array, call: "int a[] = {1, 2, 3}; twice(a, 3); a", returns: [2, 4, 6]}
  - {name: too short, call: primes, returns: [2, 3]}
  - {name: pointer, call: "twice(primes, 3)", returns: "{4, 6, 10}"}
  - {name: grid, call: "int g[2][2] = {{1, 2}, {3, 4}}; twice(g[1], 2); g", returns: [[1, 2], [6, 8]]}
  - {name: list, call: "push(1, push(2, 0))", returns: "{.value = 1, .next = {.value = 2, .next = NULL}}"}
  - {name: struct, call: "*push(7, 0)", returns: {value: 8}}
  - {name: prints, call: 'puts(shout("x"));', output: X!}
  - {name: missing, call: absent(1), returns: 1}
  - {name: crash, call: "twice(0, 1)", returns: [1], hidden: true}
checks: [{memory: clean}]
YAML
    put mine.c '#include <stdio.h>' '#include <stdlib.h>' \
        'struct node { int value; struct node *next; };' \
        'int abs(int n) { return n; }' 'int is_odd(int n) { return n % 2; }' \
        'double half(int n) { return n / 2.0; }' \
        'char *shout(const char *s) { char *t = *s ? calloc(3, 1) : 0;' \
        '    if (t) t[0] = *s - 32, t[1] = 33; return t; }' \
        'int *twice(int *a, int n) { while (n--) a[n] *= 2; return a; }' \
        'struct node *push(int v, struct node *next) { struct node *n = malloc(sizeof *n);' \
        '    n->value = v; n->next = next; return n; }'
    sed -i 's/^    if (t) \(.*\); return t; }/    if (t) { \1; } return t; }/; s/while (n--) a\[n\] \*= 2;/while (n--) { a[n] *= 2; }/' mine.c
    judge 1 run hw mine.c --json
    # shellcheck disable=SC2016
    all_pass_but 'own abs: `abs(-3)` returned `-3`, expected `3`' \
        'too short: `primes` returned `[2, 3, 5]`, expected `[2, 3]`' \
        'struct: `*push(7, 0)` returned `{.value = 7}`, expected `{value: 8}`' \
        'missing: `absent(1)` does not compile with this submission: implicit declaration' \
        'crash: `twice(0, 1)` crashed with a segmentation fault'
}

@test "C++ calls show containers and structs, in whichever file they are" {
    assignment <<'YAML'
tests:
  - {name: vector, call: "evens({1, 2, 4})", returns: "std::vector<int>{2, 4}"}
  - {name: wrong, call: "evens({1})", returns: [2]}
  - {name: map, call: 'map<string, vector<bool>>{{"b", {true}}, {"a", {}}}', returns: {b: [true], a: []}}
  - {name: pair, call: "make_pair('x', optional<long>())", returns: "('x', nullopt)"}
  - {name: struct, call: "Point{1, 2.5}", returns: "{1, 2.5}"}
  - {name: set, call: "set<int>{2, 1}", returns: "{2, 1}"}
  - {name: stream, call: Half(), returns: 1/2}
YAML
    put mine/main.cpp 'int main() {}'
    put mine/lib.cpp '#include <map>' '#include <optional>' '#include <ostream>' '#include <set>' \
        '#include <vector>' 'using namespace std;' '#define first 1' 'struct Point { int x; double y; };' \
        'class Half { int n = 1; };' 'ostream &operator<<(ostream &o, Half) { return o << "1/2"; }' \
        'static vector<int> evens(vector<int> v) { erase_if(v, [](int n) { return n % 2; }); return v; }'
    judge 1 run hw mine --json
    # shellcheck disable=SC2016
    all_pass_but 'wrong: `evens({1})` returned `[]`, expected `[2]`'
}

@test "Java calls reach private methods, and the reference may supply values and output" {
    assignment <<'YAML'
reference: Right.java
tests:
  - {name: list, call: "evens(List.of(1, 2, 4))", returns: "[2, 4]"}
  - {name: array, call: "new int[][] {{1}, {}}", returns: [[1], []]}
  - {name: map, call: 'Map.of("a", 1, "b", 2)', returns: "{b=2, a=1}"}
  - {name: object, call: "new Point(3)", returns: "Point(x=3)"}
  - {name: value, call: "evens(List.of(0, 6))"}
  - {name: void, call: 'greet("Ada")'}
  - {name: throws, call: "evens(null)", returns: [], hidden: true}
YAML
    local start=('import java.util.*;' 'class Point { int x; Point(int x) { this.x = x; } }')
    local evens='private static List<Integer> evens(List<Integer> all) {'
    put hw/Right.java "${start[@]}" 'class Right {' "$evens" \
        'return all == null ? List.of() : all.stream().filter(n -> n % 2 == 0).toList(); }' \
        'static void greet(String name) { System.out.println("Hello " + name); } }'
    put Mine.java "${start[@]}" 'public final class Mine {' "$evens" \
        'return all.stream().filter(n -> n % 2 == 0 && n > 0).toList(); }' \
        'static void greet(String name) { System.out.println("Hi " + name); } }'
    judge 1 run hw Mine.java --json
    # shellcheck disable=SC2016
    all_pass_but 'value: `evens(List.of(0, 6))` returned `[6]`, expected `[0, 6]`' \
        'void: line 1: expected "Hello Ada", got "Hi Ada"' \
        'throws: `evens(null)` raised java.lang.NullPointerException'
}

@test "a mistake in a call is the teacher's, and a hidden call is in no open test's program" {
    assignment <<<'tests: [{call: "f(1", returns: 1}]'
    put a.py 'def f(n): return n'
    judge 3 run hw a.py --json
    contains "$OUT" 'cannot be made: SyntaxError'

    assignment <<<$'prelude: import nowhere\ntests: [{call: f(1), returns: 1}]'
    judge 3 run hw a.py --json
    contains "$OUT" 'its prelude raised ModuleNotFoundError'

    assignment <<'YAML'
tests:
  - {call: "f('open')", returns: 0}
  - {call: "f('needle')", returns: 0, hidden: true}
YAML
    put spy.py 'import glob, os' 'def f(word):' '    files = glob.glob(os.path.dirname(__file__) + "/*")' \
        '    return sum("need" + "le" in open(name).read() for name in files)'
    judge 1 run hw spy.py --json
    verdicts 'test 1=AC, test 2=WA'

    assignment <<<'tests: [{returns: 1}]'
    refused 'judge.yaml:1: returns needs a call' run hw a.py
}

@test "neither a loop that asks again nor a spare file costs a Python program its calls" {
    assignment <<'YAML'
prelude: "def four(): return twice(2)"
tests: [{call: "result = twice(1); result", returns: 2}, {call: four(), returns: 4}]
checks: [{forbids: [sorted]}]
YAML
    put class/ada/main.py 'import cards' 'while True:' '    try:' '        n = int(input())' '        break' \
        '    except:' '        print("Again")' 'def twice(n): return cards.add(n, n)'
    put class/ada/cards.py 'def add(a, b): return a + b'
    put class/ada/notes.py 'this is no Python'
    put class/ada/draft.py 'result = sorted([1 / 0])' 'def twice(n): pass'
    judge 0 grade hw class -o out --json
    records '.[0] | .grade == 100 and .checks[0].passed'
    echo 'sorted([])' >>class/ada/cards.py
    judge 0 grade hw class -o out --json
    records '.[0].checks[0].message | startswith("cards.py:2: uses")'
}

@test "a C++ program may have a name that the driver's headers have too" {
    assignment <<<'tests: [{call: f(), returns: 3}]'
    put a.cpp '#include <cstdio>' 'using namespace std;' 'int size = 3;' 'int f() { return size; }'
    judge 0 run hw a.cpp
}

@test "a language that has functions in packages but no calls gets a compile error that says so" {
    needs node
    assignment <<<'tests: [{call: f(), returns: 3}]'
    put a.js 'function f() { return 3; }'
    judge 1 run hw a.js --json
    record '.verdict == "CE" and (.message | contains("cannot do in JavaScript"))'
}
