"""The tree of every command tried. It holds no state, so it outlives edits to the world."""

from dataclasses import dataclass, field

from sleuth.story.commands import Command


@dataclass(eq=False, repr=False)
class Knot:
    """A point in the tree, and the command that led there. `onward` is the child last visited.

    A remark is a playtester's note, or an expression that the author looked at.
    """

    number: int
    parent: "Knot | None" = None
    command: Command | None = None
    children: list["Knot"] = field(default_factory=list)
    onward: "Knot | None" = None
    remarks: list[str | Command] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        return [each for each in self.remarks if isinstance(each, str)]

    def line(self) -> list["Knot"]:
        """The knots from the start to this one."""
        backwards = [self]
        while parent := backwards[-1].parent:
            backwards.append(parent)
        return backwards[::-1]

    def child(self, command: Command) -> "Knot | None":
        return next((each for each in self.children if each.command == command), None)


class Skein:
    """Knots are numbered as they are made, and the start is 0."""

    def __init__(self) -> None:
        self.knots = [Knot(0)]

    @property
    def start(self) -> Knot:
        return self.knots[0]

    def grow(self, parent: Knot, command: Command) -> Knot:
        """The knot that a command leads to, which is new unless it was tried there before."""
        if (knot := parent.child(command)) is None:
            self.knots.append(knot := Knot(len(self.knots), parent, command))
            parent.children.append(knot)
        parent.onward = knot
        return knot
