# The clock runs out one move too soon. The nearest miss has the key, in the wrong place.
#> kind: unreached ending
#> subject: escaped
#> says: "`vale.at == street`"
#> moves: [take]
#> there: key.at == vale and vale.at != street
#> repair: {"turns: 3": "turns: 4", "turn == 3": "turn == 4"}
#> twin has: [point of no return]
format: 1
title: Unreached ending
player: vale
turns: 3
places:
  hall: {exits: {out: porch}}
  porch: {exits: {in: hall, out: street}}
  street: {exits: {in: porch}}
characters:
  vale: {at: hall}
things:
  key: {at: hall}
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
  take: {when: key.at == actor.at, do: key.at = actor}
endings:
  escaped: {when: [key.at == vale, vale.at == street], outcome: win}  # HERE
  dawn: {when: turn == 3, outcome: lose}
