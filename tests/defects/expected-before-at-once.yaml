# To come true at the same instant is not to come earlier.
#> kind: failed expectation
#> subject: a warning first
#> moves: [shoot]
#> there: world.warned and world.shot
#> ending: closed
#> repair: {"  shoot:\n": "  shoot:\n    when: world.warned\n"}
format: 1
title: Expected before at once
player: vale
properties:
  world: {warned: {type: bool}, shot: {type: bool}}
places: {hall: {}}
characters:
  vale: {at: hall}
actions:
  warn: {do: world.warned = true}
  shoot:
    do: [world.warned = true, world.shot = true]
endings:
  closed: {when: world.shot, outcome: win}
expect:
  a warning first: {first: world.warned, before: world.shot}  # HERE
