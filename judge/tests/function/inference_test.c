/* The signature that a solution and its examples give, or why they give none. */
#include "function/inference.h"

#include <string.h>

#include "function/binding.h"
#include "function/packing.h"
#include "tests/harness.h"

#define EXAMPLE(input, output) "Input: " input "\nOutput: " output "\n"
#define NUMBER EXAMPLE("n = 1", "1")
#define ARRAYS EXAMPLE("a = [1]", "[1]")
#define SCRIPT(names, arguments, results) EXAMPLE(names "\n" arguments, results)
#define JAVA(methods) "class Solution { " methods " }"
#define COUNTER "class C { C(int a) {} int get() { return 1; } void set(int a) {} }"
#define TREE_AND_NODE "int f(TreeNode *root, TreeNode *p) {}"

static const struct {
    const struct binding *binding;
    const char *source;
    const char *examples;
    const char *outcome;
} solutions[] = {
    {&binding_cpp, "struct Solution { vector<vector<char>> f(vector<ListNode*>& a) {} };",
     EXAMPLE("a = [[1],[]]", "[[\"x\"]]"), "f(a: ListNode[]) -> char[][]"},
    {&binding_c, "int** f(int** g, int gSize, int* gColSize, char* s, int* n, int** m) {}",
     EXAMPLE("g = [[1]], s = \"\"", "[]"), "f(g: int[][], s: string) -> int[][]"},
    {&binding_java, JAVA("List<List<Long>> f(int a[]) {}"), EXAMPLE("a = []", "[]"),
     "f(a: int[]) -> long[][]"},
    {&binding_python, "def f(a: List[Optional['TreeNode']], b=1) -> int: pass",
     EXAMPLE("a = []", "1"), "f(a: TreeNode[]) -> any"},
    {&binding_python, "def f(a: ListNode | None) -> None: pass", ARRAYS, "f(a: ListNode) -> void"},
    {&binding_go, "func f(a, b []int) (c float64) {}", EXAMPLE("a = [], b = []", "1"),
     "f(a: int[], b: int[]) -> double"},
    {&binding_rust, "impl Solution { fn f<'a>(mut a: &'a [Vec<i32>]) -> Option<Box<ListNode>> {} }",
     EXAMPLE("a = []", "[]"), "f(a: int[][]) -> ListNode"},
    {&binding_javascript, "/** @param {ListNode} ab @param {number} a */ let f = (a) => a;", NUMBER,
     "f(a: any) -> any"},
    {&binding_csharp, JAVA("public IList<string> F(int n) => null;"), EXAMPLE("n = 1", "[]"),
     "F(n: int) -> string[]"},

    /* Which function. */
    {&binding_java, JAVA("int g(int n) {} int f(int n) { return g(n); }"), NUMBER, "f(n"},
    {&binding_java, JAVA("private int g(int n) {} int f(int n) {}"), NUMBER, "f(n"},
    {&binding_java, JAVA("int g(int k) {} int f(int n) {}"), NUMBER, "f(n"},
    {&binding_java, JAVA("int f(int n) {} void main(String[] a) { f(1); } int g() {}"), NUMBER,
     "f("},
    {&binding_java, "class A { int g(int n) {} }" JAVA("int f(int k) {}"), NUMBER, "f(k"},
    {&binding_python, "def f(a, b): return 1\ndef f(n): return 1", NUMBER, "f(n"},
    {&binding_java, JAVA("int g(int n) {} int f(int n) {}"), NUMBER,
     "may be for `Solution.g` or for `Solution.f`"},
    {&binding_java, JAVA("int g(int n) {} int f(int a, int b) { return g(a); }"), NUMBER,
     "mine:1: `f` cannot take the 1 value of the example at line 1"},
    {&binding_cpp, "int main() {}", NUMBER, "has no function for the examples to call"},

    /* What is in doubt. */
    {&binding_python, "def f(a): return a.next", ARRAYS, "`a` of `f` may be an array or a node"},
    {&binding_python, "def f(a: ListNode): return a", ARRAYS, "the result of `f` may be a node"},
    {&binding_python, "def f(a):\n def g(): return 1\n a.sort()", ARRAYS, "write `-> None`"},
    {&binding_python, "def f(a: List[Interval]) -> int: pass", ARRAYS, "does not know"},
    {&binding_cpp, "Node *f(Node *a) { return a->parent; }", ARRAYS, "does not know"},
    {&binding_cpp, "int f(set<int> a) {}", ARRAYS, "does not know"},
    {&binding_cpp, "void f(int n) {}", NUMBER, "no parameter of `f` can hold the output"},

    /* Examples that do not fit. */
    {&binding_cpp, "int f(int n) {}", NUMBER EXAMPLE("n = 2147483648", "1"),
     "line 3: expected an int for `n`, got `2147483648`"},
    {&binding_cpp, "int f(int n) {}", NUMBER EXAMPLE("n = 1, k = 2", "1"),
     "line 3: expected 1 value for `f`"},
    {&binding_cpp, "int f(int n) {}", EXAMPLE("n = 1", "true"),
     "line 2: expected an int for the out"},
    {&binding_cpp, "int f(int n) {}", EXAMPLE("n = 1", "1,000"), "line 2: expected one value"},
    {&binding_cpp, "int f(char c) {}", EXAMPLE("c = \"é\"", "1"), "expected one ASCII character"},
    {&binding_python, "def f(a): return 1", EXAMPLE("a = [_]", "1"),
     "line 1: expected a value for"},
    {&binding_python, "def f(a): return 1", EXAMPLE("a = 1", "[1,_]"),
     "line 2: expected a value for"},
    {&binding_cpp, "int f(ListNode *a) {}", EXAMPLE("a = [1], pos = 1", "1"), "expected -1 or the"},
    {&binding_cpp, "int f(TreeNode *a) {}", EXAMPLE("a = [1,null,null,2]", "1"),
     "no parent is left"},
    {&binding_cpp, TREE_AND_NODE, EXAMPLE("root = [1,2,2], p = 2", "1"), "just one node has"},
    {&binding_cpp, TREE_AND_NODE, EXAMPLE("root = [1], p = 2", "1"), "just one node has"},
    {&binding_cpp, "int f(Node *a) { a->neighbors; }", EXAMPLE("a = [[2]]", "1"),
     "number of a node"},
    {&binding_cpp, "int f(Node *a) { a->children; }", EXAMPLE("a = [1,2]", "1"), "has no parent"},
    {&binding_cpp, "int f(Node *a) { a->next->random; }", EXAMPLE("a = [[1,1]]", "1"),
     "the index of"},

    /* Classes. */
    {&binding_java, COUNTER, SCRIPT("[\"C\",\"get\"]", "[[1],[]]", "[null,1]"),
     "C(a: int) -> void"},
    {&binding_java, COUNTER, SCRIPT("[\"D\"]", "[[1]]", "[null]"), "has no such class"},
    {&binding_java, COUNTER, SCRIPT("[\"C\"]", "[[]]", "[null]"), "has no such class"},
    {&binding_java, COUNTER, SCRIPT("[\"C\",\"get\"]", "[[1],[2]]", "[null,1]"), "no such method"},
    {&binding_java, COUNTER, SCRIPT("[\"C\",\"get\"]", "[[1]]", "[null,1]"),
     "line 2: expected as many"},
    {&binding_java, COUNTER, SCRIPT("[\"C\",\"get\"]", "[[1],[]]", "[1]"),
     "a result for each call"},
    {&binding_java, COUNTER, SCRIPT("[\"C\",\"set\"]", "[[1],[2]]", "[null,2]"),
     "expected null for"},
    {&binding_java, COUNTER, SCRIPT("[\"C\",\"C\"]", "[[1],[1]]", "[null,null]"),
     "then its methods"},
};

static char *describe_outcome(const struct survey *survey, const struct examples *examples)
{
    AUTO(signature) signature = {0};
    AUTO(strlist) notes = {0};
    AUTO(error) error = {0};
    if (signature_infer(&signature, survey, examples, NULL, &notes, &error) < 0)
        return TAKE(error.message);
    ARRAY_EACH (example, &examples->all) {
        if (packing_check_example(&signature, example, &error) < 0)
            return TAKE(error.message);
    }
    return signature_describe(&signature);
}

START_TEST(takes_the_signature_from_the_source)
{
    const char *code = solutions[_i].source;
    const struct source source = {"mine", "mine", code, strlen(code), true};
    AUTO(buffer) text = {0};
    AUTO(examples) examples = {0};
    buffer_append_text(&text, solutions[_i].examples);
    ASSERT_OK(examples_parse(&examples, &text, &error));
    AUTO(survey) survey;
    survey_init(&survey, solutions[_i].binding, NULL, &(struct strlist){0}, &source, 1);
    AUTO_FREE char *outcome = describe_outcome(&survey, &examples);
    harness_assert_contains(outcome, solutions[_i].outcome);
}

SUITE("function/inference")
{
    ADD_TABLE_TEST(takes_the_signature_from_the_source, solutions);
}
