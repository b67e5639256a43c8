# Each of Ada's goals undoes the other.
#> kind: shuttle
#> subject: ada
#> says: to and fro
#> moves: [wait, wait, wait]
#> there: ada.at == study and turn == 3
#> after the pause: turn == 4
#> repair: {"read: {goal:": "read: {keep:"}
#> also: [unused place, unused place]
#> twin has: [unused want, unused place, unused place]
format: 1
title: Shuttle
player: vale
turns: 5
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
      read: {goal: actor.at == study}  # HERE
      eat: {goal: actor.at == kitchen}
endings:
  dawn: {when: turn == 5, outcome: win}
