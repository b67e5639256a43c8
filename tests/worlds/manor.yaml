# The thesis's system with nothing added: a killer, three guests and an inspector.
format: 1
title: The Manor
player: inspector
include: thesis
turns: 9

places:
  hall: {exits: {north: library, east: kitchen}}
  library: {exits: {south: hall, east: study}}
  study: {exits: {west: library, south: kitchen}}
  kitchen: {exits: {west: hall, north: study}}

characters:
  inspector: {role: protagonist, at: hall}
  kane: {role: antagonist, temperament: cunning, at: library, scapegoat: ada, pronouns: he}
  ada: {role: ordinary, temperament: talkative, at: kitchen, pronouns: she}
  boris: {role: ordinary, temperament: cowardly, at: library, pronouns: he}
  clara: {role: ordinary, temperament: aggressive, at: library, pronouns: she}

things:
  letter: {at: study, incriminates: kane, portable: true}

knowledge: character.at

endings:
  dawn: {when: turn == 9, text: The road is open again.}
