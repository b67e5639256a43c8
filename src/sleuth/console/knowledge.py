"""What the player's character has heard of, which is all that a refusal or a completion may name."""

from functools import lru_cache

from sleuth.story.moments import Moment
from sleuth.world.properties import NONE, Sort


@lru_cache(maxsize=4)
def acquaintance(moment: Moment) -> frozenset[int]:
    """The map, what is in sight, what the menu offers, and whatever figures in a belief."""
    world, vocabulary = moment.world, moment.world.vocabulary
    known = {moment.player, *vocabulary.places, *dict(moment.scene)}
    for (held, owner, key), value in zip(vocabulary.variables, moment.mind(moment.player), strict=True):
        if value != held.default:
            known.add(owner)
            known.add(value if held.type.sort is Sort.SYMBOL else NONE)
            known.add(key if held.per and held.per.sort is Sort.SYMBOL else NONE)
    for action, binding in map(world.choice, moment.menu):
        known.update(
            binding[name] for name, each in action.parameters.types.items() if each.sort is Sort.SYMBOL
        )
    return frozenset(known - {NONE})
