"""Find the part that each placeholder plays in an author's English, so that "you" can take its place."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from sleuth.story import verbs
from sleuth.world.prose import Prose

SLOT = "\0"
POSSESSIVES = ("'s", "’s")

_TOKEN = re.compile(r"\0|['’]s\b|[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\S\n]+|.", re.DOTALL)
_STOPS = set(".!?\n")
_JOINS = {"and", "but", "or", "then", "yet", "nor", ","}
_OPENERS = set("that which who whom as while when because until if where though although so whether".split())
_OPENERS |= set("before after since once unless how why what ; : ( — – -".split())
_DETERMINERS = set("the a an his her their its your my our some this these those every another".split())
_OBJECTS = {SLOT, "it", "him", "them", "you", "himself", "herself", *_DETERMINERS}
_PREPOSITIONS = set(
    "of to at on in into onto under over with for from by behind beside near about past towards".split()
)
_SUBJECTS = {"he", "she", "it", "they", "you", "we", "i", "there"}


@dataclass
class Slot:
    """A placeholder among the tokens. `verbs` are the places of those that agree with it."""

    place: int
    quoted: bool
    subject: bool = False
    verbs: list[int] = field(default_factory=list)
    # As in `"No," says $witness`.
    inverted: bool = False


@dataclass
class Parsed:
    """`narration` holds the places of the words and marks that are outside quotation marks."""

    tokens: list[str]
    slots: list[Slot]
    narration: list[int]


@lru_cache(maxsize=4096)
def parsed(prose: Prose) -> Parsed:
    tokens = _TOKEN.findall(SLOT.join(prose.pieces))
    quoted = _quoted(tokens)
    narration = [n for n, token in enumerate(tokens) if not quoted[n] and (token.strip() or token == "\n")]
    slots = [Slot(n, quoted[n]) for n, token in enumerate(tokens) if token == SLOT]
    words = [tokens[n] if tokens[n] != "'" else '"' for n in narration]
    positions = {place: position for position, place in enumerate(narration)}
    for slot in slots:
        if not slot.quoted:
            found = _analyse(slot, words, positions[slot.place])
            slot.verbs = [narration[each] for each in found]
    return Parsed(tokens, slots, narration)


def _quoted(tokens: list[str]) -> list[bool]:
    """By token, whether it is speech. A closing mark counts as narration, and shows where speech ended."""
    inside, closer = [], ""
    for before, token in zip(["", *tokens], tokens, strict=False):
        if closer:
            closes = token == closer and (closer in '"”' or not before[-1].isalpha())
            closer = "" if closes else closer
        elif token in '"“‘' or (token == "'" and not before.strip()):
            closer = {"“": "”", "‘": "’"}.get(token, token)
        inside.append(bool(closer))
    return inside


def _analyse(slot: Slot, words: list[str], position: int) -> list[int]:
    def word(at: int) -> str:
        return words[at] if 0 <= at < len(words) else "."

    before, speech_ends = word(position - 1).lower(), ('"', "”", "’")
    if word(position + 1) in POSSESSIVES:
        return []
    if word(position - 2) in speech_ends and verbs.plural_of(word(position - 1)):
        slot.subject = slot.inverted = True
        return [position - 1, *_later_verbs(words, position + 1)]
    first = position + 1
    if word(first) == "," and "," in words[first + 1 :]:  # as in `$actor, pale and shaking, sits`
        aside_ends = words.index(",", first + 1)
        if not _STOPS.intersection(words[first:aside_ends]) and verbs.is_known_singular(word(aside_ends + 1)):
            first = aside_ends + 1
    while verbs.is_adverb(word(first)):
        first += 1
    opens = before in _STOPS or before in _JOINS or before in _OPENERS or before in speech_ends
    opens = opens or (verbs.is_adverb(before) and before not in _PREPOSITIONS)
    has_auxiliary = re.sub("n.t$", "", word(first)) in verbs.AUXILIARIES and before not in _PREPOSITIONS
    slot.subject = opens or has_auxiliary
    if not slot.subject or not (word(first)[0].isalpha() or word(first) == SLOT):
        return []
    own = [first] if verbs.plural_of(word(first)) else []
    # Whatever follows a clause such as `as $actor enters,` belongs to another subject.
    return own + _later_verbs(words, first + 1, subordinate=before in _OPENERS and before[0].isalpha())


def _later_verbs(words: list[str], position: int, *, subordinate: bool = False) -> list[int]:
    """The verbs joined on by `and`, `but` or a comma, until the sentence ends or gets another subject."""
    found, words, start = [], [*words, ".", "."], position
    while words[position] not in _STOPS and words[position] not in _OPENERS - {"that", "as", "so"}:
        if words[position] not in _JOINS:
            if words[position] in _OPENERS and _has_own_subject(words, position + 1):
                break
            position += 1
            continue
        after_a_verb, last = position == start or position - 1 in found, words[position - 1]
        joins = []
        while words[position] in _JOINS or verbs.is_adverb(words[position]):
            joins.append(words[position])
            position += 1
        if subordinate and "," in joins:
            break
        word, following = words[position], words[position + 1]
        in_a_list = (
            not after_a_verb and last.endswith("s") and joins == ["and"] and following in (*_STOPS, ",", "of")
        )
        alone = (after_a_verb or "then" in joins) and (following in _STOPS or following in _JOINS)
        if (verbs.plural_of(word) and (alone or following in _OBJECTS)) or (
            verbs.is_known_singular(word) and not in_a_list and not verbs.is_known_plural(following)
        ):
            found.append(position)
        elif _has_own_subject(words, position):
            break
    return found


def _has_own_subject(words: list[str], position: int) -> bool:
    """The words from here to the next joint are a clause, and no mere object or manner."""
    if words[position].lower() in _SUBJECTS:
        return True
    for before, word in zip(words[position:], words[position + 1 :], strict=False):
        if before in _STOPS or before in _JOINS:
            break
        if before not in _DETERMINERS and (verbs.is_known_singular(word) or word in verbs.AUXILIARIES):
            return True
        if before == SLOT and verbs.plural_of(word):
            return True
    return False
