# The guard can always doze, so he never gets to the want that answers the alarm.
#> kind: unused want
#> subject: answer the alarm
#> says: earlier want
#> moves: [ring]
#> there: world.alarm
#> repair: {"rest: {act: doze}": "rest: {act: doze, when: not world.alarm}"}
format: 1
title: Unused want
player: vale
properties:
  world: {alarm: {type: bool}}
places: {hall: {}}
characters:
  vale: {at: hall}
  boris: {at: hall, role: guard}
actions:
  doze: {}
  ring: {do: world.alarm = true}
  shout: {when: world.alarm}
roles:
  guard:
    wants:
      rest: {act: doze}
      answer the alarm: {when: world.alarm, act: shout}  # HERE
endings:
  roused: {when: 'happened(shout, actor=vale)', outcome: win}
