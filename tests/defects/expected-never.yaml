# Nothing keeps the player from the cellar before the lamp is taken.
#> kind: failed expectation
#> subject: not in the dark
#> moves: [go stairs, go cellar]
#> there: vale.at == cellar and lamp.at != vale
#> ending: down
#> repair: {"when: 'adjacent(actor.at, to)'": "when: 'adjacent(actor.at, to) and lamp.at == actor'"}
format: 1
title: Expected never
player: vale
places:
  hall: {exits: {east: porch, down: stairs}}
  porch: {exits: {down: stairs}}
  stairs: {exits: {up: hall, down: cellar}}
  cellar: {}
characters:
  vale: {at: hall}
things:
  lamp: {at: hall}
actions:
  take: {when: lamp.at == actor.at, do: lamp.at = actor}
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
endings:
  down: {when: vale.at == cellar, outcome: win}
expect:
  not in the dark: {never: [vale.at == cellar, lamp.at != vale]}  # HERE
