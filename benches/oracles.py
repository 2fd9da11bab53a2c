"""Many cases for each assignment, answered by the plain model, for comparison.py to run.

They share nothing with the graders' cases, and ask only what the assignments define. The product
only finds moves.
"""

import copy
import importlib
import sys
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from comparison import Case, Step
from tilerules import carcassonne, tsuro

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python_tests" / "support"))
model = importlib.import_module("model")
model_map = importlib.import_module("model.carcassonne")
model_tiles = importlib.import_module("model.carcassonne_tiles")
model_tsuro = importlib.import_module("model.tsuro")

Square = tuple[int, int]
Face = tuple[int, int]  # the course's tile number, and quarter turns

TRACING_MAPS = 900
SCORING_GAMES = 2000
TSURO_GAMES = 1400

LONGEST = 72
COURSE_LETTERS = "DRXJCUHGMWPKLIVE"
COURSE_TURNS = {7: 1, 9: 1}
FACES = list(product(range(1, 17), range(4)))
PALETTES = [range(1, 17), (6, 15), (3, 4, 6, 10, 11, 12, 13, 15), (2, 5, 7, 8, 9, 14, 16)]
EDGE_WORDS = {"field": "grass", "road": "grass+road", "city": "city"}


def course_tile(face: Face) -> Any:
    number, turns = face
    turns += COURSE_TURNS.get(number, 0)
    return model_tiles.make_tile(COURSE_LETTERS[number - 1], turns % 4)


