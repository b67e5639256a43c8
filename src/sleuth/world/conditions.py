"""Check an expression against the language's whitelist and types, and lower it to the core."""

import ast
from collections.abc import Collection
from dataclasses import replace

from sleuth.world import expressions as core
from sleuth.world import limits, values, walking
from sleuth.world.expressions import ACTOR, FALSE, TRUE, Const, Expr, Read
from sleuth.world.problems import suggest
from sleuth.world.properties import Property, Sort
from sleuth.world.scope import Reading, Scope
from sleuth.world.values import ABSENT, Value
from sleuth.world.vocabulary import KINDS, Vocabulary

_ORDERINGS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
_CONSTANTS = {"true": values.condition(TRUE), "false": values.condition(FALSE), "none": values.LITERAL_NONE}


def check_condition(node: ast.expr, scope: Scope) -> Expr:
    value = check(node, scope)
    if Sort.BOOL not in value.facets and value[Sort.SYMBOL].present == TRUE:
        scope.fail(node, f"this is {scope.describe(value)}, not a condition", "compare it with something")
    return value.truth


def check(node: ast.expr, scope: Scope) -> Value:
    if call := as_call(node, scope):
        return scope.phrases.conditions[ast.unparse(call.func)](call, scope)
    match node:
        case ast.Constant(value=bool() | None as constant):
            return _CONSTANTS[str(constant).lower()]
        case ast.Constant(value=int(whole)):
            return _number(Const(whole), [whole], node, scope)
        case ast.Constant(value=str(text)):
            scope.fail(node, "names take no quotes", f"write {text} without them")
        case ast.Name(id=name):
            return _name(name, node, scope)
        case ast.Subscript(value=ast.Attribute(value=who, attr="believes"), slice=believed):
            return _belief(who, believed, scope)
        case ast.Attribute(attr=name) if is_setting(node, scope):
            if name not in scope.phrases.settings:
                scope.fail(
                    node, f"there is no setting called `{name}`", suggest(name, scope.phrases.settings), name
                )
            return scope.phrases.settings[name]
        case ast.Attribute() | ast.Subscript():
            return values.whichever(read(target, exists, scope) for target, exists in targets(node, scope))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return values.condition(core.negation(check_condition(operand, scope)))
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            zero = values.number(FALSE, 0, 0)
            return calculate(
                "-" if isinstance(sign, ast.USub) else "+", zero, check(operand, scope), node, scope
            )
        case ast.BoolOp(op=join, values=parts):
            joined = core.all_of if isinstance(join, ast.And) else core.any_of
            return values.condition(joined([check_condition(part, scope) for part in parts]))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in SIGNS:
            return calculate(SIGNS[type(sign)], check(left, scope), check(right, scope), node, scope)
        case ast.BinOp(left=left, op=ast.FloorDiv(), right=right):
            divisor = check_number(right, scope)
            if not isinstance(divisor.value, Const) or divisor.value.value < 1:
                scope.fail(right, "`//` divides by a fixed number above 0", "write it like `total // 2`")
            return calculate("//", check(left, scope), Value({Sort.NUMBER: divisor}), node, scope)
        case ast.Compare(left=left, ops=signs, comparators=rights):
            links = zip([left, *rights], signs, rights, strict=False)
            return values.condition(core.all_of([_compare(*link, scope) for link in links]))
        case ast.IfExp(test=test, body=then, orelse=otherwise):
            return values.choose(check_condition(test, scope), check(then, scope), check(otherwise, scope))
        case ast.Call():
            return _call(node, scope)
        case ast.Tuple(elts=[_, *_]):
            scope.fail(
                node, "a comma can't join conditions", "join them with `and`, or list them one to a line"
            )
    fix = (
        "use names, whole numbers, properties, comparisons, `and`, `or`, `not`, `in`, `+`, `-`, `*` and `//`"
    )
    scope.fail(node, "this is not part of the world language", fix)


