# There is an `instead`, but it needs the key, which the player may have dropped.
#> kind: no counter-action
#> subject: stay in
#> says: none of its counter-actions
#> moves: [drop, leave]
#> there: key.at == hall
#> last turn: [veto]
#> paused: true
#> repair: {"instead: jingle": "instead: [jingle, sleep]"}
#> also: [unused outcome]
#> twin has: [unused outcome]
format: 1
title: No counter action possible
player: vale
places: {hall: {}}
characters:
  vale: {at: hall}
things:
  key: {at: vale}
actions:
  leave: {}
  drop: {when: key.at == actor, do: key.at = hall}
  sleep: {}
  jingle: {by: director, when: key.at == actor}
constraints:
  stay in: {forbid: leave, instead: jingle}  # HERE
endings:
  dawn: {when: happened(sleep), outcome: win}
