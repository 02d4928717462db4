/* Telling a program from a function, and what is said when a submission is neither. */
#include "function/driver.h"

#include "tests/language/signatures.h"

#define SIGNATURE "class: Solution Task\nname: f g\nparameters:\n  a: int[]\nreturns: int[]\n"

#define C_HEAD "int *f(int *a, int n, int *size)"
#define C_FUNCTION C_HEAD " { return a; }\n"
#define CPP_METHOD "vector<int> f(vector<int> &a) { return a; }"
#define CPP_CLASS "class Solution { public: " CPP_METHOD " };\n"
#define JAVA_METHOD "int[] f(int[] a) { return a; }"
#define PYTHON_CLASS "class Solution:\n    def f(self, a):\n        return a\n"
#define MAIN "int main() { return getchar(); }\n"
#define TEST_MAIN "int main() { puts(\"read\"); /* scanf */ }\n"
#define JAVA_MAIN(body) "class Task { " JAVA_METHOD "\n static void main(String[] a) {" body "} }"

#define PROGRAM "a program"
#define PASSED_OVER "judged as a program because of the "
#define BYPASSED "reads no input, so it was not run"
#define WRONG_TYPES "`f` has the wrong parameters"
#define NEITHER "found neither"

static const struct {
    enum binding binding;
    const char *text;
    const char *outcome;
} submissions[] = {
    {BINDING_C, C_FUNCTION, "calls f"},
    {BINDING_C, "static const int *g(const int a[], size_t n, int *const s) {}", "calls g"},
    {BINDING_C, "typedef int T; T *f(T *a, T n, T *size) {}", "calls f"},
    {BINDING_C, "int *f(); " C_FUNCTION, "calls f"},
    {BINDING_C, "/* int main() */ char *s = \"main()\";\n// main()\n" C_FUNCTION, "calls f"},
    {BINDING_C, C_FUNCTION "#ifdef LOCAL\n" MAIN "#endif\n", "calls f"},
    {BINDING_C, C_FUNCTION "#ifndef ONLINE_JUDGE\n" MAIN "#endif\n", "calls f"},
    {BINDING_C, C_FUNCTION "#if 0\n#if 1\n#else\n#endif\n" MAIN "#endif\n", "calls f"},
    {BINDING_C, C_FUNCTION "#if 1\n#elif 1\n" MAIN "#else\n" MAIN "#endif\n", "calls f"},
    {BINDING_C, C_FUNCTION "#if !defined(LOCAL)\n" MAIN "#endif\n", PASSED_OVER "main at mine:3"},
    {BINDING_C, C_FUNCTION "#define RUN\n#ifdef RUN\n" MAIN "#endif\n", PASSED_OVER},
    {BINDING_C, C_FUNCTION "#ifdef FROM_FLAGS\n" MAIN "#endif\n", PASSED_OVER},
    {BINDING_C, C_FUNCTION "#ifdef __linux__\n" MAIN "#endif\n", PASSED_OVER},
    {BINDING_C, C_FUNCTION "#if A || !B\n" MAIN "#endif\n", PASSED_OVER},
    {BINDING_C, "#include <stdint.h>\n" C_FUNCTION TEST_MAIN, "the main at mine:3 " BYPASSED},
    {BINDING_C, C_FUNCTION TEST_MAIN "void h() { scanf(s); }", PASSED_OVER},
    {BINDING_C, C_FUNCTION TEST_MAIN "void h() { fgets(s, 9, stdin); }", PASSED_OVER},
    {BINDING_C, C_FUNCTION TEST_MAIN "void h() { read(0, s, 9); }", PASSED_OVER},
    {BINDING_C, C_FUNCTION TEST_MAIN "void h() { fopen(s, m); }", PASSED_OVER},
    {BINDING_C, C_FUNCTION TEST_MAIN "void h() { sc\\\nanf(s); }", PASSED_OVER},
    {BINDING_C, C_FUNCTION TEST_MAIN "#define NEXT getchar_unlocked()", PASSED_OVER},
    {BINDING_C, C_FUNCTION TEST_MAIN "#define NEXT get##char()", PASSED_OVER},
    {BINDING_C, C_FUNCTION "#define START int main()\nSTART {}", PROGRAM},
    {BINDING_C, "void f(int *a) {}\nmain() { f(0); }", PROGRAM},
    {BINDING_C, "#define START int main()\nvoid f(void) {}\nSTART {}", PROGRAM},
    {BINDING_C, "int *f(int *a, int n) {}",
     "mine:1: " WRONG_TYPES
     " or result; declare it as `int* f(int* a, int aSize, int* returnSize)`"},
    {BINDING_C, "int *f(int *a, int n) {}\n#ifdef LOCAL\n" MAIN "#endif\n", WRONG_TYPES},
    {BINDING_C, "int *f(int *a, int n, size_t *size) {}", WRONG_TYPES},
    {BINDING_C, "long *f(int *a, int n, int *size) {}", WRONG_TYPES},
    {BINDING_C, "int h(void) { return f(1); }", NEITHER " a main nor the function"},
    {BINDING_C, "", "its name may be any of f, g"},
    {BINDING_C, "void h(void) {\n" C_FUNCTION, "lacks a brace"},

    {BINDING_CPP, CPP_CLASS, "calls Solution.f"},
    {BINDING_CPP, CPP_METHOD, "calls f"},
    {BINDING_CPP, "struct Task final : Base { static " CPP_METHOD " };", "calls Task.f"},
    {BINDING_CPP, "struct Task { auto g(std::vector<int> a, int k = h(1, 2)) -> V; };",
     "calls Task.g"},
    {BINDING_CPP, "using V = vector<int>; struct Task { V f(const V &a) const; };", "calls Task.f"},
    {BINDING_CPP, "struct Task { int main() {} " CPP_METHOD " };", "calls Task.f"},
    {BINDING_CPP, "class Task { void f(int); public: vector<int> g(vector<int> a); };",
     "calls Task.g"},
    {BINDING_CPP, CPP_METHOD CPP_CLASS, "calls Solution.f"},
    {BINDING_CPP, "auto s = R\"(\nint main() {})\";" CPP_CLASS, "calls Solution.f"},
    {BINDING_CPP, CPP_CLASS "auto main() -> int { cin >> n; }", PASSED_OVER "main at mine:2"},
    {BINDING_CPP, CPP_CLASS "extern \"C\" { signed main() { std::wcin >> n; } }", PASSED_OVER},
    {BINDING_CPP, CPP_CLASS TEST_MAIN, BYPASSED},
    {BINDING_CPP, CPP_CLASS TEST_MAIN "ifstream in(name);", PASSED_OVER},
    {BINDING_CPP, "class Solution { " CPP_METHOD " };", "`f` is not public"},
    {BINDING_CPP, "struct Task { vector<vector<int>> f(vector<int> &a); };",
     "`class Task { public: vector<int> f(vector<int>& a); };`"},
    {BINDING_CPP, "void f(vector<int> &a) {}", WRONG_TYPES},
    {BINDING_CPP, "struct Other { " CPP_METHOD " };", "the class may be any of Solution, Task"},

    {BINDING_JAVA, "class Solution { " JAVA_METHOD " }", "calls Solution.f"},
    {BINDING_JAVA, "package a.b; public final class Task { @A({1}) private static " JAVA_METHOD "}",
     "calls Task.f"},
    {BINDING_JAVA, "class Task { java.util.List<Integer> g(final List<Integer> a) {} }",
     "calls Task.g"},
    {BINDING_JAVA, "class Task { int[] x = f(null); int main; " JAVA_METHOD " }", "calls Task.f"},
    {BINDING_JAVA, "class Task { " JAVA_METHOD "\n public static void main(String... a) {} }",
     "the main at mine:2 " BYPASSED},
    {BINDING_JAVA, JAVA_MAIN("System.out.println(list.get(0));"), BYPASSED},
    {BINDING_JAVA, JAVA_MAIN("new Kattio(System.in);"), PASSED_OVER "main at mine:2"},
    {BINDING_JAVA, JAVA_MAIN("new Kattio(System.\\u0069n);"), PASSED_OVER},
    {BINDING_JAVA, JAVA_MAIN("Files.lines(path);"), PASSED_OVER},
    {BINDING_JAVA, JAVA_MAIN("IO.readln();"), PASSED_OVER},
    {BINDING_JAVA, "class Task { int[] f(Set<Integer> a) {} }",
     "`class Task { public int[] f(int[] a) }`"},
    {BINDING_JAVA, "class Task { int[] f(long[] a) {} }", WRONG_TYPES},
    {BINDING_JAVA, "class Task { class Inner { " JAVA_METHOD " } }", NEITHER},

    {BINDING_PYTHON, PYTHON_CLASS, "calls Solution.f"},
    {BINDING_PYTHON, "def g(a, memo={1: 2, 3: 4}, *, k=1): return a", "calls g"},
    {BINDING_PYTHON, "class Task:\n  @staticmethod\n  @cache\n  def f(a): pass", "calls Task.f"},
    {BINDING_PYTHON, "def f(input):\n  x = input\n  print(input)\nprint(f([1]))", "calls f"},
    {BINDING_PYTHON,
     "import sys\nsys.setrecursionlimit(9)\ninput = sys.stdin.readline\n" PYTHON_CLASS,
     "calls Solution.f"},
    {BINDING_PYTHON, "def table(): pass\nT = table()\n" PYTHON_CLASS, "calls Solution.f"},
    {BINDING_PYTHON, PYTHON_CLASS "if __name__ == '__main__':\n    print(Solution().f([2, 1]))\n",
     "calls Solution.f"},
    {BINDING_PYTHON, PYTHON_CLASS "def main():\n    print(input())\n# main()\n'main()'\n",
     "calls Solution.f"},
    {BINDING_PYTHON, PYTHON_CLASS "def main():\n  input()\nif __name__ == '__main__':\n  main()\n",
     PASSED_OVER "code at mine:7"},
    {BINDING_PYTHON, PYTHON_CLASS "a = open(0).read()\nprint(*Solution().f(a))", PASSED_OVER},
    {BINDING_PYTHON, "def f(a): pass\nprint(f'{f(input())}')", PASSED_OVER},
    {BINDING_PYTHON, "I = input\ndef f(a): pass\nprint(f(I()))", PASSED_OVER},
    {BINDING_PYTHON, "def f(a): pass\nprint(f(list(iter(input, ''))))", PASSED_OVER},
    {BINDING_PYTHON, "def f(a, b): pass\nprint(f(input(), 1))", PROGRAM},
    {BINDING_PYTHON, "def f(): f()\nf()", PROGRAM},
    {BINDING_PYTHON, "while True: pass", PROGRAM},
    {BINDING_PYTHON, "class Solution:\n    def f(a):\n        return a\n",
     "mine:2: " WRONG_TYPES "; declare it as `class Solution: def f(self, a: List[int]) -> List"},
    {BINDING_PYTHON, "class Solution:\n  def h(self, a):\n    def f(a): pass\n", NEITHER},
    {BINDING_PYTHON, "# nothing\n", NEITHER " code that runs nor the function"},
};