def is_setting(node: ast.expr, scope: Scope) -> bool:
    match node:
        case ast.Attribute(value=ast.Name(id="settings" as name)):
            return scope.in_library or not (name in scope.names or name in scope.vocabulary.codes)
    return False


def as_call(node: ast.expr, scope: Scope) -> ast.Call | None:
    """A use of a named condition, which needs no brackets if it has no parameters."""
    match node:
        case ast.Call(func=ast.Name(id=name)) if name in scope.phrases.conditions:
            return node
        case ast.Name(id=name) if name in scope.phrases.conditions:
            if name not in scope.names and name not in scope.vocabulary.codes:
                return ast.copy_location(ast.Call(node, [], []), node)
    return None


def targets(node: ast.expr, scope: Scope) -> list[tuple[Read, Expr]]:
    """What `x.p` or `x.p[y]` may mean, one for each kind of `x` that has it, and when that exists."""
    access, key_node = (node.value, node.slice) if isinstance(node, ast.Subscript) else (node, None)
    if not isinstance(access, ast.Attribute) or is_setting(access, scope):
        scope.fail(node, "only a property can stand here", "write it like `actor.at` or `actor.trust[ada]`")
    owner = check(access.value, scope)
    key = check(key_node, scope) if key_node else None
    found = []
    for held in _properties(access, owner, scope):
        exists = values.among(owner[Sort.SYMBOL], held.owners)
        if (held.per is None) != (key is None):
            continue
        if scope.supposing and scope.only_own_beliefs and held.known != "always":
            supposition(held, node, scope)
        if held.per and key:
            facet = key[held.per.sort]
            if facet is ABSENT or (held.keys and not any(option in facet.options for option in held.keys)):
                scope.fail(node, f"the key of `{held.name}` is {held.per.description}", "use one of those")
            exists = core.all_of([exists, values.among(facet, held.keys)])
            found.append((Read(held, _owner_if_keyed(owner, facet, held), facet.value), exists))
        else:
            found.append((Read(held, owner[Sort.SYMBOL].value), exists))
    if not found:
        message = "keeps one value per key" if key is None else "has no keys"
        scope.fail(
            node, f"`{access.attr}` {message}", f"write `{access.attr}{'[...]' if key is None else ''}`"
        )
    if sum(1 for _ in zip(walking.walk(found[0][0]), range(1000), strict=False)) == 1000:
        scope.fail(node, "this chain of properties is too long", "store a step of it in a property")
    return found


def _owner_if_keyed(owner: Value, key: values.Facet, held: Property) -> Expr:
    """A missing key reads 0, which must not be taken for the key 0 or false."""
    return core.choose(key.present if 0 in held.keys else TRUE, owner[Sort.SYMBOL].value, FALSE)


def _properties(access: ast.Attribute, owner: Value, scope: Scope) -> list[Property]:
    if access.attr == "believes":
        scope.fail(access, "`believes` needs to be told what", "write it like `ada.believes[knife.at]`")
    options, kinds = owner[Sort.SYMBOL].options, scope.vocabulary.kinds
    # With no things in the world, a parameter that is a thing has no options and never runs.
    empty = Sort.SYMBOL in owner.facets and not options
    owning = [kind for kind, members in kinds.items() if empty or any(code in members for code in options)]
    owning += ["thing"] if scope.in_library and not kinds["thing"] else []
    available = [held for held in scope.vocabulary.named_properties() if held.kind in owning]
    if found := [held for held in available if held.name == access.attr]:
        return found
    declare = (
        f"declare it under `properties: {available[0].kind}:`"
        if available
        else "declare it under `properties`"
    )
    fix = suggest(access.attr, (held.name for held in available), declare)
    scope.fail(access, f"{scope.describe(owner)} has no property `{access.attr}`", fix, access.attr)


