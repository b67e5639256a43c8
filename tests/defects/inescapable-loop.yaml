# The cellar and the vault lead only to each other.
#> kind: inescapable loop
#> subject: go
#> moves: [go stairs, go cellar]
#> there: vale.at == cellar
#> menu: [go vault]
#> repair: {"{east: vault}": "{east: vault, up: stairs}"}
format: 1
title: Inescapable loop
player: vale
places:
  hall: {exits: {down: stairs, out: street}}
  stairs: {exits: {up: hall, down: cellar}}
  cellar: {exits: {east: vault}}
  vault: {exits: {west: cellar}}
  street: {}
characters:
  vale: {at: hall}
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}  # HERE
endings:
  home: {when: vale.at == street, outcome: win}
