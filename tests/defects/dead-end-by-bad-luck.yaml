# Once in a thousand times, the ladder breaks and leaves the player where there is no exit.
#> kind: dead end
#> subject: climb
#> moves: [climb]
#> there: vale.at == pit
#> menu: []
#> forced: true
#> repair: {"when: actor.at == hall": "when: actor.at != roof"}
format: 1
title: Dead end by bad luck
player: vale
places: {hall: {}, roof: {}, pit: {}}
characters:
  vale: {at: hall}
actions:
  climb:  # HERE
    when: actor.at == hall
    outcomes:
      - {weight: 999, do: actor.at = roof}
      - {weight: 1, do: actor.at = pit}
endings:
  up: {when: vale.at == roof, outcome: win}
