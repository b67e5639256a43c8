# The player may accuse before the search.
#> kind: lucky guess
#> subject: solved
#> moves: [knock, accuse Ada]
#> there: world.accused == world.killer and not happened(search)
#> ending: solved
#> repair: {"who != actor and happened(knock)": "who != actor and happened(search)"}
format: 1
title: Lucky guess
player: vale
properties:
  world:
    killer: {type: character, known: secret}
    accused: {type: character}
places: {hall: {}}
characters: {vale: {at: hall}, ada: {at: hall}, boris: {at: hall}}
cast:
  with: {culprit: character}
  when: culprit != player
  do: world.killer = culprit
  mystery: culprit
actions:
  knock: {when: not happened(knock)}
  search: {when: happened(knock) and not happened(search), text: A glove of $world.killer.}
  accuse: {with: {who: character}, when: who != actor and happened(knock), do: world.accused = who}
endings:
  solved: {when: world.accused == world.killer, outcome: win}  # HERE
  wrong: {when: world.accused != none, outcome: lose}
