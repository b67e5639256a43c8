"""Read behaviours as they are written, and find the parameters that they leave implicit."""

import ast
import difflib
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sleuth.world import limits, schema
from sleuth.world.clauses import Clauses
from sleuth.world.expressions import FALSE, TRUE, Expr, Param, all_of
from sleuth.world.lowering.definitions import argument, as_type
from sleuth.world.model import Action, Parameters, Written, as_written
from sleuth.world.problems import Mistake, suggest
from sleuth.world.properties import Sort, Type
from sleuth.world.references import word_for
from sleuth.world.scope import Scope
from sleuth.world.syntax import parse_condition
from sleuth.world.trees import Form, Step
from sleuth.world.vocabulary import RESERVED, canonical

_ONLY_FOR = {"until": Form.REPEAT, "times": Form.REPEAT, "interruptible": Form.SEQUENCE}
_A_TYPO = 0.75


class Playscript:
    """`named` has each named behaviour that has been read, or None where it has a problem."""

    def __init__(self, top: Clauses, given: Mapping[str, schema.Step], actions: Mapping[str, Action]) -> None:
        self._top, self._given = top, given
        self._callees: dict[str, Action | str] = {word_for(name): each for name, each in actions.items()}
        self.named: dict[str, Step | None] = {}
        self._calling: list[str] = []
        self._sizes: dict[Step, tuple[int, int]] = {}
        for name in given:
            with top.document.at("behaviours", name, key=True):
                if self._callees.setdefault(word_for(name), name) != name:
                    raise Mistake(
                        f"`{name}` is already an action or a behaviour", "give this one its own name"
                    )
        for name in given:
            self._behaviour(name)

    def whole(
        self, entry: Clauses, given: schema.Step, reach: Mapping[str, Type] | None = None
    ) -> Step | None:
        """A behaviour from its root. It is None if it has a problem, which has then been reported."""
        entry, names = entry.within().with_actor(), dict(reach or {})
        entry.bind(Parameters(names), limited=False)
        implicit: dict[str, Type] = {}
        for name, type_ in self._implied(entry, given, {*names}):
            earlier = implicit.setdefault(name, type_)
            if (shared := [each for each in earlier.values if each in type_.values]) and earlier.optional:
                implicit[name] = replace(earlier, values=tuple(shared))
        root = self._step(entry, given, names, implicit)
        if root and root.given:
            # A call's arguments are in the caller's names, so the caller must be a step too.
            return self._sized(
                Step(Form.SEQUENCE, "", root.spot, Parameters({}), Parameters(names), children=(root,))
            )
        return root

    def _behaviour(self, name: str) -> Step | None:
        if name in self._calling:
            through = " → ".join([*self._calling[self._calling.index(name) :], name])
            raise Mistake(f"`{name}` calls itself, without end ({through})", "use a `repeat` instead")
        if len(self._calling) > limits.BEHAVIOUR_DEPTH:
            raise _too_large()
        if name not in self.named:
            self._calling.append(name)
            try:
                step = self.whole(self._top.within("behaviours", name), self._given[name])
            finally:
                self._calling.pop()
            self.named[name] = step and self._sized(replace(step, name=name))
        return self.named[name]

    def _implied(self, entry: Clauses, given: schema.Step, declared: set[str]) -> Iterator[tuple[str, Type]]:
        """Each argument that is a name with no meaning yet, with its type there. A near miss is a typo."""
        declared, scope = declared | {*map(canonical, given.parameters)}, entry.scope
        for inner, child in _children(entry, given):
            yield from self._implied(inner, child, declared)
        with entry.document.at(*entry.path, "act"):
            for parameter, type_, node in self._call(entry, given.act)[1] if given.act else ():
                known = declared | RESERVED | scope.vocabulary.codes.keys() | scope.phrases.conditions.keys()
                if isinstance(node, ast.Name) and node.id not in known:
                    fitting = [
                        scope.vocabulary.spell(each, type_)
                        for each in type_.values
                        if type_.sort is Sort.SYMBOL
                    ]
                    alike = [each for each in (*fitting, *declared) if each[:1].lower() == node.id[0].lower()]
                    for meant in difflib.get_close_matches(
                        node.id, alike * (node.id != parameter), 1, _A_TYPO
                    ):
                        fix = f"did you mean `{meant}`? If it is a parameter, declare it under `with`"
                        offset = parse_condition(_as_call(given.act or ""))[1].start_of(node)
                        entry.document.report(
                            (*entry.path, "act"), f"nothing is called `{node.id}`", fix, offset
                        )
                    yield node.id, type_

    def _step(
        self, entry: Clauses, given: schema.Step, reach: Mapping[str, Type], implicit: Mapping[str, Type]
    ) -> Step | None:
        document, before = entry.document, len(entry.document.problems)
        # Each branch and each round finds its own values for what the whole doesn't mention.
        shared = _words(given, deep=given.selector is None and given.repeat is None)
        below = {name: each for name, each in implicit.items() if name not in shared}
        implicit = {name: each for name, each in implicit.items() if name in shared}
        own = Parameters({**entry.parameters(given.parameters).types, **implicit})
        entry.bind(own)
        names = Parameters({**reach, **own.types})
        forms = [each for each in Form if getattr(given, each) is not None]
        if len(forms) != 1:
            if entry.path not in document.spoilt_entries:
                keys = ", ".join(f"`{each}`" for each in Form)
                document.report(
                    entry.path,
                    f"a step has exactly one of {keys}",
                    "to do several things, list them under `sequence`",
                    key=True,
                )
            return None
        form, thinking = forms[0], _thinking(entry.scope)
        for key in (
            each for each, home in _ONLY_FOR.items() if each in given.model_fields_set and form is not home
        ):
            document.report(
                (*entry.path, key),
                f"`{key}` belongs to a `{_ONLY_FOR[key]}`",
                "move it, or remove it",
                key=True,
            )

        def conditions(key: str, written: list[str] | None) -> tuple[Written, ...]:
            return as_written(entry.requirements(key, written or [], thinking))

        children = self._within(entry, given, names, below)
        step = Step(
            form,
            given.name or "",
            entry.spot,
            own,
            names,
            tuple(implicit),
            when=conditions("when", given.when),
            lasting=conditions("while", given.lasting),
            test=conditions(
                *(("until", given.until) if form is Form.REPEAT else (form, given.goal or given.condition))
            ),
            children=tuple(filter(None, children)),
            interruptible=given.interruptible,
            times=given.times,
        )
        with document.at(*entry.path, form, key=form is not Form.ACT):
            whole = self._calling_on(entry, step, given.act) if given.act is not None else step
            if whole and all(children) and len(document.problems) == before:
                return self._checked(self._sized(whole))
        return None

    def _within(
        self, entry: Clauses, given: schema.Step, names: Parameters, implicit: Mapping[str, Type]
    ) -> list[Step | None]:
        """Several steps under `repeat` are one sequence."""
        if len(given.repeat or ()) < 2:
            return [self._step(inner, each, names.types, implicit) for inner, each in _children(entry, given)]
        entry, own = (
            entry.within(),
            Parameters({it: implicit[it] for it in implicit if it in _words(given, deep=True)}),
        )
        entry.bind(own)
        names = Parameters({**names.types, **own.types})
        steps = [self._step(inner, each, names.types, {}) for inner, each in _children(entry, given)]
        body = Step(
            Form.SEQUENCE, "", entry.spot, own, names, tuple(own.types), children=tuple(filter(None, steps))
        )
        return [self._sized(body) if all(steps) else None]

    def _checked(self, step: Step) -> Step:
        size, depth = self._sizes[step]
        if size > limits.BEHAVIOUR_STEPS or depth > limits.BEHAVIOUR_DEPTH:
            raise _too_large()
        if step.form is Form.REPEAT and not any(map(_can_act, step.children)):
            raise Mistake(
                "this would repeat for ever without acting", "put an action or a goal where it can be reached"
            )
        if step.form is not Form.ACT and not (step.children or step.test):
            raise Mistake(f"this `{step.form}` is empty", "fill it in, or remove it")
        bindings = [step.parameters.count, math.prod(len(each.values) for each in mentioned(step).values())]
        if max(bindings) > limits.BINDINGS:
            raise Mistake(f"its parameters have over {limits.BINDINGS:,} bindings", "use fewer parameters")
        return step

    def _sized(self, step: Step) -> Step:
        """Notes how many steps it unfolds to, and how deep, without unfolding it."""
        inner = [self._sizes.get(each, (1, 1)) for each in step.children]
        self._sizes[step] = 1 + sum(size for size, _ in inner), 1 + max((it for _, it in inner), default=0)
        return step

    def _calling_on(self, entry: Clauses, step: Step, text: str) -> Step | None:
        callee, pairs = self._call(entry, text)
        if callee is None:
            return None
        scope = replace(_thinking(entry.scope), source=parse_condition(_as_call(text))[1])
        arguments: dict[str, Expr] = {
            name: Param(name)
            for name, type_ in _explicit(callee).items()
            if name in step.names.types and step.names.types[name].sort is type_.sort
        }
        for name, type_, node in pairs:
            arguments[name] = as_type(argument(node, name, type_, scope), type_)[type_.sort].value
        if isinstance(callee, Action):
            return replace(step, name=step.name or text, action=callee, arguments=arguments)
        called = self._sized(replace(callee, name=text, given=arguments, spot=step.spot))
        if step.when or step.lasting or step.parameters.types or step.name:
            return replace(step, form=Form.SEQUENCE, children=(called,))
        return called

    def _call(
        self, entry: Clauses, text: str
    ) -> tuple[Action | Step | None, list[tuple[str, Type, ast.expr]]]:
        """What is called, and each argument with its parameter."""
        name = text.partition("(")[0].strip()
        if (found := self._callees.get(word_for(name))) is None:
            known = [each if isinstance(each, str) else each.name for each in self._callees.values()]
            first = name.partition(" ")[0]
            fix = (
                f"put its arguments in brackets, like `{first}(...)`"
                if first in self._callees
                else suggest(name, known)
            )
            raise Mistake(f"there is no action or behaviour called `{name}`", fix, unknown=name)
        if (callee := self._behaviour(found) if isinstance(found, str) else found) is None:
            return None, []
        if isinstance(callee, Action) and callee.by == frozenset():
            raise Mistake(f"only the director can have anyone `{name}`", "change its `by`")
        call, source = parse_condition(_as_call(text))
        explicit, types = _explicit(callee), callee.parameters.types
        usage = f"write it like `{name}({', '.join(explicit)})`, leaving out any at the end"
        if (
            not isinstance(call, ast.Call)
            or not isinstance(call.func, ast.Name)
            or len(call.args) > len(explicit)
        ):
            raise Mistake(
                f"`{name}` takes at most {len(explicit)} argument{'s' * (len(explicit) != 1)}", usage
            )
        nodes = dict(zip(explicit, call.args, strict=False))
        for each in call.keywords:
            if each.arg not in types or each.arg in nodes:
                source.fail(
                    each,
                    f"`{name}` has no parameter `{each.arg}` left to give",
                    suggest(str(each.arg), types, usage),
                )
            nodes[str(each.arg)] = each.value
        return callee, [(key, types[key], node) for key, node in nodes.items()]


