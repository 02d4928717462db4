/* Telling a program from a function, and what is said when a submission is neither. */
#include "function/binding.h"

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
    const struct binding *binding;
    const char *text;
    const char *outcome;
} submissions[] = {
    {&binding_c, C_FUNCTION, "calls f"},
    {&binding_c, "static const int *g(const int a[], size_t n, int *const s) {}", "calls g"},
    {&binding_c, "typedef int T; T *f(T *a, T n, T *size) {}", "calls f"},
    {&binding_c, "int *f(); " C_FUNCTION, "calls f"},
    {&binding_c, "/* int main() */ char *s = \"main()\";\n// main()\n" C_FUNCTION, "calls f"},
    {&binding_c, C_FUNCTION "#ifdef LOCAL\n" MAIN "#endif\n", "calls f"},
    {&binding_c, C_FUNCTION "#ifndef ONLINE_JUDGE\n" MAIN "#endif\n", "calls f"},
    {&binding_c, C_FUNCTION "#if 0\n#if 1\n#else\n#endif\n" MAIN "#endif\n", "calls f"},
    {&binding_c, C_FUNCTION "#if 1\n#elif 1\n" MAIN "#else\n" MAIN "#endif\n", "calls f"},
    {&binding_c, C_FUNCTION "#if !defined(LOCAL)\n" MAIN "#endif\n", PASSED_OVER "main at mine:3"},
    {&binding_c, C_FUNCTION "#define RUN\n#ifdef RUN\n" MAIN "#endif\n", PASSED_OVER},
    {&binding_c, C_FUNCTION "#ifdef FROM_FLAGS\n" MAIN "#endif\n", PASSED_OVER},
    {&binding_c, C_FUNCTION "#ifdef __linux__\n" MAIN "#endif\n", PASSED_OVER},
    {&binding_c, C_FUNCTION "#if A || !B\n" MAIN "#endif\n", PASSED_OVER},
    {&binding_c, "#include <stdint.h>\n" C_FUNCTION TEST_MAIN, "the main at mine:3 " BYPASSED},
    {&binding_c, C_FUNCTION TEST_MAIN "void h() { scanf(s); }", PASSED_OVER},
    {&binding_c, C_FUNCTION TEST_MAIN "void h() { fgets(s, 9, stdin); }", PASSED_OVER},
    {&binding_c, C_FUNCTION TEST_MAIN "void h() { read(0, s, 9); }", PASSED_OVER},
    {&binding_c, C_FUNCTION TEST_MAIN "void h() { fopen(s, m); }", PASSED_OVER},
    {&binding_c, C_FUNCTION TEST_MAIN "void h() { sc\\\nanf(s); }", PASSED_OVER},
    {&binding_c, C_FUNCTION TEST_MAIN "#define NEXT getchar_unlocked()", PASSED_OVER},
    {&binding_c, C_FUNCTION TEST_MAIN "#define NEXT get##char()", PASSED_OVER},
    {&binding_c, C_FUNCTION "#define START int main()\nSTART {}", PROGRAM},
    {&binding_c, "void f(int *a) {}\nmain() { f(0); }", PROGRAM},
    {&binding_c, "#define START int main()\nvoid f(void) {}\nSTART {}", PROGRAM},
    {&binding_c, "int *f(int *a, int n) {}",
     "mine:1: " WRONG_TYPES
     " or result; declare it as `int* f(int* a, int aSize, int* returnSize)`"},
    {&binding_c, "int *f(int *a, int n) {}\n#ifdef LOCAL\n" MAIN "#endif\n", WRONG_TYPES},
    {&binding_c, "int *f(int *a, int n, size_t *size) {}", WRONG_TYPES},
    {&binding_c, "long *f(int *a, int n, int *size) {}", WRONG_TYPES},
    {&binding_c, "int h(void) { return f(1); }", NEITHER " a main nor the function"},
    {&binding_c, "", "its name may be any of f, g"},
    {&binding_c, "void h(void) {\n" C_FUNCTION, "lacks a brace"},

    {&binding_cpp, CPP_CLASS, "calls Solution.f"},
    {&binding_cpp, CPP_METHOD, "calls f"},
    {&binding_cpp, "struct Task final : Base { static " CPP_METHOD " };", "calls Task.f"},
    {&binding_cpp, "struct Task { auto g(std::vector<int> a, int k = h(1, 2)) -> V; };",
     "calls Task.g"},
    {&binding_cpp, "using V = vector<int>; struct Task { V f(const V &a) const; };",
     "calls Task.f"},
    {&binding_cpp, "struct Task { int main() {} " CPP_METHOD " };", "calls Task.f"},
    {&binding_cpp, "class Task { void f(int); public: vector<int> g(vector<int> a); };",
     "calls Task.g"},
    {&binding_cpp, CPP_METHOD CPP_CLASS, "calls Solution.f"},
    {&binding_cpp, "auto s = R\"(\nint main() {})\";" CPP_CLASS, "calls Solution.f"},
    {&binding_cpp, CPP_CLASS "auto main() -> int { cin >> n; }", PASSED_OVER "main at mine:2"},
    {&binding_cpp, CPP_CLASS "extern \"C\" { signed main() { std::wcin >> n; } }", PASSED_OVER},
    {&binding_cpp, CPP_CLASS TEST_MAIN, BYPASSED},
    {&binding_cpp, CPP_CLASS TEST_MAIN "ifstream in(name);", PASSED_OVER},
    {&binding_cpp, "class Solution { " CPP_METHOD " };", "`f` is not public"},
    {&binding_cpp, "struct Task { vector<vector<int>> f(vector<int> &a); };",
     "`class Task { public: vector<int> f(vector<int>& a); };`"},
    {&binding_cpp, "void f(vector<int> &a) {}", WRONG_TYPES},
    {&binding_cpp, "struct Other { " CPP_METHOD " };", "the class may be any of Solution, Task"},

    {&binding_java, "class Solution { " JAVA_METHOD " }", "calls Solution.f"},
    {&binding_java,
     "package a.b; public final class Task { @A({1}) private static " JAVA_METHOD "}",
     "calls Task.f"},
    {&binding_java, "class Task { java.util.List<Integer> g(final List<Integer> a) {} }",
     "calls Task.g"},
    {&binding_java, "class Task { int[] x = f(null); int main; " JAVA_METHOD " }", "calls Task.f"},
    {&binding_java, "class Task { " JAVA_METHOD "\n public static void main(String... a) {} }",
     "the main at mine:2 " BYPASSED},
    {&binding_java, JAVA_MAIN("System.out.println(list.get(0));"), BYPASSED},
    {&binding_java, JAVA_MAIN("new Kattio(System.in);"), PASSED_OVER "main at mine:2"},
    {&binding_java, JAVA_MAIN("new Kattio(System.\\u0069n);"), PASSED_OVER},
    {&binding_java, JAVA_MAIN("Files.lines(path);"), PASSED_OVER},
    {&binding_java, JAVA_MAIN("IO.readln();"), PASSED_OVER},
    {&binding_java, "class Task { int[] f(Set<Integer> a) {} }",
     "`class Task { public int[] f(int[] a) }`"},
    {&binding_java, "class Task { int[] f(long[] a) {} }", WRONG_TYPES},
    {&binding_java, "class Task { class Inner { " JAVA_METHOD " } }", NEITHER},

    {&binding_python, PYTHON_CLASS, "calls Solution.f"},
    {&binding_python, "def g(a, memo={1: 2, 3: 4}, *, k=1): return a", "calls g"},
    {&binding_python, "class Task:\n  @staticmethod\n  @cache\n  def f(a): pass", "calls Task.f"},
    {&binding_python, "def f(input):\n  x = input\n  print(input)\nprint(f([1]))", "calls f"},
    {&binding_python,
     "import sys\nsys.setrecursionlimit(9)\ninput = sys.stdin.readline\n" PYTHON_CLASS,
     "calls Solution.f"},
    {&binding_python, "def table(): pass\nT = table()\n" PYTHON_CLASS, "calls Solution.f"},
    {&binding_python, PYTHON_CLASS "if __name__ == '__main__':\n    print(Solution().f([2, 1]))\n",
     "calls Solution.f"},
    {&binding_python, PYTHON_CLASS "def main():\n    print(input())\n# main()\n'main()'\n",
     "calls Solution.f"},
    {&binding_python, PYTHON_CLASS "def main():\n  input()\nif __name__ == '__main__':\n  main()\n",
     PASSED_OVER "code at mine:7"},
    {&binding_python, PYTHON_CLASS "a = open(0).read()\nprint(*Solution().f(a))", PASSED_OVER},
    {&binding_python, "def f(a): pass\nprint(f'{f(input())}')", PASSED_OVER},
    {&binding_python, "I = input\ndef f(a): pass\nprint(f(I()))", PASSED_OVER},
    {&binding_python, "def f(a): pass\nprint(f(list(iter(input, ''))))", PASSED_OVER},
    {&binding_python, "def f(a, b): pass\nprint(f(input(), 1))", PROGRAM},
    {&binding_python, "def f(): f()\nf()", PROGRAM},
    {&binding_python, "while True: pass", PROGRAM},
    {&binding_python, "class Solution:\n    def f(a):\n        return a\n",
     "mine:2: " WRONG_TYPES "; declare it as `class Solution: def f(self, a: List[int]) -> List"},
    {&binding_python, "class Solution:\n  def h(self, a):\n    def f(a): pass\n", NEITHER},
    {&binding_python, "# nothing\n", NEITHER " code that runs nor the function"},
};

static char *judge_text(const struct binding *binding, const char *text, size_t length)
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
    if (!driver.host || survey.start.unbalanced)
        return xstrdup(driver.host ? "lacks a brace" : PROGRAM);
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
    const struct binding *binding;
    const char *text;
    const char *outcome;
} long_submissions[] = {
    {&binding_cpp, "«struct Task{(};»" CPP_CLASS, "calls Solution.f"},
    {&binding_python, PYTHON_CLASS "«def h(\n»", "calls Solution.f"},
    {&binding_python, "«def g([)\n»" PYTHON_CLASS, "calls Solution.f"},
    {&binding_python, "«pass\r»class Solution:\r def f(self, a): pass", "calls Solution.f"},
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
