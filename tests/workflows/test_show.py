"""`judge show`."""

import pytest

from judge.reports.wrapping import columns_of
from tests.libraries import ADDING
from tests.support import Workspace, judge, write

pytestmark = pytest.mark.quick


def test_a_librarys_problem(library, tmp_path):
    files = ADDING | {"sample_2.in": "5 \x1b[2J\r\n", "extra.in": "7 7\n", "correct2.cpp": "broken"}
    library.problem("boj/1000", "더하기", files, timeLimitMs=1500, memoryLimitMb=128)
    library.add()
    done = judge("show", "1000", env={"JUDGE_CACHE_DIR": str(tmp_path / "cache")})
    assert done.stdout.splitlines() == [
        "더하기  (boj/1000, of the library archive)",
        "  link       https://judge.example/boj/1000",
        "  limits     1.5 s, 128 MB",
        "  cases      2 samples, 1 fixed input",
        "  reference  correct.py, correct2.cpp",
        "  generator  generator.py",
        "  validator  none",
        "  checker    tokens (built in)",
        "  Statement: The library has no statement for it; see the link.",
        *("", "── sample/1, input", "1 2", "── sample/1, answer", "3"),
        *("", "── sample/2, input", "5 \\x1b[2J"),
    ]
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize(
    ("lacking", "metadata", "note"),
    [
        (["generator.py"], {}, "With no generator"),
        (["correct.py"], {}, "With no reference, only the inputs that have an answer"),
        (["correct.py", "sample_1.out"], {}, "no reference and no answers, so it can't be judged"),
        (["generator.py", "sample_1.in"], {}, "no inputs and no generator"),
        ([], {"isSpecialJudge": True}, "has no checker"),
        ([], {"timeLimitMs": 0}, "gives no time limit"),
    ],
)
def test_what_a_problem_lacks(library, lacking, metadata, note):
    library.problem("boj/1", files={n: ADDING[n] for n in ADDING if n not in lacking}, **metadata)
    library.add()
    assert note in judge("show", "boj/1").stdout


def test_the_problem_in_force_and_its_plugin_does_not_run(tmp_path):
    cases = {"sample/1": ("9" * 100_000, "2"), "hidden/1": ("secret", "secret")}
    workspace = Workspace(tmp_path / "own", "name: Double\nplugin: roles.py\n", cases)
    workspace.write("roles.py", "raise SystemExit('it ran')")
    shown = workspace.judge("show").stdout
    assert shown.startswith("Double  (judge.yaml)\n  limits     2 s, 512 MB\n")
    assert "1 sample, 1 other case" in shown and "plug-in    roles.py" in shown
    assert "secret" not in shown and "9…" in shown
    assert "(the built-in problem)" in judge("show", cwd=tmp_path).stdout
    assert "(the built-in problem)" in workspace.judge("show", "built-in").stdout


def test_a_description_is_the_generator_and_a_validator(tmp_path):
    config = "name: Double\ninput: N\nconstraints: 1 <= N <= 9\nvalidator: odd.py\n"
    write(tmp_path / "odd.py", "")
    shown = Workspace(tmp_path, config, {}).judge("show").stdout
    assert "generator  the description\n  validator  the description, odd.py\n" in shown
    assert "── input, as judge.yaml describes it\nN\n\n── constraints\n1 <= N <= 9\n" in shown


def test_figures_are_pointed_to(tmp_path):
    workspace = Workspace(tmp_path / "own", "name: Double\nstatement: text/a.tex\n")
    names = "both", "drawn", "../../outside"
    workspace.write("text/a.tex", "".join(f"\\includegraphics{{{name}}}" for name in names))
    for name in "both.png", "both.pdf", "drawn.pdf", "../../outside.pdf":
        workspace.write(f"text/{name}", "picture")
    shown = workspace.judge("show").stdout
    assert "Open its figures in PDF yourself: text/drawn.pdf\n" in shown
    assert "images     1; add --html FILE to see them" in shown


def test_an_unknown_problem(data_folder):
    done = judge("show", "1000")
    assert done.returncode == 2
    assert "judge library add SOURCE" in done.stderr


