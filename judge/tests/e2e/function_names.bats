# What a bare function may use unasked, as it may on LeetCode.

load helpers
load packages

# returns_six FILE [OPTION...]: expects f(3) to give 6.
returns_six() {
    put p/judge.yaml 'function: {name: f, parameters: {a: int}, returns: int}'
    put p/1.in 3
    put p/1.ans 6
    judge 0 run p --json -t 10 "$@"
}

python_names() {
    put a.py 'def count(a): return a' 'HALF = truediv(1, 2)' 'def f(a):' \
        '    assert reduce(xor, [1, 3]) == 2 and ascii_lowercase[0] == "a" and randint(1, 1) == 1' \
        '    assert pow(2, 3, 5) == 3 and count(a) == a and type(Counter()) is collections.Counter' \
        '    assert median([1, 2, 9]) == 2 and findall("a", "a") and datetime.date(2000, 1, 1)' \
        '    return loads("6") if maxsize > HALF else 0'
}

@test "Python has the names of the usual modules, after its own and the built-in ones" {
    python_names
    returns_six a.py
}

@test "so does PyPy" {
    needs pypy3
    python_names
    returns_six a.py --lang pypy3
}

@test "Python finds a name that comes after hundreds of others, and imports nothing unneeded" {
    put a.py 'def f(a):' "    if a < 0: $(printf 'a.x%d, ' {1..300})" '    a.real.split if a < 0 else 0' \
        '    return mul(a, 2) if "json" not in sys.modules else 0'
    returns_six a.py
}

@test "Python recurses deeply, and endless recursion is still named" {
    put a.py 'def f(a):' '    @cache' '    def depth(n): return n and depth(n - 1) + 1' \
        '    return depth(a * 20000) // 10000'
    returns_six a.py
    put endless.py 'def f(a): return f(a) + 1'
    judge 1 run p endless.py --json -t 10
    record '.message | contains("stack ran out")'
}

@test "Java has Pair and the usual packages, after its own classes" {
    put a.java 'class Solution { int f(int a) {' \
        '    Set<Pair<Integer, String>> seen = new HashSet<>(List.of(new Pair<>(a, "x")));' \
        '    boolean found = seen.contains(new Pair<>(3, "x")) && Pattern.matches("x+", "xx");' \
        '    return found ? new AtomicInteger(new Pair<>(a, a).getKey()).addAndGet(3) : 0; } }'
    returns_six a.java
    put b.java 'record Pair(int a, int b) {}' 'class Solution { int f(int a) { return new Pair(a, 6).b(); } }'
    returns_six b.java
}
