"""What is to be exported, and whether its options go together."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Self

from sleuth.errors import SleuthError
from sleuth.export.options import GRAINS, STORY_FORMATS, VIEWS
from sleuth.story.wording import listed

TWINE, PICTURES = (".html", ".twee"), (".dot", ".svg")
SUFFIXES = (*TWINE, ".ink", *PICTURES, ".graphml", ".json", ".md")

_PART, _DRAWN = {"case", "depth"}, {"view", "grain", "hide_idle", "prose"}
# By a picture's view, or else by the format.
_TAKEN: dict[str | None, set[str]] = {
    **dict.fromkeys(TWINE, _PART | {"story_format", "packed", "fold"}),
    **dict.fromkeys((".graphml", ".json"), _PART | {"prose"}),
    **dict.fromkeys(("full", None), _PART | _DRAWN),
    ".ink": _PART | {"fold"},
    ".md": {"case", "to", "who"},
    "summary": _PART | {"view", "by", "to"},
    "paths": _PART | _DRAWN | {"to"},
    "around": _DRAWN | {"depth"},
    "map": {"view", "case"},
    "belief": {"view", "fact", "to", "case"},
}
_CHOICES = {"view": VIEWS, "grain": GRAINS, "story_format": STORY_FORMATS}


@dataclass(frozen=True)
class Order:
    """The fields are the options of `sleuth export`. `who` is `--as`."""

    path: Path
    case: str | None = None
    depth: int | None = None
    story_format: str | None = None
    packed: bool | None = None
    fold: bool | None = None
    view: str | None = None
    grain: str | None = None
    hide_idle: bool = False
    by: Sequence[str] = ()
    to: str | None = None
    fact: str | None = None
    prose: bool | None = None
    who: str | None = None

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def is_playable(self) -> bool:
        return self.suffix in (*TWINE, ".ink")

    @property
    def is_of_a_game(self) -> bool:
        """It is about one playthrough, and not about all that could happen."""
        return self.suffix == ".md" or self.view in ("around", "map", "belief")

    def settled(self) -> Self:
        """With the view and grain that the rest imply. An option that would do nothing is an error."""
        if self.suffix not in SUFFIXES:
            raise SleuthError(
                f"{self.path}: the extension picks the format, and must be one of {', '.join(SUFFIXES)}"
            )
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise SleuthError(f"`{name}` must be {listed(choices, 'or')}.")
        if self.depth is not None and self.depth < 1:
            raise SleuthError("`depth` must be at least 1.")
        view = self.view or (
            "summary" if self.by else "belief" if self.fact else "paths" if self.to else None
        )
        kind = view if self.suffix in PICTURES else self.suffix
        for each in fields(self)[1:]:
            if (
                (given := getattr(self, each.name)) != each.default
                and each.name not in _TAKEN[kind]
                and given != []
            ):
                what = f"the {kind} view" if kind in VIEWS else f"a {self.suffix} file"
                raise SleuthError(f"{_option(each.name, given)} doesn't apply to {what}.")
        if self.hide_idle and self.grain == "choice":
            raise SleuthError("--hide-idle goes with --grain step, since only there is idleness drawn.")
        if needed := {"paths": not self.to and "--to ENDING", "belief": not self.fact and "--fact FACT"}.get(
            kind or ""
        ):
            raise SleuthError(f"The {kind} view needs {needed}.")
        by = [self.by] if isinstance(self.by, str) else self.by
        view = view if self.suffix in PICTURES else None
        return replace(self, view=view, by=by, grain="step" if self.hide_idle else self.grain)


def _option(name: str, given: object) -> str:
    negative = {"packed": "unpacked"}.get(name, f"no-{name}")
    return "--" + (negative if given is False else {"who": "as"}.get(name, name)).replace("_", "-")
