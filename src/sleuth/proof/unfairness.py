"""Show that a mystery is unfair, by two playthroughs that look the same and have different solutions."""

from sleuth.detection.outlook import Outlook
from sleuth.graph.prospects import reaching
from sleuth.graph.routes import Route, played, route_within
from sleuth.proof.findings import Finding, Flaw
from sleuth.sim.arrays import Array
from sleuth.story.performance import Performance
from sleuth.story.reenacting import Playthrough
from sleuth.story.wording import spelled

# Where nothing can be deduced, the best strategy still goes as far as a guess.
_WORTH_OF_A_GUESS = 0.001
_GUESS = "wins by a guess"


class Unfairness:
    """Follows the strategy that tries hardest to deduce, up to where it has to choose blind or give up."""

    def __init__(self, outlook: Outlook, performance: Performance) -> None:
        self._outlook, self._performance, self._lived = outlook, performance, outlook.lived
        self._in_doubt = ~outlook.is_settled & ~self._lived.is_ending
        prizes = outlook.is_solved[outlook.knowledge.firsts] + _WORTH_OF_A_GUESS * outlook.beliefs.is_win
        self._taken = outlook.best_moves(prizes) & self._in_doubt[self._lived.sources]

    def finding(self) -> Finding:
        outlook, lived, cast = self._outlook, self._lived, self._lived.world.cast
        starts = lived.openings.target
        if (is_hopeless := ~outlook.can_win[starts] | lived.is_ending[starts]).any():
            games = self._pair(Route(int(is_hopeless.argmax()), []))
            fate = "is over before the first move" if games[0].moment.ending else "can't be won"
            message = f"The case {spelled(games[0].case)} {fate}, whatever the player deduces."
        else:
            games = self._pair(route := self._impasse())
            message = "No strategy is sure to deduce the solution in time."
        if games[1:]:
            solutions = " and ".join(
                spelled({name: each.case[name] for name in cast.mystery}) for each in games
            )
            message += f" These two playthroughs look the same, and have {solutions}."
            message += "" if is_hopeless.any() else f" {self._outcome(route, games[0])}"
        return Finding(Flaw.UNFAIR, ", ".join(cast.mystery), cast.mystery_spot, message, games)

    def _impasse(self) -> Route:
        """Where a blind move loses, or else ends the story, or else where nothing more can be learned."""
        lived, targets = self._lived, self._lived.transitions.target
        fatal = self._taken & (lived.is_ending | ~self._outlook.can_win)[targets]
        last_chances = (lived.sources_of(each) for each in (fatal & ~lived.is_win[targets], fatal))
        stuck = self._in_doubt & ~reaching(lived, self._outlook.is_solved)
        routes = (route_within(lived, self._taken, each) for each in (*last_chances, stuck, self._in_doubt))
        return next(filter(None, routes))

    def _pair(self, route: Route) -> tuple[Playthrough, ...]:
        routes = [route, *(self._outlook.look_alike(route, each) for each in self._rivals(route)[:1])]
        return tuple(played(self._lived, each, self._performance) for each in routes)

    def _rivals(self, route: Route) -> list[int]:
        """Of the situation at its end, first any that wins."""
        others = self._outlook.rivals(route.end_in(self._lived))
        return sorted(others, key=lambda each: self._fate(each) != _GUESS)

    def _outcome(self, route: Route, game: Playthrough) -> str:
        situation = route.end_in(self._lived)
        if not len(move := self._move(situation)):
            return "Nothing that the player can do from here tells them apart while a win is left."
        command = game.moment.wording.command(
            int(self._lived.transitions.choice[move[0]]), game.moment.player
        )
        first, second = map(self._fate, (situation, self._rivals(route)[0]))
        fates = f"{first} in both" if first == second else f"{first} in the first, and {second} in the second"
        return f"A move as good as any, “{command}”, {fates}."

    def _fate(self, situation: int) -> str:
        lived = self._lived
        targets = lived.transitions.target[self._move(situation)]
        won, lost = lived.is_win[targets], ~self._outlook.can_win[targets]
        if won.all():
            return _GUESS
        if lost.all():
            return "ends the story with no win" if lived.is_ending[targets].all() else "leaves no win"
        return "may leave no win" if lost.any() else "may win by a guess" if won.any() else "goes on"

    def _move(self, situation: int) -> Array:
        transitions = self._lived.ways_from(situation)
        move: Array = transitions[self._taken[transitions]]
        return move
