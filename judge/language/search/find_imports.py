"""Prints the files that the Python sources among the arguments import, without running them.

It follows the imports in the compiled code. Where the code changes `sys.path` or computes a name,
it takes whatever the texts in that code could stand for.
"""
import ast
import modulefinder
import os
import pkgutil
import sys
from importlib.machinery import PathFinder
from types import CodeType
from typing import Any, List

IMPORTERS = {"import_module", "__import__"}


def computes_a_name(tree: ast.AST) -> bool:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and node.args and not isinstance(node.args[0], ast.Constant):
            if getattr(node.func, "id", getattr(node.func, "attr", "")) in IMPORTERS:
                return True
    return False


class Search:
    def __init__(self, sources: List[str]) -> None:
        self.files = [os.path.abspath(source) for source in sources]
        self.roots = {os.path.dirname(file) for file in self.files}

    def run(self) -> None:
        """A new root may serve an import that was seen earlier, so this goes on until none is."""
        known = 0
        while known < len(self.roots):
            known = len(self.roots)
            for file in self.files:
                self.follow_file(file)

    def follow_file(self, file: str) -> None:
        try:
            with open(file, "rb") as source:
                text = source.read()
            code = compile(text, file, "exec")
        except (OSError, SyntaxError, ValueError):
            return  # the build or the run will say what is wrong
        self.follow(code, os.path.dirname(file))
        if b"import_" in text and computes_a_name(ast.parse(text)):
            self.find("*", sorted(self.roots))

    def follow(self, code: CodeType, folder: str) -> None:
        texts = [text for text in code.co_consts if isinstance(text, str) and text.isprintable()]
        if {"sys", "path"} <= set(code.co_names) or "addsitedir" in code.co_names:
            self.add_roots(texts, folder)
        if IMPORTERS & set(code.co_names):
            for text in filter(None, texts):
                self.find(text + ".*", sorted(self.roots))
        self.follow_statements(code, folder)
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                self.follow(inner, folder)

    def add_roots(self, texts: List[str], folder: str) -> None:
        for step in ("/", "/../", "/../../"):
            places = (folder + step + text for text in texts + [""])
            self.roots.update(os.path.normpath(place) for place in places if os.path.isdir(place))

    def follow_statements(self, code: CodeType, folder: str) -> None:
        finder: Any = modulefinder.ModuleFinder()
        for kind, details in finder.scan_opcodes(code):
            if kind == "store":
                continue
            level, members, module = details if kind == "relative_import" else (0, *details)
            package = os.path.normpath(folder + "/.." * (level - 1))
            for member in members or [""]:
                self.find(module + "." + member, [package] if level else sorted(self.roots))

    def find(self, name: str, folders: List[str]) -> None:
        """Adds the file of each part of a dotted name. The part "*" stands for every module."""
        for part in filter(None, name.split(".")):
            names = [found[1] for found in pkgutil.iter_modules(folders)] if part == "*" else [part]
            specs = [PathFinder.find_spec(each, [folder]) for each in names for folder in folders]
            folders = []
            for spec in filter(None, specs):
                if spec.has_location and spec.origin and spec.origin not in self.files:
                    self.files.append(spec.origin)
                folders.extend(spec.submodule_search_locations or [])


if __name__ == "__main__":
    search = Search(sys.argv[1:])
    search.run()
    print("\n".join(map(os.path.relpath, search.files)))
