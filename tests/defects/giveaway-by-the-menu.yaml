# No text tells anything, but only the culprit can be questioned.
#> kind: giveaway
#> subject: culprit = ada
#> moves: []
#> there: world.killer == ada
#> menu: [knock, ask Ada]
#> repair: {"who.nervous}": "who != actor}"}
format: 1
title: Giveaway by the menu
player: vale
properties:
  character:
    nervous: {type: bool, text: ""}
  world:
    killer: {type: character, known: secret}
    accused: {type: character}
places: {hall: {}}
characters: {vale: {at: hall}, ada: {at: hall}, boris: {at: hall}}
cast:
  with: {culprit: character}
  when: culprit != player
  do: [world.killer = culprit, culprit.nervous = true]
  mystery: culprit  # HERE
actions:
  knock: {when: not happened(knock)}
  ask: {with: {who: character}, when: who.nervous}
  search: {when: happened(knock) and not happened(search), text: A glove of $world.killer.}
  accuse: {with: {who: character}, when: who != actor and happened(search), do: world.accused = who}
endings:
  solved: {when: world.accused == world.killer, outcome: win}
  wrong: {when: world.accused != none, outcome: lose}
