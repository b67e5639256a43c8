"""What docs/proofs.md promises, worked out by playing every move of a small world live.

It shares the engine with the product, and none of its expansion, merging or proofs.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from sleuth.sim.events import Kind
from sleuth.story.reenacting import every_result


class TooLarge(Exception):
    pass


def shown(moment, before=None):
    """All that the player gets from one turn."""
    world = moment.world
    menu = tuple(moment.wording.command(each, world.player) for each in moment.menu)
    noted = tuple(each.text for each in moment.entries[len(before.entries) if before else 0 :])
    return tuple(line.text for line in moment.lines), noted, menu


def transcript(playthrough):
    opening, turns = list(playthrough.moment.past())[-1], playthrough.turns
    return [shown(opening), *map(shown, turns, [opening, *turns])]


class Step(NamedTuple):
    """One result of a move, or an opening. `to` numbers the state that it leads to."""

    moment: object
    odds: Fraction
    shown: tuple
    to: int


class Plays:
    """Every state of a world. Two are one only if equal in every value, so a turn is played just once."""

    def __init__(self, performance, max_steps=5000):
        self.performance, self.world = performance, performance.world
        self.moments, self.moves, self._numbers = [], [], {}
        share = Fraction(1, len(performance.cases))
        self.openings = [self._step(performance.opening(case), share, None) for case in performance.cases]
        self.steps = list(self.openings)
        for moment in self.moments:  # It grows as it is read.
            self.moves.append({choice: self._results(moment, choice) for choice in moment.menu})
            self.steps += self.steps_from(len(self.moves) - 1)
            if len(self.steps) > max_steps:
                raise TooLarge
        self.states = range(len(self.moments))
        self.endings = [each.ending for each in self.moments]
        self.wins = {
            each for each in self.states if self.endings[each] and self.endings[each].outcome == "win"
        }
        self.winnable = self.leading_to(self.wins)

    def _step(self, moment, odds, before):
        if (key := moment.state.tobytes()) not in self._numbers:
            self._numbers[key] = len(self.moments)
            self.moments.append(moment)
        return Step(moment, odds, shown(moment, before), self._numbers[key])

    def _results(self, moment, choice):
        results = list(every_result(self.performance, moment, choice))
        odds = moment.viewpoint.simulation.turn(moment.state, np.array([choice])).odds if results[1:] else [1]
        exact = [Fraction(float(each)).limit_denominator(10**6) for each in odds]
        assert sum(exact) == 1
        return [self._step(after, each, moment) for after, each in zip(results, exact, strict=True)]

    def steps_from(self, state):
        return [step for steps in self.moves[state].values() for step in steps]

    def leading_to(self, goals):
        found = set(goals)
        while more := {
            each
            for each in self.states
            if each not in found and any(step.to in found for step in self.steps_from(each))
        }:
            found |= more
        return found

    def fewest_moves(self, is_sought, stops=lambda _: False):
        """To a step that is sought, by way of none that stops the search."""
        steps, met, moves = self.openings, set(), 0
        while steps:
            if any(map(is_sought, steps)):
                return moves
            fresh = {step.to for step in steps if not stops(step)} - met
            steps, met, moves = (
                [each for state in fresh for each in self.steps_from(state)],
                met | fresh,
                moves + 1,
            )
        return None

    # Conditions

    def truths(self, condition):
        """For a step, whether the condition holds at each point where an ending would be tested."""
        known = {}

        def holds(state):
            if (key := state.tobytes()) not in known:
                known[key] = self.performance.probe.holds(condition, state)
            return known[key]

        return lambda step: [holds(beat.after) for beat in step.moment.beats]

    def find(self, condition):
        truths = self.truths(condition)
        return self.fewest_moves(lambda step: any(truths(step)))

    def evades(self, condition):
        """Some playthrough gets to where it can't come true any more, and it never was."""
        truths = self.truths(condition)
        hopeful = self.leading_to(
            each for each in self.states if any(any(truths(step)) for step in self.steps_from(each))
        )
        moves = self.fewest_moves(
            lambda step: not any(truths(step)) and step.to not in hopeful, lambda step: any(truths(step))
        )
        return moves is not None

    def out_of_order(self, first, before):
        firsts, befores = self.truths(first), self.truths(before)

        def too_soon(step):
            return any(holds and not any(firsts(step)[:point]) for point, holds in enumerate(befores(step)))

        return self.fewest_moves(too_soon, lambda step: any(firsts(step)))

    # Structure

    @property
    def dead_ends(self):
        return {each for each in self.states if not self.moves[each] and not self.endings[each]}

    @property
    def trapped(self):
        return set(self.states) - self.leading_to(each for each in self.states if not self.moves[each])

    def points_of_no_return(self):
        """By action, the fewest moves that end with it and throw the last win away."""
        fatal = defaultdict(set)
        for state in self.winnable:
            for choice, steps in self.moves[state].items():
                for step in steps:
                    if step.to not in self.winnable and self.moves[step.to]:
                        fatal[self.world.choice(choice)[0].name].add(step)
        return {name: self.fewest_moves(steps.__contains__) for name, steps in fatal.items()}

    def used(self):
        """By kind, the parts that some playthrough uses. An outcome is its action and its place there."""
        world, used = self.world, defaultdict(set)
        at = world.vocabulary.at.of(world.player)
        for beat in (beat for step in self.steps for beat in step.moment.beats):
            if beat.intention:
                used["want"].add(beat.intention.want)
            for each in beat.happenings:
                used["place"].add(world.vocabulary.ids[each.after[each.layout.rows[0, at], 0]])
                if each.kind in (Kind.DEED, Kind.COUNTER, Kind.FAILURE, Kind.VETO):
                    used["action"].add(world.choice(each.choice)[0].name)
                if each.kind in (Kind.DEED, Kind.COUNTER):
                    used["outcome"].add((world.choice(each.choice)[0].name, each.outcome))
                if each.kind is Kind.RULE:
                    used["rule"].add(world.rules[each.source].name)
                if each.kind in (Kind.VETO, Kind.VIOLATION):
                    used["constraint" if each.kind is Kind.VETO else "violation"].add(each.constraint.name)
        return used

    def told(self):
        """All that the player is shown, or could read by examining what is in view."""
        texts = {line.text for step in self.steps for line in step.moment.lines}
        for moment in (each for each in self.moments if each.alive(each.player) and not each.ending):
            texts |= {
                moment.description(each) for each in (*moment.scene.objects, moment.place, moment.player)
            }
        return " ".join(texts)


