"""What the editor shows beside its map."""

from collections.abc import Mapping, Sequence
from html import escape

from tilerules._views.questions import course_name
from tilerules._views.view import button, paragraph, row
from tilerules.carcassonne import Award, CarcassonneMap, CarcassonneTile


def _points(count: int) -> str:
    return f"{count} point" if count == 1 else f"{count} points"


def _reason(award: Award) -> str:
    meeples = award.region.meeples if award.region else []
    x, y = next(
        ((one.x, one.y) for one in meeples if one.player == award.player), (award.x, award.y)
    )
    return f"<li>{_points(award.points)}: {escape(award.reason)}, at ({x}, {y})</li>"


def scores(table: CarcassonneMap, labels: Mapping[int | str, str]) -> str:
    """Each total if the game ended now, with its reasons. No turn may be under way."""
    awards = table.completed_awards() + table.final_awards()
    present, lines = {meeple.player for meeple in table.meeples()}, []
    for player in filter(present.__contains__, labels):
        own = [award for award in awards if award.player == player]
        total = _points(sum(award.points for award in own))
        lines.append(
            f"<div>{labels[player]}: <b>{total}</b></div><ul>{''.join(map(_reason, own))}</ul>"
        )
    return "<p><b>Scores, if the game ended now</b></p>" + "".join(lines) if lines else ""


def palette(kinds: Sequence[CarcassonneTile], chosen: CarcassonneTile) -> str:
    in_course, others = list[str](), list[str]()
    for index, kind in enumerate(kinds):
        is_chosen = kind.letter == chosen.letter
        face = chosen if is_chosen else kind
        name, picture = course_name(face), face.to_svg(size=34)
        label = f"{face}: {name}" if name else str(face)
        group = in_course if name else others
        group.append(button(f"kind {index}", label, picture=picture, pressed=is_chosen))
    groups = {"The course's tiles": in_course, "Other tiles": others}
    return "".join(paragraph(title) + row(group) for title, group in groups.items() if group)


def copies(texts: Mapping[str, str]) -> str:
    return "".join(
        row([button(f"copy {name}", f"Copy the {name}")])
        + f'<textarea readonly rows="{min(len(text.splitlines()), 8)}"'
        + f' data-text="{name}" aria-label="The {name}">\n'
        + f"{escape(text)}</textarea>"
        for name, text in texts.items()
    )
