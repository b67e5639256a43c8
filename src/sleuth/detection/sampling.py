"""Let a bot play many games side by side. Each is the very game that `play` gives for its seed and moves."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sleuth.detection.bots import RandomBot, Table
from sleuth.graph.audience import Audience, Instant
from sleuth.graph.companies import batch_size
from sleuth.graph.expansion import UNREACHED, Progress, Search
from sleuth.graph.storygraph import StoryGraph, Transitions, offsets_of
from sleuth.sim import chance
from sleuth.sim.arrays import IDLE, Array, States, columns_where
from sleuth.sim.branches import Branches
from sleuth.sim.events import Event, Recorder
from sleuth.sim.layout import Layout
from sleuth.sim.reading import Reader
from sleuth.sim.stage import Playbill
from sleuth.sim.turn import Simulation, Step
from sleuth.story import dice
from sleuth.world.model import Binding
from sleuth.world.properties import NONE

A_SAMPLE = "these games are a sample"


class Games:
    """In their graph each has its own opening and states. `owners` has each transition's game."""

    def __init__(
        self,
        whole: Layout,
        cases: list[Binding],
        seeds: Sequence[int],
        bot: RandomBot,
        search: Search,
        audience: Audience,
    ) -> None:
        self._whole, self._cases, self._seeds, self._bot, self._search = whole, cases, seeds, bot, search
        self._simulation, self._deeds = Simulation(whole, search.planner), Playbill(whole).deeds
        self._recorders, self._reviewers = (audience.recorder(whole), bot.eyes(whole)), audience.reviewers
        self._depths = [np.full(len(whole.world.endings), UNREACHED)]
        self.owners = np.empty(0, int)

    def play(self, turns: int) -> StoryGraph:
        """A game that has not ended after so many turns is left unexplored."""
        world, games = self._whole.world, np.arange(len(self._seeds))
        cases = np.array([dice.drawn_case(each, len(self._cases)) for each in self._seeds])
        branches, shown = self._joined([self._started(cases[run]) for run in self._runs(len(games))])
        levels, menus = [self._arrivals(cases, branches, 0)], [np.zeros(len(world.endings), int)]
        for turn in range(1, turns + 1):
            if not len(going_on := (branches.ending == len(world.endings)).nonzero()[0]):
                break
            states, games, shown = branches.states.take(going_on, axis=1), games[going_on], shown[going_on]
            columns, choices = self._menus(states)
            menus.append(np.minimum(1, np.bincount(columns, minlength=len(games))))
            able, columns = np.unique(columns, return_inverse=True)
            if not len(games := games[able]):
                break
            choices = choices[self._bot.choose(Table(games, columns, choices, shown[able], 1 - turn / turns))]
            branches, shown = self._joined(
                [
                    self._turn(states.take(able[run], axis=1), choices[run], games[run], turn)
                    for run in self._runs(len(games))
                ]
            )
            levels.append(self._arrivals(choices, branches, turn))
            self.owners = np.append(self.owners, games)
            self._search.on_progress(
                Progress(turn, len(self._seeds) - len(games), len(self._seeds), 0, "games")
            )
        else:
            menus.append(self._last_dead_ends(branches, levels[-1].target))
        depths, fan_outs = np.concatenate(self._depths), np.concatenate(menus)
        offsets = offsets_of(fan_outs, len(depths))
        return StoryGraph(
            world,
            self._cases,
            levels[0],
            Transitions.join(levels[1:]),
            offsets,
            fan_outs,
            depths,
            A_SAMPLE,
            self._seeds,
        )

    def _last_dead_ends(self, branches: Branches, targets: Array) -> Array:
        """Their menus, once they are renumbered to come before the games that are given up."""
        if not len(going_on := (branches.ending == len(self._depths[0])).nonzero()[0]):
            return np.zeros(0, int)
        able = (
            np.bincount(self._menus(branches.states.take(going_on, axis=1))[0], minlength=len(going_on)) > 0
        )
        targets[going_on[np.argsort(able, kind="stable")]] = targets[going_on]
        return np.zeros(np.count_nonzero(~able), int)

    def _runs(self, count: int) -> list[slice]:
        size = batch_size(self._whole)
        return [slice(first, first + size) for first in range(0, count, size)]

    def _joined(self, parts: list[tuple[Branches, Array]]) -> tuple[Branches, Array]:
        return Branches.join([each for each, _ in parts]), np.concatenate([each for _, each in parts])

    def _menus(self, states: States) -> tuple[Array, Array]:
        parts = [
            (run.start, *self._simulation.menu(states[:, run].copy())) for run in self._runs(states.shape[1])
        ]
        return np.concatenate([first + each for first, each, _ in parts]), np.concatenate(
            [each for *_, each in parts]
        )

    def _started(self, cases: Array) -> tuple[Branches, Array]:
        recorder = _Both(*self._recorders, len(cases))
        starts = self._simulation.start([self._cases[each] for each in cases], recorder)
        for review in self._reviewers:
            review(Instant(self._whole, Step(NONE, None, starts), None, cases))
        return starts, recorder.shown

    def _turn(self, states: States, choices: Array, games: Array, turn: int) -> tuple[Branches, Array]:
        recorder, ids = _Both(*self._recorders, len(games)), self._whole.world.vocabulary.ids
        attempts: dict[int, Array] = defaultdict(lambda: np.zeros(len(games), int))

        def roll(actor: int, chosen: Array, now: States) -> Array:
            attempts[actor] += chosen != IDLE
            outcomes = np.zeros(len(games), int)
            for action, bound, where in self._deeds(actor, chosen):
                if len(action.outcomes) > 1:
                    columns = columns_where(where, len(games))
                    keys = zip(games[columns].tolist(), attempts[actor][columns].tolist(), strict=True)
                    throws = [
                        float(dice.throw(self._seeds[game], turn, ids[actor], action.name, n))
                        for game, n in keys
                    ]
                    totals = chance.odds(action, Reader(self._whole, now), bound)[:-1, columns].cumsum(axis=0)
                    outcomes[columns] = (totals <= throws).sum(axis=0)
            return outcomes

        for step in self._simulation.steps(states, choices, roll, recorder):
            for review in self._reviewers:
                review(Instant(self._whole, step, games, choices))
        return step.branches, recorder.shown

    def _arrivals(self, choices: Array, branches: Branches, turn: int) -> Transitions:
        endings, targets = self._depths[0], branches.ending.astype(np.int32)
        reached, going_on = np.bincount(targets, minlength=len(endings) + 1)[:-1] > 0, targets == len(endings)
        endings[reached & (endings == UNREACHED)] = turn
        targets[going_on] = sum(map(len, self._depths)) + np.arange(going_on.sum())
        self._depths.append(np.full(going_on.sum(), turn))
        return Transitions(choices, targets, branches.odds, branches.trail)


class _Both:
    """With dice a batch never branches, so the bot's trails can be kept beside it, in `shown`."""

    def __init__(self, recorder: Recorder | None, eyes: Recorder | None, size: int) -> None:
        self._recorder, self._eyes, self.shown = recorder, eyes, np.zeros(size, np.int32)

    def record(self, event: Event, trails: Array) -> Array:
        if self._eyes:
            self.shown[event.columns] = self._eyes.record(event, self.shown[event.columns])
        return self._recorder.record(event, trails) if self._recorder else trails
