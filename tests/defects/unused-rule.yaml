# The story ends before the storm is due.
#> kind: unused rule
#> subject: storm
#> says: "`turn == 4`"
#> moves: [open]
#> there: world.ajar and turn < 4
#> repair: {"turn == 4]": "turn == 2]"}
format: 1
title: Unused rule
player: vale
turns: 4
properties:
  world: {ajar: {type: bool}}
places: {hall: {}}
characters:
  vale: {at: hall}
actions:
  wait: {}
  open: {do: world.ajar = true}
rules:
  storm: {when: [world.ajar, turn == 4], text: Rain blows in.}  # HERE
endings:
  dawn: {when: turn == 3, outcome: win}
