"""What the player's character has heard of, which is all that a refusal or a completion may name."""

from functools import lru_cache

from sleuth.story.moments import Moment
from sleuth.world.properties import NONE, Sort


@lru_cache(maxsize=4)
def acquaintance(moment: Moment) -> frozenset[int]:
    """The map, what is in sight, what the menu offers, and whatever figures in a belief.

    What everyone has always known, such as that a trunk is too heavy to lift, introduces nobody.
    """
    world, vocabulary = moment.world, moment.world.vocabulary
    known = {
        moment.player,
        *vocabulary.places,
        *moment.scene.objects,
        *(each.source for each in moment.notebook.entries),
    }
    beliefs = zip(
        vocabulary.variables, moment.mind(moment.player), world.scenery.starting_values, strict=True
    )
    for (held, owner, key), value, start in beliefs:
        if value != (start if held.known == "always" else held.default) and not held.spelling:
            known.add(owner)
            known.add(value if held.type.sort is Sort.SYMBOL else NONE)
            known.add(key if held.per and held.per.sort is Sort.SYMBOL else NONE)
    for action, binding in map(world.choice, moment.menu):
        known.update(
            binding[name] for name, each in action.parameters.types.items() if each.sort is Sort.SYMBOL
        )
    return frozenset(known - {NONE})
