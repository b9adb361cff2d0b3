"""A check as JUnit XML, with one test case for each solution."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from judge.reports.check_text import basis_notes, explanation, remark, title
from judge.reports.escaping import escape_line
from judge.results.scoreboard import has_table
from judge.results.solutions import MUST_PASS, Report, SolutionResult, Status


def junit_xml(report: Report) -> str:
    """The whole document. ElementTree would write what XML forbids, so texts are escaped first."""
    counts = Counter(result.status for result in report.submissions if not result.tolerated)
    totals = {
        "name": escape_line(title(report)),
        "tests": str(len(report.submissions)),
        "failures": str(counts[Status.FAILED]),
        "errors": str(counts[Status.NOT_JUDGED] + counts[Status.JUDGE_ERROR]),
        "skipped": str(len(report.tolerated)),
        "time": _seconds(*report.submissions),
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals)
    properties = SubElement(suite, "properties")
    SubElement(properties, "property", name="isolation", value=escape_line(report.isolation))
    is_by_problem = has_table(report)
    seen: Counter[str] = Counter()
    for result in report.submissions:
        name = escape_line(result.path)
        if result.expected != MUST_PASS:
            name += f" (must get {' or '.join(result.expected)})"
        seen[name] += 1
        # GitLab drops a test whose name it has already seen.
        unique = name if seen[name] == 1 else f"{name} ({seen[name]})"
        problem = (is_by_problem and result.problem) or report.problem
        # Jenkins takes what comes before a class name's last dot for a package.
        class_name = "judge." + escape_line(problem).replace(".", "_")
        suite.append(_test_case(result, class_name, unique))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _test_case(result: SolutionResult, class_name: str, name: str) -> Element:
    file, time = escape_line(result.path), _seconds(result)
    case = Element("testcase", classname=class_name, name=name, file=file, time=time)
    message = escape_line(remark(result))
    basis = [escape_line(note) for note in basis_notes([result])]
    if result.member or result.groups:
        _add_properties(case, result)
    if result.tolerated:
        SubElement(case, "skipped", message=message)
    elif result.ok:
        SubElement(case, "system-out").text = "\n".join((message, *basis))
    else:
        tag = "failure" if result.status is Status.FAILED else "error"
        fault = SubElement(case, tag, message=message, type=result.verdict or result.status)
        # GitLab shows the text, and not the message.
        fault.text = "\n".join((message, *basis, explanation(result))).rstrip()
    return case


def _add_properties(case: Element, result: SolutionResult) -> None:
    properties = SubElement(case, "properties")
    for name in "member", "problem", "score", "max_score":
        if (value := getattr(result, name)) is not None:
            SubElement(properties, "property", name=name, value=escape_line(str(value)))


def _seconds(*results: SolutionResult) -> str:
    return f"{sum(case.cpu_ms for result in results for case in result.cases) / 1000:.3f}"
