"""Fill in an author's text: names, pronouns, and "you" with verbs that agree."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sleuth.story.sentences import POSSESSIVES, Parsed, Slot, parsed
from sleuth.story.verbs import plural_of
from sleuth.world.prose import PRONOUNS, WAY, Pronouns, Prose

_YOU = Pronouns("you", "you", "your", "yours", "yourself")
_SENTENCE_OPENS = re.compile(r"""(^|[.!?]\s+|\n)["'“‘(]*$|[.!?]["'”’)]+\s+["'“‘(]*$""")
_SPEECH_TAG = re.compile(r"""[!?]["'”’]  (say|ask|cr[yi]|shout|whisper|demand|repl[yi]|call|snap|mutter)""")
_GENDERED = {*PRONOUNS["she"], *PRONOUNS["he"]}
_AS_YOU = {"his": "your", "himself": "yourself", "herself": "yourself", "her": "your"}
# The words after which `'s` is a verb.
_CONTRACTED = dict.fromkeys(["been", "got", "had"], "you've") | dict.fromkeys(
    ["a", "an", "the", "not", "here", "in", "on", "at", "too", "so"], "you're"
)
_AFTER_AN_OBJECT = {"a", "an", "the", "to", "in", "on", "at", "and", "with", "from", "up", "down", "out"}


class Mention(NamedTuple):
    """What a placeholder stands for. `way` is the direction in which a place lies, where one is known."""

    name: str
    pronouns: Pronouns | None = None
    is_character: bool = False
    is_you: bool = False
    way: str = ""


def says_you(text: str) -> bool:
    """Outside of what is quoted."""
    return bool(re.search(r"\byour?\b", re.sub(r'["“].*?["”]', "", text), re.IGNORECASE))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def told(prose: Prose, mentions: Mapping[str, Mention]) -> str:
    text = parsed(prose)
    tokens, meant = list(text.tokens), [mentions[name] for name in prose.placeholders]
    yours = _your_pronouns(text, meant)
    for place in yours or ():
        tokens[place] = _AS_YOU[tokens[place]]
    for slot, mention, name, form in zip(text.slots, meant, prose.placeholders, prose.forms, strict=True):
        is_you = mention.is_you and yours is not None and not slot.quoted and not _is_glued(text, slot)
        pronouns = _YOU if is_you else mention.pronouns or PRONOUNS["they" if mention.is_character else "it"]
        if "|" in form:
            tokens[slot.place] = form.split("|")[is_you]
        elif form:
            tokens[slot.place] = mention.way if form == WAY else getattr(pronouns, form)
        else:
            tokens[slot.place] = "you" if is_you else mention.name
        # An author who gives both wordings for a name has taken its verbs in hand.
        in_hand = any(
            each == name and "|" in its for each, its in zip(prose.placeholders, prose.forms, strict=True)
        )
        if ((is_you and not form) or (form == "they" and pronouns.they in ("you", "they"))) and not in_hand:
            _agree(tokens, slot)
        if is_you and not form and "".join(tokens[slot.place + 1 : slot.place + 2]) in POSSESSIVES:
            following = _word_after(text, slot.place + 1)
            contracted = _CONTRACTED.get(following, "your" if following else "yours")
            tokens[slot.place : slot.place + 2] = contracted.replace("'", tokens[slot.place + 1][0]), ""
    for slot in text.slots:
        _settle(tokens, slot)
    return "".join(tokens)


def _agree(tokens: list[str], slot: Slot) -> None:
    for place in slot.verbs:
        plural = plural_of(tokens[place].lower()) or tokens[place]
        tokens[place] = capitalised(plural) if tokens[place][0].isupper() else plural
    if slot.inverted:
        tokens[slot.verbs[0]], tokens[slot.place] = tokens[slot.place], tokens[slot.verbs[0]]


def _settle(tokens: list[str], slot: Slot) -> None:
    """A placeholder that opens a sentence gets a capital, and one that came to nothing leaves no gap."""
    if not tokens[slot.place] and slot.place and tokens[slot.place - 1] == " ":
        tokens[slot.place - 1] = ""
    elif _SENTENCE_OPENS.search(
        "".join(tokens[max(0, slot.place - 8) : slot.place])
    ) and not _SPEECH_TAG.search(
        "".join(tokens[max(0, slot.place - 3) : slot.place] + tokens[slot.place + 1 : slot.place + 3])
    ):
        tokens[slot.place] = capitalised(tokens[slot.place])


def _your_pronouns(text: Parsed, meant: list[Mention]) -> list[int] | None:
    """The places of each `his` or `herself` that means the player.

    None where a pronoun may or may not mean the player, for then only the name is sure to read right.
    """
    slots = dict(zip((slot.place for slot in text.slots), zip(text.slots, meant, strict=True), strict=True))
    you, others, found = None, False, []
    for place in text.narration:
        token = text.tokens[place]
        if place in slots:
            slot, mention = slots[place]
            you = mention if mention.is_you and slot.subject else you
            others = others or (mention.is_character and not mention.is_you)
        elif you and token.lower() in (you.pronouns or _GENDERED) and token.lower() in _GENDERED:
            is_object = token == "her" and _word_after(text, place) in ("", *_AFTER_AN_OBJECT)
            if others or token not in _AS_YOU or is_object:
                return None
            found.append(place)
        elif you and token.istitle() and not _SENTENCE_OPENS.search("".join(text.tokens[:place][-8:])):
            others = True
    return found


def _word_after(text: Parsed, place: int) -> str:
    following = "".join(text.tokens[place + 1 : place + 3])
    return following.strip() if re.match(r"\s[\w\0]", following) else ""


def _is_glued(text: Parsed, slot: Slot) -> bool:
    """As in `${actor}s`, where only a name will do."""
    return "".join(text.tokens[slot.place + 1 : slot.place + 2])[:1].isalpha()
