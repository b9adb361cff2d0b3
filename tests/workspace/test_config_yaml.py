"""judge.yaml as people write it, and as nobody should."""

import pytest
from hypothesis import given, settings

from judge.base import strict_yaml, yaml_document
from judge.base.errors import UserError
from judge.languages.table import Languages
from judge.workspace.config import load_config
from tests.base.yaml_samples import HOSTILE, documents
from tests.support import Workspace, needs, write

quick = pytest.mark.quick


def load(folder, text):
    config = load_config(write(folder / "judge.yaml", f"name: X\n{text}\n"))
    Languages(config.languages, config.path)
    return config


@needs("python3")
def test_true_in_capitals_is_obeyed(tmp_path):
    workspace = Workspace(tmp_path, "name: X\nignore_case: TRUE\n", {"sample/1": ("", "YES\n")})
    assert workspace.submit("a.py", "print('yes')")["verdict"] == "AC"


@quick
def test_each_spelling_of_a_boolean_is_read(tmp_path):
    for meaning, words in (True, "true yes on y 1 'true'"), (False, "false no off n 0 null ~ none"):
        for word in f"{words} {words.upper()} {words.title()}".split():
            assert load(tmp_path, f"ignore_case: {word}").comparisons[""].ignore_case is meaning


@quick
@pytest.mark.parametrize(
    ("key", "spellings", "value"),
    [
        ("memory_limit", "1_024|1,024|1 024|0x400|0o2000|+1024|1024.0|１０２４|01024", 1024),
        ("time_limit", "1,5|1.5|15e-1|!!float 1.5|'1.5'|1,50", 1.5),
        ("time_limit", "0,001|10^-3|10^{-3}|10**-3|1 × 10^−3|1.E-3|.001", 0.001),
        ("output_limit", "|~|null|Null|NULL", None),
        ("validator", "NULL|None|none", None),
    ],
)
def test_each_spelling_of_a_number_or_of_nothing_is_read(tmp_path, key, spellings, value):
    for spelling in spellings.split("|"):
        assert getattr(load(tmp_path, f"{key}: {spelling}"), key) == value, spelling


@quick
def test_a_word_is_text_where_text_is_wanted(tmp_path):
    write(tmp_path / "none", "")
    config = load(tmp_path, "validator: none\nvalidator_args: [TRUE, NULL, 0x10, None, 2025-13-45]")
    assert config.validator == tmp_path / "none"
    assert config.validator_args == ("TRUE", "NULL", "0x10", "None", "2025-13-45")


@quick
def test_a_language_with_no_keys_is_unchanged(tmp_path):
    assert load(tmp_path, "languages:\n  java:\n    # time_factor: 2").languages == {}


FAULTS = {
    **HOSTILE,
    "not a boolean": ("ignore_case: maybe", "must be true or false"),
    "comma in doubt": ("time_limit: 1,500", "no comma"),
    "no limit": ("time_limit: none", "must be a number"),
    "huge number": (f"time_limit: {'9' * 500_000}x", "must be a number"),
    "escaped NUL": ('plugin: "a\\0"', "no NUL"),
    "long file name": (f"reference: {'a' * 5000}", "there is no file"),
    "long command": (f"validator_args: {'a' * 500_000}", "too long"),
    "overflow": ("languages: {c: {warm_up: {when: 'a{99999999999}'}}}", "regular expression"),
    "many digits": (f"languages: {{c: {{signs: {{crash: 'a{{{'9' * 5000}}}'}}}}}}", "expression"),
    "recursion": (f"languages: {{c: {{signs: {{crash: '{'(' * 3000}'}}}}}}", "expression"),
    "flags": ("languages: {c: {hints: {'(?a)(?u)': x}}}", "regular expression"),
    "template": (f"languages: {{c: {{rewrites: {{a: '\\g<{'9' * 30}>'}}}}}}", "replacement"),
}


@quick
@pytest.mark.parametrize(("text", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_short_and_names_the_file_and_the_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=rf"judge\.yaml.*{cause}") as caught:
        load(tmp_path, text)
    assert len(str(caught.value)) < 600


@quick
@pytest.mark.parametrize("value", ['"\\U99999999"', '"\\ud800"', "[" * 5000], ids=len)
def test_without_libyaml_bad_yaml_is_refused_too(value):
    with pytest.raises(UserError, match=r"^a\.yaml"):
        yaml_document.read_document(
            value, "a.yaml", lambda root: strict_yaml.text("it", root), use_libyaml=False
        )


def test_bad_yaml_is_exit_2(tmp_path):
    done = Workspace(tmp_path, f"name: X\n{HOSTILE['alias bomb'][0]}").judge("verify")
    assert done.returncode == 2
    assert "judge.yaml:7: it holds more than 200,000 values" in done.stderr


KEYS = "time_limit memory_limit ignore_case checker reference plugin validator_args groups"
KEYS += " groups.hidden.float_tolerance languages languages.new.like languages.c.warm_up"
LANGUAGE_KEYS = "run source suffixes env rewrites rewrites.a hints signs.crash time_factor"
PATHS = [*KEYS.split(), *(f"languages.c.{key}" for key in LANGUAGE_KEYS.split())]


@quick
@settings(max_examples=300)
@given(documents(*PATHS))
def test_any_config_is_read_or_refused_by_name(tmp_path_factory, text):
    folder = tmp_path_factory.getbasetemp() / "any-config"
    try:
        assert load(folder, text).name == "X"
    except UserError as error:
        assert "judge.yaml" in str(error)
