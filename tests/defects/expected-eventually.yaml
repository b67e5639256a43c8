# The player can leave without searching. In the twin, pacing for ever is no counterexample.
#> kind: failed expectation
#> subject: somebody searches
#> moves: [go porch, go street]
#> there: not hall.searched
#> ending: home
#> repair: {"when: 'adjacent(actor.at, to)'": "when: 'adjacent(actor.at, to) and hall.searched'"}
format: 1
title: Expected eventually
player: vale
properties:
  place: {searched: {type: bool}}
places:
  hall: {exits: {out: porch}}
  porch: {exits: {in: hall, out: street}}
  street: {}
characters:
  vale: {at: hall}
actions:
  pace: {}
  search: {when: actor.at == hall, do: hall.searched = true}
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
endings:
  home: {when: vale.at == street, outcome: win}
expect:
  somebody searches: {eventually: any(p.searched for p in place)}  # HERE
