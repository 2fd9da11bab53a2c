"""What the editor shows beside its map."""

from collections.abc import Iterator, Mapping, Sequence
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


def _unpaid(table: CarcassonneMap, player: int | str, awards: Sequence[Award]) -> Iterator[str]:
    """A line for each region in which the player's figures get none of these awards."""
    paid = [award.region for award in awards]
    # In the first two editions, a farmer's award is for a city beside the field.
    farmed = [award.region for award in awards if award.kind == "field"]
    own = {table.region_at(*one[1:5]): one for one in table.meeples() if one.player == player}
    for region, meeple in own.items():
        if region not in paid and not any(city in farmed for city in region.cities):
            why = ", outnumbered" if region.points and player not in region.winners else ""
            what = str(region).rpartition(":")[0]
            yield f"<li>0 points: {escape(what)}{why}, at ({meeple.x}, {meeple.y})</li>"


def scores(table: CarcassonneMap, labels: Mapping[int | str, str]) -> tuple[str, str]:
    """The totals if the game ended now, and their reasons. No turn may be under way."""
    awards = table.completed_awards() + table.final_awards()
    present, totals, reasons = {meeple.player for meeple in table.meeples()}, [], ""
    for player in filter(present.__contains__, labels):
        own = [award for award in awards if award.player == player]
        total = f"<div>{labels[player]}: <b>{_points(sum(one.points for one in own))}</b></div>"
        totals.append(total)
        reasons += f"{total}<ul>{''.join([*map(_reason, own), *_unpaid(table, player, own)])}</ul>"
    if not totals:
        return "", ""
    return row(["<b>If the game ended now:</b>", *totals]), f"<p><b>The reasons</b></p>{reasons}"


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
    strip = "".join(paragraph(title) + "".join(group) for title, group in groups.items() if group)
    return f'<div class="tilerules-palette">{strip}</div>'


def copies(texts: Mapping[str, str]) -> str:
    return "".join(
        row([button(f"copy {name}", f"Copy the {name}")])
        + f'<textarea readonly rows="{min(len(text.splitlines()), 8)}"'
        + f' data-text="{name}" aria-label="The {name}">\n'
        + f"{escape(text)}</textarea>"
        for name, text in texts.items()
    )
