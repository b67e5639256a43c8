"""Read what follows an `@` command."""

import re

from sleuth.console.parsing.names import verbs_of
from sleuth.console.parsing.parser import authors_parser, parser_for
from sleuth.console.parsing.words import words_of
from sleuth.console.reports.occasion import NOW
from sleuth.console.session import Session
from sleuth.errors import SleuthError
from sleuth.story.commands import Command, move_of
from sleuth.story.moments import Moment
from sleuth.story.skein import Knot
from sleuth.story.wording import listed
from sleuth.world.model import Action, Binding
from sleuth.world.problems import suggest

_OCCASION = re.compile(r"(?:^| )(?:(now)|turn (\d{1,9}))$", re.IGNORECASE)


def named(moment: Moment, text: str, among: range | list[int]) -> list[int]:
    if (code := moment.world.vocabulary.codes.get(text)) is not None:
        return [code] if code in among else []
    return authors_parser(moment, moment.player).names.objects(words_of(text), among)


def one_named(moment: Moment, text: str, among: range | list[int]) -> int:
    if len(found := named(moment, text, among)) != 1:
        ids = [moment.world.vocabulary.ids[each] for each in found or among]
        raise SleuthError(f"Name one of {listed(ids[:20] + ['…'] * (len(ids) > 20), 'or')}.")
    return found[0]


def character(session: Session, text: str) -> int:
    """The character named, who becomes the selected one, or else the selected one."""
    view = session.view
    if text and view.blind and not session.parser.names.objects(words_of(text), [view.subject]):
        raise SleuthError("Other minds belong to the author's view, which `@view` switches to.")
    everyone = view.world.vocabulary.characters
    session.subject = one_named(view.moment, text, everyone) if text and not view.blind else view.subject
    return session.subject


def leading_character(moment: Moment, text: str) -> tuple[int | None, str]:
    """The character that the first words name, if any do, and the rest."""
    words, characters = text.split(), moment.world.vocabulary.characters
    first = words[0].casefold() if words else ""
    # `wait` is the action, though it is also the start of "waiter".
    if first not in moment.world.vocabulary.codes and any(
        first in verbs_of(each) for each in moment.world.actions
    ):
        return None, text
    for length in range(len(words), 0, -1):
        if (
            not re.search(r"[.\[(]\w", head := " ".join(words[:length]))
            and len(found := named(moment, head, characters)) == 1
        ):
            return found[0], " ".join(words[length:])
    return None, text


def occasion(text: str) -> tuple[str, int | None]:
    """The text without a closing `now` or `turn 3`, and which of those it was."""
    if found := _OCCASION.search(text):
        return text[: found.start()], NOW if found[1] else int(found[2])
    return text, None


def number(text: str, default: int) -> int:
    if text and not re.fullmatch(r"#?[0-9]{1,9}", text):
        raise SleuthError(f"`{text}` is not a whole number.")
    return int(text.lstrip("#")) if text else default


def knot(session: Session, text: str) -> Knot:
    knots = session.game.skein.knots
    if (found := number(text, session.game.knot.number)) >= len(knots):
        raise SleuthError(f"The timeline runs from #0 to #{len(knots) - 1}; `@tree` shows it.")
    return knots[found]


def move(moment: Moment, text: str) -> Command:
    """The one choice on a menu that some words mean."""
    if len(found := parser_for(moment).meant(words) if (words := words_of(text)) else []) != 1:
        which = (
            f"may be {listed([f'`{each.command}`' for each in found], 'or')}"
            if found
            else "is not on the menu"
        )
        raise SleuthError(f"`{text}` {which}.")
    return move_of(moment.world, found[0].choice)


def action(moment: Moment, actor: int, text: str) -> tuple[Action, Binding]:
    """Any action at all, by its name or its command, with such parameters as are given."""
    parser, words, actions = authors_parser(moment, actor), words_of(text) or [""], moment.world.actions
    exits = moment.world.scenery.exits.get(moment.truth[moment.world.vocabulary.at.of(actor)], {})
    if (direction := parser.direction(words)) in exits:
        words = ["go", *words_of(moment.world.vocabulary.ids[exits[direction or ""]])]
    readings = [words, *parser.readings(words)]
    # Those that the actor's role can take come first.
    fitting = [
        (each, rest)
        for each in [*parser.actions, *actions]
        for verb, *rest in readings
        if verb in verbs_of(each)
    ]
    if not fitting:
        raise SleuthError(
            f"There is no action called `{words[0]}`; {suggest(words[0], (each.name for each in actions))}"
        )
    tries = [(each, parser.names.arguments(rest, each)) for each, rest in fitting]
    for each, given in tries:
        if not isinstance(given, str):
            return each, given
    first, word = tries[0]
    takes = ", ".join(first.parameters.types) or "it has none"
    raise SleuthError(f"`{word}` fits no parameter of `{first.name}` ({takes}).")