def in_locale(**names):
    return dict.fromkeys(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"), "") | names


@pytest.mark.parametrize(
    ("flags", "locale", "is_korean"),
    [
        ([], {"LANG": "C.UTF-8"}, False),
        ([], {"LANG": "ko_KR.UTF-8"}, True),
        ([], {"LANG": "ko_KR.UTF-8", "LC_MESSAGES": "fr_FR.UTF-8"}, False),
        ([], {"LANG": "C.UTF-8", "LANGUAGE": "fr:ko:en"}, True),
        (["--locale", "en"], {"LANG": "ko_KR.UTF-8"}, False),
        (["--locale", "KO-kr"], {}, True),
    ],
)
def test_the_built_in_statement_is_in_english_and_in_korean(tmp_path, flags, locale, is_korean):
    shown = judge("show", *flags, cwd=tmp_path, env=in_locale(**locale)).stdout
    assert ("아기 상어" in shown, "A young shark" in shown) == (is_korean, not is_korean)
    assert f"add --locale {'en' if is_korean else 'ko'}" in shown
    assert "(2 ≤ N ≤ 20)" in shown and "Baekjoon Online Judge" in " ".join(shown.split())
    assert "── sample/6, answer\n39\n" in shown
    assert max(map(columns_of, shown.splitlines())) <= 80


def test_a_workspace_in_several_languages(tmp_path):
    workspace = Workspace(tmp_path / "own", "name: Double\nstatement: text/task.md\n")
    workspace.write("text/task.md", "# Double\r\n\r\nPrint $2N$.".encode("utf-16"))
    workspace.write("text/task.ko.md", "# 두 배\n\n두 배를 출력한다.".encode("cp949"))
    workspace.write("text/task.pt-BR.tex", r"O \emph{dobro}.")
    workspace.write("text/task.sv.pdf", b"%PDF-1.4\0")
    workspace.write("text/other.de.md", "Anders")
    (workspace.root / "text/task.fr.md").symlink_to(write(tmp_path / "outside.md", "secret"))

    def shown(*flags, **locale):
        return workspace.judge("show", *flags, env=in_locale(**locale))

    assert "also in ko, pt-BR, sv; add --locale ko\n\nPrint 2N.\n\n── sample" in shown().stdout
    assert "\n두 배\n\n두 배를 출력한다.\n" in shown("--locale", "ko").stdout
    assert "\nO dobro.\n" in shown(LANG="pt_PT.UTF-8").stdout
    assert "open it yourself: text/task.sv.pdf" in shown("--locale", "sv").stdout
    done = shown("--locale", "fr")
    assert done.returncode == 2
    assert "no statement in 'fr', only in en, ko, pt-BR, sv" in done.stderr


def test_a_librarys_statement(library, tmp_path):
    files = {"description.md": "두 수를 더한다.", "description.en.md": "Add $a$ and $b$."}
    files |= {"description.de.md": "![](a.png)", "a.png": "picture"}
    library.problem("boj/1000", files=ADDING | files)
    library.problem("boj/16236")
    library.add()
    assert "\n두 수를 더한다.\n" in judge("show", "1000", "--locale", "ko").stdout
    assert "\nAdd a and b.\n" in judge("show", "1000", "--locale", "en").stdout
    judge("show", "1000", "--locale", "de", "--html", tmp_path / "a.html")
    assert 'src="data:image/png;base64,cGljdHVyZQ=="' in (tmp_path / "a.html").read_text()
    assert "A young shark" in judge("show", "16236", "--locale", "en").stdout


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.tex", "{" * 5000, "nested too deeply"), ("a.md", "a " * 600_000, "size limit")],
    ids=["deep", "long"],
)
def test_a_statement_that_cannot_be_shown(tmp_path, name, text, cause):
    write(tmp_path / name, text)
    done = Workspace(tmp_path, f"name: A\nstatement: {name}\n").judge("show")
    assert done.returncode == 2
    assert name in done.stderr and cause in done.stderr
