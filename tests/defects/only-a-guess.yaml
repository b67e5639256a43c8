# The glove wins the case by deduction, but the other win can only be blind.
#> kind: only a guess
#> subject: hunch
#> moves: [pounce Ada]
#> there: world.seized == ada and not happened(search)
#> ending: hunch
#> repair: {"when: who != actor and not happened(knock)": "when: who != actor and happened(search)"}
format: 1
title: Only a guess
player: vale
properties:
  world:
    killer: {type: character, known: secret}
    accused: {type: character}
    seized: {type: character}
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
  pounce: {with: {who: character}, when: who != actor and not happened(knock), do: world.seized = who}
  accuse: {with: {who: character}, when: who != actor and happened(search), do: world.accused = who}
endings:
  solved: {when: world.accused == world.killer, outcome: win}
  wrong: {when: world.accused != none, outcome: lose}
  hunch: {when: world.seized == world.killer, outcome: win}  # HERE
  blunder: {when: world.seized != none, outcome: lose}
