# The search shows nothing of the culprit.
#> kind: unfair mystery
#> subject: culprit
#> also: [only a guess]
#> moves: [knock, search]
#> there: happened(search) and world.accused == none
#> repair: {"text: Dust.": "text: A glove of $world.killer."}
format: 1
title: Unfair mystery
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
  mystery: culprit  # HERE
actions:
  knock: {when: not happened(knock)}
  search: {when: happened(knock) and not happened(search), text: Dust.}
  accuse: {with: {who: character}, when: who != actor and happened(search), do: world.accused = who}
endings:
  solved: {when: world.accused == world.killer, outcome: win}
  wrong: {when: world.accused != none, outcome: lose}