def joined_sides(tile: Any, side: int) -> set[int]:
    return {place // 3 for place in tile.feature_at(3 * side + 1).places}


@cache
def tile_questions(tile: Any) -> Case:
    edges = [tile.edge(side) for side in range(4)]
    steps: Case = [("has_crossroads", (), edges.count("road") > 2)]
    for side, edge in enumerate(edges):
        steps.append(("get_edge", (side,), EDGE_WORDS[edge]))
        steps.append(("edge_has_road", (side,), edge == "road"))
        steps.append(("edge_has_city", (side,), edge == "city"))
        joined = joined_sides(tile, side)
        if edge == "road":
            steps.append(("road_get_connection", (side,), min(joined - {side}, default=-1)))
        if edge == "city":
            steps += [("city_connects", (side, other), other in joined) for other in range(4)]
    return steps


class TracedMap:
    """A model map that writes down each call, with its answer."""

    def __init__(self, chance: Random, steps: Case, which: int) -> None:
        self.chance, self.steps, self.which = chance, steps, which
        self.model = model_map.Map()

    def ask(self, method: str, *arguments: int) -> None:
        self.steps.append(
            (method, (self.which, *arguments), getattr(self.model, method)(*arguments))
        )

    def add(self, square: Square, face: Face, **options: bool) -> None:
        answer = self.model.add(*square, course_tile(face), **options)
        self.steps.append(("add", (self.which, *square, face, options), answer))

    def look(self, square: Square) -> None:
        tile = self.model.tiles.get(square)
        self.steps.append(("get", (self.which, *square), tile and tile_questions(tile)))

    def survey(self) -> None:
        self.steps.append(("get_all_coords", (self.which,), set(self.model.tiles)))
        self.ask("find_map_border")

    def trace(self, squares: list[Square]) -> None:
        # Tracing over edges that differ is not defined.
        if any(self.differs(square, tile) for square, tile in self.model.tiles.items()):
            return
        for square, side in product(squares, range(4)):
            edge = self.model.tiles[square].edge(side)
            if edge == "road":
                self.ask("trace_road_one_direction", *square, side)
                self.ask("trace_road", *square, side)
            elif edge == "city":
                self.ask("trace_city", *square, side)

    def differs(self, square: Square, tile: Any) -> bool:
        others = [self.model.tiles.get(model_map.beyond(square, side)) for side in range(4)]
        return any(
            other and other.edge((side + 2) % 4) != tile.edge(side)
            for side, other in enumerate(others)
        )

    def fitting(self, square: Square, faces: list[Face]) -> Face | None:
        faces = self.chance.sample(faces, len(faces))
        return next((face for face in faces if not self.differs(square, course_tile(face))), None)

    def any_square(self) -> Square:
        """Filled, on the border, a little further, or far away."""
        x, y = self.chance.choice(list(self.model.tiles))
        reach = self.chance.choice([0, 1, 1, 1, 2, 200])
        return x + self.chance.randint(-reach, reach), y + self.chance.randint(-reach, reach)

    def grow(self, faces: list[Face], closeness: int) -> None:
        border = self.chance.choices(sorted(self.model.find_map_border()), k=closeness)
        square = min(border, key=lambda square: abs(square[0]) + abs(square[1]))
        if face := self.fitting(square, faces):
            self.add(square, face)
            if self.chance.random() < 0.2:
                self.trace([square])

    def meddle(self, rough: bool) -> None:
        """Tries any tile anywhere. Only on a rough map is one forced against a wrong edge."""
        square, face = self.any_square(), self.chance.choice(FACES)
        if self.chance.random() < 0.5:
            face = self.fitting(square, FACES) or face
        choices = [{}, {"tryOnly": True}, {"confirm": True, "tryOnly": False}]
        if rough or not self.differs(square, course_tile(face)):
            choices.append({"confirm": False})
        self.add(square, face, **self.chance.choice(choices))
        self.look(square)
        if self.chance.random() < 0.3:
            self.survey()

    def lay_shape(self, squares: list[Square], edge: str) -> None:
        """One road or city over these squares, now and then broken or left open."""
        for square in squares:
            sides = {side for side in range(4) if model_map.beyond(square, side) in squares}
            faces = [
                face
                for face in FACES
                if all(course_tile(face).edge(side) == edge for side in sides)
            ]
            exact = [face for face in faces if joined_sides(course_tile(face), min(sides)) == sides]
            if self.chance.random() > 0.5 / len(squares):
                faces = exact
            if face := self.fitting(square, faces):
                touches = self.model.misfit(square, course_tile(face)) is None
                self.add(square, face, confirm=touches)


def shape(chance: Random, edge: str) -> list[Square]:
    """A ring, a winding line or (for a city) a block, clear of the start tile."""
    size = chance.choice([4, 8, 16, 40, LONGEST])
    form = chance.choice(["ring", "line", "block"] if edge == "city" else ["ring", "line"])
    if form == "line":
        squares, bends = [(0, 0)], chance.choice([0, 0.5, 1])
        while len(squares) < size:
            squares.append(model_map.beyond(squares[-1], int(chance.random() < bends)))
    elif form == "ring" and size > 4:
        width = chance.randint(2, size // 2 - 2)
        height = size // 2 - width
        box = product(range(width + 1), range(height + 1))
        squares = [(x, y) for x, y in box if x in (0, width) or y in (0, height)]
    else:
        width = chance.choice([2, 4]) if size > 4 else 2
        squares = list(product(range(width), range(size // width)))
    east, north = chance.choice([-1, 1]), chance.choice([-1, 1])
    return [(east * (x + 1), north * (y + 1)) for x, y in squares]


def tracing_case(chance: Random, number: int) -> Case:
    steps: Case = []
    maps = [TracedMap(chance, steps, which) for which in range(chance.choice([1, 1, 2]))]
    maps[0].survey()
    maps[0].look((0, 0))
    if number % 3 == 2:
        edge = chance.choice(["road", "city"])
        maps[0].lay_shape(shape(chance, edge), edge)
    palette = chance.choice(PALETTES)
    faces = [face for face in FACES if face[0] in palette]
    closeness, rough = chance.choice([1, 3, 20]), chance.random() < 0.2
    for _ in range(chance.choice([3, 10, 25, 70])):
        one = chance.choice(maps)
        if len(one.model.tiles) < LONGEST - 1:
            one.grow(faces, closeness)
            one.meddle(rough)
    for one in maps:
        squares = list(one.model.tiles)
        one.survey()
        one.trace(chance.sample(squares, min(len(squares), 12)))
    return steps


def tracing_cases() -> Iterator[Case]:
    # Each tile is asked again unturned at the end, since turning must not change it.
    faces = [(number, turns) for number in range(1, 17) for turns in (0, 1, 2, 3, 4, 5, 0)]
    yield [("tile", face, tile_questions(course_tile(face))) for face in faces]
    chance = Random("tracing")
    for number in range(TRACING_MAPS):
        yield tracing_case(chance, number)


def scoring_step(board: Any, method: str, *arguments: object) -> Step:
    """The model's answer; for a move, whether it is accepted."""
    try:
        answer = getattr(board, method)(*arguments)
    except model.Refused:
        return method, arguments, False
    if method == "recover_meeples":
        answer = sorted(meeple[0] for meeple in answer)
    return method, arguments, True if answer is None else answer


def meeple_spots(tile: Any) -> list[tuple[str, int | None]]:
    spots: list[tuple[str, int | None]] = [("center", None)]
    for side, name in enumerate(model_tiles.EDGE_NAMES):
        numbers = [0, 1, 2] if tile.edge(side) == "road" else [None]
        spots += [(name, number) for number in numbers]
    return spots


def refusals(chance: Random, board: Any, method: str, tries: list[Any]) -> Iterator[Step]:
    """Those of two tries that the model refuses."""
    for arguments in chance.sample(tries, 2):
        trial = copy.copy(board)
        trial.tiles, trial.standing = dict(board.tiles), dict(board.standing)
        step = scoring_step(trial, method, *arguments)
        if step[2] is False:
            yield step


def tile_tries(chance: Random, board: Any, letter: str, laid: Case) -> list[Any]:
    x, y = chance.choice(list(board.tiles))
    border = chance.choices(sorted(board.find_map_border()), k=3)
    squares = [(x, y), (x + chance.choice([-1, 1]), y + chance.choice([-1, 1])), (x, y - 2)]
    again = [("D", 0, 0, 0), *(arguments for method, arguments, _ in laid if method == "add_tile")]
    return [chance.choice(again), *((letter, chance.randrange(4), *at) for at in squares + border)]


def placement(chance: Random, finder: carcassonne.CarcassonneMap, letter: str, style: str) -> Any:
    def merit(option: tuple[int, int, int]) -> float:
        _, x, y = option
        if style == "far":
            return abs(x) + abs(y)
        touching = sum(finder.get(*near) is not None for near in model_map.around((x, y)))
        if style == "close":
            return touching
        after = finder.copy()
        after.add_tile(letter, *option)
        return sum(region.points for region in after.completed_regions()) + touching / 4

    options = finder.legal_placements(letter)
    if not options:
        return None
    rotation, x, y = max(chance.choices(options, k=chance.choice([1, 8, 30])), key=merit)
    face = model_tiles.make_tile(letter, rotation)
    alike = [turns for turns in range(4) if model_tiles.make_tile(letter, turns) == face]
    return chance.choice(alike), x, y


def scoring_game(chance: Random, length: int) -> Iterator[Case]:
    """A game, and some beginnings of it that end in a refusal."""
    box = [letter for letter, kind in model_tiles.KINDS.items() for _ in range(kind[0])]
    box.remove("D")
    # Each game has its own favourite tiles, so that short games meet the rare ones too.
    lateness = {letter: chance.random() ** 2 for letter in model_tiles.KINDS}
    box.sort(key=lambda letter: lateness[letter] * chance.random())
    players, style = chance.randint(2, 5), chance.choice(["far", "close", "finish", "finish"])
    favourite = chance.choice(["field", "field", "city", "road", None])
    doubt = min(0.3, 20 / length**2)  # A late refusal is dear: its case replays the game.

    board, finder = model_map.Map(), carcassonne.CarcassonneMap()
    steps: Case = [scoring_step(board, "score_final")]
    refused: list[Case] = []

    def try_wrongly(method: str, tries: list[Any]) -> None:
        if chance.random() < doubt:
            so_far = [step for step in steps if step[0] != "score_final"]
            refused.extend([*so_far, step] for step in refusals(chance, board, method, tries))

    for letter in box[:length]:
        try_wrongly("add_tile", tile_tries(chance, board, letter, steps))
        if not (move := placement(chance, finder, letter, style)):
            continue
        finder.add_tile(letter, *move)
        steps.append(scoring_step(board, "add_tile", letter, *move))

        tile, player = board.tiles[board.last], chance.randrange(players)
        tries = [(player, *spot) for spot in meeple_spots(tile)]
        try_wrongly("place_meeple", tries)
        for _ in range(chance.choice([0, 1, 3, 6])):
            _, edge, number = arguments = chance.choice(tries)
            if edge != "center" and favourite and chance.random() < 0.7:
                place = 3 * model_tiles.EDGE_NAMES.index(edge) + (number or 0)
                if tile.feature_at(place).kind != favourite:
                    continue
            step = scoring_step(board, "place_meeple", *arguments)
            if step[2]:
                steps.append(step)
                try_wrongly("place_meeple", [(chance.randrange(players), *t[1:]) for t in tries])
                break
        steps += [scoring_step(board, "score_completed"), scoring_step(board, "recover_meeples")]
        if chance.random() < 6 / length:
            steps.append(scoring_step(board, "score_final"))
    yield [*steps, scoring_step(board, "score_final")]
    yield from refused


def scoring_cases() -> Iterator[Case]:
    chance = Random("scoring")
    for number in range(SCORING_GAMES):
        length = 71 if number % 15 == 0 else chance.choice([3, 6, 10, 15, 25])
        yield from scoring_game(chance, length)


@cache
def shared(paths: Any) -> Any:
    """One object for each face, which a pickle then stores once."""
    return paths


def plain_tiles(tiles: Any) -> list[Any]:
    return [shared(tile.paths) for tile in tiles]


def plain_players(players: list[tsuro.Player]) -> list[Any]:
    return [(player.color, plain_tiles(player.hand), player.has_dragon) for player in players]


def tsuro_move(chance: Random, game: tsuro.Game, care: int) -> tsuro.Tile:
    """A legal move that keeps the most players in (care 1), the fewest (-1), or any (0)."""

    def merit(tile: tsuro.Tile) -> float:
        after = game.copy()
        after.play(tile)
        return care * len(after.players) + chance.random()

    return max(game.legal_moves(), key=merit)


def tsuro_game(chance: Random, players: int) -> Case:
    squares = product(range(6), range(6))
    marks = [
        (x, y, port)
        for (x, y), port in product(squares, range(8))
        if [y == 0, x == 5, y == 5, x == 0][port // 2]
    ]
    if chance.random() < 0.25:  # Neighbours at the start meet early, while the pile is full.
        x, y, _ = chance.choice(marks)
        marks = sorted(marks, key=lambda mark: abs(mark[0] - x) + abs(mark[1] - y))[: players + 4]
    colors = chance.sample(list(tsuro.COLORS), players)
    starts = dict(zip(colors, chance.sample(marks, players), strict=True))
    pile = [tile.rotate(chance.randrange(4)) for tile in chance.sample(list(tsuro.TILES), 35)]
    game = tsuro.Game(colors, starts=starts, pile=pile)
    cares = chance.choice([[0], [1], [1], [1, 1, 1, -1], [-1]])

    steps: Case = []
    while not game.is_over:
        tiles = {square: shared(tile.paths) for square, tile in game.board.tiles.items()}
        board = tiles, dict(game.board.pawns)
        mover, *others = plain_players(game.players)
        color, hand, dragon = mover
        asked = [*hand, chance.choice(tsuro.TILES).paths]
        faces = [shared(face) for tile in asked for face in model_tsuro.rotations(tile)]
        for face in dict.fromkeys(faces[:-3]):
            question = mover, board, face
            steps.append(("legal_play", question, model_tsuro.legal_play(*question)))

        move = tsuro_move(chance, game, chance.choice(cares))
        kept = [tile for tile in hand if move.paths not in model_tsuro.rotations(tile)]
        seated = [(color, kept, dragon), *others]
        state = plain_tiles(game.pile), seated, plain_players(game.eliminated), board, move.paths
        steps.append(("play_a_turn", state, with_lists(model_tsuro.play_a_turn(*state))))
        game.play(move)
    return steps


def with_lists(answer: Any) -> Any:
    """The model's answer with hands as lists, so that the usual answer is simply equal to it."""

    def listed(players: Any) -> Any:
        return players and [(color, list(hand), dragon) for color, hand, dragon in players]

    pile, players, eliminated, board, winners = answer
    return pile, listed(players), listed(eliminated), board, listed(winners)


def tsuro_cases() -> Iterator[Case]:
    chance = Random("tsuro")
    for number in range(TSURO_GAMES):
        yield tsuro_game(chance, 2 + number % 7)


def tsuro_turn_cases() -> Iterator[Case]:
    for case in tsuro_cases():
        yield [step for step in case if step[0] == "play_a_turn"]
