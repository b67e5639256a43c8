# Nobody can leave until the constraint has lapsed.
#> kind: unused constraint
#> subject: not too soon
#> says: nobody attempts
#> moves: []
#> there: turn < 3
#> repair: {"leave: {when: turn > 2}": "leave: {when: turn > 1}"}
format: 1
title: Unused constraint
player: vale
turns: 4
places: {hall: {}}
characters:
  vale: {at: hall}
actions:
  wait: {}
  leave: {when: turn > 2}
constraints:
  not too soon: {forbid: leave, when: turn < 3, instead: wait}  # HERE
endings:
  home: {when: happened(leave), outcome: win}
