"""Toolchains and the build cache."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.base import strict_yaml
from judge.invocation import Invocation
from judge.languages.table import Languages, read_languages
from judge.results.commands import Health
from judge.session import open_problem
from judge.workflows.doctor import self_test
from tests.support import ROOT, eventually, needs, write

LANGUAGES = {"java": "javac", "kotlin": "kotlinc", "python": "python3", "pypy": "pypy3", "c": "gcc"}
LANGUAGES |= {"cpp14": "g++", "cpp17": "g++", "cpp20": "g++", "javascript": "node"}
LANGUAGES |= {"rust": "rustc", "go": "go"}


@pytest.mark.parametrize("name", [pytest.param(n, marks=needs(LANGUAGES[n])) for n in LANGUAGES])
def test_a_language_builds_and_runs(workspace, name):
    with open_problem(Invocation(workspace.root)) as problem:
        health, detail = self_test(problem.session.builder, problem.workspace.languages.named(name))
    assert health is Health.WORKS, detail


def test_doctor_shows_isolation_and_each_languages_state(workspace, tmp_path):
    workspace.write("judge.yaml", "name: X\nlanguages: {odd: {like: python, self_test: print(1)}}")
    done = workspace.judge("doctor", env={"PATH": str(tmp_path)})
    states = {words[0]: words[1] for line in done.stdout.splitlines() if (words := line.split())}
    assert (states["python"], states["java"], states["odd"]) == ("ok", "missing", "broken")
    assert states["isolation:"] in ("landlock+seccomp", "none")
    assert done.returncode == 2


def test_a_missing_toolchain_is_exit_2_with_how_to_install_it(workspace, tmp_path):
    workspace.write("a.java", "class A {}")
    done = workspace.judge("run", "a.java", env={"PATH": str(tmp_path)})
    assert (done.returncode, done.stdout) == (2, "")
    assert "`javac` was not found" in done.stderr
    assert "apt install default-jdk" in done.stderr


@needs("gcc")
def test_a_broken_toolchain_is_not_a_compile_error(workspace):
    workspace.write("judge.yaml", "name: X\nlanguages: {c: {compile: 'gcc --bogus {source}'}}")
    workspace.write("a.c", "int main() {}")
    done = workspace.judge("run", "a.c")
    assert done.returncode == 2
    assert "fails even on a correct program" in done.stderr


def test_an_unknown_language_is_exit_2(workspace):
    workspace.write("a.txt", "print(42)")
    assert "no language is known" in workspace.judge("run", "a.txt").stderr
    assert "did you mean 'python'" in workspace.judge("run", "a.txt", "--lang", "pyton").stderr
    assert workspace.judge("run", "a.txt", "--lang", "python").returncode == 0


@needs("awk")
def test_a_config_can_add_a_language(workspace):
    language = "awk: {suffixes: .awk, run: 'awk -f {dir}/{source}'}"
    workspace.write("judge.yaml", f"name: X\nlanguages: {{{language}}}")
    assert workspace.submit("a.awk", "{ print 2 * $1 }")["verdict"] == "AC"


def test_a_shim_is_resolved_and_a_change_of_version_is_noticed(workspace, tmp_path):
    shim = f'#!/bin/sh\n[ "$PYENV_VERSION" = good ] && exec {sys.executable} "$@"\nexit 1\n'
    write(tmp_path / "manager/shims/python3", shim).chmod(0o755)
    env = {"PATH": str(tmp_path / "manager/shims"), "PYENV_VERSION": "good"}
    assert workspace.submit("a.py", "print(42)", env=env)["verdict"] == "AC"
    assert workspace.judge("run", "a.py", env=env | {"PYENV_VERSION": "gone"}).returncode == 2


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Lists the entries of a cache that only this test uses."""
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "cache"))
    return lambda: {path: path.stat().st_ino for path in tmp_path.glob("cache/builds/*/main.*")}


def test_a_build_is_reused_until_its_content_flags_or_compiler_change(workspace, builds, tmp_path):
    def submit(name, source, flags=""):
        language = f"{{compile: '{compiler} {flags} {{source}}'}}"
        workspace.write("judge.yaml", f"name: X\nlanguages: {{python: {language}}}")
        assert workspace.submit(name, source)["verdict"] == "AC"
        return builds()

    compiler = write(tmp_path / "compiler", "#!/bin/sh\n")
    compiler.chmod(0o755)
    first = submit("a.py", "print(42)")
    assert submit("renamed.py", "print(42)") == first
    assert len(submit("a.py", "print(42) ")) == 2
    assert len(submit("a.py", "print(42)", "-O")) == 3
    write(compiler, "#!/bin/sh\n# a newer version\n")
    assert len(submit("a.py", "print(42)")) == 4