def read(target: Read, exists: Expr, scope: Scope) -> Value:
    """A property's value in the scope's mind. The dead hold the defaults even of what they always knew."""
    held, mind = target.property, scope.mind
    if scope.named is not None:
        scope.named.append(target)
    always = held.known == "always" or (held.owner_knows and target.owner == mind)
    expr: Expr = target if always else replace(target, mind=mind)
    if mind is not None and not scope.thinking and (always or held.owner_knows):
        knows = core.any_of([core.Aware(mind), FALSE if always else core.Compare("!=", target.owner, mind)])
        expr = core.choose(knows, expr, core.choose(exists, Const(held.default), FALSE))
    if mind and (other := scope.supposing) and (supposed := scope.vocabulary.suppositions.get(held)):
        evident = core.any_of([core.Same(other, mind), core.Same(other, target.owner)])
        expr = core.choose(evident, expr, Read(supposed, target.owner, other, mind))
    return values.of_type(expr, held.type, core.Compare("!=", expr, FALSE) if held.type.optional else exists)


def supposition(held: Property, node: ast.expr, scope: Scope) -> Property:
    if held not in scope.vocabulary.suppositions:
        message = f"nobody keeps track of what others believe about `{held.name}`"
        scope.fail(node, message, f"add `supposed: {held}` to the top of the file")
    return scope.vocabulary.suppositions[held]


def believer(node: ast.expr, scope: Scope) -> values.Facet:
    who = check(node, scope)
    if not any(code in scope.vocabulary.characters for code in who[Sort.SYMBOL].options):
        scope.fail(node, f"this is {scope.describe(who)}, and only characters believe", "name a character")
    return who[Sort.SYMBOL]


def _belief(who_node: ast.expr, believed: ast.expr, scope: Scope) -> Value:
    inner = replace(scope, named=None)
    who = believer(who_node, inner)
    if scope.mind and who.value != scope.mind and scope.vocabulary.suppositions:
        # An actor who imagines its deed takes one mind's guess at another for its own.
        if scope.supposing and scope.reading is Reading.REAL:
            scope.fail(who_node, "beliefs about beliefs go only one level deep", "drop one `believes`")
        return Value(check(believed, replace(inner, supposing=who.value)).facets)
    if scope.only_own_beliefs and who.value != ACTOR:
        fix = "write `actor.believes[...]`, or let it guess by listing the property under `supposed`"
        scope.fail(who_node, "a character can't read another's mind when it chooses", fix)
    if scope.mind is not None:
        return Value(check(believed, inner).facets)
    value = check(believed, replace(inner, mind=who.value))
    return values.choose(values.among(who, scope.vocabulary.characters), value, Value())


def _name(name: str, node: ast.expr, scope: Scope) -> Value:
    vocabulary = scope.vocabulary
    if name in scope.names or name in _CONSTANTS:
        return scope.names.get(name) or _CONSTANTS[name]
    if name == "player" or name in vocabulary.codes:
        return values.symbol(scope.player if name == "player" else vocabulary.codes[name])
    if name == "turn":
        if vocabulary.clock is None:
            scope.fail(
                node, "there is no `turn` without a clock", "add `turns: 10` to the top of the file", "turns"
            )
        return values.of_type(Read(vocabulary.clock, Const(vocabulary.world)), vocabulary.clock.type)
    if name == "actor":
        scope.fail(node, "nobody is acting here", "only actions, wants and `forbid` have an `actor`", name)
    known = [*scope.names, *vocabulary.codes, *_CONSTANTS, "player", "turn", *scope.phrases.conditions]
    if owners := [held.kind for held in vocabulary.properties if held.name == name]:
        owner = "world" if owners[0] == "world" else f"some_{owners[0]}"
        scope.fail(node, f"`{name}` is a property, and needs its owner", f"write `{owner}.{name}`")
    scope.fail(
        node,
        f"nothing is called `{name}`",
        suggest(name, known, "declare it, or add it to a `with` or a list of words"),
        name,
    )


