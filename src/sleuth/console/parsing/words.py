"""The English that the prompt knows in every world."""

import re
import unicodedata
from collections.abc import Container, Sequence

COMPASS = {
    "n": "north",
    "s": "south",
    "e": "east",
    "w": "west",
    "u": "up",
    "d": "down",
    "ne": "northeast",
    "nw": "northwest",
    "se": "southeast",
    "sw": "southwest",
}
FILLERS = {"the", "a", "an", "to", "at", "with"}
LOOKING = ("look", "examine", "inventory", "exits", "menu")
PREPOSITIONS = {
    "about",
    "for",
    "from",
    "of",
    "in",
    "into",
    "inside",
    "on",
    "under",
    "behind",
    "through",
    "and",
}
HERE = {"around", "here", "room", "place"}
# A title may be left out or put in. Each stands for itself, or is short for a word of a name.
TITLES = {"dr": "doctor", "prof": "professor", "col": "colonel", "capt": "captain", "st": "saint"}
TITLES |= {each: each for each in ("mr", "mrs", "ms", "miss", "mme", "madame", "sir", "rev")}
PRONOUNS = {"it", "him", "her", "them"}

# The phrases of one line stand in for each other, unless the world gives them meanings of their own.
_SYNONYMS = [
    tuple(tuple(phrase.split()) for phrase in line.split(", "))
    for line in (
        "go, walk, run, enter, head, move, travel, climb, go into, go in",
        "wait, z",
        "look, l, look around",
        "examine, x, inspect, look, l, read, check, study",
        "inventory, i, inv",
        "take, get, grab, pick up",
        "drop, put down, discard",
        "put, place, insert",
        "give, hand, offer",
        "show, present",
        "talk, speak, chat, ask, question, interview, interrogate",
        "tell, inform",
        "attack, fight, hit, kill",
        "search, rummage",
        "close, shut",
        "again, g",
        "quit, q, exit",
        "transcript, script",
        "restore, load",
    )
]
_WORD = re.compile(r"(?<!\w)-\d+|[^\W_]+")
_JOINT = re.compile(r"\s*(?:[,.;]?\s*(?:\band\s+)?\bthen\b,?|;|(?<=\w)\.(?=\s))\s*", re.IGNORECASE)


def words_of(text: str) -> list[str]:
    """Letter case, accents and punctuation don't count."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return _WORD.findall("".join(each for each in letters if not unicodedata.combining(each)))


def rephrasings(words: Sequence[str]) -> list[list[str]]:
    """The same command with each other verb that means the same. `pick up x` may be `pick x up`."""
    found = []
    for group in _SYNONYMS:
        fitting = [
            each
            for each in group
            if each[0] == words[0] and each[1:] in (tuple(words[1:2]), tuple(words[-1:]), ())
        ]
        for verb, *particle in sorted(fitting, key=len)[-1:]:
            rest = [each for each in words[1:] if each not in particle]
            found += [[*each, *rest] for each in group if each != (verb, *particle)]
    return found


def is_examining(words: Sequence[str]) -> bool:
    return "examine" in (words[0], *(each[0] for each in rephrasings(words)))


def first_command(line: str, abbreviations: Container[str]) -> tuple[str, str]:
    """The line up to the first `then`, `;` or full stop, and the rest. The stop in `Dr. Amsel` is none."""
    for joint in _JOINT.finditer(line):
        last = "".join(words_of(line[: joint.start()])[-1:])
        if last and (joint[0].strip() != "." or not (last in TITLES or last in abbreviations)):
            return line[: joint.start()], line[joint.end() :]
    return line, ""
