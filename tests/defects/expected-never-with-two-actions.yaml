# Ada must hit with both shots of one turn, once in a million, and then the clock heals the wounds.
#> kind: failed expectation
#> subject: only a scratch
#> moves: [wait, wait]
#> there: vale.wounds == 2
#> after the pause: vale.wounds == 0
#> forced: true
#> repair: {"do: vale.wounds += 1": "do: vale.wounds = 1"}
format: 1
title: Expected never with two actions
player: vale
turns: 3
schedule: {actions: 2}
properties:
  character: {wounds: {type: 0..2}}
places: {hall: {}}
characters:
  vale: {at: hall}
  ada: {at: hall, role: killer}
actions:
  wait: {}
  shoot:
    by: killer
    outcomes:
      - {weight: 999}
      - {weight: 1, do: vale.wounds += 1}
roles:
  killer: {wants: {kill: {act: shoot}}}
rules:
  heal: {fires: each turn, do: vale.wounds = 0}
endings:
  dawn: {when: turn == 3, outcome: win}
expect:
  only a scratch: {never: vale.wounds == 2}  # HERE