static char *judge_text(enum binding binding, const char *text, size_t length)
{
    AUTO(signature) signature = {0};
    AUTO(strlist) flags = {0};
    strlist_add(&flags, "-DFROM_FLAGS=1");
    ASSERT_OK(signature_from_yaml(&signature, SIGNATURE, &error));
    const struct source source = {"staged", "mine", text, length, true};
    AUTO(survey) survey;
    AUTO(driver) driver;
    survey_init(&survey, binding, &signature, &flags, &source, 1);
    driver_init(&driver, &survey);
    if (driver.objection || driver.remark)
        return xstrdup(driver.objection ? driver.objection : driver.remark);
    if (!driver.name || survey.unbalanced)
        return xstrdup(driver.name ? "lacks a brace" : PROGRAM);
    const char *owner = survey.function.owner;
    return xasprintf("calls %s%s%s", owner ? owner : "", owner ? "." : "", survey.function.name);
}

START_TEST(sees_what_it_was_given)
{
    const char *text = submissions[_i].text;
    AUTO_FREE char *outcome = judge_text(submissions[_i].binding, text, strlen(text));
    if (strcmp(submissions[_i].outcome, PROGRAM) == 0)
        ck_assert_str_eq(outcome, PROGRAM);
    harness_assert_contains(outcome, submissions[_i].outcome);
}

