# A three-room mystery to make your own. Play it with `sleuth play`, and keep it open: each save reloads.
format: 1
title: The Missing Medal
description: The colonel's medal left its case between nine and ten. Find the lie, and accuse the liar.
player: inspector
include: mystery  # going about, asking, studying, confronting, accusing, and the endings

places:
  hall: {description: Wet coats drip on the tiles., exits: {north: study, east: kitchen}}
  study: {description: The medal's case stands open on the desk., exits: {south: hall}}
  kitchen: {description: It smells of burnt toast., exits: {west: hall}}

characters:
  inspector: {name: Inspector Lamb, description: You were promised a quiet evening., at: hall}
  nephew: {name: Rupert, pronouns: he, description: His cuffs are frayed., at: hall, role: antagonist}
  cook: {name: Mrs Orme, pronouns: she, description: She misses nothing., at: kitchen, role: ordinary}

things:
  ashtray: {description: Brass and rather full., at: study}

properties:  # facts of your own: here, where each person was at nine
  character: {was: {type: place, known: secret}}

topics:  # what can be asked about, besides the people and things that quips name
  evening: {name: the evening}

quips:  # what people say. What a quip asserts goes in the notebook, true or not
  alibi:
    {by: nephew, about: evening, asserts: nephew.was = kitchen, text: '"In the kitchen," says Rupert. "All the time."'}
  alone:
    {by: cook, about: evening, asserts: nephew.was != kitchen, text: '"I had my kitchen to myself," she says.'}

clues:  # what studying something shows
  ash: {by: ashtray, asserts: nephew.was = study, text: Only Rupert smokes these. One is still warm.}

endings:  # the library's own, with your words
  solved: {text: Rupert turns out his pockets. He was going to put it back.}