def mentioned(step: Step) -> dict[str, Type]:
    """The names that a goal is written with."""
    words = {*re.findall(r"\w+", " ".join(each.text for each in step.test))} if step.form is Form.GOAL else ()
    return {name: each for name, each in step.names.types.items() if name in words}


def _words(given: schema.Step, *, deep: bool) -> set[str]:
    """In a step's own call and conditions or, if `deep`, in those of the steps within it too."""
    texts = [
        *given.when,
        *given.lasting,
        *given.until,
        *(given.goal or ()),
        *(given.condition or ()),
        given.act or "",
    ]
    inner = [*(given.sequence or ()), *(given.selector or ()), *(given.repeat or ())] if deep else []
    return {*re.findall(r"\w+", canonical(" ".join(texts)))}.union(
        *(_words(each, deep=True) for each in inner)
    )


def _as_call(text: str) -> str:
    """As Python can parse it, with every argument where it stood."""
    name, bracket, rest = text.partition("(")
    return "f" * len(name) + (bracket + rest or "()")


def _explicit(callee: Action | Step) -> dict[str, Type]:
    implicit = callee.implicit if isinstance(callee, Step) else ()
    return {name: each for name, each in callee.parameters.types.items() if name not in implicit}


def _children(entry: Clauses, given: schema.Step) -> Iterator[tuple[Clauses, schema.Step]]:
    for key in (Form.SEQUENCE, Form.SELECTOR, Form.REPEAT):
        yield from ((entry.within(key.value, n), each) for n, each in enumerate(getattr(given, key) or ()))


def _thinking(scope: Scope) -> Scope:
    return replace(scope.in_actors_mind(), only_own_beliefs=True)


def _can_act(step: Step) -> bool:
    """Nothing comes after a condition that settles its sequence or selector whatever the state."""
    if any(each.holds == FALSE for each in step.when + step.lasting) or step.form is Form.CONDITION:
        return False
    if step.form is Form.GOAL:
        return any(each.holds != TRUE for each in step.test)
    for child in step.children:
        if _can_act(child):
            return True
        sure = (
            all_of(each.holds for each in child.when + child.test) if child.form is Form.CONDITION else None
        )
        if sure == (TRUE if step.form is Form.SELECTOR else FALSE):
            break
    return step.form is Form.ACT


def _too_large() -> Mistake:
    limit = f"{limits.BEHAVIOUR_STEPS:,} steps or {limits.BEHAVIOUR_DEPTH} levels"
    return Mistake(f"this behaviour unfolds to over {limit}", "nest fewer behaviours")
