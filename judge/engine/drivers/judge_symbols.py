"""Lists what the files of a Python submission define and use, without running any of them."""

from __future__ import annotations

import sys

from judge_data import CALLED, SOURCES, TESTS

FOLDER = sys.path.pop(0)  # a file of the submission must not take the place of a library

import ast  # noqa: E402
import os  # noqa: E402
from typing import Iterator  # noqa: E402

BUILT_IN_TYPES = (list, str, dict, set, tuple, int, float, bytes)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
SCOPES = FUNCTIONS + (ast.Lambda, ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp,
                      ast.GeneratorExp)


def within(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of SCOPE, without those inside its inner scopes."""
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, SCOPES):
            waiting += ast.iter_child_nodes(node)


def definitions(scope: ast.AST, prefix: str = "") -> Iterator[tuple[str, int]]:
    for node in within(scope):
        if isinstance(node, FUNCTIONS + (ast.ClassDef,)):
            yield prefix + node.name, node.lineno
        if isinstance(node, ast.ClassDef):
            yield from definitions(node, prefix + node.name + ".")
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            names = (target.id for target in node.targets if isinstance(target, ast.Name))
            yield from ((prefix + name, node.lineno) for name in names)


def imports(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name that NODE binds by an import, with what it then stands for."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            first = alias.name.split(".")[0]
            yield alias.asname or first, alias.name if alias.asname else first
    if isinstance(node, ast.ImportFrom):
        for alias in node.names:
            yield alias.asname or alias.name, "%s.%s" % (node.module or "", alias.name)


def bindings(scope: ast.AST) -> dict[str, str | None]:
    """The names of SCOPE: what each was imported as, or None for the program's own."""
    bound: dict[str, str | None] = {}
    for node in within(scope):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bound.setdefault(node.id, None)
        elif isinstance(node, ast.arg):
            bound[node.arg] = None
        elif isinstance(node, FUNCTIONS + (ast.ClassDef,)):
            bound[node.name] = None
        bound.update(imports(node))
    # In `sum = sum(numbers)` at the top level, the right side is still the built-in function.
    for node in within(scope) if isinstance(scope, ast.Module) else ():
        if isinstance(node, ast.Assign) and not isinstance(node.value, ast.Lambda):
            stored = {part.id for part in node.targets if isinstance(part, ast.Name)}
            for part in ast.walk(node.value):
                called = part.func if isinstance(part, ast.Call) else part is node.value and part
                if isinstance(called, ast.Name) and called.id in stored:
                    bound.pop(called.id, None)
    return bound


class Lister:
    def __init__(self, trees: dict[str, ast.Module]) -> None:
        self.own_modules = {part for path in trees for part in os.path.splitext(path)[0].split("/")}
        self.own_members: set[str] = set()
        for node in (node for tree in trees.values() for node in ast.walk(tree)):
            if isinstance(node, ast.ClassDef):
                self.own_members.update(bindings(node))
            elif isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
                self.own_members.add(node.attr)
        self.own_globals = {name for tree in trees.values() for name, _ in definitions(tree)}

    def meaning(self, node: ast.AST, names: dict[str, str | None]) -> str | None:
        """The full name of the library's thing that NODE stands for, if that is known."""
        if isinstance(node, ast.Attribute):
            owner = self.meaning(node.value, names)
            return owner and owner + "." + node.attr
        if not isinstance(node, ast.Name) or (node.id not in names and node.id in self.own_globals):
            return None
        return self.foreign(names.get(node.id, node.id))

    def foreign(self, name: str | None) -> str | None:
        first = name.split(".")[0] if name else ""
        return name if first and first not in self.own_modules - vars(__builtins__).keys() else None

    def uses(self, scope: ast.AST, outer: dict[str, str | None]) -> Iterator[tuple[str, str, int]]:
        names = {**outer, **bindings(scope)}
        for node in within(scope):
            line = getattr(node, "lineno", 0)
            found = [self.foreign(meaning) for _, meaning in imports(node)]
            if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
                found.append(self.meaning(node, names))
                if isinstance(node, ast.Attribute) and not found[-1]:
                    yield from self.method_uses(node)
            yield from (("used", name, line) for name in found if name)
            if isinstance(node, SCOPES):
                yield from self.uses(node, outer if isinstance(scope, ast.ClassDef) else names)

    def method_uses(self, node: ast.Attribute) -> Iterator[tuple[str, str, int]]:
        """The type of a value is not known, so its method goes by its name."""
        if node.attr in self.own_members or node.attr in self.own_globals and self.is_module(node):
            return
        yield "used", node.attr, node.lineno
        for kind in BUILT_IN_TYPES:
            if hasattr(kind, node.attr):
                yield "alias", kind.__name__ + "." + node.attr, node.lineno

    def is_module(self, node: ast.Attribute) -> bool:
        return isinstance(node.value, ast.Name) and node.value.id in self.own_modules


def reachable(trees: dict[str, ast.Module]) -> set[str]:
    """The files that the entry or a test leads to. The others may be drafts or own tests."""
    reached: set[str] = set()
    called = set(CALLED)
    waiting = SOURCES[:1] + TESTS
    for source, tree in trees.items():
        own = called & {name for name, _ in definitions(tree)}
        called -= own
        if own or module_parts(source)[-1] in CALLED:
            waiting.append(source)
    for source in waiting:
        if source in trees and source not in reached:
            reached.add(source)
            named = imported_parts(trees[source])
            waiting += [other for other in trees if module_parts(other)[-1] in named]
    return reached


def module_parts(source: str) -> list[str]:
    return [part for part in os.path.splitext(source)[0].split("/") if part != "__init__"] or [""]


def imported_parts(tree: ast.Module) -> set[str]:
    nodes = [node for node in ast.walk(tree) if isinstance(node, (ast.Import, ast.ImportFrom))]
    names = [alias.name for node in nodes for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {part for name in names for part in name.split(".")}


def main() -> None:
    trees = {}
    for source in SOURCES:
        try:
            with open(os.path.join(FOLDER, source), "rb") as file:
                trees[source] = ast.parse(file.read())
        except (SyntaxError, ValueError):
            continue  # the program's own sources have compiled, so it cannot import this one
    reached = reachable(trees)
    lister = Lister({source: trees[source] for source in reached.difference(TESTS)})
    for source, tree in trees.items():
        symbols = [("defined", name, line) for name, line in definitions(tree)]
        if source in reached:
            symbols += sorted(lister.uses(tree, {}), key=lambda use: use[2])
        for role, name, line in symbols:
            row = "%s\t%s\t%d\t%s\n" % (role, name, line, os.path.basename(source))
            sys.stdout.buffer.write(os.fsencode(row))


main()
