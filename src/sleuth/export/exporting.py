"""Carry out an order: the file's extension picks the format. It is written whole or not at all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace

from sleuth.errors import LimitError, PlannerError, SleuthError
from sleuth.export import captions
from sleuth.export.drawing import Draft, graph_of, picture, size_of
from sleuth.export.gamebook import Gamebook
from sleuth.export.graphjson import write_json
from sleuth.export.graphml import write_graphml
from sleuth.export.ink import write_ink
from sleuth.export.markdown import write_markdown
from sleuth.export.orders import PICTURES, TWINE, Order
from sleuth.export.pictures.svg import find_graphviz, laid_out
from sleuth.export.subjects import Subject
from sleuth.export.twine.files import write_html, write_twee
from sleuth.export.twine.markup import MARKUPS
from sleuth.export.twine.stories import MOST_BYTES, MOST_PASSAGES, twine_story
from sleuth.files import replacing
from sleuth.graph.acts import Detail
from sleuth.graph.excerpts import WHOLE
from sleuth.graph.expansion import Progress, Search
from sleuth.graph.summary import MOST_CONDITIONS
from sleuth.graph.telling import Telling
from sleuth.story.retelling import as_it_was, as_lived
from sleuth.story.saves import Save
from sleuth.story.wording import Wording, counted
from sleuth.world.loader import asking_all
from sleuth.world.model import World
from sleuth.world.queries import character_called

OMNISCIENT = ("all", "omniscient")

# States, by default. A gamebook needs memory for each beyond the graph's own, and far more for its pages.
_MOST_PACKED, _MOST_IN_PAGES = 5_000_000, 1_000_000
# inkjs takes 600 MB to compile so many.
_MANY_KNOTS = 10_000


def export(
    world: World,
    search: Search,
    order: Order,
    save: Save | None = None,
    stored: Callable[[], Telling | None] = lambda: None,
) -> str:
    """Says what was written. `stored` gives the whole story with its prose, if that is at hand."""
    order = order.settled()
    if len(order.by) > MOST_CONDITIONS:
        raise SleuthError(f"A summary can be grouped by at most {MOST_CONDITIONS} conditions.")
    if order.suffix == ".svg":
        find_graphviz()
    asked, conditions = asking_all(world, order.by)
    try:
        with ExitStack() as stack, replacing(order.path) as file:
            if asked.scope is not world.scope:  # it keeps more records, so its variables are others
                search = replace(search, planner=stack.enter_context(search.planner.for_world(asked)))
            text, about = _draft(subject := Subject(asked, search, order, save, conditions), stored)
            file.writelines(_reported([laid_out(text)] if order.suffix == ".svg" else text, search))
    except (LimitError, PlannerError) as error:
        raise type(error)(
            f"{str(error).rstrip('.')}.\nThe export is incomplete, so nothing was written."
        ) from None
    size = order.path.stat().st_size
    extent = "" if order.is_of_a_game else captions.extent(Wording(subject.world), subject.excerpt)
    amount = f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:,.0f} kB"
    return f"Wrote {order.path} ({amount}): {about}. {extent}".strip()


def _reported(pieces: Iterable[str], search: Search) -> Iterator[str]:
    """A report of progress is also the moment at which the work can be cancelled."""
    size, reported = 0, -1
    for piece in pieces:
        if reported < (megabytes := (size := size + len(piece)) // 10**6):
            search.on_progress(Progress(None, 0, reported := megabytes, 0, "MB written"))
        yield piece


def _draft(subject: Subject, stored: Callable[[], Telling | None]) -> Draft:
    suffix = subject.order.suffix
    if suffix in PICTURES:
        return picture(subject)
    if suffix == ".md":
        return _short_story(subject)
    if suffix in (".graphml", ".json"):
        telling = graph_of(subject, Detail.FORKS)
        return Draft((write_json if suffix == ".json" else write_graphml)(telling), size_of(telling))
    most = _MOST_PACKED if suffix in TWINE and subject.order.packed is not False else _MOST_IN_PAGES
    whole = (subject.excerpt == WHOLE and stored()) or subject.told(prose=True, most_states=most)
    subject.search.check_limit(whole.graph.states)
    book = Gamebook(whole, fold=subject.order.fold is not False)
    if suffix in TWINE:
        return _twine(book, subject.order)
    pages = list(book.pages())
    slow = ", which will be slow to compile (--case or --depth exports a part)" * (len(pages) > _MANY_KNOTS)
    return Draft(write_ink(pages), counted(len(pages) - 1, "knot") + slow)


def _twine(book: Gamebook, order: Order) -> Draft:
    story = twine_story(book, MARKUPS[order.story_format or "harlowe"](), pack=order.packed)
    form = "in packed form" if story.script else counted(len(story.passages), "passage")
    about = f"{story.markup.name}, {form}"
    if not story.fits_the_editor:
        about += (
            ". It plays, but the Twine editor may lose a story so large; --case or --depth exports a part"
        )
    elif story.script and not order.packed:
        limits = f"{MOST_PASSAGES:,} passages or {MOST_BYTES // 10**6} MB"
        about += f", since the Twine editor can't hold over {limits} (--unpacked overrides this)"
    return Draft((write_html if order.suffix == ".html" else write_twee)(story), about)


def _short_story(subject: Subject) -> Draft:
    vocabulary, who = subject.world.vocabulary, subject.order.who
    if who in OMNISCIENT and vocabulary.codes.get(who or "") not in vocabulary.characters:
        lines, subtitle = as_it_was(subject.game), "As it really happened"
    else:
        character = subject.world.player if who is None else character_called(subject.world, who)
        lines = as_lived(subject.game, subject.performance.viewpoint(character))
        subtitle = f"As {subject.game.wording.names[character]} lived it"
    about = f"{counted(subject.game.turn, subject.game.wording.turn)}, {subtitle[0].lower()}{subtitle[1:]}"
    return Draft(write_markdown(subject.world.title, subtitle, lines), about)
