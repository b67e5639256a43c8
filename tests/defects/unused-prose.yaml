# The player knocks only once, so the second wording is never told.
#> kind: unused prose
#> subject: Again.
#> moves: [knock]
#> there: world.knocks == 1
#> ending: answered
#> repair: {"world.knocks == 1": "world.knocks == 2"}
format: 1
title: Unused prose
player: vale
properties:
  world: {knocks: {type: 0..2}}
places: {hall: {}}
characters:
  vale: {at: hall}
actions:
  knock:
    do: world.knocks += 1
    text: |
      ${if world.knocks < 2}Silence.
      ${else}Again.${end}  # HERE
endings:
  answered: {when: world.knocks == 1, outcome: win}
