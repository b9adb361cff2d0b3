"""The page of `judge show`."""

from base64 import b64encode

from judge.reports.html.document import render
from judge.reports.show import where_it_is
from judge.reports.statement import image_words, is_short, title_words
from judge.results.library import Overview
from judge.statements.formulas import read_formula


def statement_page(problem: Overview) -> str:
    """The statement, the limits and the samples. It links to nothing, and holds its images."""
    statement = problem.statement
    images = {
        target: f"data:{kind};base64,{b64encode(data).decode()}"
        for target, (kind, data) in (statement.images.items() if statement else ())
    }
    title = (statement and title_words(statement.title)) or problem.title
    values: dict[str, object] = {"title": title, "absence": where_it_is(problem), "images": images}
    values |= {"problem": problem, "statement": statement, "read_formula": read_formula}
    values |= {"image_words": image_words, "is_short": is_short}
    return render("statement.html", (), ["statement.css"], **values)
