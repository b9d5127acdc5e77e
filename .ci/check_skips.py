"""Fails if the last Maven build skipped a test that .ci/allowed-skips does not name.

Run it in the project's root.
"""

import os
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from xml.etree import ElementTree

CONDITIONS = {
    "no-shared-data": not Path("../shared/data").exists(),
    "not-root": os.geteuid() != 0,
}


def allowed() -> Iterator[tuple[str, str]]:
    """The tests and the reason of each line whose condition holds."""
    for line in Path(".ci/allowed-skips").read_text().splitlines():
        if line and not line.startswith("#"):
            condition, tests, reason = line.split(maxsplit=2)
            if CONDITIONS[condition]:
                yield tests, reason


def skipped(reports: list[Path]) -> Iterator[tuple[str, str]]:
    """Each skipped test as Class.method, with its reason."""
    # Where classes run at once, a test may be listed in another class's report.
    cases = [case for report in reports for case in ElementTree.parse(report).iter("testcase")]
    for case in cases:
        for skip in case.iter("skipped"):
            name = case.attrib["classname"].rpartition(".")[2] + "." + case.attrib["name"]
            yield name, (skip.get("message") or skip.text or "").partition("\n")[0]
    # A class that gives up in its set-up leaves a report, but lists no test.
    started = {report.stem.removeprefix("TEST-").partition("$")[0] for report in reports}
    listed = {case.attrib["classname"].partition("$")[0] for case in cases}
    for name in sorted(started - listed):
        yield name.rpartition(".")[2], "none of its tests ran"


def main() -> None:
    reports = sorted(Path().glob("**/target/*-reports/TEST-*.xml"))
    if not reports:
        sys.exit("There are no test reports. Run mvn verify first.")
    rules = list(allowed())
    refused = [
        f"  {name}: {reason}"
        for name, reason in skipped(reports)
        if not any(fnmatchcase(name, tests) and words in reason for tests, words in rules)
    ]
    if refused:
        sys.exit("\n".join(["Skipped, and not in .ci/allowed-skips:", *refused]))


if __name__ == "__main__":
    main()
