"""The two files that hold a Twine story."""

import json
import re
from collections.abc import Iterator
from html import escape

from sleuth.export.twine.player import player_file
from sleuth.export.twine.stories import TAG_COLOURS, TwineStory

_WORD_JOINER = "\u2060"


def write_twee(story: TwineStory) -> Iterator[str]:
    data = {
        "ifid": story.ifid,
        "format": story.markup.name,
        "format-version": story.markup.version,
        "start": story.passages[0].name,
        "tag-colors": TAG_COLOURS,
    }
    # Twee has no escapes for a title, which a compiler may paste into HTML as it is. The joiner is unseen.
    joints = r"(?<=^:)(?=:)|(?<=<)(?=[/!sS])|(?<=\$)(?=[$&'`])|(?<=\{)(?=\{)|(?<=&)(?=[#\w]+;)"
    title = re.sub(joints, _WORD_JOINER, story.markup.story_name(story.title))
    yield f":: StoryTitle\n{title}\n\n:: StoryData\n{json.dumps(data, indent=2)}\n"
    for name, tags, position, text in story.passages:
        yield f'\n:: {name} [{tags}] {{"position":"{position}"}}\n{text}\n'
    if story.script:
        yield f"\n:: StoryStylesheet [stylesheet]\n{story.stylesheet}"
        yield f"\n:: StoryScript [script]\n{story.script}"


def write_html(story: TwineStory) -> Iterator[str]:
    """The Twine editor imports it, and a browser plays it."""
    markup = story.markup
    yield (
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(story.title)}</title>\n"
        f"<style>\n{player_file('page.css')}{player_file('player.css')}</style>\n</head>\n"
        '<body>\n<main class="sleuth"><noscript>This story needs JavaScript.</noscript></main>\n'
        f'<tw-storydata name="{escape(markup.story_name(story.title))}" startnode="1" creator="sleuth"'
        f' ifid="{story.ifid}" zoom="1" format="{markup.name}" format-version="{markup.version}" hidden>\n'
        f'<style role="stylesheet" id="twine-user-stylesheet" type="text/twine-css">'
        f"{story.stylesheet}</style>\n"
        f'<script role="script" id="twine-user-script" type="text/twine-javascript">{story.script}</script>\n'
    )
    yield from (f'<tw-tag name="{tag}" color="{colour}"></tw-tag>\n' for tag, colour in TAG_COLOURS.items())
    for number, (name, tags, position, text) in enumerate(story.passages, 1):
        attributes = f'pid="{number}" name="{name}" tags="{tags}" position="{position}" size="100,100"'
        yield f"<tw-passagedata {attributes}>{escape(text, quote=False)}</tw-passagedata>\n"
    script = (
        'new Function(document.getElementById("twine-user-script").textContent)();\n'
        if story.script
        else f'"use strict";\n\n{player_file("passages.js")}\n{player_file("player.js")}'
    )
    yield f"</tw-storydata>\n<script>\n{script}</script>\n</body>\n</html>\n"
