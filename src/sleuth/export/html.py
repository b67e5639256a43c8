"""Twine 2 HTML. The Twine editor imports it, and a small player of our own runs it in a browser."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from sleuth.export import harlowe
from sleuth.export.passages import ifid, passages
from sleuth.graph.telling import Telling


def write_html(telling: Telling) -> Iterator[str]:
    title = escape(telling.world.title)
    style, script = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("player.css", "player.js")
    )
    yield (
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n"
        '<body>\n<main aria-live="polite"></main>\n'
        f'<tw-storydata name="{title}" startnode="1" creator="sleuth" ifid="{ifid(telling.world)}"'
        f' format="{harlowe.FORMAT}" format-version="{harlowe.VERSION}" hidden>\n'
    )
    for number, (name, position, text) in enumerate(passages(telling), 1):
        attributes = f'pid="{number}" name="{name}" tags="" position="{position}"'
        yield f"<tw-passagedata {attributes}>{escape(text, quote=False)}</tw-passagedata>\n"
    yield f"</tw-storydata>\n<script>\n{script}</script>\n</body>\n</html>\n"
