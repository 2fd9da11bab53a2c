"""What `help` shows: the examples in the docstrings, and the signatures."""

import ast
import dataclasses
import doctest
import enum
import importlib
import inspect
import pkgutil
import re

import pytest

import tilerules
from helpers import ROOT
from tilerules import _native

MODULES = [
    tilerules,
    *(
        importlib.import_module(f"tilerules.{module.name}")
        for module in pkgutil.iter_modules(tilerules.__path__)
        if not module.name.startswith("_")
    ),
]
PRIVATE_NAME = re.compile(r"\b_[A-Z]\w*")


def each(modules):
    return pytest.mark.parametrize("module", modules, ids=lambda module: module.__name__)


def exported(module):
    """The classes and functions of `__all__`."""
    members = {name: getattr(module, name) for name in module.__all__}
    return {name: member for name, member in members.items() if callable(member)}


def own_members(cls):
    """What our code defines in the class or its bases, which may be private."""
    for base in cls.__mro__:
        if base.__module__.startswith("tilerules"):
            for name, member in vars(base).items():
                if hasattr(member, "__get__"):
                    yield name, getattr(member, "__func__", member)


def everything(module):
    """doctest's own finder skips what another module defines, and a native class's attributes."""
    yield module.__name__, module
    for name, value in exported(module).items():
        yield name, value
        if inspect.isclass(value):
            yield from ((f"{name}.{own}", member) for own, member in own_members(value))


def examples(name, value):
    return doctest.DocTestParser().get_doctest(value.__doc__ or "", {}, name, None, 0)


def is_error_or_plain_record(value):
    if not inspect.isclass(value):
        return False
    is_record = dataclasses.is_dataclass(value) or issubclass(value, tuple | enum.Enum)
    has_methods = any(
        inspect.isfunction(member) and not name.startswith("_")
        for name, member in own_members(value)
    )
    return issubclass(value, BaseException) or (is_record and not has_methods)


# By text, so that what several modules export runs once.
DOCTESTS = {
    test.docstring: test
    for module in [_native, *MODULES]
    for name, value in everything(module)
    if (test := examples(f"{module.__name__}.{name}", value)).examples
}


@pytest.mark.parametrize("example", DOCTESTS.values(), ids=lambda example: example.name)
def test_an_example_works_by_itself(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (
        doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(example).failed == 0
    )


def test_every_example_in_the_rust_code_is_found():
    sources = (ROOT / "src" / "bindings").rglob("*.rs")
    written = sum(path.read_text("utf-8").count("/// >>> ") for path in sources)
    found = sum(len(examples(name, value).examples) for name, value in everything(_native))
    assert found == written > 0


@each(MODULES)
def test_each_class_and_function_has_an_example(module):
    without = [
        name
        for name, value in exported(module).items()
        if not is_error_or_plain_record(value) and not examples(name, value).examples
    ]
    assert without == []


def shown_signature(value):
    try:
        return str(inspect.signature(value.fget if isinstance(value, property) else value))
    except (TypeError, ValueError):
        # A module, a native attribute, or a class that only the library makes.
        return ""


@each(MODULES)
def test_help_shows_no_private_type(module):
    private = {
        name: found
        for name, value in everything(module)
        if not re.search(r"\._(?!_)", name)
        and (found := PRIVATE_NAME.findall(shown_signature(value)))
    }
    assert private == {}


def test_the_stubs_show_no_private_type():
    stubs = ast.parse((ROOT / "src" / "python" / "tilerules" / "_native.pyi").read_text("utf-8"))
    names = {node.id for node in ast.walk(stubs) if isinstance(node, ast.Name)}
    assert "CarcassonneTile" in names
    assert [name for name in names if PRIVATE_NAME.match(name)] == []
