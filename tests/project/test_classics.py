"""corpus/classics is fit for its benchmark, which also proves the wrong programs wrong."""

import pytest

from corpus.classics import KINDS, PROBLEMS

pytestmark = pytest.mark.quick

each_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)


def test_there_are_twenty_problems_and_every_kind_of_wrong_program():
    assert len(PROBLEMS) == 20
    assert {wrong.kind for problem in PROBLEMS for wrong in problem.wrong_programs} == set(KINDS)


@each_problem
def test_a_description_of_at_most_ten_lines_accepts_the_sample(problem):
    sample = (problem.folder / "cases/sample/1.in").read_text()
    assert problem.description_lines <= 10
    assert problem.validate(sample) == sample


@each_problem
def test_gen_has_only_the_description_and_the_reference_to_go_by(problem):
    config = problem.config
    assert not (config.generators or config.validator or config.plugin)
    assert not (problem.folder / "solutions").exists()


@each_problem
def test_the_edits_apply_and_give_programs_that_differ(problem):
    sources = [wrong.source() for wrong in problem.wrong_programs]
    sources.append((problem.folder / problem.reference).read_text())
    assert len(set(sources)) == len(sources) > 1


@each_problem
def test_each_wrong_program_has_a_witness_and_the_literal_ones_are_valid(problem):
    for wrong in problem.wrong_programs:
        assert bool(wrong.witness) != bool(wrong.large_witness), wrong.name
        if wrong.witness:
            assert problem.validate(wrong.witness) == wrong.witness, wrong.name