class Detective:
    """Fair play in a world that has a winning ending, and always ends.

    A *view* has all the playthroughs that look the same so far, as ((case, state), chance).
    """

    def __init__(self, plays):
        self.plays, world = plays, plays.world
        self.solutions = [
            tuple(case[name] for name in world.cast.mystery) for case in plays.performance.cases
        ]
        self.cases = range(len(self.solutions))
        self.starts = self._grouped((case, step, 1) for case, step in enumerate(plays.openings))
        self.moves, self.best = cache(self._moves), cache(self._best)
        self.earliest, self._ways = [None] * len(self.cases), [set() for _ in self.cases]
        views, depth = set(self.starts), 0
        while views := {view for view in views if not self.is_over(view)}:
            for view in views:
                self._note(view, depth)
            views = {each for view in views for after in self.moves(view) for each in after}
            depth += 1

    def _grouped(self, arrivals):
        views = defaultdict(lambda: defaultdict(Fraction))
        for case, step, chance in arrivals:
            views[step.shown][case, step.to] += chance * step.odds
        return [frozenset(view.items()) for view in views.values()]

    def _moves(self, view):
        """For each move, the views that it can lead to."""
        moves = self.plays.moves
        return [
            self._grouped(
                (case, step, chance) for (case, state), chance in view for step in moves[state][choice]
            )
            for choice in moves[next(iter(self.states(view)))]
        ]

    def _note(self, view, depth):
        for (case, state), _ in view:
            if self.is_solved(view) and self.earliest[case] is None:
                self.earliest[case] = depth
            if any(step.to in self.plays.wins for step in self.plays.steps_from(state)):
                self._ways[case].add("deduced" if self.is_solved(view) else "guessed")

    def states(self, view):
        return {state for (_, state), _ in view}

    def is_over(self, view):
        return any(self.plays.endings[each] for each in self.states(view))

    def is_solved(self, view):
        return len({self.solutions[case] for (case, _), _ in view}) == 1

    def is_sure(self, is_goal):
        """One strategy gets there whatever the case and the draws."""

        @cache
        def sure(view):
            return is_goal(view) or any(all(map(sure, after)) for after in self.moves(view))

        return all(map(sure, self.starts))

    @property
    def wins(self):
        return ["either" if len(ways) > 1 else next(iter(ways), "none") for ways in self._ways]

    @property
    def fair(self):
        return self.is_sure(
            lambda view: (
                self.is_solved(view) and not self.is_over(view) and self.states(view) <= self.plays.winnable
            )
        )

    @property
    def always_wins(self):
        return self.is_sure(lambda view: self.states(view) <= self.plays.wins)

    @property
    def best_shares(self):
        """Strategies may tie. For each of the best, the share of all games that it wins in each case."""
        return self._together(self.starts)

    def _together(self, views):
        sums = {(0,) * len(self.cases)}
        for view in views:
            sums = {tuple(map(sum, zip(*pair, strict=True))) for pair in product(sums, self.best(view))}
        return sums

    def _best(self, view):
        if not self.moves(view):
            won = [(case, chance) for (case, state), chance in view if state in self.plays.wins]
            return {tuple(sum(chance for case, chance in won if case == each) for each in self.cases)}
        shares = set().union(*map(self._together, self.moves(view)))
        most = max(map(sum, shares))
        return {each for each in shares if sum(each) == most}
