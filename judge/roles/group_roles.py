"""The roles of a problem within a group that has constraints or arguments of its own."""

from functools import cached_property

from judge.api import Family, Rng
from judge.base.errors import InvalidInput, display_path
from judge.inputs.space import NoInput
from judge.roles.role_set import RoleSet

#: A generator that misses the group so many times running gives no input for that turn.
_TRIES = 20


class GroupRoles(RoleSet):
    """Takes a workspace from `Workspace.within`.

    A generator that was given no arguments for the group knows nothing of it, so its inputs that
    fall outside are passed over. One that was given some must keep within.
    """

    def draw(self, family: Family, rng: Rng) -> str:
        if self._generator_is_told or family not in self._own_families:
            return super().draw(family, rng)
        for _ in range(_TRIES):
            try:
                return self.validate(family.draw(rng))
            except InvalidInput as fault:
                cause = str(fault)
        path = display_path(self._config.path)
        advice = "; give the group `generator_args`" if self._config.generators else ""
        raise NoInput(f"{path}: none of the generator's inputs fits the group{advice}\n{cause}")

    @cached_property
    def _generator_is_told(self) -> bool:
        return self._config.groups[self._workspace.group].generator_args is not None
