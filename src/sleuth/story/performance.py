"""From one moment to the next: a world, a seed and a command decide everything."""

import copy
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from sleuth.errors import SleuthError
from sleuth.planning.planner import Planner
from sleuth.sim import chance
from sleuth.sim.arrays import IDLE, Array, States
from sleuth.sim.branches import Branches
from sleuth.sim.cases import bare_states, solve_cases
from sleuth.sim.events import Kind
from sleuth.sim.wanting import Decision
from sleuth.story import dice
from sleuth.story.commands import Command, Intervention, Unplayable, binding_of, choice_of
from sleuth.story.history import Beat, Chronicle, Intention
from sleuth.story.lines import Line
from sleuth.story.moments import Forced, Moment
from sleuth.story.notebook import entries_in
from sleuth.story.observation import Glimpse
from sleuth.story.probing import Probe
from sleuth.story.provenance import Provenance
from sleuth.story.viewpoint import Viewpoint
from sleuth.world import expressions as core
from sleuth.world.model import Binding, World
from sleuth.world.problems import Mistake
from sleuth.world.properties import NONE
from sleuth.world.queries import read_effect


class Performance:
    def __init__(self, world: World, planner: Planner, seed: int) -> None:
        self.world, self.planner, self.seed = world, planner, seed
        self.cases, self.probe = solve_cases(world), Probe(world)
        self.viewpoint = cache(lambda player: Viewpoint(world, planner, player))
        own = self.viewpoint(world.player)
        self._provenance = Provenance(own.layout, own.simulation.minds)

    @property
    def drawn_case(self) -> Binding:
        return self.cases[dice.drawn_case(self.seed, len(self.cases))]

    def with_seed(self, seed: int) -> "Performance":
        (other := copy.copy(self)).seed = seed
        return other

    def case_of(self, command: Command) -> Binding:
        if (case := binding_of(self.world, self.world.cast.parameters, command)) not in self.cases:
            raise Unplayable("the cast has no such case")
        return case

    def opening(self, case: Binding) -> Moment:
        viewpoint = self.viewpoint(self.world.player)
        chronicle = Chronicle(viewpoint.layout, bare := bare_states(viewpoint.layout, 1))
        start = viewpoint.simulation.start([case], chronicle)
        vetoes, sources = (0,) * len(self.world.constraints), self._provenance.blank()
        nothing = Moment(viewpoint, case, None, None, 0, (), bare, sources, (), (), None, {}, vetoes, None)
        lines = viewpoint.narrator.opening(glimpses := viewpoint.glimpses(chronicle.events))
        beats = [chronicle.beat(NONE, IDLE, None, start.states)]
        return replace(self._arrived(self._through(nothing, beats, 0), start, lines, glimpses), previous=None)

    def after(self, moment: Moment, command: Command) -> Moment:
        """May plan, and so take a while. Raises Unplayable if the command can't be given there."""
        try:
            following = (self._intervene if command.intervenes else self._take_turn)(moment, command)
        except Mistake as mistake:
            raise Unplayable(mistake.message) from None
        return replace(following, command=command)

    def partway(self, moment: Moment, beats: int) -> Moment:
        """A moment as it stood after only so many of its beats."""
        assert moment.previous, "only a turn has more than one beat"
        partial = self._through(moment.previous, moment.beats[:beats], moment.turn)
        return replace(partial, command=moment.command, menu=moment.menu)

    def intention(self, decision: Decision, searches: int) -> Intention | None:
        """What a decision in one state came to, when the planner had made so many searches before it."""
        if not decision.yields or not (plan := (followed := decision.yields[-1]).plan(0)):
            return None
        return Intention(followed.want, plan, followed.want in self.planner.searches[searches:])

    def _take_turn(self, moment: Moment, move: Command) -> Moment:
        viewpoint, choice = moment.viewpoint, choice_of(self.world, move)
        if choice not in moment.menu:
            raise Unplayable(
                "the story has ended before it" if moment.ending else "it is not on the menu there"
            )
        chronicle, beats, searches = Chronicle(viewpoint.layout, moment.state), [], self.planner.calls

        attempts: Counter[int] = Counter()

        def roll(actor: int, choices: Array, state: States) -> int:
            attempts[actor] += 1
            return self._roll(moment, actor, int(choices[0]), state, attempts[actor])

        for actor, decision, branches, courses in viewpoint.simulation.steps(
            moment.state, np.array([choice]), roll, chronicle
        ):
            chosen = int(decision.choices[0]) if decision else IDLE
            intention = self.intention(decision, searches) if decision else None
            beat = chronicle.beat(actor, chosen, intention, branches.states)
            beats.append(
                replace(beat, passings=tuple(decision.passings if decision else ()), courses=courses)
            )
            searches = self.planner.calls
            if branches.ending[0] < len(self.world.endings):
                break
        lines = viewpoint.narrator.turn(glimpses := viewpoint.glimpses(chronicle.events))
        return self._arrived(self._through(moment, beats, moment.turn + 1), branches, lines, glimpses)

    def intervened(self, command: Command, player: int, states: States) -> States:
        """Any number of states after a command, which changes them only if it is `@set` or `@goto`."""
        vocabulary = self.world.vocabulary
        if command.name == Intervention.GOTO:
            place = core.Const(vocabulary.find(command.argument("place"), "place"))
            return self.probe.applied(
                core.assign(core.Read(vocabulary.at, core.Const(player)), place), states
            )
        if command.name != Intervention.SET:
            return states
        try:
            return self.probe.applied(read_effect(self.world, command.argument("effect")), states)
        except SleuthError as error:
            raise Unplayable(str(error)) from None

    def _intervene(self, moment: Moment, command: Command) -> Moment:
        vocabulary, state = self.world.vocabulary, moment.state
        match command.name:
            case Intervention.CASE:
                return self.opening(self.case_of(command))
            case Intervention.SET | Intervention.GOTO:
                state = self.intervened(command, moment.player, state)
            case Intervention.AS:
                viewpoint = self.viewpoint(vocabulary.find(command.argument("character"), "character"))
                return self._changed(moment, state, viewpoint)
            case Intervention.FORCE:
                forced = {**moment.forced, **self._forcing(command)}
                return replace(self._changed(moment, state, moment.viewpoint), forced=forced)
            case _:
                raise Unplayable(f"there is no intervention called `{command.name}`")
        return self._changed(moment, state, moment.viewpoint)

    def _changed(self, moment: Moment, state: States, viewpoint: Viewpoint) -> Moment:
        chronicle, narrator = Chronicle(viewpoint.layout, moment.state), viewpoint.narrator
        branch = viewpoint.simulation.intervene(moment.state, state, chronicle)
        beats = [chronicle.beat(NONE, IDLE, None, state)]
        changed = replace(self._through(moment, beats, moment.turn), viewpoint=viewpoint)
        lines = narrator.tell(glimpses := viewpoint.glimpses(chronicle.events))
        if viewpoint is not moment.viewpoint:
            lines = narrator.introduction(viewpoint.observer.described(changed.player, state))
            lines += narrator.scene(changed.place, changed.scene)
            lines += narrator.tell([each for each in glimpses if each.kind is Kind.ENDING])
        return self._arrived(changed, branch, lines, glimpses)

    def _forcing(self, command: Command) -> Forced:
        name, outcome, who = (
            command.argument("action"),
            command.argument("outcome"),
            dict(command.arguments).get("actor"),
        )
        outcomes = next((len(each.results) for each in self.world.actions if each.name == name), 0)
        if outcome not in map(str, range(1, outcomes + 1)):
            raise Unplayable(f"`{name}` has no outcome {outcome}")
        if (attempt := dict(command.arguments).get("attempt", "0")) not in map(
            str, range(self.world.schedule.actions + 1)
        ):
            raise Unplayable(f"a turn has no attempt {attempt}")
        actor = self.world.vocabulary.find(who, "character") if who else NONE
        return {(actor, name, int(attempt)): int(outcome) - 1}

    def _through(self, moment: Moment, beats: Sequence[Beat], turn: int) -> Moment:
        """The history that some beats add to a moment. Nothing is told or offered yet."""
        happenings = [happening for beat in beats for happening in beat.happenings]
        vetoes = list(moment.vetoes)
        forced = {key: each for key, each in moment.forced.items() if turn == moment.turn or not key[2]}
        for happening in happenings:
            if happening.constraint:
                vetoes[happening.source] += 1
            if happening.drew and not happening.is_unfinished:
                name = self.world.choice(happening.choice)[0].name
                forced.pop((happening.actor if (happening.actor, name, 0) in forced else NONE, name, 0), None)
        return replace(
            moment,
            previous=moment,
            turn=turn,
            beats=tuple(beats),
            state=beats[-1].after,
            sources=self._provenance.after(moment.sources, happenings, turn),
            lines=(),
            ending=None,
            forced=forced,
            vetoes=tuple(vetoes),
            last_vetoed=moment if any(each.constraint for each in moment.happenings) else moment.last_vetoed,
        )

    def _arrived(
        self, moment: Moment, branch: Branches, lines: list[Line], glimpses: list[Glimpse]
    ) -> Moment:
        ending = (*self.world.endings, None)[int(branch.ending[0])]
        menu = () if ending else tuple(moment.viewpoint.simulation.menu(moment.state)[1].tolist())
        closing = moment.viewpoint.narrator.closing(ending, has_choices=bool(menu))
        entries = (*moment.entries, *entries_in(glimpses, moment.viewpoint.narrator, moment.turn))
        return replace(moment, lines=(*lines, *closing), menu=menu, ending=ending, entries=entries)

    def _roll(self, moment: Moment, actor: int, choice: int, state: States, attempt: int) -> int:
        action, binding = self.world.choice(choice)
        draw = dice.throw(self.seed, moment.turn + 1, self.world.vocabulary.ids[actor], action.name, attempt)
        drawn = chance.drawn(action, self.probe.reader(state), {**binding, "actor": actor}, draw)
        for key in ((actor, action.name, attempt), (actor, action.name, 0), (NONE, action.name, 0)):
            if key in moment.forced and not action.outcomes[drawn].unfinished:
                return moment.forced[key]
        return drawn
