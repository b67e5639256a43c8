# The line to blame is the blow, and not the move that the player happened to make before it.
#> kind: dead end
#> subject: go
#> moves: [go cellar]
#> there: not vale.alive
#> menu: []
#> repair: {"endings:": "endings:\n  killed: {when: not vale.alive, outcome: lose}"}
format: 1
title: Dead end by another hand
player: vale
places:
  hall: {exits: {down: cellar, out: street}}
  cellar: {}
  street: {}
characters:
  vale: {at: hall}
  ada: {at: cellar, role: killer}
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
  stab: {by: killer, when: vale.at == actor.at, do: vale.alive = false}  # HERE
roles:
  killer: {wants: {strike: {act: stab}}}
endings:
  home: {when: vale.at == street, outcome: win}
