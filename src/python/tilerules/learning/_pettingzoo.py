"""Both games as PettingZoo environments."""

from __future__ import annotations

import random
import warnings
from collections.abc import Mapping
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from tilerules import _checked, carcassonne, tsuro
from tilerules._errors import RulesError
from tilerules.learning._encoding import Encoding, Game, decode_move, legal_mask, observe
from tilerules.learning._numbers import refuse_bools

_RENDER_MODES = ["ansi", "human", "svg"]


class Environment(AECEnv):  # type: ignore[misc]
    """See `tilerules.learning.env`. `game` is the game in play, and `encoding` its encoding."""

    agent_selection: str
    metadata: ClassVar[dict[str, Any]] = {
        "name": "tilerules",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self, encoding: Encoding, opponents: Mapping[int, object], render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise RulesError(f"render_mode must be None or one of {', '.join(_RENDER_MODES)}")
        if not isinstance(opponents, Mapping):
            raise TypeError("opponents must be a dict from seat to bot, such as {1: Greedy()}")
        self.encoding, self.render_mode, self._rng = encoding, render_mode, random.Random()
        self._bots: dict[int, Any] = {}
        refuse_bools(opponents, "a seat")
        for seat, bot in opponents.items():
            choose = getattr(bot, "choose", bot)
            if isinstance(bot, type) or not callable(choose):
                raise TypeError(f"the opponent in seat {seat} must be a bot, such as Greedy()")
            self._bots[_checked.whole_number(seat, "a seat", 0, encoding.players - 1)] = choose
        free = [seat for seat in range(encoding.players) if seat not in self._bots]
        if not free:
            raise RulesError("opponents must leave a seat for an agent")
        self._seats = {f"player_{seat}": seat for seat in free}
        self.possible_agents = list(self._seats)
        self.action_spaces = {name: spaces.Discrete(encoding.action_count) for name in self._seats}
        self.observation_spaces = {name: self._observation_space() for name in self._seats}
        self._game: Game | None = None
        self._placed: int | None = None
        self._expected: tuple[int | None, int | None] | None = None

    def _observation_space(self) -> spaces.Dict:
        seen = spaces.Box(0, 255, (self.encoding.observation_size,), np.uint8)
        mask = spaces.Box(0, 1, (self.encoding.action_count,), np.int8)
        return spaces.Dict({"observation": seen, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        if self._game is None:
            raise RulesError("there is no game yet: call reset() first")
        return self._game

    def _moment(self) -> tuple[int | None, int | None]:
        """What must stay as it is between steps. Before a turn, a draw may still be named."""
        return self.game.to_move, None if self._placed is None else self.game.key()

    def _game_in_step(self) -> Any:
        if self._moment() != self._expected:
            raise RulesError(
                "this game cannot go on, as an opponent failed or env.game was changed:"
                " call reset() for another"
            )
        return self.game

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deals the game of this seed, or else the next one that the last seed leads to."""
        if seed is None:
            seed = self._rng.getrandbits(64)
        refuse_bools([seed], "seed")
        self._rng.seed(_checked.seed(seed))
        if self.encoding.game == "tsuro":
            self._game = tsuro.Game(self.encoding.players, seed=seed)
        else:
            rules = self.encoding.rules
            self._game = carcassonne.Game(self.encoding.players, seed=seed, rules=rules)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def last(self, observe: bool = True) -> Any:
        """The selected agent's observation, reward, termination, truncation and info."""
        self._game_with_agents()
        return super().last(observe)

    def _game_with_agents(self) -> Any:
        game = self._game_in_step()
        if not self.agents:
            raise RulesError("the game is over: call reset() for another")
        return game

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent sees, with an empty mask unless it is to move."""
        if agent not in self._seats:
            raise RulesError(f"there is no agent {agent!r:.60}, only {', '.join(self._seats)}")
        game, seat, window = self._game_in_step(), self._seats[agent], self.encoding.window
        seen = np.zeros(self.encoding.observation_size, np.uint8)
        mask = np.zeros(self.encoding.action_count, np.int8)
        if not self._is_outgrown:
            seen = observe(game, self._placed, seat=seat, window=window)
            if seat == game.to_move:
                mask[:] = legal_mask(game, self._placed, window=window)
        return {"observation": seen, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Takes the selected agent's action. An illegal one raises, and changes nothing."""
        game, window = self._game_with_agents(), self.encoding.window
        if game.is_over or self._is_outgrown:
            self._was_dead_step(action)
        elif action is None:
            raise TypeError(f"{self.agent_selection} is to move, so its action must be an int")
        elif self.encoding.game == "carcassonne" and self._placed is None:
            legal_mask(game, action, window=window)  # Raises if the placement is illegal.
            self._placed = action.__index__()
            self._expected = self._moment()
        else:
            actions = [action] if self._placed is None else [self._placed, action]
            game.play(decode_move(game, actions, window=window))
            self._begin_turn()

    def _play_opponent(self, game: Any) -> None:
        move = self._bots[game.to_move](game.determinized(self._rng.getrandbits(64)))
        try:
            game.play(move)
        except (TypeError, RulesError) as error:
            raise RulesError(
                f"the opponent in seat {game.to_move} gave {move!r:.80}, which is no legal move"
                f" (decode_move turns actions into one): {error}"
            ) from error

    def _begin_turn(self) -> None:
        """Lets the bots play, and then selects an agent or ends the episode."""
        game: Any = self.game
        self._placed, self._is_outgrown = None, False
        self._expected = None
        while game.to_move in self._bots:
            self._play_opponent(game)
        try:
            observe(game, window=self.encoding.window)
        except RulesError as outgrown:
            self._is_outgrown = True
            self.truncations = dict.fromkeys(self.agents, not game.is_over)
            self.infos = {agent: {"outgrown": str(outgrown)} for agent in self.agents}
            message = f"the game ends with an empty observation, as `truncated` shows: {outgrown}"
            warnings.warn(message, RuntimeWarning, stacklevel=3)
        if game.is_over:
            self.rewards = {agent: game.results[seat] for agent, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self.agents[0] if game.is_over else f"player_{game.to_move}"
        self._expected = self._moment()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The game as text or as a picture. "human" prints the text."""
        if self.render_mode is None:
            raise RulesError(f"to render, give env a render_mode: {', '.join(_RENDER_MODES)}")
        if self.render_mode == "human":
            print(self.game)
            return None
        return self.game.to_svg() if self.render_mode == "svg" else str(self.game)

    def close(self) -> None:
        """There is nothing to release."""
