"""What every handle has: a coordinate system, and a pickle."""

from types import MemberDescriptorType
from typing import Any

from segdist._pickling import VERSION, State, migrated
from segdist._systems import Space


class Handle:
    # The package keeps its own attributes in slots, so those in a handle's __dict__ are its user's.
    __slots__ = ("__dict__", "__weakref__", "_space", "_threads")

    _space: Space
    _threads: int

    @property
    def crs(self) -> Any:
        """The coordinate system as a `pyproj.CRS`: that of the input or of the `crs` argument, or None."""
        return None if self._space.system is None else self._space.system.crs

    def _save(self) -> State:
        """The fields of a pickle that are particular to the class."""
        raise NotImplementedError

    def _load(self, state: State) -> None:
        raise NotImplementedError

    def _users_slots(self) -> list[str]:
        classes = (kind for kind in type(self).__mro__ if kind.__module__.partition(".")[0] != __package__)
        members = (item for kind in classes for item in vars(kind).items())
        return [name for name, member in members if isinstance(member, MemberDescriptorType) and hasattr(self, name)]

    def __getstate__(self) -> State:
        system = self._space.system
        return {
            "version": VERSION,
            "threads": self._threads,
            "crs": None if system is None else system.text,
            "planar": self._space.planar,
            "attributes": dict(vars(self)),
            "slots": {name: getattr(self, name) for name in self._users_slots()},
            **self._save(),
        }

    def __setstate__(self, state: State) -> None:
        state = migrated(state)
        self._load(state)
        vars(self).update(state["attributes"])
        for name, value in state["slots"].items():
            setattr(self, name, value)
