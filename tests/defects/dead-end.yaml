# The fall kills the player, and no ending says so.
#> kind: dead end
#> subject: leap
#> moves: [go roof, leap]
#> there: not vale.alive
#> menu: []
#> repair: {"endings:": "endings:\n  fallen: {when: not vale.alive, outcome: lose}"}
format: 1
title: Dead end
player: vale
places:
  hall: {exits: {up: roof, out: street}}
  roof: {exits: {down: hall}}
  street: {}
characters:
  vale: {at: hall}
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
  leap: {when: actor.at == roof, do: actor.alive = false}  # HERE
endings:
  home: {when: vale.at == street, outcome: win}
