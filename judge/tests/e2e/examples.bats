# `judge run --examples`: functions on examples that were pasted from LeetCode.
# shellcheck disable=SC2016 # backquotes are the judge's

load helpers
load packages

EXAMPLES=$TESTDATA/examples

# example INPUT OUTPUT...: writes one or more of them to the file `e`.
example() {
    printf 'Input: %s\nOutput: %s\n' "$@" >e
}

# gives VERDICT SOURCE [FLAG...]
gives() {
    judge "$([ "$1" = AC ] && echo 0 || echo 1)" run "$2" --examples e --json --no-diagnose "${@:3}"
    record ".verdict == \"$1\""
}

# Leaves out bits/stdc++.h, which takes seconds to compile.
quick_cpp() {
    put .config/judge/languages.yaml 'cpp: {flags: -O0 -DJUDGE_BARE}'
}

# passes_every_type EXTENSION
passes_every_type() {
    judge 0 run "$EXAMPLES/toolbox.$1" --examples "$EXAMPLES/toolbox.txt" --json
    record '.cases | length == 2'
}

# works_in_place SOURCE
works_in_place() {
    example 'k = 1, nums = [3,1,2]' '[1,2,3]'
    gives AC "$1"
}

# ends_trace_in SOURCE PART: expects a crash whose trace has PART, and nothing of the driver.
ends_trace_in() {
    judge 1 run "$1" --examples e
    contains "$OUT" "$2"
    lacks "$OUT" judge_
}

@test "Python gets every type, through a class" {
    passes_every_type py
}

@test "so does C++" {
    quick_cpp
    passes_every_type cpp
}

@test "so does Java" {
    passes_every_type java
}

@test "so does JavaScript, which also works in place" {
    needs node
    passes_every_type js
    put a.js '/** @return {void} */ const order = (k, nums) => { nums.sort(); };'
    works_in_place a.js
    put b.js 'const order = (k, nums) => nums[7].length;'
    ends_trace_in b.js 'at Object.order (b.js:1:'
    contains "$OUT" 'b.js:1: uncaught TypeError'
}

@test "so does Go" {
    needs go
    passes_every_type go
    put a.go 'package main' 'import "sort"' 'func order(k int, nums []int) { sort.Ints(nums) }'
    works_in_place a.go
    put b.go 'func order(k int, nums []int) { nums[7]++ }'
    ends_trace_in b.go 'index out of range [7]'
}

@test "so does Rust" {
    needs rustc
    passes_every_type rs
    put a.rs 'impl Solution { pub fn order(_k: i32, nums: &mut Vec<i32>) { nums.sort() } }'
    works_in_place a.rs
}

@test "so does C#" {
    needs mcs
    passes_every_type cs
    put a.cs 'public class Solution { public void Order(int k, int[] nums) { Array.Sort(nums); } }'
    works_in_place a.cs
}

@test "C takes its arrays with their lengths, and may leave a part of one as the result" {
    put a.c 'char** twice(char* s, int* returnSize) {' \
        '  char **r = malloc(2 * sizeof *r); r[0] = r[1] = s; *returnSize = 2; return r; }'
    example 's = "a\"b"' '["a\"b","a\"b"]'
    gives AC a.c
    put b.c 'int last(int* nums, int numsSize) { nums[0] = nums[numsSize - 1]; return 1; }'
    example 'nums = [1,2,3]' '1, nums = [3,_,_]'
    gives AC b.c
    example 'nums = [1,2,3]' '1, nums = [2,_,_]'
    gives WA b.c
}

@test "a failure is shown in the site's notation, and can be repeated" {
    put a.py 'class Solution:' '    def pair(self, nums: List[int], target: int) -> List[int]:' \
        '        return [1, 0]'
    example 'nums = [2, 7], target = 9' '[0, 1]'
    judge 1 run a.py --examples e
    contains "$OUT" 'at [0]: expected 0, got 1; only the order differs'
    contains "$OUT" '| nums = [2,7], target = 9'
    [[ $OUT =~ Expected\ +1\ \|\ \[0,1\].Output\ +1\ \|\ \[1,0\] ]] || fail "no values"
    contains "$OUT" 'run a.py --examples e --case 1'
    gives AC a.py --any-order
}

@test "only --any-order-nested frees the inner arrays, and neither frees a class's calls or a list" {
    put a.py 'def f(n): return [[4, 3], [1, 2]]'
    example 'n = 1' '[[1,2],[3,4]]'
    gives WA a.py --any-order
    gives AC a.py --any-order-nested
    put b.py 'class Echo:' '    def say(self, x): return x'
    example $'["Echo","say","say"]\n[[],[[1,2]],[[3]]]' '[null,[2,1],[3]]'
    gives AC b.py --any-order
    example $'["Echo","say","say"]\n[[],[[1,2]],[[3]]]' '[null,[3],[1,2]]'
    gives WA b.py --any-order-nested
    put c.py 'def f(head: ListNode) -> ListNode: return head'
    example 'head = [1,2]' '[2,1]'
    refused 'of nodes, whose order cannot be free' run c.py --examples e --any-order
}

