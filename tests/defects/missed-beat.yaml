# The letter can come only once the player is in, and the player may stay out.
#> kind: missed beat
#> subject: the letter comes
#> moves: [wait, wait]
#> there: not world.delivered
#> last turn: [violation]
#> repair: {"when: vale.at == hall, do": "do"}
format: 1
title: Missed Beat
player: vale
turns: 4
properties: {world: {delivered: {type: bool}}}
places: {porch: {}, hall: {}}
characters:
  vale: {at: porch}
actions:
  wait: {}
  enter: {do: actor.at = hall}
beats:
  the letter comes: {when: world.delivered, by: 3}  # HERE
interventions:
  the postman: {when: vale.at == hall, do: world.delivered = true}
endings:
  dawn: {when: turn == 4, outcome: win}
