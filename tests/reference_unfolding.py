"""Writes out a world's shorthand, for the reference: named conditions and effects, settings and `like`.

An argument is put in as text, which is right unless it reads a property and lands under a `believes`.
"""

import ast
from copy import deepcopy
from itertools import count

from reference import conditions, entries, listed, statements

CONDITIONS = {"when", "goal", "keep", "until", "never", "incapacitated"}
VALUES = {"weight", "initiative", "actions", "shuffled", "sees", "hears", "guise", "lasts"}
BLOCKS = {"do", "hopes", "witnesses", "earshot"}
SECTIONS = ["cast", "actions", "roles", "rules", "constraints", "endings", "perception", "schedule"]


def expression(text):
    return ast.parse(text, mode="eval").body


def joined(parts):
    return parts[0] if len(parts) == 1 else ast.BoolOp(ast.And(), parts)


class Substitution(ast.NodeTransformer):
    def __init__(self, arguments):
        self.arguments = arguments

    def visit_Name(self, node):
        return deepcopy(self.arguments.get(node.id, node))


class Unfolding(ast.NodeTransformer):
    def __init__(self, world):
        self.conditions, self.effects = entries(world, "conditions"), entries(world, "effects")
        self.settings = entries(world, "settings")
        self.fresh = (ast.Name(f"loop_{n}") for n in count())

    def visit_Attribute(self, node):
        match node:
            case ast.Attribute(ast.Name("settings"), name):
                return ast.Constant(self.settings[name]["value"])
        return self.generic_visit(node)

    def visit_Name(self, node):
        return self.condition(node.id, []) if node.id in self.conditions else node

    def visit_Call(self, node):
        if node.func.id in self.conditions:
            return self.condition(node.func.id, node.args)
        return self.generic_visit(node)

    def visit_Expr(self, node):
        match node.value:
            case ast.Call(ast.Name("say")):
                return ast.Pass()
            case ast.Call(ast.Name(name), arguments):
                return self.effect(name, arguments)
        return self.effect(node.value.id, [])

    def condition(self, name, arguments):
        entry = self.conditions[name]
        entry = entry if isinstance(entry, dict) else {"when": entry}
        return self.visit(self.filled(joined(conditions(entry["when"])), entry, arguments))

    def effect(self, name, arguments):
        entry = self.effects[name]
        entry = entry if isinstance(entry, dict) else {"do": entry}
        return self.visit(self.filled(ast.Module(statements(entry["do"]), []), entry, arguments)).body

    def filled(self, body, entry, arguments):
        """The text with the arguments in place. Its loops get new names, so as not to capture theirs."""
        loops = [node for node in ast.walk(body) if isinstance(node, ast.For | ast.comprehension)]
        names = {loop.target.id: next(self.fresh) for loop in loops}
        for (name, type_), argument in zip((entry.get("with") or {}).items(), arguments, strict=True):
            names[name] = argument
            if isinstance(type_, str) and type_ != "bool" and ".." not in type_:
                names[name] = ast.Call(ast.Name("as_kind"), [argument, ast.Constant(type_)], [])
        return Substitution(names).visit(deepcopy(body))

    def value(self, text):
        return ast.unparse(self.visit(expression(text))) if isinstance(text, str) else text

    def block(self, texts):
        return ast.unparse(ast.fix_missing_locations(self.visit(ast.Module(deepcopy(statements(texts)), []))))

    def part(self, key, part):
        if key in ("text", "with"):
            return part
        if isinstance(part, dict):
            return {name: self.part(name, each) for name, each in part.items()}
        if key in BLOCKS:
            return self.block(part)
        if isinstance(part, list):
            return [self.part(key, each) for each in part]
        return self.value(part) if key in CONDITIONS | VALUES else part


def lineage(roles, name):
    """A role, the role that it is like, and so on."""
    return [name, *lineage(roles, roles[name]["like"])] if "like" in roles[name] else [name]


def unfolded(world):
    unfolding = Unfolding(world)
    world = world | {
        key: unfolding.part(key, world[key]) for key in [*SECTIONS, "incapacitated"] if key in world
    }
    roles = entries(world, "roles")
    world["roles"] = {
        name: {
            "wants": {
                (source, title): want
                for source in lineage(roles, name)
                for title, want in entries(roles[source], "wants").items()
            }
        }
        for name in roles
    }
    world["actions"] = entries(world, "actions")
    for action in world["actions"].values():
        if not action.get("passive") and action.get("by") != "director":
            able = [f"not ({each})" for each in listed(world.get("incapacitated"))]
            action["when"] = [*able, *listed(action.get("when"))]
        if by := set(listed(action.get("by"))):
            action["by"] = [name for name in roles if by & set(lineage(roles, name))] or ["director"]
    return world
