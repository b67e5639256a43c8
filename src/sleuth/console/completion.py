"""Ways to finish a line being typed. In a blind view they name only what the character knows."""

import re

from sleuth.console.directives import BARE, directives_for
from sleuth.console.menu import options_of
from sleuth.console.parsing.words import LOOKING
from sleuth.console.view import View
from sleuth.story.wording import bare

_EARLIER_COMMANDS = re.compile(r".*(\bthen |; ?|\. )", re.IGNORECASE)
_LAST_WORD = re.compile(r"\w*$")


def completions(view: View, typed: str) -> list[str]:
    """Whole lines, each starting with just what was typed, the likeliest first."""
    if typed.startswith("@"):
        return _of_directive(view, typed)
    earlier = found[0] if (found := _EARLIER_COMMANDS.match(typed)) else ""
    if not (begun := typed[len(earlier) :]).strip():
        return []
    moment = view.position.now
    commands = [each.command for each in options_of(moment)]
    ways = list(moment.world.scenery.exits.get(moment.place, {}))
    names = [bare(moment.world.scenery.names[each]) for each, _ in moment.scene.present]
    whole = _finished(
        typed, begun, [*commands, *ways, *(f"examine {each}" for each in names), *LOOKING, *BARE]
    )
    if " " not in begun or (verb := begun.split()[0].casefold()) in BARE:
        return whole
    alike = [each for each in commands if each.casefold().startswith(verb) and verb != "x"]
    words = [each for phrase in alike for each in phrase.split()[1:]] or [*names, *" ".join(names).split()]
    word = _LAST_WORD.findall(begun)[0]
    return list(dict.fromkeys(whole + (_finished(typed, word, [*words, *ways]) if word or not whole else [])))


def _of_directive(view: View, typed: str) -> list[str]:
    if " " not in typed:
        return _finished(typed, typed, [f"@{each.name}" for each in directives_for(blind=view.blind)])
    if view.blind:
        return []
    world, vocabulary, word = view.world, view.world.vocabulary, _LAST_WORD.findall(typed)[0]
    if typed.removesuffix(word).endswith("."):
        properties = [each.name for each in vocabulary.properties if each is not vocabulary.clock]
        return _finished(typed, word, [*properties, "believes"])
    names = [vocabulary.ids[each] for each in vocabulary.characters]
    return _finished(typed, word, [*names, *(each.name for each in world.actions), *vocabulary.ids[1:]])


def _finished(typed: str, begun: str, candidates: list[str]) -> list[str]:
    fitting = (each for each in candidates if each[: len(begun)].casefold() == begun.casefold())
    return list(dict.fromkeys(typed + each[len(begun) :] for each in fitting if len(each) > len(begun)))