/* Under the sanitizers, this shows that no walk leaves the tokens. */
START_TEST(gives_an_outcome_for_any_start_of_a_file)
{
    for (size_t length = 0; length < strlen(submissions[_i].text); length++) {
        AUTO_FREE char *start = xstrndup(submissions[_i].text, length);
        AUTO_FREE char *outcome = judge_text(submissions[_i].binding, start, length);
        ck_assert_str_ne(outcome, "");
    }
}

static const struct {
    enum binding binding;
    const char *text;
    const char *outcome;
} long_submissions[] = {
    {BINDING_CPP, "«struct Task{(};»" CPP_CLASS, "calls Solution.f"},
    {BINDING_PYTHON, PYTHON_CLASS "«def h(\n»", "calls Solution.f"},
    {BINDING_PYTHON, "«def g([)\n»" PYTHON_CLASS, "calls Solution.f"},
    {BINDING_PYTHON, "«pass\r»class Solution:\r def f(self, a): pass", "calls Solution.f"},
};

START_TEST(gets_through_a_long_file)
{
    AUTO_FREE char *text = harness_pumped(long_submissions[_i].text, 100000);
    AUTO_FREE char *outcome = judge_text(long_submissions[_i].binding, text, strlen(text));
    ck_assert_str_eq(outcome, long_submissions[_i].outcome);
}

START_TEST(hides_the_imports_from_a_quoted_line)
{
    AUTO(buffer) log = {0};
    buffer_printf(&log, "A.java:1: error\n" DRIVER_JAVA_IMPORTS "class A { x }\n%*s^\n1 error\n",
                  (int)strlen(DRIVER_JAVA_IMPORTS "class A { "), "");
    driver_hide_imports(&log);
    ck_assert_str_eq(log.data, "A.java:1: error\nclass A { x }\n          ^\n1 error\n");
}

SUITE("function/driver")
{
    ADD_TABLE_TEST(sees_what_it_was_given, submissions);
    ADD_TABLE_TEST(gives_an_outcome_for_any_start_of_a_file, submissions);
    ADD_TABLE_TEST(gets_through_a_long_file, long_submissions);
    ADD_TEST(hides_the_imports_from_a_quoted_line);
}
