"""Our right solution as a student's tests see it: only its interface, and perhaps with a fault."""

from __future__ import annotations

import copy
import functools
import hashlib
import importlib
import inspect
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tilerules.grading._checks.spec import Fault

# What each of a solution's files defines.
Modules = dict[str, dict[str, Any]]
# It is given a digest of each call, before the call is made, and gives the fault that acts on it.
OnCall = Callable[[str], Fault | None]

_signature = functools.lru_cache(maxsize=64)(inspect.signature)


class Recipe(NamedTuple):
    """What a right solution is made of, in a form that another process can be sent."""

    # The name of a module with `FAULTS`. Its `right_solution()`, if any, replaces `sources`.
    module: str
    sources: Mapping[str, str]
    # The names that each file must define.
    files: Mapping[str, Sequence[str]]

    @property
    def faults(self) -> dict[str, Fault]:
        return {fault.kind: fault for fault in importlib.import_module(self.module).FAULTS}

    def modules(self) -> Modules:
        """A new right solution, which shares nothing with earlier ones."""
        if make := getattr(importlib.import_module(self.module), "right_solution", None):
            return dict(make())
        modules: Modules = {}
        for file, source in self.sources.items():
            scope: dict[str, Any] = {"__name__": file.removesuffix(".py")}
            exec(source, scope)
            modules[file] = {name: scope[name] for name in self.files[file]}
        return modules


class PlantedSolution:
    """`modules` holds stand-ins that pass each call on, and have no other public attributes."""

    def __init__(self, recipe: Recipe, on_call: OnCall, on_wrong: Callable[[], object]) -> None:
        """`on_wrong` is called when a fault first changes an answer, or an object."""
        self._on_call, self._on_wrong, self._was_wrong = on_call, on_wrong, False
        right = recipe.modules()
        values = [value for names in right.values() for value in names.values()]
        self._classes = {kind: self._class(kind) for kind in values if isinstance(kind, type)}
        self._stand_in_classes = tuple(self._classes.values())
        # One object has one stand-in, so that `is` works as it would on the object.
        self._stand_ins = weakref.WeakValueDictionary[int, Any]()
        self.modules: Modules = {
            file: {name: self._exported(value) for name, value in names.items()}
            for file, names in right.items()
        }

    def _exported(self, value: Any) -> Any:
        if isinstance(value, type):
            return self._classes[value]
        return self._function(value) if callable(value) else self._wrapped(value)

    def _class(self, kind: type) -> type:
        def initialize(stand_in: Any, *arguments: Any, **keywords: Any) -> None:
            stand_in._tilerules_object = kind(*arguments, **keywords)

        functions = inspect.getmembers(kind, inspect.isfunction)
        methods = {name: self._function(right) for name, right in functions if name[0] != "_"}
        return type(kind.__name__, (), {"__init__": initialize, **methods})

    def _wrapped(self, value: Any) -> Any:
        if type(value) not in self._classes:
            return value
        stand_in: Any = object.__new__(self._classes[type(value)])
        stand_in._tilerules_object = value
        return self._stand_ins.setdefault(id(value), stand_in)

    def _unwrapped(self, value: Any) -> Any:
        if not isinstance(value, self._stand_in_classes):
            return value
        inner = vars(value)["_tilerules_object"]
        self._stand_ins[id(inner)] = value
        return inner

    def _function(self, right: Callable[..., Any]) -> Callable[..., Any]:
        name, count = right.__name__, len(_signature(right).parameters)

        def call(*arguments: Any, **keywords: Any) -> Any:
            if keywords or len(arguments) != count:
                bound = _signature(right).bind(*arguments, **keywords)
                bound.apply_defaults()
                arguments = bound.args
            given = [*map(self._unwrapped, arguments)]
            fault = self._on_call(_digest(name, given))
            if not fault or fault.function != name:
                return self._wrapped(right(*given))
            wrong = functools.partial(fault.wrong, right)
            if not self._was_wrong and _outcome(wrong, given) != _outcome(right, given):
                self._was_wrong = True
                self._on_wrong()
            return self._wrapped(wrong(*given))

        call.__name__ = call.__qualname__ = name
        return call


def _digest(name: str, arguments: list[Any]) -> str:
    """It is the same in every process, so an object with no `repr` of its own is its class."""
    shown = [value if _has_repr(type(value)) else type(value).__name__ for value in arguments]
    text = repr([name, *shown]).encode(errors="replace")
    return hashlib.blake2b(text, digest_size=8).hexdigest()


def _has_repr(kind: Any) -> bool:
    return kind.__repr__ is not object.__repr__


def _outcome(function: Callable[..., Any], arguments: list[Any]) -> object:
    """What the call gives or raises, and what it leaves of its arguments. It is made on copies."""
    try:
        arguments = copy.deepcopy(arguments)
        answer = function(*arguments)
    except Exception as error:
        answer = type(error).__name__
    return [_state(value) for value in (answer, *arguments)]


def _state(value: Any) -> object:
    """The value in a form that `==` can compare with a copy of it."""
    if isinstance(value, dict):
        return {key: _state(part) for key, part in value.items()}
    return _state(vars(value)) if hasattr(value, "__dict__") else value