def _number(expr: Expr, ends: list[int], node: ast.AST, scope: Scope) -> Value:
    magnitude = max(map(abs, ends))
    if magnitude > limits.ARITHMETIC:
        scope.fail(node, f"this can grow past {limits.ARITHMETIC:,}", "use smaller numbers")
    scope.extent.magnitude = max(scope.extent.magnitude, magnitude)
    return values.number(expr, min(ends), max(ends))


def _as_number(value: Value, node: ast.AST, scope: Scope) -> values.Facet:
    if value.facets and Sort.NUMBER not in value.facets:
        fix = "to count a condition, write `1 if ... else 0`; to compare names, write `==`"
        scope.fail(node, f"a number is needed here, not {scope.describe(value)}", fix)
    return value[Sort.NUMBER]


def calculate(sign: str, left: Value, right: Value, node: ast.AST, scope: Scope) -> Value:
    one, other = _as_number(left, node, scope), _as_number(right, node, scope)
    ends = [core.ARITHMETIC[sign](a, b) for a in one.bounds for b in other.bounds]
    constant = isinstance(one.value, Const) and isinstance(other.value, Const)
    expr = core.Arithmetic(sign, one.value, other.value)
    return _number(Const(ends[0]) if constant and len(set(ends)) == 1 else expr, ends, node, scope)


def _compare(left_node: ast.expr, sign: ast.cmpop, right_node: ast.expr, scope: Scope) -> Expr:
    left = check(left_node, scope)
    if isinstance(sign, ast.Is | ast.IsNot):
        scope.fail(left_node, "`is` is not part of the world language", "write `==` or `!=`")
    if type(sign) in _ORDERINGS:
        right = _as_number(check(right_node, scope), right_node, scope)
        return core.compare(_ORDERINGS[type(sign)], _as_number(left, left_node, scope).value, right.value)
    items = [right_node]
    if isinstance(sign, ast.In | ast.NotIn):
        if isinstance(right_node, ast.Name) and right_node.id in KINDS:
            among = values.among(left[Sort.SYMBOL], scope.vocabulary.kinds[right_node.id])
            return among if isinstance(sign, ast.In) else core.negation(among)
        if not isinstance(right_node, ast.List | ast.Tuple):
            scope.fail(
                right_node, "`in` needs a list, or a kind", "write it like `x in [hall, study]`, or use `==`"
            )
        items = right_node.elts
    equal = core.any_of([_equal(left, check(item, scope), item, scope) for item in items])
    return equal if isinstance(sign, ast.Eq | ast.In) else core.negation(equal)


def _equal(left: Value, right: Value, node: ast.expr, scope: Scope) -> Expr:
    shared = left.facets.keys() & right.facets.keys()
    if left.facets and right.facets and shared <= {Sort.SYMBOL}:
        one, other = left[Sort.SYMBOL].options, right[Sort.SYMBOL].options
        # A library's comparison may be of use only where there are things.
        idle = scope.in_library and not scope.vocabulary.things
        if not (shared and (idle or could_match(one, other, scope.vocabulary))):
            wider = one if len(one) > len(other) else other
            fix = suggest(
                ast.unparse(node),
                (scope.vocabulary.ids[code] for code in wider if shared),
                "compare like with like",
            )
            scope.fail(
                node,
                f"this compares {scope.describe(left)} with {scope.describe(right)} that it can never equal",
                fix,
            )
    return values.equal(left, right)


def could_match(one: Collection[int], other: Collection[int], vocabulary: Vocabulary) -> bool:
    """Two sets of symbols overlap, or are two names of one kind, as in `player == ada`."""
    if len(one) == len(other) == 1:
        return vocabulary.categories[min(one)] == vocabulary.categories[min(other)]
    return not one or not other or not set(one).isdisjoint(other)


