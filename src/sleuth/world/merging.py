"""Lay one file over those that it includes: what it removes, overrides, adds to and puts where."""

from dataclasses import replace

from sleuth.world import schema
from sleuth.world.problems import Problem, suggest
from sleuth.world.yaml_file import Node, Path

ALSO = "also "
PLACING = ("before", "after")

# The earlier entry wins in these, so what is new, and more particular, goes first.
_RANKED = {"actions", "rules", "constraints", "endings", "quips", "clues", "reactions", "interventions"}
ADDABLE = {"when", "do", "by", "aliases", "believes", "witnesses", "earshot", "instead", "forbid", "hopes"}
ADDABLE |= {"knowledge", "supposed", "incapacitated"}
_DEFINITIONS = {"conditions": schema.NamedCondition.short_for, "effects": schema.NamedEffect.short_for}
_NAME_ACTIONS = ("act", "forbid", "instead")
_NOT_INHERITED = {"format", "title"}


def is_ranked(path: Path) -> bool:
    return (len(path) == 1 and path[0] in _RANKED) or (path[::2] == ("roles", "wants") and len(path) == 3)


def _is_given_whole(path: Path) -> bool:
    """A tree, a curve and the order of a named condition's parameters can't be laid over another."""
    is_tree = path[:-1] == ("behaviours",) or (path[-1:] == ("behaviour",) and path[0] != "properties")
    return is_tree or path == ("tension", "curve") or path[::2] in [(each, "with") for each in _DEFINITIONS]


class Merger:
    """`touched` has what each file removed or overrode, by path."""

    def __init__(self) -> None:
        self.root: Node | None = None
        self.problems: list[Problem] = []
        self.touched: dict[Path, Node] = {}

    def lay(self, over: Node, *, is_own: bool) -> None:
        if not isinstance(over.value, dict):
            self.root = over
            return
        left_out = {"include", "remove", *(() if is_own else _NOT_INHERITED)}
        for removal in over.listed("remove"):
            self._remove(removal)
        entries = {name: each for name, each in over.entries.items() if name not in left_out}
        self.root = self._merged(self.root, replace(over, value=entries), ())

    def _merged(self, under: Node | None, over: Node, path: Path) -> Node:
        if under is not None and over.value is None:
            return under
        if under is not None and path[:-1] == ("dialogue",):
            return replace(over, value=[*over.items, *under.items])
        if under is not None and (under.entries or over.entries):
            under, over = _in_full(under, path), _in_full(over, path, is_over=True)
        if under is not None and path:
            self.touched[path] = over
        if not isinstance(over.value, dict) or _is_given_whole(path):
            return over
        entries, ranked = dict(under.entries) if under else {}, is_ranked(path)
        new, placings, additions = [], [], []
        for name, each in over.entries.items():
            # Under `properties`, and where entries are listed, a key is a name of the author's.
            if (
                name.startswith(ALSO)
                and name.removeprefix(ALSO) in ADDABLE
                and not ranked
                and path[:1] != ("properties",)
            ):
                additions.append((name.removeprefix(ALSO), each))
                continue
            if ranked and (placed := [key for key in PLACING if key in each.entries]):
                placings += [(name, key, each.entries[key]) for key in placed]
                each = replace(
                    each, value={key: part for key, part in each.entries.items() if key not in placed}
                )
            new += [name] * (name not in entries)
            entries[name] = self._merged(entries.get(name), each, (*path, name))
        for key, more in additions:
            if under is None:
                problem = (
                    "nothing of this name is included to add to",
                    f"check the entry's name, or write `{key}`",
                )
                self.problems.append(Problem(more.spot(key=True), *problem))
            self.touched[(*path, key)] = more
            entries[key] = replace(more, value=[*(entries[key].items if key in entries else ()), *more.items])
        order = list(dict.fromkeys([*new, *entries] if ranked else entries))
        for name, side, other in placings:
            self._place(order, name, side, other)
        # An entry stays where it was first written, unless it is the whole file.
        return replace(
            under if under and under.entries and path else over, value={name: entries[name] for name in order}
        )

    def _place(self, order: list[str], name: str, side: str, other: Node) -> None:
        others = [each for each in order if each != name]
        if not isinstance(other.value, str) or other.value not in others:
            fix = suggest(str(other.value), others)
            self.problems.append(Problem(other.spot(), f"this list has no such entry to go {side}", fix))
            return
        others.insert(others.index(other.value) + (side == "after"), name)
        order[:] = others

    def _remove(self, removal: Node) -> None:
        path = (
            tuple(part.strip() for part in removal.value.split("."))
            if isinstance(removal.value, str)
            else ("",)
        )
        node = self.root
        for part in path:
            if node is None or part not in node.entries:
                usual = "write the path to an included entry, like `actions.wait`"
                fix = suggest(part, node.entries if node else (), usual)
                offset = str(removal.value).rfind(part)
                self.problems.append(
                    Problem(removal.spot(offset), f"no included file has `{part}` there", fix)
                )
                return
            node = node.entries[part]
        assert self.root
        self.touched[path], self.root = removal, _without(self.root, path)
        if len(path) == 2 and path[0] in ("actions", "roles"):
            self.root = _forgetting(self.root, path[1], ("by",) if path[0] == "roles" else _NAME_ACTIONS)


def _in_full(node: Node, path: Path, *, is_over: bool = False) -> Node:
    """A short form as the mapping that it stands for. But a plain text replaces all the sides of another."""
    key = {**_DEFINITIONS, "settings": schema.Setting.short_for}.get(str(path[0])) if len(path) == 2 else None
    if path == ("tension",):
        key = schema.Tension.short_for
    if path[-1:] == ("text",) and not is_over:
        key = "otherwise" if path[0] == "properties" else schema.Texts.short_for
    return (
        replace(node, value={key: node})
        if key and node.value is not None and not isinstance(node.value, dict)
        else node
    )


def _without(node: Node, path: tuple[str, ...]) -> Node:
    entries = dict(node.entries)
    if path[1:]:
        entries[path[0]] = _without(entries[path[0]], path[1:])
    else:
        del entries[path[0]]
    return replace(node, value=entries)


def _forgetting(node: Node, name: str, keys: tuple[str, ...], path: Path = ()) -> Node:
    """Without any mention of a removed action or role. A want or constraint that was only about it goes."""
    entries = {}
    for key, each in node.entries.items():
        if key in keys and is_ranked(path[:-1]) and name in (item.value for item in each.items):
            each = replace(each, value=[item for item in each.items if item.value != name])
        elif each.entries:
            each = _forgetting(each, name, keys, (*path, key))
        subjects = [each.entries[part].value for part in ("act", "forbid") if part in each.entries]
        if not (is_ranked(path) and [] in subjects):
            entries[key] = each
    return replace(node, value=entries)
