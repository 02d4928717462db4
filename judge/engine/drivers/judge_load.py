"""Imports a submission's modules for the driver of a call or of unit tests.

A beginner's file often defines its functions and then goes on as a program, without a guard. Here
that part ends where it first reads input or exits, and the definitions below it are still made.
What it prints goes to stderr.
"""

from __future__ import annotations

import io
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader

TYPE_CHECKING = False  # importing typing would double the time of a small test
if TYPE_CHECKING:
    from types import CodeType, FrameType, ModuleType, TracebackType
    from typing import Any

FOLDER = os.path.dirname(os.path.abspath(__file__))
REPORT = os.environ["JUDGE_REPORT"]
NUMBER = int(os.environ["JUDGE_NUMBER"])
PATIENCE = 100  # reads at the end of the input


class Input(io.RawIOBase):
    """Stdin, which has ended as far as a module that is being imported can tell."""

    importing = 0
    refused = 0

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        if not Input.importing:
            return os.readv(0, [buffer])
        Input.refused += 1
        if Input.refused > PATIENCE:
            stop_at_next_line()
        raise EOFError("EOF when reading a line")


def stop_at_next_line() -> None:
    """Ends a loop that asks again after every exception, by raising one from its handler."""
    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            raise SystemExit
        return trace

    frame = sys._getframe(2)
    while frame.f_back and not frame.f_code.co_filename.startswith(FOLDER + "/judge_"):
        frame.f_trace = trace
        frame = frame.f_back
    sys.settrace(lambda *call: None)


def run_prelude(scope: dict[str, Any]) -> None:
    """None of the submission is in SCOPE yet, so an exception is the test's own."""
    try:
        exec(Loader.prelude or "", scope)
    except Exception as mistake:
        report("broken its prelude raised " + describe(mistake))
        os._exit(1)


class Loader(SourceFileLoader):
    prelude: CodeType | None = None

    def exec_module(self, module: ModuleType) -> None:
        sys.stdout.flush()
        stdout = os.dup(1)
        os.dup2(2, 1)
        Input.importing += 1
        try:
            run_prelude(vars(module))
            source = self.get_data(self.path)
            try:
                exec(compile(source, self.path, "exec", dont_inherit=True), vars(module))
            except (EOFError, SystemExit, IndexError) as stop:
                self.define_the_rest(source, stop, module)
        finally:
            Input.importing -= 1
            sys.stdout.flush()
            os.dup2(stdout, 1)
            os.close(stdout)

    def define_the_rest(self, source: bytes, stop: BaseException, module: ModuleType) -> None:
        import ast

        trace = stop.__traceback__
        line = trace.tb_next.tb_lineno if trace and trace.tb_next else 0
        tree = ast.parse(source)
        stopped = [part for part in tree.body if part.lineno <= line][-1]
        if isinstance(stop, IndexError) and "argv" not in ast.dump(stopped):
            raise stop
        kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
        tree.body = [part for part in tree.body if part.lineno > line and isinstance(part, kinds)]
        exec(compile(tree, self.path, "exec", dont_inherit=True), vars(module))


class Finder:
    """Knows the submission's modules by name, and leaves all others to Python."""

    def __init__(self, sources: list[str]) -> None:
        self.paths = {module_name(source): os.path.join(FOLDER, source) for source in sources}

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        source = self.paths.get(name)
        if not source or source.endswith("__init__.py"):
            return None
        spec = ModuleSpec(name, Loader(name, source), origin=source)
        spec.has_location = True
        return spec


def module_name(source: str) -> str:
    parts = os.path.splitext(source)[0].replace(".", "_").split("/")
    name = ".".join(parts[:-1] if parts[-1] == "__init__" and len(parts) > 1 else parts)
    return name + "_" if name in TAKEN else name


TAKEN = set(sys.modules) | set(sys.builtin_module_names)


def begin(sources: list[str]) -> Finder:
    """Until this is called, a file of the submission cannot take the place of a library."""
    finder = Finder(sources)
    sys.meta_path.insert(0, finder)
    sys.path.insert(0, FOLDER)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Input()), "utf-8", "surrogateescape")
    return finder


def own_calls(trace: TracebackType | None) -> TracebackType | None:
    """TRACE from its first call that is not the driver's or the importer's."""
    while trace and os.path.basename(trace.tb_frame.f_code.co_filename).startswith(("judge_", "<")):
        trace = trace.tb_next
    return trace


def describe(failure: BaseException) -> str:
    return ": ".join(filter(None, (type(failure).__name__, " ".join(str(failure).split()))))


def report(line: str) -> None:
    with open(REPORT, "ab") as file:
        file.write(line.encode(errors="backslashreplace"))


sys.path.remove(FOLDER)
