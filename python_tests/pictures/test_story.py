"""What is told of each turn of Carcassonne, in the widget and in a replay."""

import re
from collections import Counter

from clicking import text
from helpers import EVERYTHING
from tilerules import _native
from tilerules.carcassonne import Game


def turns(index):
    """The game before and after each turn, and the lines that tell that turn."""
    game = Game.simulated(index, 3, rules=EVERYTHING)
    while game.history:
        after = game.copy()
        game.undo()
        story = _native.carcassonne_panel(after, None, [], len(after.history), False)[3]
        yield game, after, [text(line) for line in re.findall("<(?:li|b)>(.*?)</", story)]


def test_all_that_a_turn_changes_is_told_with_that_turn():
    seen = Counter()
    # The last two have a discard.
    all_turns = (turn for index in [*range(10), 51, 71] for turn in turns(index))
    for before, after, (headline, *lines) in all_turns:
        turn, told = after.history[-1], "\n".join(lines)
        assert not re.search("top|right|bottom|left|center|inner(?! field)", headline)
        discards = after.discarded[len(before.discarded) :]
        assert re.findall(r"tile (\S+) is drawn next", told) == discards
        goods = Counter(after.goods[turn.player]) - Counter(before.goods[turn.player])
        taken = re.findall(r"(\d+) (wine|grain|cloth)", told)
        assert {good: int(count) for count, good in taken} == goods
        assert ("abbot recalled" in told) == turn.move.recall
        gone = set(before.map.meeples()) - set(after.map.meeples())
        for meeple in [*gone, *(after.map.meeples() if after.is_over else [])]:
            assert re.search(f"points? for [^\n]*player {meeple.player}", told)
        seen.update(discards=len(discards), goods=len(goods), recalls=turn.move.recall)
        seen.update(outnumbered=told.count("outnumbered"))
    assert min(seen.values()) > 0, seen


def test_each_figure_left_at_the_end_is_paid_or_told_that_it_is_not():
    for index in range(12):
        _, game, lines = next(turns(index))
        paid = {(award.region, award.player) for award in game.awards() if award.when == "end"}
        land = game.map
        present = {(land.region_at(*one[1:5]), one.player) for one in land.meeples()}
        zeros = re.findall(r"at the end, .*: 0 points for player (\d)", "\n".join(lines))
        assert sorted(map(int, zeros)) == sorted(player for _, player in present - paid)
