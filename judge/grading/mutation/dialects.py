"""How probes and mutants are written in each language."""

from collections.abc import Callable
from dataclasses import dataclass

import tree_sitter
import tree_sitter_cpp
import tree_sitter_java
import tree_sitter_python

from judge.languages.language import Language


@dataclass(frozen=True)
class Dialect:
    """One language's grammar, and templates for the calls that its file in hosts/ defines."""

    grammar: Callable[[], object]
    #: Counts a branch; a call; and a turn of a loop that stands in the block `outer`.
    branch: str
    call: str
    turn: str
    #: Notes a number, or the size of a collection, and gives it back.
    value: str
    #: `changed` for that mutant, and `usual` for any other.
    choice: str
    skipped: str
    #: A loop's body, after which that mutant leaves the loop.
    once: str
    truths: tuple[str, str]
    #: Makes a condition the same type as the truths.
    as_truth: str = "({})"

    def parse(self, source: bytes) -> tree_sitter.Node:
        """The root of a source's syntax tree."""
        return tree_sitter.Parser(tree_sitter.Language(self.grammar())).parse(source).root_node


CPP = Dialect(
    tree_sitter_cpp.language,
    branch="::judge_probes::branch({probe});",
    call="::judge_probes::call({probe});",
    turn="::judge_probes::turn({probe},{outer});",
    value="::judge_probes::value({probe},({code}))",
    choice="(::judge_probes::mutant=={mutant}?({changed}):({usual}))",
    skipped="{{if(::judge_probes::mutant!={mutant}){usual}}}",
    once="{{{usual}if(::judge_probes::mutant=={mutant})break;}}",
    truths=("true", "false"),
    as_truth="bool({})",
)
JAVA = Dialect(
    tree_sitter_java.language,
    branch="judge_probes.Host.branch({probe});",
    call="judge_probes.Host.call({probe});",
    turn="judge_probes.Host.turn({probe},{outer});",
    value="judge_probes.Host.value({probe},{code})",
    choice="(judge_probes.Host.mutant=={mutant}?({changed}):({usual}))",
    skipped="{{if(judge_probes.Host.mutant!={mutant}){usual}}}",
    # Without the first `if`, javac may find the second unreachable.
    once="{{if(true){usual}if(judge_probes.Host.mutant=={mutant})break;}}",
    truths=("true", "false"),
)
PYTHON = Dialect(
    tree_sitter_python.language,
    branch="_judge_counts[{probe}]+=1",
    call="_judge_call({probe})",
    turn="_judge_turn({probe},{outer})",
    value="_judge_value({probe},({code}))",
    choice="(({changed}) if _judge_mutant_{mutant} else ({usual}))",
    skipped="if not _judge_mutant_{mutant}: {usual}",
    once="{usual}\n{indent}if _judge_mutant_{mutant}: break",
    truths=("True", "False"),
)


def dialect_of(language: Language) -> Dialect | None:
    """By its file's name, which all versions of a language share."""
    return {"cpp": CPP, "java": JAVA, "py": PYTHON}.get(language.source.rpartition(".")[2])
