"""The fork server for Python: `python3 judge_fork.py PROGRAM`. sandbox/sandbox.h has its protocol.

It compiles the program and imports the program's usual modules, but runs nothing of it. Each case
is then a fork, which goes on as `python3 PROGRAM` would have. If the program could tell the
difference, the server exits before it says that it is ready.

Every import costs each start of a server, so only built-in modules are used.
"""
PRISTINE_GLOBALS = dict(globals())

import _ast  # noqa: E402
import _socket  # noqa: E402
import _thread  # noqa: E402
import atexit  # noqa: E402
import gc  # noqa: E402
import os  # noqa: E402
import sys  # noqa: E402
import time  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Iterator, List, Set, Tuple

CHANNEL_FD = 3
MOST_REQUEST_BYTES = 128 * 1024
REQUEST_FDS = 4

# To import these changes nothing outside them, and `random` seeds itself anew in a fork.
PRELOADED = """
    abc argparse array bisect cmath collections collections.abc copy dataclasses datetime decimal
    enum fractions functools heapq io itertools json math operator os pathlib queue random re
    statistics string sys textwrap threading time typing
""".split()

# Each start draws the hashes of strings and the addresses of objects anew, and forks share them. A
# program that is right only in a lucky order would then be lucky in every case.
HASH_NAMES = {"set", "frozenset", "hash", "id", "__hash__"}
VIEW_METHODS = {"keys", "items"}  # operators make sets of these, but to iterate over one is safe
ITERATING_NAMES = {"sorted", "list", "tuple", "dict", "len", "min", "max", "sum", "enumerate"}

# After a longer run, freeing the program's data is a part of its time that matters.
QUICK_EXIT_SECONDS = 0.02


def walk(tree: _ast.AST) -> "Iterator[_ast.AST]":
    waiting: "List[object]" = [tree]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list):
            waiting += item
        elif isinstance(item, _ast.AST):
            waiting += vars(item).values()
            yield item


def names_view(node: _ast.AST) -> bool:
    return isinstance(node, _ast.Attribute) and node.attr in VIEW_METHODS


def iterated_by(node: _ast.AST) -> "List[_ast.expr]":
    if isinstance(node, (_ast.For, _ast.comprehension)):
        return [node.iter]
    if isinstance(node, _ast.Call) and getattr(node.func, "id", None) in ITERATING_NAMES:
        return node.args
    return []


def shows_hashes(tree: _ast.AST) -> bool:
    nodes = list(walk(tree))
    iterated = {getattr(item, "func", None) for node in nodes for item in iterated_by(node)}
    return any(isinstance(node, (_ast.Set, _ast.SetComp))
               or getattr(node, "id", getattr(node, "attr", None)) in HASH_NAMES
               or (names_view(node) and node not in iterated) for node in nodes)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def parse(path: str) -> _ast.Module:
    tree = compile(read(path), path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, _ast.Module)
    return tree


def survey(path: str) -> "Tuple[_ast.Module, Set[str]]":
    """Returns the tree of PATH, and the names that the program's own modules may have."""
    sources = {path}
    names = set()
    for parent, folders, files in os.walk(os.path.dirname(path)):
        names |= {name.partition(".")[0] for name in folders + files}
        sources |= {f"{parent}/{name}" for name in files if name.endswith(".py")}
    trees = {source: parse(source) for source in sources}
    if any(map(shows_hashes, trees.values())):
        sys.exit("the program may depend on hashes")
    return trees[path], names


def first_imports(tree: _ast.Module) -> "Iterator[str]":
    """Those that come before the program does anything else, and so could not notice."""
    for statement in tree.body:
        if isinstance(statement, _ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, _ast.ImportFrom) and statement.level == 0:
            yield statement.module or ""
        elif not (isinstance(statement, _ast.Expr) and isinstance(statement.value, _ast.Constant)):
            return


def prepare(path: str) -> "Tuple[CodeType, int]":
    """Returns the program's code, and the CPU time that a fresh start would have taken so far."""
    survey_start_ns = time.process_time_ns()
    tree, own_names = survey(path)
    survey_ns = time.process_time_ns() - survey_start_ns

    code = compile(read(path), path, "exec", dont_inherit=True)
    earlier_modules = set(sys.modules)
    for name in first_imports(tree):
        if name not in PRELOADED:
            break
        __import__(name)
    if own_names & (set(sys.modules) - earlier_modules):
        sys.exit("the program has a module that hides one of the library's")
    return code, time.process_time_ns() - survey_ns


def give_up_streams() -> None:
    """A program can open our descriptors through /proc, and must find nowhere to leave a note."""
    sys.stdout.flush()
    sys.stderr.flush()
    null = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(null, stream)
    os.close(null)


def serve(start_ns: int) -> "Tuple[bytes, List[int]]":
    """Returns only in a fork, with the request and its descriptors."""
    channel = _socket.socket(fileno=CHANNEL_FD)
    channel.send(b"%d" % start_ns)
    while True:
        request, extras, _, _ = channel.recvmsg(
            MOST_REQUEST_BYTES, _socket.CMSG_SPACE(4 * REQUEST_FDS))
        if not request:
            os._exit(0)
        fds = memoryview(extras[0][2]).cast("i").tolist()
        middle = os.fork()
        if middle == 0:
            program = os.fork()
            if program == 0:
                channel.close()
                return request, fds
            channel.send(b"%d" % program)
            os._exit(0)
        for fd in fds:
            os.close(fd)
        os.waitpid(middle, 0)
        channel.send(b"0")


def become_program(path: str, request: bytes, fds: "List[int]") -> None:
    *streams, gate = fds
    if not os.read(gate, 1):
        os._exit(1)
    for number, fd in enumerate(streams):
        os.dup2(fd, number)
    for fd in fds:
        os.close(fd)
    folder, *words = os.fsdecode(request).split("\0")[:-1]
    divide = words.index("")
    os.chdir(folder)
    os.environ.update(variable.split("=", 1) for variable in words[:divide])  # type: ignore[misc]
    os.getpid()  # a shifted clock reads its variables again at this; see clock.c
    sys.argv[:] = [path, *words[divide + 1:]]

    main = sys.modules["__main__"] = type(sys)("__main__")
    loader = type(PRISTINE_GLOBALS["__loader__"])("__main__", path)
    vars(main).update(PRISTINE_GLOBALS, __doc__=None, __file__=path, __loader__=loader)


def has_last_words(module_count: int) -> bool:
    """Whether anything of the program might still run or print as the interpreter winds up."""
    return (time.process_time() > QUICK_EXIT_SECONDS
            or len(sys.modules) != module_count
            or _thread._count() > 0
            or atexit._ncallbacks() > 0
            or sys.stdout is not sys.__stdout__
            or sys.stderr is not sys.__stderr__
            or sys.stdout.closed
            or sys.stderr.closed
            or any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))))


def main() -> None:
    path = sys.argv[1]
    code, start_ns = prepare(path)
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    module_count = len(sys.modules)
    give_up_streams()
    gc.freeze()  # or a collection would copy all of our pages into the fork
    become_program(path, *serve(start_ns))
    try:
        exec(code, vars(sys.modules["__main__"]))
    except SystemExit as request:
        if request.code is not None and (type(request.code), request.code) != (int, 0):
            raise

    # To wind the interpreter up would take several times as long as the rest of a small case.
    if not has_last_words(module_count):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)
    gc.unfreeze()


main()
