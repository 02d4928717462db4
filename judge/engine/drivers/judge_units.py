"""Runs a teacher's tests on a Python submission. They go to pytest if they import it, or have a
test that unittest would not find."""

from __future__ import annotations

from judge_data import SOURCES, TESTS
import judge_load
from judge_load import FOLDER, NUMBER

import ast
import importlib
import importlib.util
import os
import sys
import traceback
import unittest
from typing import Any, Iterator

PATHS = [os.path.join(FOLDER, test) for test in TESTS]


def report(*fields: object) -> None:
    judge_load.report("\t".join(" ".join(str(field).split()) for field in fields) + "\n")


def list_tests(names: list[str]) -> None:
    if NUMBER == 0:
        for name in names:
            report("test", name)
        report("listed")


def conclude(number: int, failure: str | None) -> None:
    report(*(("fail", number, failure) if failure else ("pass", number)))


def describe(failure: BaseException) -> str:
    """Its first paragraph, with the innermost line that is the teacher's or the submission's."""
    calls = [
        call for call in traceback.extract_tb(failure.__traceback__)
        if call.filename.startswith(FOLDER) and not call.filename.startswith(FOLDER + "/judge_")
    ]
    place = ""
    if calls:
        place = "%s:%s: " % (os.path.relpath(calls[-1].filename, FOLDER), calls[-1].lineno)
    text = str(failure).split("\n\n")[0].replace(FOLDER + "/", "")
    if isinstance(failure, AssertionError) and text:
        return place + text
    return place + ": ".join(filter(None, (type(failure).__name__, text)))


def imported_names(trees: list[ast.Module]) -> set[str]:
    names: set[str] = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            names.update(alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            names.add(node.module.split(".")[0])
    return names


def has_pytest_tests(tree: ast.Module) -> bool:
    return any(
        isinstance(node, ast.FunctionDef) and node.name.startswith("test")
        or isinstance(node, ast.ClassDef) and node.name.startswith("Test") and not node.bases
        for node in tree.body
    )


def find_submission(imported: set[str]) -> None:
    """A submission of one file is the module that the tests lack, whatever the file is called."""
    paths = judge_load.begin([source for source in SOURCES if source not in TESTS]).paths
    lacking = [name for name in imported - sys.modules.keys() if not importlib.util.find_spec(name)]
    unused = [path for name, path in paths.items() if name not in imported]
    if len(lacking) == 1 and len(unused) == 1:
        paths[lacking[0]] = unused[0]


def flattened(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


class Condition(str):
    """The reason for a skip that may depend on the submission. Were such a test left out, the
    others would be worth more."""


def mark_conditions() -> None:
    skip_if = unittest.skipIf
    unittest.skipIf = lambda condition, reason: skip_if(condition, Condition(reason))
    unittest.skipUnless = lambda condition, reason: skip_if(not condition, Condition(reason))


def is_switched_off(*parts: object) -> bool:
    return any(type(getattr(part, "__unittest_skip_why__", None)) is str for part in parts)


class Outcome(unittest.TestResult):
    failure: str | None = None

    def addError(self, test: object, error: Any) -> None:
        self.failure = self.failure or describe(error[1])

    def addFailure(self, test: object, error: Any) -> None:
        self.addError(test, error)

    def addSubTest(self, test: object, part: object, error: Any) -> None:
        if error:
            self.addError(test, error)

    def addSkip(self, test: object, reason: str) -> None:
        self.failure = "skipped: " + reason

    def addUnexpectedSuccess(self, test: object) -> None:
        self.failure = "it passed, where a failure was expected"


def run_unittest() -> None:
    names = [os.path.splitext(test)[0].replace("/", ".") for test in TESTS]
    try:
        modules = [importlib.import_module(name) for name in names]
    except Exception as failure:
        report("raised", describe(failure))
        return
    suites = map(unittest.defaultTestLoader.loadTestsFromModule, modules)
    tests = [
        test for suite in suites for test in flattened(suite)
        if not is_switched_off(test, getattr(test, test.id().rsplit(".", 1)[-1], None))
        and sys.modules[type(test).__module__] in modules
    ]
    list_tests([".".join(test.id().split(".")[-2:]) for test in tests])
    for number, test in enumerate(tests, 1):
        if number >= NUMBER:
            outcome = Outcome()
            unittest.TestSuite([test]).run(outcome)  # a suite also sets up the class and the module
            conclude(number, outcome.failure)


class PytestPlugin:
    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.failure: str | None = None
        self.is_loaded = True

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        failure = call.excinfo.value
        if call.when == "collect":
            self.is_loaded = False
            report("raised", describe(failure.__cause__ or failure))

    def pytest_collection_finish(self, session: Any) -> None:
        items = [
            item for item in session.items
            if not item.get_closest_marker("skip") and not is_switched_off(item.cls, item.obj)
        ]
        self.numbers = {item.nodeid: number for number, item in enumerate(items, 1)}
        if self.is_loaded:
            list_tests([".".join(item.nodeid.split("::")[1:]) for item in items])
        session.items[:] = items[max(NUMBER - 1, 0):]

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        if call.excinfo and not self.failure and not item.get_closest_marker("xfail"):
            self.failure = describe(call.excinfo.value)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        conclude(self.numbers[nodeid], self.failure)
        self.failure = None


def run_pytest(pytest: Any) -> None:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = "--capture=no --tb=no --import-mode=importlib -p no:cacheprovider -p no:faulthandler"
    arguments = options.split() + ["-c", os.devnull, "--rootdir", FOLDER, "--confcutdir", FOLDER]
    if "conftest.py" not in TESTS:
        arguments.append("--noconftest")
    files = [path for path in PATHS if os.path.basename(path) != "conftest.py"]
    pytest.main(arguments + files, plugins=[PytestPlugin()])


def main() -> None:
    try:
        trees = []
        for path in PATHS:
            with open(path, "rb") as file:
                trees.append(ast.parse(file.read(), os.path.basename(path)))
        imported = imported_names(trees)
        needs_pytest = "pytest" in imported or any(map(has_pytest_tests, trees))
        pytest = importlib.import_module("pytest") if needs_pytest else None
    except SyntaxError as mistake:
        return report("broken", judge_load.describe(mistake))
    except ImportError:
        return report("broken", "pytest is not installed for %s; on Debian it is in the package "
                      "python3-pytest" % sys.executable)
    mark_conditions()
    find_submission(imported)
    return run_pytest(pytest) if pytest else run_unittest()


main()
