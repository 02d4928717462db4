"""The tracer for Python; see model/trace_events.h. It runs the program in its arguments."""

from __future__ import annotations

import io
import os
import sys

TYPE_CHECKING = False  # importing typing would double the time of a small run
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

BYTE, WANTS_RETURN, CPU_MS, OUTPUT_BYTES, MEMORY_BYTES = map(int, os.environ["JUDGE_TRACE"].split())
OWN_FILES = set(os.environ["JUDGE_TRACE_FILES"].split("\n"))
MOST_FRAMES = 48
SEVERAL_READS = 3
ENDLESS_READS = 2000
TICK_SECONDS = 0.01


def say(event: str, places: list[tuple[str, int]]) -> None:
    frames = "".join("frame %s:%s\n" % place for place in places)
    os.write(2, os.fsencode("\njudge-trace: %s\n%s" % (event, frames)))


def is_own(frame: FrameType | None) -> bool:
    return frame is not None and frame.f_code.co_filename in OWN_FILES


def place_of(frame: FrameType) -> tuple[str, int]:
    return frame.f_code.co_filename, frame.f_lineno


def own_frames() -> list[FrameType]:
    """The user's calls that are under way, with the innermost first."""
    frames = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if is_own(frame):
            frames.append(frame)
        frame = frame.f_back
    return frames


def say_stack(event: str) -> None:
    say(event, [place_of(frame) for frame in own_frames()[:MOST_FRAMES]])


class Spin:
    """Notes the lines that run in the outermost call which does anything."""

    def __init__(self) -> None:
        self.heights: dict[FrameType, int] | None = None
        self.height = -1
        self.places: set[tuple[str, int]] = set()
        self.late_reads = 0
        self.late_reads_before = 0

    def note(self, frame: FrameType, event: str, argument: object) -> Any:
        height = self.heights[frame] if self.heights else -1
        if event == "line" and height >= self.height:
            if height > self.height:
                self.height, self.places = height, set()
            self.places.add(place_of(frame))
        return self.note

    def weigh(self, used: float, bound: int) -> None:
        if bound == 0 or used < bound / 2:
            return
        if self.heights is None:
            self.late_reads_before = self.late_reads
            self.heights = {frame: height for height, frame in enumerate(own_frames())}
            for frame in self.heights:
                frame.f_trace = self.note
            sys.settrace(lambda *call: None)
        elif used >= bound:
            if self.late_reads - self.late_reads_before >= SEVERAL_READS:
                say("still reading", [])
            say("spun", sorted(self.places))
            say_stack("stopped")
            os._exit(1)


SPIN = Spin()


class Input(io.FileIO):
    def count(self, length: int | None) -> None:
        if length == 0:
            SPIN.late_reads += 1
            SPIN.weigh(SPIN.late_reads, ENDLESS_READS)

    def readinto(self, buffer: Any) -> int | None:
        length = super().readinto(buffer)
        self.count(length)
        return length

    def readall(self) -> bytes:
        data = super().readall()
        self.count(len(data))
        return data


class Output(io.BufferedWriter):
    printed = 0

    def write(self, data: Any) -> int:
        length = super().write(data)
        if 0 <= BYTE - self.printed < length and sys.stdout is STDOUT:
            say_stack("printed")
        self.printed += length
        SPIN.weigh(self.printed, OUTPUT_BYTES)
        return length


def start_ticking() -> None:
    import resource
    import signal

    def on_tick(number: int, frame: object) -> None:
        usage = resource.getrusage(resource.RUSAGE_SELF)
        SPIN.weigh(1000 * (usage.ru_utime + usage.ru_stime), CPU_MS)
        SPIN.weigh(1024 * usage.ru_maxrss, MEMORY_BYTES)

    signal.signal(signal.SIGPROF, on_tick)
    signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)


def watch_returns() -> None:
    """Says at the end where the user's code last returned to a driver."""
    import atexit

    last: list[Any] = []

    def on_event(frame: FrameType, event: str, value: object) -> Any:
        if event == "call":
            if not is_own(frame) or is_own(frame.f_back) or frame.f_code.co_name[0] == "<":
                return None
            frame.f_trace_lines = False
        elif event == "return":
            last[:] = "returned nothing" if value is None else "returned", [place_of(frame)]
        return on_event

    atexit.register(lambda: say(*last) if last else None)
    sys.settrace(on_event)


def run_program() -> None:
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(path)
    module = type(sys)("__main__")
    vars(module).update(__file__=path, __builtins__=sys.modules["builtins"])
    sys.modules["judge_trace"], sys.modules["__main__"] = sys.modules["__main__"], module
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    exec(code, vars(module))


if BYTE >= 0 or OUTPUT_BYTES:
    STDOUT = sys.stdout = io.TextIOWrapper(Output(io.FileIO(1, "w", closefd=False)), "utf-8",
                                           "surrogateescape", write_through=True)
if CPU_MS:
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Input(0, closefd=False)), "utf-8",
                                 "surrogateescape", "\n")
    start_ticking()
if WANTS_RETURN:
    watch_returns()
run_program()
