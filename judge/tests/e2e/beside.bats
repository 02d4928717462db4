# Files that a source includes or imports from beside it.

load helpers
load packages
load grading

# The programs in work/sol must print 7, and their test lies beside them.
folders() {
    put work/sol/1.in ''
    put work/sol/1.ans 7
    cd work/sol || return
}

# printer FILE LINE...: a C program that has these lines, and prints V.
printer() {
    put "$1" '#include <stdio.h>' "${@:2}" 'int main(void) { printf("%d\n", V); }'
}

# gives VERDICT FILE [OPTION...]
gives() {
    judge "$([ "$1" = AC ] && echo 0 || echo 1)" run --json --no-diagnose "${@:2}"
    record ".verdict == \"$1\""
}

@test "C finds headers beside, above and through a macro, and sees their edits" {
    folders
    put debug.h '#include "../my lib/deep/x.h"'
    put '../my lib/deep/x.h' '#include "../../sol/value.inc"'
    put value.inc '#define V 7'
    printer a.c '#define TEXT(name) #name' '#define HEADER(a, b) TEXT(a##b.h)' '#include HEADER(de, bug)'
    gives AC a.c
    gives AC a.c
    record '.build_cached'
    put value.inc '#define V 8'
    gives WA a.c
    put value.inc '#define V 7 +* oops'
    gives CE a.c
    record '.message | startswith("../my lib/deep/../../sol/value.inc:1:")'
}

@test "C++ finds its headers too" {
    folders
    put ../lib/seven.hpp 'template <int N> constexpr int twice = 2 * N;' '#define V (twice<3> + 1)'
    printer a.cpp '#include "../lib/seven.hpp"'
    gives AC a.cpp
}

@test "a header that is optional, or hides the system's, is used once it is there" {
    folders
    printer a.c '#if __has_include("local.h")' '#include "local.h"' '#else' '#define V 0' '#endif'
    printer b.c '#include "limits.h"' '#define V CHAR_BIT'
    gives WA a.c
    gives WA b.c
    put local.h '#define V 7'
    put limits.h '#define CHAR_BIT 7'
    gives AC a.c
    gives AC b.c
}

@test "a header may be named by its absolute path" {
    folders
    put "$WORK/shared/x.h" '#define V 7'
    chmod -R a+rX "$WORK/shared"
    printer a.c "#include \"$WORK/shared/x.h\""
    gives AC a.c
    put "$WORK/shared/x.h" '#define V 8'
    gives WA a.c
}

@test "from outside the source's folder only code is taken" {
    folders
    put ../secret 7
    put ../table.inc 7
    put table 7
    ln -s ../secret linked.h
    ln -s sol ../link
    for name in ../secret "$WORK/work/secret" linked.h; do
        printer a.c 'const int V =' "#include \"$name\"" ';'
        gives CE a.c
        record '.notes | any(contains("is not named as code is"))'
    done
    for name in table ../table.inc; do
        printer a.c 'const int V =' "#include \"$name\"" ';'
        gives AC a.c
        gives AC ../link/a.c
    done
}

@test "a search that fails quotes no file" {
    folders
    put ../secret password
    printer a.c '#include "absent.h"' "#line 1 \"$WORK/work/secret\"" '#error' \
        "#include \"$(printf %0300d 0).h\""
    gives CE a.c
    lacks "$OUT" password
}

@test "Python finds modules and packages, however it imports them" {
    folders
    put helper.py 'from tools import parts' 'def value(): return parts.V'
    put tools/parts.py 'from .inner import *'
    put tools/inner/__init__.py 'from . import leaf' 'V = leaf.V'
    put tools/inner/leaf.py 'V = 7'
    put ../lib/far.py 'V = 7'
    put a.py 'def main():' '    import os, helper' '    print(helper.value())' 'main()'
    put b.py 'import importlib' 'print(importlib.import_module("hel" + input() + "per").value())'
    put c.py 'import os, sys' 'sys.path.append(os.path.join(os.path.dirname(__file__), "..", "lib"))' \
        'from far import V' 'print(V)'
    put d.py 'import sys' 'sys.path.append("../lib")' 'import far' 'print(far.V)'
    for program in a.py b.py c.py d.py; do
        gives AC $program
    done
    put tools/inner/leaf.py 'V = 8'
    gives WA a.py
}

@test "Python's path keeps the order that the program gives it" {
    folders
    put ../lib/heapq.py ''
    put ../lib/far.py 'V = 7'
    put ../lib/twin.py 'V = 7'
    put twin.py 'V = 0'
    put a.py 'import sys' 'sys.path.append("../lib")' 'from heapq import heappush' \
        'from far import V' 'print(V)'
    put b.py 'import sys' 'sys.path.insert(0, "../lib")' 'from twin import V' 'print(V)'
    put c.py 'import site' 'site.addsitedir("../lib")' 'from far import V' 'print(V)'
    for program in a.py b.py c.py; do
        gives AC $program
    done
}

@test "an import by a constant name takes no other file" {
    own_cache
    folders
    put a.py 'input = __import__("sys").stdin.readline' 'print(7)'
    put other.py ''
    gives AC a.py
    echo 'edited = True' >other.py
    gives AC a.py
    record '.build_cached'
}

@test "PyPy finds a module" {
    needs pypy3
    folders
    put helper.py 'V = 7'
    put ../lib/far.py 'from helper import V'
    put a.py 'import sys' 'sys.path.append("../lib")' 'from far import V' 'print(V)'
    gives AC a.py --lang pypy3
}

