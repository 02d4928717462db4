"""Draws a class of hand-ins that differ in how they are laid out: draw_class.py SEED COUNT FOLDER.

Each program should print twice its input. A student whose name ends in "-half" gets that right only
for even numbers. Prints each student's name and the habits that were drawn for them.
"""
import pathlib
import random
import sys

DATA_NAMES = ["factor.txt", "factor.csv", "factor.bin", "factor.bak", "factor.obj", ".factor",
              "factor.png", "data/factor.json", "factor.in", "factor.gz"]
CLUTTER = {".DS_Store": b"\0\0", "a.out": b"\x7fELF\0", "README.md": b"# main\n", "main.c~": b"(",
           ".git/hooks/x.py": b"(", "__MACOSX/._main.c": b"\0", "report.pdf": b"%PDF\0",
           "old.bak/main.c": b"(", "Makefile": b"all:\n"}

# Three letters in GBK, which are six bytes there and twelve if taken for Windows-1252.
LEGACY_WORD = "\udcc4\udce3\udcba\udcc3\udcb0\udca1"


class HandIn:
    def __init__(self, draw, half):
        self.draw = draw
        self.slip = " + n % 2" if half else ""
        self.habits = []
        self.sources = {}
        self.others = {}

    def choose(self, *habits):
        habit = self.draw.choice(habits)
        self.habits.append(habit)
        return habit

    def maybe(self, habit, chance=0.2):
        drawn = self.draw.random() < chance
        self.habits += [habit] * drawn
        return drawn

    def data_file(self):
        """The name of a file whose first byte is the digit 2; or None."""
        if not self.maybe("data", 0.4):
            return None
        name = self.choose(*DATA_NAMES)
        self.others[name] = b"2\0\xff" if name.endswith((".bin", ".png", ".gz")) else b"2\r\n"
        return name

    def stale_input(self):
        """Whether the program prefers a file of the student's to its standard input."""
        if self.others or "table" in self.habits or not self.maybe("stale-input", 0.15):
            return False
        self.others["input.txt"] = b"1000\n"
        return True


def draw_c(work, extension):
    helper = f"int times(int n, int factor) {{ return n * factor{work.slip}; }}\n"
    name = work.choose("main", "prog") + extension
    helper_name = ("lib" if name.startswith("main") else "main") + extension
    way = work.choose("one-file", "linked", "included", "macro-include", "guarded-main",
                      "table", "subfolder", "numbered-header")
    top = "int times(int, int);\n"
    if way == "one-file":
        top = helper
    elif way in ("included", "macro-include"):
        file = helper_name if way == "included" else "lib.h"
        work.sources[file] = helper
        top = f'#include "{file}"\n' if way == "included" else '#define H "lib.h"\n#include H\n'
    elif way == "table":
        work.sources["lib.txt"] = helper
        top = '#include "lib.txt"\n'
    elif way == "guarded-main":
        work.sources[helper_name] = helper + "#ifndef ONLINE_JUDGE\nint main() {}\n#endif\n"
    else:
        work.sources[("util/" if way == "subfolder" else "") + helper_name] = helper
    if way == "numbered-header":
        work.sources["lib-1.h"] = top
        top = '#include "lib.h"\n'
    data = work.data_file()
    factor = f'fgetc(fopen("{data}", "r")) - 48' if data else "2"
    if work.maybe("legacy-literal"):
        factor += f' + (int)sizeof "{LEGACY_WORD}" - 7'
    stale = 'if (fopen("input.txt", "r")) stdin = fopen("input.txt", "r");' * work.stale_input()
    work.sources[name] = (f"#include <stdio.h>\n{top}int main() {{ int n; {stale}\n"
                          f'if (scanf("%d", &n)) printf("%d\\n", times(n, {factor})); }}\n')
    if way != "guarded-main" and work.maybe("own-test", 0.15):
        work.sources["test" + extension] = "int main() { return 1; }\n"


