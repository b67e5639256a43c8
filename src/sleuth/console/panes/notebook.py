"""The player's notebook: contradictions, then clues, then who claimed what."""

from sleuth.console.ink import NEW, Ink, Tone, button, ink, muted
from sleuth.console.menu import options_of
from sleuth.console.sheets import Sheet
from sleuth.console.view import View
from sleuth.story.grammar import capitalised
from sleuth.story.notebook import Entry, standing_claims
from sleuth.story.wording import listed


def sheet(view: View, whole: bool) -> Sheet:
    if view.subject != view.moment.player or not (view.blind or view.subject == view.world.scope.player):
        return _anothers(view)
    notebook = view.moment.notebook
    clashes = [row for pair in notebook.contradictions for row in _contradiction(view, *pair)]
    groups = {"Contradictions": clashes, "Clues": [], "Claims": []}
    for entry in sorted(notebook.entries, key=lambda each: each.source):
        withdrawn = muted(" (since withdrawn)" * notebook.is_withdrawn(entry))
        groups["Clues" if entry.is_clue else "Claims"].append(ink(_entry(view, entry), withdrawn))
    rows = [
        row for heading, lines in groups.items() if lines for row in (ink((heading, Tone.HEADING)), *lines)
    ]
    return Sheet("Notebook", rows or [muted("Nothing yet.")], f"{NEW} new" if rows else "")


def _anothers(view: View) -> Sheet:
    """Only the story's own player has one in words."""
    vocabulary, rows = view.world.vocabulary, []
    claims = list(standing_claims(view.world, view.moment.truth, view.subject))
    for source, fact in claims:
        against = [view.id(each) for each, other in claims if fact.clashes_with(other)]
        claim = f": {fact.spelt(vocabulary)}"
        rows.append(
            ink(
                (view.id(source), Tone.STRONG),
                claim,
                (f", against {listed(against)}" * bool(against), Tone.FALSE),
            )
        )
    return Sheet(f"Claims known to {view.name(view.subject)}", rows or [muted("None.")])


def _entry(view: View, entry: Entry) -> Ink:
    new = (NEW if entry.turn == view.moment.turn else "", Tone.CHANGED)
    return ink(new, (capitalised(view.name(entry.source)), Tone.STRONG), f": {' '.join(entry.text.split())}")


def _contradiction(view: View, one: Entry, other: Entry) -> list[Ink]:
    """With each choice on the menu that sets the two against each other."""
    uses = [
        each for each in options_of(view.moment) if sorted(each.objects) == sorted([one.source, other.source])
    ]
    uses = [each for each in uses if len(each.action.parameters.objects) == 2]
    return [
        _entry(view, one),
        ink(("  but ", Tone.FALSE), _entry(view, other)),
        *(ink("  ", button(each.command, each.typed)) for each in uses),
    ]
