"""Filling the package's templates. A template's name is its path in the package."""

from __future__ import annotations

import base64
import functools
from typing import TYPE_CHECKING

from tilerules._text import counted, printable

if TYPE_CHECKING:
    import jinja2


def _data_url(text: str, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode(errors='replace')).decode()}"


def _points(number: float, sign: str = "") -> str:
    return f"{number:{sign}.2f}".rstrip("0").rstrip(".").replace("-", "\N{MINUS SIGN}")


@functools.cache
def _templates() -> jinja2.Environment:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tilerules", ""),
        autoescape=jinja2.select_autoescape(["html"]),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {
        "counted": counted,
        "data_url": _data_url,
        "percent": "{:.1%}".format,
        "points": _points,
    }
    return environment


def render(template: str, **values: object) -> str:
    """A page in which all the values stay text."""
    return printable(render_text(template, **values))


def render_text(template: str, **values: object) -> str:
    """A file that is no page, and whose values the caller has made safe."""
    return _templates().get_template(template).render(values)
