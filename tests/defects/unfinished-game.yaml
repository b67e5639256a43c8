# Some games fall into the pit and stay there. A sample can't prove that there is no way out.
#> kind: unfinished game
#> command: playtest
#> subject: ""
#> moves: 200
#> there: world.fallen
#> repair: {"when: not world.fallen, do: world.home": "do: world.home"}
format: 1
title: Unfinished game
player: vale
properties:
  world: {fallen: {type: bool}, home: {type: bool}}
places:
  hall: {}
characters:
  vale: {at: hall}
actions:
  jump: {do: world.fallen = true}  # HERE
  leave: {when: not world.fallen, do: world.home = true}
endings:
  home: {when: world.home, outcome: win}
