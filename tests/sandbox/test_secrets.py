"""A job is told only of the secrets that matter to it, and sees no more for that."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.sandbox.posix.access import Secrets

pytestmark = pytest.mark.quick

PATHS = st.lists(st.sampled_from(["a", "ab", "dev"]), max_size=4).map(lambda p: "/" + "/".join(p))


def secrets_of(paths):
    secrets = Secrets()
    for path in paths:
        secrets.add(path)
    return secrets


def is_hidden(path, hidden, shown):
    """The innermost path decides."""
    while path and path not in hidden and path not in shown:
        path = path.rpartition("/")[0]
    return (path or "/") in hidden


@given(st.sets(PATHS), st.sets(PATHS, max_size=3))
def test_the_few_hide_what_all_do(paths, shown):
    few = secrets_of(paths).despite(shown)
    assert few <= paths
    # A mount can't cover these two, so those inside them are still needed.
    for spared in set(), {"/", "/dev"}:
        for path in paths | shown:
            assert is_hidden(path, few - spared, shown) == is_hidden(path, paths - spared, shown)


def test_a_thousand_folders_in_one_repository_cost_a_job_nothing():
    paths = ["/group", "/group/.venv/secret", *(f"/group/week{n}/ann" for n in range(1000))]
    assert secrets_of(paths).despite(["/usr/lib", "/group/.venv"]) == set(paths[:2])