@test "Java finds classes beside it, and starts in the file that was named" {
    needs javac
    folders
    put Main.java 'public class Main { static int v = util.Deep.V;' \
        'public static void main(String[] a) { System.out.println(0); } }'
    put util/Deep.java 'package util; public class Deep { public static int V = 7; }'
    put Stack.java 'class Stack { int peek() { return Main.v; } }'
    put Broken.java 'class Broken { oops }'
    put a.java 'import java.util.*;' \
        'class Sol { public static void main(String[] a) { System.out.println(new Stack().peek()); } }'
    gives AC a.java

    put util/User.java 'package util;' \
        'public class User { public static void main(String[] a) { System.out.println(Deep.V); } }'
    gives AC . util/User.java
}

@test "Node finds what is required, and packages in node_modules" {
    needs node
    folders
    put ../lib/index.js 'module.exports = require("./value.json").v + require("one");'
    put ../lib/value.json '{"v": 6}'
    put ../node_modules/one/package.json '{"exports": "./dist/one.js"}'
    put ../node_modules/one/dist/package.json '{"type": "commonjs"}'
    put ../node_modules/one/dist/one.js 'module.exports = 1;'
    put parts/seven.js 'module.exports = 7;'
    put a.js 'console.log(require("../lib"));'
    put b.js 'console.log(require("one") * 7);'
    put c.js 'const name = "sev" + "en";' 'console.log(require("./parts/" + name));'
    put d.js 'console.log(require(require("path").join(__dirname, "parts", "seven.js")));'
    chmod -R a+rX "$WORK"
    put e.js "console.log(require('$PWD/parts/seven'));"
    for program in a.js b.js c.js d.js e.js; do
        gives AC $program
    done
}

@test "Rust finds modules and included text, and shows a module's own error" {
    needs rustc
    folders
    put a.rs 'mod util;' 'fn main() { print!("{}", util::V); }'
    put util.rs 'pub const V: &str = include_str!("data/value.txt");'
    put data/value.txt 7
    gives AC a.rs
    put util.rs 'pub fn open() {'
    gives CE a.rs
    record '.compiler_output | contains("util.rs:1") and contains("unclosed delimiter")'
}

@test "a crash in a file that was found is explained" {
    folders
    put ../lib/x.h 'static int first(volatile int *p) {' '    return *p;' '}'
    printer a.c '#include "../lib/x.h"' '#define V first(0)'
    judge 1 run --json a.c
    record '.diagnosis.text | startswith("../lib/x.h:2:")'
    put helper.py '' 'V = 1 // 0'
    put a.py 'import helper'
    judge 1 run --json a.py
    record '.diagnosis.text | startswith("helper.py:2:")'
}

@test "the tests stay hidden from the compiler and from the program" {
    folders
    ln -s 1.ans linked.h
    for name in 1.ans linked.h "$PWD/1.ans"; do
        printer a.c 'const int V =' "#include \"$name\"" ';'
        gives CE a.c
        record '.notes | any(contains("belongs to the problem"))'
    done
    put helper.py 'import os' "places = ['$PWD', '.', os.path.dirname(__file__)]"
    put a.py 'from helper import places' 'for place in places:' '    try:' \
        '        print(open(place + "/1.ans").read())' '    except OSError:' '        pass' 'print("none")'
    echo none >1.ans
    gives AC a.py
}

@test "a hand-in, a folder and a package's example never reach outside themselves" {
    package
    add_case secret/1 '' 7
    put class/bob/value.h '#define V 7'
    printer class/bob/main.c '#include "value.h"'
    printer class/ann/main.c '#include "../bob/value.h"'
    printer class/cy.c '#include "bob/value.h"'
    printer class/dee.c "#include \"$WORK/class/bob/value.h\""
    gives AC p class/ann/main.c
    gives AC p class/cy.c
    gives CE p class/ann
    judge 0 grade p class -o out
    grades 'ann=0 bob=100 cy=0 dee=0'
    judge 1 run p class/cy.c --format gradescope
    contains "$OUT" 'value.h: No such file'

    put p/submissions/value.h '#define V 7'
    printer p/submissions/accepted/a.c '#include "../value.h"'
    judge 1 verify p
    contains "$OUT" 'value.h: No such file'
    printer thief.c '#include "p/submissions/value.h"'
    gives CE p thief.c
}

@test "a checker, a generator and a reference find their files too" {
    folders
    put ../lib/value.h '#define V 7'
    put codes.py 'RIGHT = 42' 'V = 7'
    printer a.c '#include "../lib/value.h"'
    put check.py 'import codes' 'exit(codes.RIGHT)'
    put seven.py 'import codes' 'print(codes.V)'
    echo 0 >1.ans
    gives AC a.c --checker check.py
    judge 0 stress a.c --gen seven.py --ref seven.py --count 3
    judge 1 stress a.c --gen seven.py --ref seven.py --count 3 --self-contained
    contains "$OUT" 'value.h: No such file'
}

@test "a program that needs nothing starts no search" {
    folders
    put "$XDG_CONFIG_HOME/judge/languages.yaml" 'c: {search: /no/such/search}' \
        'python3: {search: /no/such/search}'
    put debug.h ''
    put b.py ''
    printer a.c '#define V 8 /* debug */'
    put a.py 'import sys' 'a, b = 3, 5' 'print(a + b)'
    for program in a.c a.py; do
        gives WA $program
        lacks "$OUT" 'cannot look for files'
    done
    put a.py 'import b'
    gives RTE a.py
    contains "$OUT" 'cannot look for files'
}
