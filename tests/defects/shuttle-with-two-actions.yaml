# Ada goes there and back in one turn, and there again in the next.
#> kind: shuttle
#> subject: ada
#> moves: [wait, wait, wait, wait]
#> there: turn == 2
#> after the pause: turn == 3
#> repair: {"pace: {act: go}": "pace: {act: go, when: actor.at == kitchen}"}
#> also: [unused place, unused place]
#> twin has: [unused place, unused place]
format: 1
title: Shuttle with two actions
player: vale
turns: 4
schedule: {actions: 2}
places:
  hall: {}
  kitchen: {exits: {east: study}}
  study: {exits: {west: kitchen}}
characters:
  vale: {at: hall}
  ada: {at: kitchen, role: guest}
actions:
  wait: {}
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
roles:
  guest:
    wants:
      pace: {act: go}  # HERE
endings:
  dawn: {when: turn == 4, outcome: win}
