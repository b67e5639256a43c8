# A sample misses the jackpot. That is only advice, for the ending can be reached.
#> kind: unseen ending
#> command: playtest
#> subject: jackpot
#> also: [unused outcome]
#> moves: [spin]
#> there: world.prize == 2
#> ending: jackpot
#> forced: true
#> repair: {"weight: 999999": "weight: 1"}
format: 1
title: Unseen ending
player: vale
properties:
  world: {prize: {type: 0..2}}
places: {hall: {}}
characters:
  vale: {at: hall}
actions:
  spin:
    outcomes:
      - {weight: 999999, do: world.prize = 1}
      - {weight: 1, do: world.prize = 2}
endings:
  jackpot: {when: world.prize == 2, outcome: win}  # HERE
  pennies: {when: world.prize == 1}