def draw_python(work):
    helper = f"def times(n, factor):\n    return n * factor{work.slip}\n"
    tops = {
        "one-file": (None, helper),
        "import": ("lib.py", "from lib import times\n"),
        "numbered-module": ("lib-1.py", "from lib import times\n"),
        "star": ("pack/lib.py", "from pack import *\ntimes = lib.times\n"),
        "importlib": ("lib.py", "times = __import__('li' + 'b').times\n"),
        "exec": ("part-1.py", "exec(open(__file__[:-7] + 'part-1.py').read())\n"),
    }
    way = work.choose(*tops)
    file, top = tops[way]
    if file:
        demo = "if __name__ == '__main__' and 0:\n    print(times(1, 1))\n"
        work.sources[file] = helper + demo * work.maybe("demo")
    if way == "star":
        work.sources["pack/__init__.py"] = "__all__ = ['lib']\n"
    data = work.data_file()
    factor = f"open('{data}', 'rb').read()[0] - 48" if data else "2"
    stale = "import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')\n"
    remark = f"# {LEGACY_WORD}\n" * work.maybe("legacy-comment")
    work.sources["main.py"] = (f"{remark}{top}{stale * work.stale_input()}"
                               f"print(times(int(input()), {factor}))\n")
    if work.maybe("broken-file", 0.15):
        work.sources["scratch.py"] = "def (\n"


def draw_java(work):
    package = "package school;\n" * work.maybe("package", 0.3)
    folder = work.choose("", "src/school/") if package else ""
    demo = "public static void main(String[] words) {}" * work.maybe("demo")
    helper = f"class Lib {{ static int times(int n, int f) {{ return n * f{work.slip}; }} {demo} }}"
    way = work.choose("class", "other-name", "reflection")
    work.sources[folder + ("Parts" if way == "other-name" else "Lib") + ".java"] = package + helper
    data = work.data_file()
    factor = f'new java.io.FileInputStream("{data}").read() - 48' if data else "2"
    call = f"Lib.times(n, {factor})"
    if way == "reflection":
        call = (f'Class.forName("{"school." * bool(package)}Lib")'
                f'.getDeclaredMethod("times", int.class, int.class).invoke(null, n, {factor})')
    work.sources[folder + work.choose("Main", "Main-1") + ".java"] = (
        f"{package}public class Main {{ public static void main(String[] w) throws Exception {{\n"
        f"int n = new java.util.Scanner(System.in).nextInt(); System.out.println({call}); }} }}\n")
    if work.maybe("junit", 0.15):
        work.sources[folder + "LibTest.java"] = package + "import org.junit.*; class LibTest {}\n"
    if way != "reflection" and work.maybe("broken-file", 0.3):
        work.sources[folder + "Scratch.java"] = "class Draft { oops }\n"


def saved(text, habit):
    if habit == "crlf":
        return text.replace("\n", "\r\n").encode(errors="surrogateescape")
    if habit == "utf-8" or LEGACY_WORD in text:
        return text.encode(errors="surrogateescape")
    return text.encode(habit)


def write(work, folder):
    habit = work.choose("utf-8", "utf-8", "crlf", "utf-8-sig", "utf-16")
    if "table" in work.habits or "exec" in work.habits:
        habit = "crlf"  # no toolchain, and no judge, converts a data file
    files = {name: saved(text, habit) for name, text in work.sources.items()} | work.others
    if work.maybe("clutter", 0.4):
        files |= dict(work.draw.sample(sorted(CLUTTER.items()), 3))
    if work.maybe("wrapped"):
        folder /= "week3"
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)


def main(seed, count, folder):
    draw = random.Random(seed)
    languages = [lambda work: draw_c(work, ".c"), draw_python] * 3
    languages += [lambda work: draw_c(work, ".cpp"), draw_java]
    for number in range(int(count)):
        half = draw.random() < 0.3
        name = f"student{number}-{'half' if half else 'whole'}"
        work = HandIn(draw, half)
        languages[number % len(languages)](work)
        write(work, pathlib.Path(folder, name))
        print(name, *work.habits)


main(*sys.argv[1:])
