# Ada's theft is vetoed in the middle of the turn, and nothing is done in its place.
#> kind: no counter-action
#> subject: not too soon
#> says: no `instead`
#> moves: [wait, wait]
#> there: key.at == hall and turn == 2
#> after the pause: turn == 3
#> last turn: [veto]
#> repair: {"when: turn < 3}": "when: turn < 3, instead: wait}"}
format: 1
title: No counter action
player: vale
turns: 4
places: {hall: {}}
characters:
  vale: {at: hall}
  ada: {at: hall, role: thief}
things:
  key: {at: hall}
actions:
  wait: {}
  steal: {by: thief, when: turn > 1, do: key.at = actor}
roles:
  thief: {wants: {greed: {act: steal}}}
constraints:
  not too soon: {forbid: steal, when: turn < 3}  # HERE
endings:
  dawn: {when: turn == 4, outcome: win}
