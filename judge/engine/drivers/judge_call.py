"""Makes one call in a Python submission, and writes down its value."""

from __future__ import annotations

import sys

from judge_data import CALLS, PRELUDE, SOURCES
import judge_load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

MOST_DEPTH = 200


def compile_call(call: str) -> tuple[CodeType, CodeType]:
    """Returns the statements of CALL, and the expression with which it ends."""
    try:
        return compile("", "<call>", "exec"), compile(call, "<call>", "eval", dont_inherit=True)
    except SyntaxError:
        import ast

    tree = ast.parse(call, "<call>")
    last = tree.body[-1] if tree.body else None
    value = ast.parse("None", mode="eval")
    if isinstance(last, ast.Expr):
        value.body = last.value
        tree.body.pop()
    return (compile(tree, "<call>", "exec", dont_inherit=True),
            compile(value, "<call>", "eval", dont_inherit=True))


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(constant) for constant in code.co_consts if isinstance(constant, type(code)))
    return set(code.co_names).union(*inner)


def symbols_of(source: str | bytes) -> tuple[set[str], set[str]]:
    """The global names that SOURCE gives a value, and those that it only uses."""
    import symtable

    try:
        tables = [symtable.symtable(source, "<source>", "exec")]  # type: ignore[arg-type]
    except (SyntaxError, ValueError):
        return set(), set()  # a spare file, since the program has compiled
    assigned = {each.get_name() for each in tables[0].get_symbols() if each.is_assigned()}
    used: set[str] = set()
    for table in tables:
        tables += table.get_children()
        used.update(each.get_name() for each in table.get_symbols() if each.is_global())
    return assigned, used - assigned


def choose_modules(paths: dict[str, str], call: str) -> list[str]:
    """Those that have what the call lacks. Of two with the same name in them, the first has it."""
    if len(paths) == 1:
        return list(paths)
    lacking = symbols_of(PRELUDE + "\n" + call)[1]
    chosen = []
    for name, path in paths.items():
        with open(path, "rb") as file:
            found = lacking & symbols_of(file.read())[0]
        lacking -= found
        if found or name.split(".")[0] in lacking:
            chosen.append(name)
    return chosen


def make_scope(call: str, names: set[str]) -> dict[str, Any]:
    """Imports the modules that a call with these NAMES needs. The first lends it its globals."""
    needed = choose_modules(judge_load.begin(SOURCES).paths, call)
    packages = [__import__(name) for name in needed]
    modules = [sys.modules[name] for name in needed]
    scope = vars(modules[0]) if modules else {}
    if not modules:
        judge_load.run_prelude(scope)
    for module in modules:
        for name in names.intersection(vars(module)):
            scope.setdefault(name, getattr(module, name))
    for package in packages:
        scope.setdefault(package.__name__, package)
    return scope


def show(value: Any, depth: int = 0) -> str:
    """Like repr, but for a subclass that equals a plain value, and an object without its own."""
    def joined(items: Any) -> str:
        return ", ".join(show(item, depth + 1) for item in items)

    if depth > MOST_DEPTH:
        return "..."
    if isinstance(value, str):
        return '"%s"' % value.translate(ESCAPES) if not value.isprintable() else str.__repr__(value)
    if isinstance(value, dict):
        return "{%s}" % ", ".join(joined([key]) + ": " + joined([value[key]]) for key in value)
    if isinstance(value, list):
        return "[%s]" % joined(value)
    if isinstance(value, (set, frozenset)):
        return "{%s}" % joined(value) if value else "set()"
    if type(value) is tuple:
        return "(%s%s)" % (joined(value), "," * (len(value) == 1))
    if getattr(type(value), "__repr__") is object.__repr__ and hasattr(value, "__dict__"):
        fields = (name + "=" + joined([field]) for name, field in vars(value).items())
        return "%s(%s)" % (type(value).__name__, ", ".join(fields))
    return repr(value)


# Python's \xa0 is a character, where the judge would read a byte.
ESCAPES = {code: "\\%03o" % code for code in range(32)}
ESCAPES.update(str.maketrans({"\n": "\\n", "\t": "\\t", "\\": "\\\\", '"': '\\"'}))


def main() -> None:
    call, wants_value = CALLS[judge_load.NUMBER]
    try:
        prelude = judge_load.Loader.prelude = compile(PRELUDE, "<prelude>", "exec", 0, True)
        statements, expression = compile_call(call)
    except SyntaxError as mistake:
        judge_load.report("broken " + judge_load.describe(mistake))
        sys.exit(1)
    try:
        scope = make_scope(call, names_in(statements) | names_in(expression) | names_in(prelude))
        exec(statements, scope)
        value = eval(expression, scope)
        if wants_value:
            judge_load.report("returned " + show(value))
    except Exception as failure:
        judge_load.report("raised " + judge_load.describe(failure))
        trace = judge_load.own_calls(failure.__traceback__)
        sys.__excepthook__(type(failure), failure.with_traceback(trace), trace)
        sys.exit(1)


main()
