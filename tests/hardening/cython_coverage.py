"""Reports gcov's counts by Cython file. An inline rule is reached if any module reached it."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

# Cython credits its own error handling and set-up to lines like these.
NOT_A_STATEMENT = re.compile(r'\s*([]#@)]|"""|cdef [^=]*$|c?p?def [^=]*\(|from |c?import |$)')

# The marks give little more than a file's name, so those must differ.
FILES = sorted(Path("core").rglob("*.p[xy][dx]"))
SOURCES = {path.name: path for path in FILES}
assert len(SOURCES) == len(FILES)


def counts():
    reached = defaultdict(lambda: defaultdict(bool))
    for notes in Path("build/coverage").rglob("*.gcno"):
        command = ["gcov", "--json-format", "--stdout", notes]
        report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        for file in report["files"]:
            if source := SOURCES.get(Path(file["file"]).name):
                for line in file["lines"]:
                    reached[source][line["line_number"]] |= line["count"] > 0
    return reached


if __name__ == "__main__":
    run = total = 0
    for name, lines in sorted(counts().items()):
        source = defaultdict(str, enumerate(name.read_text("utf-8").splitlines(), start=1))
        lines = {n: hit for n, hit in lines.items() if not NOT_A_STATEMENT.match(source[n])}
        run, total = run + sum(lines.values()), total + len(lines)
        for number in sorted(number for number, hit in lines.items() if not hit):
            print(f"{name}:{number}: {source[number].strip()}")
    print(f"Cython: {run} of {total} lines, {run / total:.1%}")
