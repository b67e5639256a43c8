# Ada hums only where the player can't see her.
#> kind: unused prose
#> subject: $actor hums.
#> moves: [wait]
#> there: ada.at != vale.at
#> repair: {"ada: {at: attic": "ada: {at: hall"}
#> also: [unused place]
#> twin has: [unused place]
format: 1
title: Unused prose off stage
player: vale
places: {hall: {}, attic: {}}
characters:
  vale: {at: hall}
  ada: {at: attic, role: guest}
actions:
  wait: {}
  leave: {}
  hum:
    by: guest
    text: $actor hums.  # HERE
roles:
  guest: {wants: {pass the time: {act: hum}}}
endings:
  home: {when: happened(leave), outcome: win}
