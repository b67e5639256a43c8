"""Find the part that each placeholder plays in an author's English, so that "you" can take its place."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, takewhile

from sleuth.story import verbs
from sleuth.world.prose import Prose

SLOT = "\0"
POSSESSIVES = ("'s", "’s")

_TOKEN = re.compile(r"\0|['’]s\b|[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\S\n]+|.", re.DOTALL)
_STOPS = set(".!?\n")
_ENDS = [".", ".", "."]
_JOINS = {"and", "but", "or", "then", "yet", "nor", ",", "—", "–"}
_OPENERS = set("that which who whom as while when because until if where though although so whether".split())
_OPENERS |= set("before after since once unless how why what ; : ( -".split())
_DETERMINERS = set("the a an his her their its your my our some this these those every another".split())
_OBJECTS = {SLOT, "it", "him", "them", "you", "himself", "herself", *_DETERMINERS}
_PREPOSITIONS = set(
    "of to at on in into onto under over with for from by behind beside near about past towards".split()
)
_PARTICLES = {"up", "down", "off", "out", "away", "back", *_PREPOSITIONS} - {"of"}
_QUESTIONS = {"what", "why", "where", "when", "how", "nor", "neither", "so"}
_SPEECH_ENDS = {'"', "”", "’"}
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
    words = [*_ENDS, *(tokens[n] if tokens[n] != "'" else '"' for n in narration), *_ENDS]
    positions = {place: position for position, place in enumerate(narration, len(_ENDS))}
    for slot in slots:
        if not slot.quoted:
            found = _analyse(slot, words, positions[slot.place])
            slot.verbs = [narration[each - len(_ENDS)] for each in found]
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
    """`words` has stops at both ends."""
    before, first = words[position - 1].lower(), position + 1
    if words[first] in POSSESSIVES:
        return []
    if words[position - 2] in _SPEECH_ENDS and verbs.plural_of(words[position - 1]):
        slot.subject = slot.inverted = True
        return [position - 1, *_later_verbs(words, first)]
    if _is_auxiliary(before) and words[position - 2].lower() in _STOPS | _QUESTIONS:
        slot.subject = True
        return [position - 1]
    opens = before in _STOPS | _JOINS | _OPENERS | _SPEECH_ENDS or (
        verbs.is_adverb(before) and before not in _PREPOSITIONS
    )
    relative = []
    if words[first : first + 2] == [",", "who"] and verbs.plural_of(
        words[verb := _past_adverbs(words, first + 2)]
    ):
        relative = [verb, *_later_verbs(words, verb + 1, subordinate=True)]
    first = _past_adverbs(words, _past_aside(words, first))
    is_subject = opens or (_is_auxiliary(words[first]) and before not in _PREPOSITIONS)
    slot.subject = is_subject or bool(relative)
    if not is_subject or not (words[first][0].isalpha() or words[first] == SLOT):
        return relative
    own = [first] if verbs.plural_of(words[first]) else []
    # Whatever follows a clause such as `as $actor enters,` belongs to another subject.
    return (
        relative
        + own
        + _later_verbs(words, first + 1, subordinate=before in _OPENERS and before[0].isalpha())
    )


def _is_auxiliary(word: str) -> bool:
    return re.sub("n.t$", "", word) in verbs.AUXILIARIES


def _past_adverbs(words: list[str], position: int) -> int:
    while verbs.is_adverb(words[position]):
        position += 1
    return position


def _past_aside(words: list[str], position: int) -> int:
    """As in `$actor, pale and shaking, sits`."""
    closer = {",": ",", "(": ")", "—": "—", "–": "–"}.get(words[position])
    end = (
        next(n for n in range(position + 1, len(words)) if words[n] == closer or words[n] in _STOPS)
        if closer
        else 0
    )
    return (
        end + 1
        if words[end] == closer and verbs.plural_of(words[_past_adverbs(words, end + 1)])
        else position
    )


def _later_verbs(words: list[str], position: int, *, subordinate: bool = False) -> list[int]:
    """The verbs joined on by `and`, `but` or a comma, until the sentence ends or gets another subject."""
    found: list[int] = []
    start = position
    while words[position] not in _STOPS and words[position] not in _OPENERS - {"that", "as", "so"}:
        if words[position] not in _JOINS:
            if words[position] in _OPENERS and _has_own_subject(words, position + 1):
                break
            position += 1
            continue
        joined, after_a_verb = position, position == start or position - 1 in found
        while words[position] in _JOINS or verbs.is_adverb(words[position]):
            position += 1
        if subordinate and "," in words[joined:position]:
            break
        if _is_verb(words, joined, position, after_a_verb=after_a_verb):
            found.append(position)
        elif _has_own_subject(words, position):
            break
    return found


def _is_verb(words: list[str], joined: int, position: int, *, after_a_verb: bool) -> bool:
    """A word in -s, after the joining words from `joined` on, is a verb and no plural noun."""
    word, following, joins = words[position], words[position + 1], words[joined:position]
    if not verbs.plural_of(word) or verbs.is_known_plural(following):
        return False
    if following in _OBJECTS or any(verbs.is_adverb(each) and each not in _JOINS for each in joins):
        return True
    in_a_list = not after_a_verb and words[joined - 1].endswith("s") and joins == ["and"]
    if verbs.is_known_singular(word):
        return not (in_a_list and following in (*_STOPS, ",", "of"))
    if following in _STOPS | _JOINS:
        return after_a_verb or "then" in joins
    is_clause = any(
        map(verbs.is_known_plural, takewhile(lambda each: each not in _STOPS | _JOINS, words[position + 1 :]))
    )
    return following in _PARTICLES and not in_a_list and not is_clause and (after_a_verb or joins != ["and"])


def _has_own_subject(words: list[str], position: int) -> bool:
    """The words from here to the next joint are a clause, and no mere object or manner."""
    if words[position].lower() in _SUBJECTS:
        return True
    for before, word in pairwise(words[position:]):
        if before in _STOPS or before in _JOINS:
            break
        if before not in _DETERMINERS and (verbs.is_known_singular(word) or word in verbs.AUXILIARIES):
            return True
        if before == SLOT and verbs.plural_of(word):
            return True
    return False
