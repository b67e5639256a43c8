# Nobody has any strength, so the second outcome has no weight.
#> kind: unused outcome
#> subject: heave 2
#> moves: [knock, heave]
#> there: happened(heave) and vale.strength == 0
#> ending: tired
#> repair: {"vale: {at: hall}": "vale: {at: hall, strength: 1}"}
format: 1
title: Unused outcome
player: vale
properties:
  character: {strength: {type: 0..2}}
places: {hall: {}}
characters:
  vale: {at: hall}
actions:
  knock: {}
  heave:
    when: happened(knock)
    outcomes:
      - {text: It holds.}
      - {weight: actor.strength, text: It gives.}  # HERE
endings:
  tired: {when: happened(heave), outcome: win}
