# Once the letter is burnt the player can only give up. The twin says so at once.
#> kind: point of no return
#> subject: burn
#> moves: [take, burn]
#> there: letter.at == none
#> menu: [resign]
#> repair: {"{when: happened(resign),": "{when: happened(resign) or happened(burn),"}
format: 1
title: Point of no return
player: vale
places: {hall: {}}
characters:
  vale: {at: hall}
things:
  letter: {at: hall}
actions:
  take: {when: letter.at == hall, do: letter.at = actor}
  read: {when: letter.at == actor}
  burn: {when: letter.at == actor, do: letter.at = none}  # HERE
  resign: {}
endings:
  solved: {when: happened(read), outcome: win}
  beaten: {when: happened(resign), outcome: lose}