def _call(node: ast.Call, scope: Scope) -> Value:
    match node:
        case ast.Call(func=ast.Name(id="adjacent"), args=[_, _], keywords=[]):
            ends = [check(argument, scope) for argument in node.args]
            for argument, end in zip(node.args, ends, strict=True):
                places = scope.vocabulary.places
                if places and not any(code in places for code in end[Sort.SYMBOL].options):
                    scope.fail(argument, f"this is {scope.describe(end)}, not a place", "perhaps add `.at`")
            return values.condition(core.Adjacent(ends[0][Sort.SYMBOL].value, ends[1][Sort.SYMBOL].value))
        case ast.Call(
            func=ast.Name(id="any" | "all" | "count" as function),
            args=[ast.GeneratorExp() as body],
            keywords=[],
        ):
            return _quantify(function, body.elt, body.generators, replace(scope, named=None))
        case ast.Call(func=ast.Name(id="max" | "min" | "sum" as function), args=[_, *_], keywords=[]):
            return _gathered(function, node, replace(scope, named=None))
        case ast.Call(func=ast.Name(id="adjacent")):
            scope.fail(node, "`adjacent` takes two places", "write it like `adjacent(actor.at, to)`")
        case ast.Call(func=ast.Name(id="any" | "all" | "count" as function)):
            scope.fail(
                node, f"`{function}` takes a `for`", f"write it like `{function}(c.alive for c in character)`"
            )
    name = ast.unparse(node.func)
    if name in scope.phrases.effects:
        scope.fail(node, f"`{name}` is an effect, and has no value", "give it a line of its own under `do`")
    known = (
        "adjacent",
        "any",
        "all",
        "count",
        "max",
        "min",
        "sum",
        *scope.phrases.conditions,
        *scope.phrases.effects,
    )
    scope.fail(node, f"there is no such function as `{name}`", suggest(name, known), name)


def check_number(node: ast.expr, scope: Scope) -> values.Facet:
    return _as_number(check(node, scope), node, scope)


def _gathered(function: str, call: ast.Call, scope: Scope) -> Value:
    """The greatest, least or sum of some numbers, or of those that a `for` gives. Of none, it is 0."""
    match call.args:
        case [ast.GeneratorExp(elt=body, generators=[loop])]:
            inner, name, type_ = scope.looping(loop.target, loop.iter)
            each, test = check_number(body, inner), core.all_of(check_condition(it, inner) for it in loop.ifs)
            bindings = [{name: Const(value)} for value in type_.values]
            numbers = [replace(each, value=walking.substituted(each.value, it)) for it in bindings]
            applies = [walking.substituted(test, it) for it in bindings]
        case _:
            numbers = [check_number(argument, scope) for argument in call.args]
            applies = [TRUE] * len(numbers)
    ends = [end for number in numbers for end in number.bounds] + [0] * (TRUE not in applies)
    if function == "sum":
        ends = [sum(pick(0, *number.bounds) for number in numbers) for pick in (min, max)]
    neutral = Const({"max": min(ends), "min": max(ends), "sum": 0}[function])
    terms = [core.choose(it, number.value, neutral) for it, number in zip(applies, numbers, strict=True)]
    whole = core.folded("+" if function == "sum" else function, terms)
    return _number(core.choose(core.any_of(applies), whole, FALSE), ends, call, scope)


def _quantify(
    function: core.Quantifier, body: ast.expr, loops: list[ast.comprehension], scope: Scope
) -> Value:
    if len(loops) > 1:
        scope.fail(
            loops[1].target, f"`{function}` takes one `for`", "put one `any`, `all` or `count` inside another"
        )
    inner, name, type_ = scope.looping(loops[0].target, loops[0].iter)
    applies = core.all_of([check_condition(test, inner) for test in loops[0].ifs])
    holds = check_condition(body, inner)
    each = (
        core.any_of([core.negation(applies), holds]) if function == "all" else core.all_of([applies, holds])
    )
    expr = (
        core.Quantify(function, name, type_.values, each) if type_.values else Const(int(function == "all"))
    )
    return (
        _number(expr, [0, len(type_.values)], body, scope) if function == "count" else values.condition(expr)
    )
