"""Reports gcov's counts by Cython file. An inline rule is reached if any module reached it."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

# Cython credits its own error handling and set-up to lines like these.
NOT_A_STATEMENT = re.compile(r"\s*(#|cdef [^=]*$|cp?def .*\(|def |@|from |import |cimport |\)|$)")


def counts():
    reached = defaultdict(lambda: defaultdict(bool))
    for notes in Path("build/coverage").rglob("*.gcno"):
        command = ["gcov", "--json-format", "--stdout", notes]
        report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        for file in report["files"]:
            if name := re.search(r"core/.*\.(pyx|pxd)$", file["file"]):
                for line in file["lines"]:
                    reached[name[0]][line["line_number"]] |= line["count"] > 0
    return reached


if __name__ == "__main__":
    run = total = 0
    for name, lines in sorted(counts().items()):
        source = Path(name).read_text("utf-8").splitlines()
        lines = {n: hit for n, hit in lines.items() if not NOT_A_STATEMENT.match(source[n - 1])}
        run, total = run + sum(lines.values()), total + len(lines)
        for number in sorted(number for number, hit in lines.items() if not hit):
            print(f"{name}:{number}: {source[number - 1].strip()}")
    print(f"Cython: {run} of {total} lines, {run / total:.1%}")
