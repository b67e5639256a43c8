# The poison works on the clock, where there is no attempt to undo.
#> kind: violation
#> subject: ada lives
#> moves: [wait, wait]
#> there: not ada.alive
#> last turn: [violation]
#> repair: {"do: ada.alive = false}\nconstraints": "do: boris.alive = false}\nconstraints"}
#> also: [unused outcome]
#> twin has: [unused outcome]
format: 1
title: Violation
player: vale
turns: 4
places: {hall: {}}
characters:
  vale: {at: hall}
  ada: {at: hall}
  boris: {at: hall}
actions:
  wait: {}
  hesitate: {by: director}
  stab: {when: ada.alive, do: ada.alive = false}
rules:
  poison: {when: turn == 3, do: ada.alive = false}
constraints:
  ada lives: {never: not ada.alive, instead: hesitate}  # HERE
endings:
  dawn: {when: turn == 4, outcome: win}