# A comment tells the kind of node, as the one in the site's template does.
@test "each kind of Node is read and written" {
    local members input output language
    quick_cpp
    while IFS='|' read -r members input output; do
        put a.py "# $members" 'def f(root: "Node") -> "Node": return root'
        put a.cpp "// $members" 'Node *f(Node *root) { return root; }'
        put a.java "// $members" 'class Solution { Node f(Node root) { return root; } }'
        example "root = $input" "$output" 'root = []' '[]'
        for language in py cpp java; do
            gives AC a.$language
        done
    done <<'END'
self.children|[1,null,2,3,null,null,4,5]|[1,null,2,3,null,null,4,5]
self.left self.next|[1,2,3,null,4]|[1,#,2,#,4,#]
END
}

@test "a graph and a list with random links have to be copied" {
    local language
    quick_cpp
    put g.py 'def f(a: "Node") -> "Node":' '    return a if len(a.neighbors) == 0 else copy.deepcopy(a)'
    put g.cpp 'Node *f(Node *a) { if (a->neighbors.empty()) return a; Node *b = new Node(1);' \
        '  b->neighbors = {new Node(a->neighbors[0]->val, std::vector<Node *>{b})}; return b; }'
    put g.java 'class Solution { Node f(Node a) { if (a.neighbors.isEmpty()) return a; Node b = new Node(1);' \
        '  b.neighbors.add(new Node(a.neighbors.get(0).val, List.of(b))); return b; } }'
    put r.py 'def f(a: "Node") -> "Node":' '    return a.next.random and copy.deepcopy(a)'
    put r.cpp 'Node *f(Node *a) { Node *b = new Node(a->val, new Node(a->next->val));' \
        '  if (a->next->random == a) b->next->random = b; return b; }'
    put r.java 'class Solution { Node f(Node a) { Node b = new Node(a.val, new Node(a.next.val), null);' \
        '  if (a.next.random == a) b.next.random = b; return b; } }'
    for language in py cpp java; do
        example 'links = [[2],[1]]' '[[2],[1]]' 'links = [[]]' '[[]]'
        gives RTE g.$language
        record '[.cases[].verdict] == ["AC", "RTE"]'
        example 'head = [[5,null],[6,0]]' '[[5,null],[6,0]]'
        gives AC r.$language
    done
    example 'links = [[]]' '[[]]'
    judge 1 run g.py --examples e
    contains "$OUT" 'the result must be a copy'
}

@test "pos closes a cycle, a number stands for a node, and a codec is judged by a round trip" {
    put a.py 'def third(head: ListNode) -> ListNode: return head.next.next'
    example 'head = [4,5], pos = 0' 4 'head = [4,5], pos = 1' 5 'head = [4,5], pos = -1' null
    gives AC a.py
    put b.py 'class Codec:' '    def encode(self, words): return ",".join(words)' \
        '    def decode(self, text): return text.split(",")'
    example 'words = ["a","b"]' '["a","b"]' 'words = ["a,b"]' '["a,b"]'
    gives WA b.py
    record '[.cases[].verdict] == ["AC", "WA"]'
}

@test "a result with a cycle fails, and the user's own class and main do no harm" {
    quick_cpp
    put a.cpp '#include <cstdio>' 'struct ListNode { int val; ListNode *next; ListNode(int x) : val(x), next(0) {} };' \
        'ListNode *f(ListNode *head) { return head; }' 'int main() { return getchar(); }'
    example 'head = [1,2], pos = -1' '[1,2]' 'head = [1,2], pos = 0' '[1,2]'
    gives RTE a.cpp
    record '[.cases[].verdict] == ["AC", "RTE"]'
}

@test "a missing brace is reported in the user's file" {
    quick_cpp
    put a.cpp 'struct Solution {' '  int f(ListNode *head) {' '    return head->val;' '};'
    example 'head = [1]' 1
    judge 1 run a.cpp --examples e
    contains "$OUT" 'a.cpp:4:'
    lacks "$OUT" judge_driver
}

@test "--function chooses among solutions, and a checker can accept any right answer" {
    put a.py 'def low(n): return n - 1' 'def high(n): return n + 1'
    example 'n = 1' 2
    refused 'may be for `low` or for `high`; name one with --function' run a.py --examples e
    gives AC a.py --function high
    gives WA a.py --function low
    put check.py 'import sys' 'given = int(open(sys.argv[1]).read().split("=")[1])' \
        'sys.exit(42 if abs(int(input()) - given) == 1 else 43)'
    gives AC a.py --function low --checker check.py
}

@test "an example that cannot be read gets its line, and stray flags are refused" {
    put a.py 'def f(root: TreeNode) -> int: return 1'
    example 'root = [1]' 1 'root = [1,"x"]' 1
    refused 'e: line 3: expected an int as the value of a node, got `"x"`' run a.py --examples e
    example 'root = [1' 1
    refused 'e: line 2: expected a comma or ], got `Output: 1`' run a.py --examples e
    refused '--any-order needs --examples' run a.py --any-order
    refused '--match cannot be combined with --examples' run a.py --examples e --match lines
}

@test "examples may be saved as Windows does" {
    put a.py 'def f(s): return s'
    printf 'Input:\xc2\xa0s = "é"\r\nOutput: "é"\r\n' | iconv -f UTF-8 -t UTF-16 >e
    gives AC a.py
}
