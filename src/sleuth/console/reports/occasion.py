"""The choice that an explanation is about."""

from dataclasses import replace

from sleuth.console.ink import Ink, Tone, ink
from sleuth.console.panes.intentions import last_choice, result_of
from sleuth.console.view import View
from sleuth.errors import SleuthError
from sleuth.sim.arrays import IDLE
from sleuth.story.grammar import capitalised
from sleuth.story.reasons import Deliberation
from sleuth.story.tracing import traces
from sleuth.world.model import Want

NOW = -1


class Occasion:
    """A character's choice on some `turn`: by default its last, and with NOW the one it would make now.

    The player's is always the menu now, unless a turn is named.
    """

    def __init__(self, view: View, actor: int, turn: int | None = None) -> None:
        performance, moment = view.position.game.performance, view.moment
        if turn not in (None, NOW):
            if (
                then := next((each for each in moment.past() if each.turn == turn), None)
            ) is None or not turn:
                raise SleuthError(f"There has been no turn {turn} on this line.")
            moment = then
        asks_now = turn == NOW or (turn is None and actor == moment.player)
        found = None if asks_now else last_choice(moment, actor)
        self.moment, self.beat = (found[0] if found else moment), (found[1] if found else None)
        self.actor, self.is_player = actor, actor == self.moment.player
        self.name, self.id = capitalised(view.name(actor)), view.id(actor)
        self.pronouns = moment.wording.pronouns(actor)
        state = self.beat.before if self.beat else moment.state
        if not self.is_player:
            state = self.moment.viewpoint.simulation.resolved(actor, state)
        # Enough of a moment to say where the character stood, and in what role.
        self.before = replace(self.moment, state=state)
        self.inquest = view.position.inquest
        self.deliberation = Deliberation(performance, self.moment.layout, state, actor)
        self.intention = self.beat.intention if self.beat else None
        passings = self.beat.passings if self.beat else ()
        if not self.beat and not self.is_player:
            searches = performance.planner.calls
            decision = moment.viewpoint.simulation.decide(actor, state)
            self.intention, passings = performance.intention(decision, searches), tuple(decision.passings)
        self.traces = {
            it.script: it for it in traces(performance.probe, self.deliberation, passings, self.intention)
        }
        self.choice = self.beat.choice if self.beat else self.intention.plan[0] if self.intention else IDLE

    @property
    def when(self) -> str:
        return f"turn {self.moment.turn}" if self.beat else "now"

    @property
    def is_over(self) -> bool:
        return self.moment.ending is not None and self.beat is None

    @property
    def chooses(self) -> bool:
        return self.deliberation.alive and not self.is_over

    def follows(self, want: Want) -> bool:
        return self.intention is not None and self.intention.want.identity[:3] == want.identity[:3]

    def command(self, choice: int) -> str:
        return self.moment.wording.command(choice, self.actor)

    def summary(self) -> Ink:
        if self.is_over:
            return ink("The story has ended, so nobody chooses.")
        role = self.moment.world.vocabulary.ids[self.deliberation.role]
        who = f"{self.name} ({role})" if self.deliberation.role else self.name
        if not self.deliberation.alive:
            return ink(f"{who} is dead, and chooses nothing.")
        if self.choice == IDLE:
            return ink(
                f"{who} is played by you."
                if self.is_player
                else f"{who} {'was' if self.beat else 'would be'} idle: no want yields an action."
            )
        result = f" The attempt {result}." if self.beat and (result := result_of(self.beat)) else ""
        want = self.intention and self.intention.want
        reason = (
            ink(", in order to " if want.node is None else ", at the step ", (want.name, Tone.HEADING))
            if want
            else ""
        )
        return ink(
            f"{who} {'chose' if self.beat else 'would choose'} ",
            (self.command(self.choice), Tone.STRONG),
            reason,
            ".",
            (result, Tone.FALSE),
        )
