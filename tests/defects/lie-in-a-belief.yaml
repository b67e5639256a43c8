# The note puts the key in the attic, and nothing ever shows otherwise.
#> kind: unanswerable lie
#> subject: key.at = attic
#> moves: [knock, read]
#> there: vale.believes[key.at] == attic and key.at != attic
#> repair: {"text: A glove": "do: 'actor.believes[key.at] = key.at', text: A glove"}
format: 1
title: Lie in a belief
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
things:
  key: {at: ada}
  attic: {}
actions:
  knock: {when: not happened(knock)}
  read: {when: happened(knock) and not happened(search), do: 'actor.believes[key.at] = attic'}  # HERE
  search: {when: happened(knock) and not happened(search), text: A glove of $world.killer.}
  accuse: {with: {who: character}, when: who != actor and happened(search), do: world.accused = who}
endings:
  solved: {when: world.accused == world.killer, outcome: win}
  wrong: {when: world.accused != none, outcome: lose}