def test_a_failed_build_is_not_stored(workspace, builds):
    assert workspace.submit("a.py", "print(")["verdict"] == "CE"
    assert all(path.read_text() != "print(" for path in builds())


def test_a_damaged_entry_is_built_again(workspace, builds):
    workspace.submit("a.py", "print(42)")
    for path in builds():
        path.write_text("")
    assert workspace.submit("a.py", "print(42)")["verdict"] == "AC"


def test_judges_at_once_share_a_cache_that_is_always_too_full(workspace, builds):
    workspace.write("a.py", "print(42)")
    with ThreadPoolExecutor(6) as pool:
        runs = [
            pool.submit(workspace.judge, "run", "a.py", env={"JUDGE_CACHE_MB": "0"})
            for _ in range(12)
        ]
    assert [(run.result().returncode, run.result().stderr) for run in runs] == [(0, "")] * 12


def test_the_cache_keeps_to_its_size(workspace, builds):
    for number in range(5):
        source = f"print(42) # {number}" + " " * 400_000
        workspace.submit("a.py", source, env={"JUDGE_CACHE_MB": "1"})
    assert sorted(path.read_text()[12] for path in builds()) == ["3", "4"]


def test_an_unusable_cache_folder_does_no_harm(workspace):
    env = {"JUDGE_CACHE_DIR": str(workspace.root / "judge.yaml/cache")}
    assert workspace.submit("a.py", "print(42)", env=env)["verdict"] == "AC"


EDITED = {
    "a.cpp": ("g++", "*.gch", "#include <bits/stdc++.h>\nint main() { std::cout << 42; } // "),
    "a.java": (
        "javac",
        "*.jsa",
        "class A { public static void main(String[] a) { System.out.print(42); } } // ",
    ),
}


@pytest.mark.parametrize("name", [pytest.param(n, marks=needs(EDITED[n][0])) for n in EDITED])
def test_repeated_edits_warm_the_compiler_up(workspace, builds, tmp_path, name):
    _, product, source = EDITED[name]
    if name == "a.cpp" and sys.platform != "linux":
        pytest.skip("bits/stdc++.h comes with G++")
    env = {"JUDGE_WARM_UP": "1"}
    for edit in "12":
        assert workspace.submit(name, source + edit, env=env)["verdict"] == "AC"
    eventually(lambda: list(tmp_path.glob(f"cache/builds/[!.]*/**/{product}")), seconds=600)
    result = workspace.submit(name, source + "3", env=env)
    assert (result["verdict"], result["compiler_output"]) == ("AC", "")


@pytest.mark.quick
def test_the_built_in_table_passes_the_checks_on_a_users_table():
    table = ROOT / "judge/languages/languages.yaml"
    read = strict_yaml.parse(table.read_text("utf-8"), table, read_languages)
    assert list(read) == [language.name for language in Languages()]


@needs("awk")
def test_a_new_language_says_how_it_runs_out_of_memory(workspace):
    keys = "suffixes: .awk, run: 'awk -f {dir}/{source}', signs: {out_of_memory: ^no room}"
    workspace.write(
        "judge.yaml", f"name: X\nlanguages: {{awk: {{{keys}, hints: {{^odd: Look.}}}}}}"
    )
    dies = '{ print "%s" > "/dev/stderr"; exit 1 }'
    assert workspace.submit("a.awk", dies % "no room")["verdict"] == "MLE"
    result = workspace.submit("a.awk", dies % "odd")
    assert (result["verdict"], result["hints"]) == ("RE", ["Look."])


@pytest.mark.quick
def test_a_new_language_takes_the_traits_of_its_sources_ending():
    added = {"jdk": {"run": ("x",), "source": "A.java"}, "scala": {"run": ("x",)}}
    languages = Languages(added)
    assert (languages.named("jdk").syntax, languages.named("scala").syntax) == ("java", "c")
    assert languages.named("scala").shows("out_of_memory", "java.lang.OutOfMemoryError")
    assert not languages.named("c").shows("out_of_memory", "MemoryError")
