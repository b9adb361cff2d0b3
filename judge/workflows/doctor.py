"""`judge doctor`: does each language work on this machine, in the sandbox?"""

from collections.abc import Callable
from functools import partial

from judge.base.errors import JudgeError
from judge.invocation import Invocation
from judge.languages.builder import Builder
from judge.languages.language import Language
from judge.languages.tools import MissingToolchain
from judge.results.commands import Health, Host
from judge.session import open_session


def doctor(
    invocation: Invocation,
    on_start: Callable[[Host], None],
    on_language: Callable[[str, Health, str], None],
) -> bool:
    """Whether none is broken."""
    with open_session(invocation) as session:
        repository = invocation.repository()
        languages = list((repository or session.open(invocation.workspace()).workspace).languages)
        runner = session.runner
        causes = runner.why_unconfined, runner.why_paths_show
        on_start(Host(runner.isolation, *causes, runner.host_limits()))
        is_sound = True
        tested = session.workers.map(partial(self_test, session.builder), languages)
        for done, language in enumerate(languages):
            invocation.monitor.progress(f"testing {language.name}", done, len(languages))
            health, detail = next(tested)
            is_sound &= health is not Health.BROKEN
            on_language(language.name, health, detail)
    return is_sound


def self_test(builder: Builder, language: Language) -> tuple[Health, str]:
    """The language's health, with its version or with what is wrong."""
    try:
        toolchain = builder.toolchain(language)
        if language.self_test is None:
            return Health.UNTESTED, f"{toolchain.version}; it has no `self_test` in judge.yaml"
        builder.self_tests.check_language(toolchain)
    except MissingToolchain as error:
        return Health.MISSING, str(error)
    except JudgeError as error:
        return Health.BROKEN, str(error)
    return Health.WORKS, toolchain.version
