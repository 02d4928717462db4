"""Lets a program keep `sys.path.append("../lib")`, though it runs in another working folder.

Python imports this at its start. A folder on the path that is named from the working folder is
then looked for from the program's own, where the judge has copied what the search found. The order
of the path stays as the program made it.
"""
import os
import sys

WORKING_FOLDER = os.getcwd()
find_in_folder = sys.path_hooks[-1]


def find_beside_program(entry: str) -> object:
    program = getattr(sys.modules["__main__"], "__file__", None)
    if not program:
        raise ImportError
    way = os.path.relpath(entry, WORKING_FOLDER)
    return find_in_folder(os.path.normpath(os.path.join(os.path.dirname(program), way)))


sys.path.remove(os.path.dirname(__file__))
sys.path_hooks.insert(0, find_beside_program)  # type: ignore[arg-type]
