# The world of format-1.graph. Any edit to it makes that graph stale.
format: 1
title: The Torn Letter
player: vale
turns: 5
properties:
  character: {arrested: {type: bool, known: always}}
places:
  hall: {exits: {east: study}}
  study: {exits: {west: hall}}
  attic: {}
characters:
  vale: {at: hall, role: detective}
  ada: {at: hall, role: guest}
  boris: {at: hall, role: guest}
cast:
  with: {culprit: character}
  when: culprit != player
  mystery: culprit
  do: culprit.role = thief
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to, text: $actor goes to $to.}
  search:
    by: detective
    when: actor.at == study
    outcomes:
      - {do: 'actor.believes[ada.role] = ada.role', text: A scrap has a name on it.}
      - {text: Only dust.}
  arrest: {by: detective, with: {who: character}, when: who != actor, do: who.arrested = true}
roles:
  detective: {}
  guest: {}
  thief: {wants: {pace: {when: turn > 1, act: go}}}
constraints:
  stay put: {forbid: go, when: actor != player and turn < 3}
endings:
  caught: {when: any(c.arrested and c.role == thief for c in character), outcome: win}
  wrong: {when: any(c.arrested for c in character) or turn == 5, outcome: lose}
expect:
  the study is searched: {eventually: happened(search)}
