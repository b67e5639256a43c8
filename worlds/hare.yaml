# Aesop's fable as a tree of stages. The hare has no script: he does whatever brings the next stage closer.
format: 1
title: The Hare and the Tortoise
description: >-
  By noon the whole common has heard that the Tortoise, in a moment of irritation, has challenged the
  Hare to a race. It is to be from the gate to the oak, and somebody has to see fair play.
player: fox
turns: 14

emotions: {grain: 20, fades: 0}

temperaments:
  flighty:
    baseline: {joy: 40, anticipation: 40}
  dogged:
    baseline: {anticipation: 40}
    sensitivity: {sadness: 50}

properties:
  character:
    lengths: {type: 0..6, known: always, group: facts, text: ""}

places:
  common:
    name: the common
    description: >-
      Six lengths of cropped turf run from a gate to an oak, with a bank of warm clover halfway. From
      the top of the gatepost you can see all of it.

characters:
  fox:
    name: the Fox
    description: You are the judge, having no stake in the matter and a voice that carries.
    at: common
    role: judge
  hare:
    name: the Hare
    pronouns: he
    description: >-
      All legs and opinion. ${if hare.feels[fear] >= 20}His ears keep turning back to
      listen.${else}He has not looked behind him once.${end}
    at: common
    role: runner
    temperament: flighty
  tortoise:
    name: the Tortoise
    pronouns: she
    description: She has been putting one foot before another for ninety years, and sees no reason to stop.
    at: common
    role: plodder
    temperament: dogged

stages:
  the wager:
    text: The two of them stand at the gate. Nothing will happen until the Hare has had his say.
  the race:
    follows: the wager
    when: tortoise.feels[anger] >= 20
    text: '"Are we racing," says the Tortoise, "or are you making a speech?" You drop a leaf, and they are off.'
  the long lead:
    follows: the race
    when: hare.feels[joy] >= 80
    text: The Hare pulls up by the clover bank, and looks back at a distant brown dot. What now?
  the nap:
    follows: the long lead
    when: hare.feels[trust] >= 60
    text: Nobody was ever surer of anything than the Hare is of this race. His eyelids droop.
  the alarm:
    follows: the long lead
    when: hare.feels[fear] >= 60
    text: It comes home to the Hare that he could lose, and that everyone would know. He shakes off the clover.
  the rude awakening:
    follows: the nap
    when: hare.feels[surprise] >= 60
    text: Something is standing in the shade of the oak, or very nearly. It has a shell.

actions:
  flatter:
    command: flatter the hare
    by: judge
    when: world.stage in [the_wager, the_race, the_long_lead]
    stirs: {hare: {trust: 20, fear: -20}}
    text:
      - '"It is hardly a race at all," you call. "More of a lap of honour." The Hare bows.'
      - You remark on the finest pair of hind legs in the county. The Hare pretends not to have heard.
      - You ask the Hare whether he will want a cushion for the wait at the oak.
  warn:
    command: warn the hare
    by: judge
    when: world.stage in [the_wager, the_race, the_long_lead]
    stirs: {hare: {fear: 20, trust: -20}}
    text:
      - '"She has never been known to stop," you mention. The Hare laughs, a little late.'
      - You wonder aloud what they would say in the warren, if it went the other way.
      - '"I am only the judge," you say, "but I should not care to be you, and lose."'
  watch:
    text:
      - You keep your counsel.
      - You settle your brush round your feet, and watch.

  jeer:
    by: runner
    when: world.stage == the_wager
    stirs: {tortoise: {anger: 20}}
    text: '"Do start without me," says the Hare. "Start yesterday, if you like."'
  bound:
    by: runner
    when: world.stage != the_wager
    do: actor.lengths += 2
    stirs: {actor: {joy: 40}}
    text: >-
      ${if actor.lengths == 6}The Hare flattens his ears and flings himself at the
      oak.${elif actor.lengths == 4}The Hare covers two more lengths without seeming to touch
      them.${else}The Hare is two lengths down the course before your leaf has landed.${end}
  preen:
    by: runner
    when: world.stage == the_long_lead
    stirs: {actor: {trust: 20}}
    text:
      - The Hare combs out his whiskers, and rehearses a few modest words for the finish.
      - The Hare tries the clover, and finds it as excellent as himself.
  look back:
    by: runner
    when: world.stage == the_long_lead
    stirs: {actor: {fear: 20}}
    text:
      - The Hare looks back again. The dot is bigger than it was.
      - The Hare measures the ground behind him with his eye, and does not like the sum.
  sleep:
    by: runner
    when: world.stage == the_nap
    takes: 3
    stirs: {actor: {surprise: 60, joy: -80}}
    text:
      begun: The Hare stretches out in the clover. Just for a minute.
      continued: A bee alights on the Hare's nose, and is not disturbed.
      witnesses: The Hare wakes with a start. The shadows have moved.
  plod:
    by: plodder
    when: world.stage != the_wager
    do: actor.lengths += 1
    text:
      - The Tortoise plods on.
      - The Tortoise goes round a daisy, and resumes her line.
      - The Tortoise gains a length, and thinks nothing about it.

roles:
  judge: {}
  runner:
    wants:
      do what he feels like: {advance: [jeer, bound, preen, look back, sleep]}
      run for it: {when: "world.stage in [the_alarm, the_rude_awakening]", act: bound}
  plodder:
    wants:
      keep going: {act: plod}

endings:
  the tortoise wins:
    when: tortoise.lengths == 6
    text: >-
      The Tortoise touches the oak with her nose, and begins looking about for something to eat. "Slow
      and steady," you announce, and are quoted for ever.
  the hare wins:
    when: hare.lengths == 6
    text: >-
      The Hare slaps the oak, and lies there heaving. He has beaten a tortoise. Nobody will ever make a
      story out of it, and he has you to thank.

expect:
  either can win: {possibly: hare.lengths == 6}
  the race is run: {eventually: hare.lengths == 6 or tortoise.lengths == 6}
