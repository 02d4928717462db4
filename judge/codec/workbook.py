"""Writes the open sheet of the workbook on stdin to stdout, as CSV.

The one line on stderr is the reason for a failure, or else the sheet's name if there are others.
"""

import csv
import re
import resource
import sys
from typing import Any, List

MOST_BYTES = 1 << 30
MOST_SECONDS = 20


def text_of(cell: Any) -> str:
    value, style = cell.value, cell.number_format or ""
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return str(value)
    if "%" in style:
        return f"{100 * value:.15g}%"
    if re.fullmatch("0+", style) and value == int(value):  # an id such as 00123
        return str(int(value)).zfill(len(style))
    return str(value) if isinstance(value, int) else f"{value:.15g}"


def convert() -> None:
    import openpyxl  # type: ignore

    book = openpyxl.load_workbook(sys.stdin.buffer, read_only=True, data_only=True)
    sheet = book.active or book.worksheets[0]
    sheet.reset_dimensions()  # some programs state too small a size
    writer = csv.writer(sys.stdout)
    width = 0
    for row in sheet.iter_rows():
        texts: List[str] = [text_of(cell) for cell in row]
        while texts and not texts[-1]:
            texts.pop()
        width = max(width, len(texts))
        writer.writerow(texts + [""] * (width - len(texts)))
    if len(book.sheetnames) > 1:
        print(sheet.title, file=sys.stderr)


def lower(kind: int, most: int) -> None:
    allowed = resource.getrlimit(kind)[1]
    most = most if allowed == resource.RLIM_INFINITY else min(most, allowed)
    resource.setrlimit(kind, (most, most))


def main() -> None:
    lower(resource.RLIMIT_DATA, MOST_BYTES)
    lower(resource.RLIMIT_CPU, MOST_SECONDS)
    sys.modules["numpy"] = None  # type: ignore  # openpyxl does without, and starts sooner
    try:
        convert()
    except ImportError:
        sys.exit("a workbook needs the package python3-openpyxl, which is not installed")
    except MemoryError:
        sys.exit("it takes too much memory to read")
    except Exception as fault:  # a damaged file can raise any kind
        sys.exit(f"it is not a whole .xlsx workbook ({fault})")


main()
