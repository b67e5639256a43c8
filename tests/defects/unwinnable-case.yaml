# In one case, the key starts where the player can't go.
#> kind: unwinnable case
#> subject: spot = vault
#> moves: []
#> there: key.at == vault
#> also: [unused place]
#> repair: {"{east: study}": "{east: study, down: vault}"}
format: 1
title: Unwinnable case
player: vale
turns: 4
places:
  hall: {exits: {east: study}}
  study: {exits: {west: hall}}
  vault: {exits: {up: hall}}
characters:
  vale: {at: hall}
things:
  key: {}
cast:  # HERE
  with: {spot: place}
  when: spot != hall
  do: key.at = spot
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
endings:
  found: {when: key.at == vale.at, outcome: win}
  dawn: {when: turn == 4, outcome: lose}
