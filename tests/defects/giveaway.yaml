# The first move names the culprit.
#> kind: giveaway
#> subject: culprit = ada
#> moves: [knock]
#> there: world.killer == ada
#> repair: {"$world.killer starts": "Somebody starts"}
format: 1
title: Giveaway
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
  knock: {when: not happened(knock), text: $world.killer starts guiltily.}
  search: {when: happened(knock) and not happened(search), text: A glove of $world.killer.}
  accuse: {with: {who: character}, when: who != actor and happened(search), do: world.accused = who}
endings:
  solved: {when: world.accused == world.killer, outcome: win}
  wrong: {when: world.accused != none, outcome: lose}
