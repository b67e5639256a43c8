# Ada says that she was in bed, and the boots are silent on it.
#> kind: unanswerable lie
#> subject: ada.was = bed
#> moves: [ask Ada about evening]
#> there: heard(vale, alibi) and ada.was == garden
#> repair: {"    text: They are": "    asserts: ada.was = garden\n    text: They are"}
format: 1
title: Lie in a quip
player: vale
include: conversation
remove: [actions.take, actions.drop, actions.give, actions.go, actions.tell]
properties:
  character:
    was: {type: [nowhere, bed, garden], known: secret}
  world:
    killer: {type: character, known: secret}
    accused: {type: character}
places: {hall: {}}
characters:
  vale: {at: hall}
  ada: {at: hall, was: garden}
  boris: {at: hall}
things:
  boots: {at: hall}
cast:
  with: {culprit: character}
  when: culprit != player
  do: world.killer = culprit
  mystery: culprit
topics:
  evening: {name: evening}
quips:
  alibi:  # HERE
    by: ada
    about: evening
    asserts: ada.was = bed
    text: '"I was in bed."'
clues:
  mud:
    by: boots
    when: heard(listener, alibi)
    text: They are muddy, and belong to $world.killer.
actions:
  accuse: {with: {who: character}, when: 'who != actor and heard(actor, mud)', do: world.accused = who}
endings:
  solved: {when: world.accused == world.killer, outcome: win}
  wrong: {when: world.accused != none, outcome: lose}
