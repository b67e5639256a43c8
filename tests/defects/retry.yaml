# A failure teaches nothing that is inside `any`, so Ada never learns that the door is bolted.
#> kind: retry
#> subject: ada
#> moves: [wait, wait]
#> there: hall.bolted and not ada.believes[hall.bolted] and turn == 2
#> after the pause: turn == 3
#> last turn: [failure]
#> repair: {"not any(p.bolted for p in place)": "not hall.bolted"}
format: 1
title: Retry
player: vale
turns: 4
properties:
  place: {bolted: {type: bool, known: secret}}
places:
  hall: {bolted: true}
characters:
  vale: {at: hall}
  ada: {at: hall, role: thief}
actions:
  wait: {}
  unbolt: {do: hall.bolted = false}
  force:
    by: thief
    when:
      - actor.at == hall
      - not any(p.bolted for p in place)  # HERE
roles:
  thief: {wants: {get in: {act: force}}}
endings:
  dawn: {when: turn == 4, outcome: win}
