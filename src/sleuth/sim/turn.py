"""The one turn function, which serves play, expansion and export alike."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sleuth.errors import LimitError
from sleuth.planning.planner import Planner
from sleuth.sim import chance
from sleuth.sim.arrays import IDLE, Across, Array, States, anywhere, columns_where, first_true, flags, spread
from sleuth.sim.branches import Branches
from sleuth.sim.cases import bare_states, cast_states
from sleuth.sim.choosing import Chooser
from sleuth.sim.drama import DramaManager, Vetoes
from sleuth.sim.events import Kind, Log, Recorder
from sleuth.sim.layout import TRUTH, Layout
from sleuth.sim.minds import Doing
from sleuth.sim.order import in_order
from sleuth.sim.reading import Reader
from sleuth.sim.stage import Stage
from sleuth.sim.steering import Course, Steering
from sleuth.sim.wanting import Decision, Wanting
from sleuth.sim.writing import Writer
from sleuth.world import expressions as core
from sleuth.world.model import Binding
from sleuth.world.properties import NONE

# Draws the outcome of an actor's choice in each state.
Dice = Callable[[int, Array, States], Across]


# What the branches of one call may take, counted in values.
MOST_CELLS = 1 << 27


class TooManyBranches(LimitError):
    """Chance would make more branches than fit in memory at once."""


class Attempted(NamedTuple):
    """`chancy` has the odds of each action that got as far as one of several outcomes, and where it did."""

    states: States
    chancy: list[tuple[Array, Across]]


class Step(NamedTuple):
    """The branches after one character's part of a turn or, with no actor, after the clock.

    In a batch of one, `courses` are what the drama manager then weighed.
    """

    actor: int
    decision: Decision | None
    branches: Branches
    courses: tuple[Course, ...] = ()


class Simulation:
    def __init__(self, layout: Layout, planner: Planner) -> None:
        self.layout, self.world = layout, layout.world
        self._stage = Stage(layout)
        self.minds, self._drama = self._stage.minds, DramaManager(self._stage)
        self._player = Chooser(layout, self.world.player)
        others = (each for each in self.world.vocabulary.characters if each != self.world.player)
        self._others = {each: Wanting(Chooser(layout, each), planner) for each in others}
        direction = self.world.direction
        self._steering = (
            Steering(self._stage, self._drama, direction, self._rehearsed)
            if direction and direction.steers
            else None
        )

    def start(self, cases: Sequence[Binding], recorder: Recorder | None = None) -> Branches:
        """Each case after the cast's `do`, a look and the rules."""
        states, log = cast_states(self.layout, cases), Log(recorder is not None)
        self.minds.look(states)
        log.add(Kind.START, 1, (bare_states(self.layout, len(cases)), states))
        self._stage.run_rules(states, 1, log)
        self._drama.report_violations(None, states, 1, log)
        return self._set_scenes(self._settled(self.unbranched(states), states, log, recorder), recorder)

    def menu(self, states: States) -> tuple[Array, Array]:
        """The player's choices in every state: the column of each, and the choice."""
        return self._player.menu(Reader(self.layout, states))

    def turn(
        self, states: States, choices: Array, dice: Dice | None = None, recorder: Recorder | None = None
    ) -> Branches:
        """Without dice, every outcome gets its branch."""
        return deque(self.steps(states, choices, dice, recorder), maxlen=1)[0].branches

    def steps(
        self,
        states: States,
        choices: Array,
        dice: Dice | None,
        recorder: Recorder | None,
        *,
        whole: bool = True,
    ) -> Iterator[Step]:
        """A turn: the player acts, then the others, then the clock. With actions to spare, it stops short.

        Unless `whole`, it stops before the drama manager has its say and scenes open.
        """
        schedule = self.world.schedule
        branches = self._act(self.unbranched(states), self.world.player, choices, dice, recorder)
        if counter := schedule.moves_made:
            writer = Writer(self.layout, branches.states.copy())
            made = writer.value(counter, {}) + 1
            writer.run(
                core.assign(counter, core.Param("made")), {"made": made * flags(made < schedule.actions)}
            )
            branches = replace(branches, states=writer.states)
        yield Step(self.world.player, Decision(choices, [], states, 1, []), branches)
        for actor, is_next in in_order(list(self._others), Reader(self.layout, states)):
            for _ in range(schedule.actions):
                where = self._due(branches) & (is_next[branches.origin] if np.ndim(is_next) else is_next)
                if counter and not anywhere(where):
                    break
                decision = self.decide(actor, self.resolved(actor, branches.states, where), where)
                branches = self._act(
                    replace(branches, states=decision.states), actor, decision.choices, dice, recorder
                )
                yield Step(actor, decision, branches)
        branches, courses = self._tick(branches, recorder, self._steering if whole else None)
        yield Step(NONE, None, self._set_scenes(branches, recorder) if whole else branches, courses)

    def resolved(self, actor: int, states: States, where: Across = 1) -> States:
        """The states once a character has taken up and dropped its desires, as it does before it chooses."""
        if not self.world.upkeep:
            return states
        writer, chooser = Writer(self.layout, states.copy()), self._others[actor].chooser
        for role, upkeep in self.world.upkeep.items():
            writer.run(
                upkeep, {"actor": actor}, where & chooser.alive(writer) & flags(chooser.role(writer) == role)
            )
        return writer.states

    def decide(self, actor: int, states: States, where: Across = 1) -> Decision:
        """What a character other than the player would do, once it has `resolved` its desires."""
        return self._others[actor].decide(Reader(self.layout, states), where)

    def intervene(self, before: States, after: States, recorder: Recorder) -> Branches:
        """A change from outside the story. Nothing vetoes it and no rules run, but it can end the story."""
        log = Log(recording=True)
        log.add(Kind.INTERVENTION, 1, (before, after))
        self._drama.report_violations(before, after, 1, log)
        return self._settled(self.unbranched(after), after, log, recorder)

    def attempt(self, states: States, actor: int, choices: Array, outcome: Across, log: Log) -> Attempted:
        """One character's attempt in each state where it isn't idle. `states` is left as it was."""
        reader, vetoes, doings, chancy = Reader(self.layout, states), Vetoes(), [], []
        failed: Across = 0
        done: Across = 0
        for deed in (deeds := self._stage.deeds(actor, choices)):
            possible = deed.where
            for requirement in deed.action.requirements:
                fails = possible & (reader.value(requirement.holds, deed.bound) ^ 1)
                if anywhere(fails):
                    doings.append(Doing(requirement.lesson, (), deed.bound, fails))
                    failed, possible = failed | fails, possible ^ fails
            allowed = self._drama.forbid(reader, deed, possible, vetoes)
            doings += deed.doings(outcome, allowed)
            done = done | allowed
            if len(deed.action.outcomes) > 1 and anywhere(allowed):
                chancy.append((chance.odds(deed.action, reader, deed.bound), allowed))

        after, trial = self.minds.after(states, doings), log.aside()
        trial.add(Kind.FAILURE, failed, (states, after), actor=actor, choice=choices)
        trial.add(Kind.DEED, done, (states, after), actor=actor, choice=choices, outcome=outcome)
        self._stage.run_rules(after, failed | done, trial)
        self._drama.report_violations(states, after, failed, trial)
        stands = self._drama.never(states, after, done, vetoes)
        log.take_in(trial, kept=spread(stands | failed, reader.size))

        for number, vetoed in vetoes.items():
            if anywhere(vetoed):
                log.add(
                    Kind.VETO,
                    vetoed,
                    (states, states),
                    actor=actor,
                    source=number,
                    choice=choices,
                    outcome=outcome,
                )
                for where in (where for deed in deeds if anywhere(where := vetoed & deed.where)):
                    columns, aside = columns_where(where, reader.size), log.aside()
                    put_back, constraint = states.take(columns, axis=1), self.world.constraints[number]
                    after[:, columns] = self._drama.counter(
                        put_back, actor, choices[columns], constraint, aside
                    )
                    log.take_in(aside, columns)
        return Attempted(after, chancy)

    def _act(
        self, branches: Branches, actor: int, choices: Array, dice: Dice | None, recorder: Recorder | None
    ) -> Branches:
        if choices.max(initial=IDLE) == IDLE:
            return branches

        def attempted(these: Branches, chosen: Array, outcome: Across) -> tuple[Branches, Attempted]:
            log = Log(recorder is not None)
            result = self.attempt(these.states, actor, chosen, outcome, log)
            return self._settled(these, result.states, log, recorder), result

        firsts = (
            dice(actor, choices, branches.states)
            if dice
            else self._first_outcomes(branches.states, actor, choices)
        )
        first, result = attempted(branches, choices, firsts)
        if dice or not result.chancy:
            return first
        # The first outcome has been tried everywhere. The others branch off where it was reached.
        first_odds, forks = first.odds.copy(), []
        for odds, where in result.chancy:
            columns = columns_where(where, len(choices))
            tried = spread(firsts, len(choices))[columns]
            first_odds[columns] *= odds[tried, columns]
            for number in range(1, len(odds)):
                forking = columns[(odds[number, columns] > 0) & (tried < number)]
                forks.append((forking, np.full(len(forking), number), odds[number, forking]))
        total = len(choices) + sum(len(columns) for columns, _, _ in forks)
        if total * (self.layout.stored + self.world.breadth + 64) > MOST_CELLS:
            raise TooManyBranches(f"One turn can go over {total:,} ways, which is too many to hold at once")
        columns, outcomes, shares = map(np.concatenate, zip(*forks, strict=True))
        if not len(columns):
            return first
        rest, _ = attempted(branches.take(columns), choices[columns], outcomes)
        return Branches.join([replace(first, odds=first_odds), replace(rest, odds=rest.odds * shares)])

    def _first_outcomes(self, states: States, actor: int, choices: Array) -> Across:
        if all(each.has_fixed_odds for each in self.world.actions):
            return 0
        reader, deeds = Reader(self.layout, states), self._stage.deeds(actor, choices)
        return sum(each.where * chance.first_possible(each.action, reader, each.bound) for each in deeds)

    def _rehearsed(self, states: States) -> tuple[Branches, Across]:
        """Every way that the next move can go until the drama manager has its say, and where it has one."""
        columns, choices = self.menu(states := self._set_scenes(self.unbranched(states), None).states)
        if not len(columns):
            return self.unbranched(states[:, :0]), 0
        steps = self.steps(states.take(columns, axis=1), choices, None, None, whole=False)
        branches = deque(steps, maxlen=1)[0].branches
        origins = columns[branches.origin]
        return replace(
            branches, origin=origins, odds=branches.odds / np.bincount(columns)[origins]
        ), self._due(branches)

    def _tick(
        self, branches: Branches, recorder: Recorder | None, steering: Steering | None
    ) -> tuple[Branches, tuple[Course, ...]]:
        clock, going_on = self.world.vocabulary.clock, self._due(branches)
        if not (clock or any(each.at_turns_end for each in self.world.rules)) or not anywhere(going_on):
            return branches, ()
        states, log = branches.states.copy(), Log(recorder is not None)
        if clock and (row := self.layout.row(clock, TRUTH, self.world.vocabulary.world)) < self.layout.stored:
            states[row] += going_on & flags(states[row] < clock.type.values[-1])
        self._stage.run_rules(states, going_on, log, at_turns_end=True)
        courses = steering.steer(states, going_on, log) if steering else ()
        self._drama.report_violations(branches.states, states, going_on, log)
        return self._settled(branches, states, log, recorder), courses

    def _set_scenes(self, branches: Branches, recorder: Recorder | None) -> Branches:
        if not any(each.kind == "scene" for each in self.world.rules):
            return branches
        states, log = branches.states.copy(), Log(recorder is not None)
        self._stage.open_scenes(states, self._going_on(branches), log)
        return self._settled(branches, states, log, recorder)

    def _settled(self, branches: Branches, states: States, log: Log, recorder: Recorder | None) -> Branches:
        """The branches in their new states, each with the first ending that is true there."""
        reader = Reader(self.layout, states)
        endings = np.empty((len(self.world.endings), reader.size), np.int8)
        for number, ending in enumerate(self.world.endings):
            endings[number] = reader.value(ending.when, {})
        reached = first_true(endings)
        for number in range(len(endings)) if log.recording else ():
            log.add(
                Kind.ENDING,
                flags(reached == number) & self._going_on(branches),
                (states, states),
                source=number,
            )
        return replace(branches, states=states, ending=reached, trail=log.told_to(recorder, branches.trail))

    def unbranched(self, states: States) -> Branches:
        size = states.shape[1]
        going_on = np.full(size, len(self.world.endings), np.int32)
        return Branches(
            states, np.arange(size, dtype=np.int32), np.ones(size), going_on, np.zeros(size, np.int32)
        )

    def _going_on(self, branches: Branches) -> Across:
        return flags(branches.ending == len(self.world.endings))

    def _due(self, branches: Branches) -> Across:
        """The story goes on, and the player has had all its actions of this turn."""
        counter, going_on = self.world.schedule.moves_made, self._going_on(branches)
        return (
            going_on & flags(Reader(self.layout, branches.states).value(counter, {}) == 0)
            if counter
            else going_on
        )
