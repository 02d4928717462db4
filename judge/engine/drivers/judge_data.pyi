# The judge writes this module for each build. A driver gets only the names that it needs.

SOURCES: list[str]  # the submission's files, with its entry first
PRELUDE: str
CALLS: dict[int, tuple[str, bool]]  # by number: the code, and whether its value is wanted
TESTS: list[str]  # the files of the unit tests
CALLED: list[str]  # the names in the calls and in the prelude
