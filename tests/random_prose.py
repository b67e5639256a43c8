"""Random texts in every form of docs/prose.md, which read whatever a world holds, secret or not."""

import json

from random_worlds import BOOL, NONE, Scope, tidy


def sort_of(value):
    return bool if value in BOOL else type(value)


class Writer:
    def __init__(self, author):
        self.author = author

    def phrase(self, scope, depth):
        author, deep = self.author, depth > 0
        form = author.weighted(words=1, name=2, pronoun=1, value=3, path=1, branch=2 * deep, variants=deep)
        objects = [name for name, values in scope.names.items() if values <= author.everything]
        name = author.pick(objects or sorted(author.everything))
        if form == "name":
            return author.pick([f"${name} stirs", f"${name} ${{{name}:is|are}} there"])
        if form == "pronoun":
            return f"${name}.{author.pick(['they', 'them', 'their'])} too"
        if form == "value":
            term = author.access(scope, author.pick(author.properties), 1)
            if len({sort_of(value) for value in term.values - NONE}) > 1:
                return "a muddle"  # A value of several sorts can't be told.
            term = author.belief(scope, term) if author.chance(0.2) else term
            return f"${{{tidy((author.number(scope, 1) if author.chance(0.2) else term).text)}}}"
        if form == "path":
            if scope.names.get(name) == author.members("place"):
                return f"by ${name}.way"
            return f"in ${author.pick(author.members('character|thing'))}.at"
        if form == "branch":
            tests = [f"{word} {tidy(author.condition(scope, 1))}" for word in ("if", "elif")]
            heads = [*tests[: author.pick([1, 1, 2])], *["else"] * author.chance(0.6)]
            return "".join(f"${{{head}}}{self.phrase(scope, depth - 1)}" for head in heads) + "${end}"
        if form == "variants":
            return f"${{one of}}{self.phrase(scope, 0)}${{or}}{self.phrase(scope, 0)}${{or}}a hush${{end}}"
        return author.pick(["a creak", "a sigh", "a draught"])

    def sentence(self, scope):
        return f"Then {self.phrase(scope, 1)}, and {self.phrase(scope, 1)}."

    def text(self, scope):
        return [self.sentence(scope) for _ in range(2)] if self.author.chance(0.25) else self.sentence(scope)

    def sides(self, scope, can_fail):
        author = self.author
        objects = [values for name, values in scope.names.items() if values <= author.everything]
        sides = ["witnesses", *["actor", "earshot"] * bool(objects), *["failed"] * can_fail]
        if sum(bool(values & author.members("character")) for values in objects[1:]) > (
            "actor" in scope.names and not objects[0] & author.members("character")
        ):
            sides.append("target")
        return {side: "" if author.chance(0.1) else self.text(scope) for side in author.some(sides, 1, 4)}

    def say(self, scope):
        arguments = [json.dumps(self.sentence(scope)) for _ in range(self.author.pick([1, 1, 2]))]
        if self.author.chance(0.4):
            arguments.append(f"to={self.author.someone(scope)}")
        return f"say({', '.join(arguments)})"

    def describe(self, world):
        """Give some of a world's objects a description, and some of its endings a text."""
        for section in ("places", "characters", "things", "endings"):
            for entry in world[section].values():
                if self.author.chance(0.5):
                    entry["text" if section == "endings" else "description"] = self.text(Scope({}))
