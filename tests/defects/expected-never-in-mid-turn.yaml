# Ada opens the safe and Boris shuts it, so it is never open when the player chooses.
#> kind: failed expectation
#> subject: the safe stays shut
#> moves: [wait, wait]
#> there: world.open
#> after the pause: not world.open
#> repair: {"when: turn == 2, do: world.open = true": "when: turn == 2, do: world.peeked = true",
#>   "when: world.open,": "when: world.peeked,"}
format: 1
title: Expected never in mid turn
player: vale
turns: 4
properties:
  world: {open: {type: bool}, peeked: {type: bool}}
places: {hall: {}}
characters:
  vale: {at: hall}
  ada: {at: hall, role: thief}
  boris: {at: hall, role: guard}
actions:
  wait: {}
  pry: {by: thief, when: turn == 2, do: world.open = true}
  shut: {by: guard, when: world.open, do: world.open = false}
roles:
  thief: {wants: {steal: {act: pry}}}
  guard: {wants: {tidy: {act: shut}}}
endings:
  dawn: {when: turn == 4, outcome: win}
expect:
  the safe stays shut: {never: world.open}  # HERE
