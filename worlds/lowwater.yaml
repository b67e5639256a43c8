# A short mystery with a false alibi to break. docs/tutorial.md builds it step by step.
format: 1
title: Low Water
description: >-
  Silas Crake lent money to half of Polvean, and last night somebody paid him off, up in the net loft.
  The ferry is waiting on your word. You may put one person aboard it in handcuffs, and you had better be right.
player: kitto
include: mystery
remove: [actions.take, actions.drop, actions.give, actions.tell, actions.wait]

places:
  quay:
    description: Gulls, wet rope, and every curtain in the village an inch open.
    exits: {north: loft, east: inn, west: chapel, down: sands}
  loft:
    name: the net loft
    description: Crake did his business up here, at the top of nineteen steps, so that people arrived out of breath.
    exits: {south: quay}
  inn:
    name: the Pilchard
    aliases: [pub, inn]
    description: ${if tace.at == inn}The tables have been scrubbed once, and are getting it again.${else}A brush lies in a puddle on the table.${end}
    exits: {west: quay}
  chapel:
    description: Whitewash, pitch pine, and a harmonium the size of a hen house.
    exits: {east: quay}
  sands:
    description: The tide has not reached this high since Tuesday, when it left a French ketch here with her hold split.
    exits: {up: quay}

characters:
  kitto: {name: Sergeant Kitto, pronouns: she, description: You came over on the first boat and have not had breakfast., at: quay}
  crake:
    name: Silas Crake
    pronouns: he
    aliases: [body, watch]
    description: He looks as if he had been interrupted in a sum.
    at: loft
    alive: false
  tace:
    name: Mrs Tace
    pronouns: she
    aliases: landlady
    description: The landlady. She goes everywhere on iron pattens, and can be heard coming.
    at: inn
    role: ordinary
  sleeman:
    name: Mr Sleeman
    pronouns: he
    aliases: organist
    description: The organist. He has a bad hip and a good stick, and leans on both.
    at: chapel
    role: ordinary
  jory:
    name: Old Jory
    pronouns: he
    aliases: ferryman
    description: The ferryman. His cottage shares a wall with the chapel, which he has not entered since 1888.
    at: quay

things:
  barrel: {name: a barrel, aliases: [cask, chalk], description: Thirty-six gallons of mild. It has stood out all night., at: quay}
  prints: {name: a line of footprints, aliases: [prints, tracks], description: They run from the steps to the wreck and back., at: sands}

knowledge: [character.at, thing.at]

properties:
  character:
    was: {type: place, known: secret, text: ""}
    rattled: {type: bool, known: secret}

topics:
  nine: {name: nine o'clock, aliases: [alibi, last night, time, murder, whereabouts]}

cast:
  with: {culprit: character}
  when: culprit in [tace, sleeman]
  mystery: culprit
  do: |
    tace.was = sands
    sleeman.was = sands
    culprit.was = loft
    culprit.role = antagonist

clues:
  stopped watch:
    by: crake
    raises: nine
    text: >-
      One blow from behind, with his own cash box. He fell on his watch, and it says nine o'clock.
      His book is open at two debts that fall due today: Mrs Tace of the Pilchard, and Mr Sleeman
      of the chapel.
    note: Killed at nine. Mrs Tace and Mr Sleeman both owed him money.
  chalk:
    by: barrel
    asserts: tace.was != inn
    text: 'The drayman has chalked the lid: PILCHARD. 9 P.M. KNOCKED TILL TIRED. TRIED CELLAR. NOBODY IN.'
    note: The drayman found nobody at the Pilchard at nine.
  stick marks:
    by: prints
    when: tace.role == antagonist and (tace.rattled or sleeman.rattled)
    asserts: tace.was != sands
    text: >-
      One person has been out to the wreck since Tuesday, and only one. Narrow boots, the left one
      dragging, and beside every other step a neat round hole.
    note: Only one person went to the wreck, in narrow boots and with a stick.
  iron rings:
    by: prints
    when: sleeman.role == antagonist and (tace.rattled or sleeman.rattled)
    asserts: sleeman.was != sands
    text: >-
      One person has been out to the wreck since Tuesday, and only one. Each step is an iron ring,
      stamped clean as a biscuit, and deeper on the way home.
    note: Only one person went to the wreck, on iron pattens.

quips:
  the cellar:
    by: tace
    about: nine
    asserts: tace.was = inn
    text: '"Here," says Mrs Tace. "Down the cellar, tapping the new barrel. It doesn''t tap itself."'
    note: At the Pilchard at nine, tapping the new barrel.
  the hymns:
    by: sleeman
    about: nine
    asserts: sleeman.was = chapel
    text: '"At the instrument, from eight until ten. I practise every Thursday. With the swell open."'
    note: In the chapel at nine, playing the harmonium loudly.
  a quiet night:
    by: jory
    about: nine
    asserts: sleeman.was != chapel
    text: >-
      "Asleep," says Old Jory, with reverence. "On a Thursday. Eleven years I've had that harmonium
      through my bedroom wall, and last night not a note. I thought I'd died."
    note: Heard no harmonium from the chapel all evening.
  brandy:
    by: tace
    confronted: barrel
    asserts: tace.was = sands
    do: tace.rattled = true
    text: >-
      The brush stops. "That drayman never could mind his business. All right. I was down on the sands,
      getting brandy out of the wreck, and all on my own, too. Is that a hanging matter?" She unties
      her apron. "I'll wait by the ferry, where people can see I'm not running."
    note: Now says that she was on the sands, robbing the wreck alone.
  salvage:
    by: sleeman
    confronted: jory
    asserts: sleeman.was = sands
    do: sleeman.rattled = true
    text: >-
      He shuts the lid of the harmonium. "I am secretary of the Temperance League, Sergeant, so you will
      see the difficulty. I was on the sands. There is brandy in that wreck. I was quite alone." He
      feels for his stick. "I believe that I need some air."
    note: Now says that he was on the sands, robbing the wreck alone.
  cornered:
    by: [tace, sleeman]
    confronted: prints
    text: >-
      $speaker looks over the edge of the quay for a long moment. "Sand shifts," $speaker.they says.
      It has not shifted.

roles:
  ordinary:
    wants:
      wait by the ferry: {when: actor.rattled, keep: actor.at == quay}

conditions:
  proves: evidence == prints
  has_more:
    unmet: >-
      ${if other == jory and not asker.aware[nine]}"He's up the loft, maid," says Old Jory. "He'll keep, but I shouldn't
      leave it."${elif not asker.aware[nine]}You had better see the body before you start asking questions.${elif other ==
      jory}"I only row," says Old Jory.${elif other.rattled}$other is looking at the ferry, and has said enough.${else}$other
      has told you where $other.they was, and sees no call to say it twice.${end}
  unconfronted: can_reply(other, hearer, evidence)

endings:
  solved:
    text: >-
      ${if tace.role == antagonist}"He wanted the Pilchard," says Mrs Tace. "Twenty-six years I've scrubbed it, and he
      was going to store nets in it." She had watched Mr Sleeman limp off to the wreck, and thought that a man
      so ashamed would never own to it.${else}"He was going to sell the harmonium," says Mr Sleeman. "For the
      reeds." He had watched Mrs Tace clank off to the wreck, and thought that a woman with a licence to lose
      would never own to it.${end} Old Jory rows you both across, and for once has nothing to say.
  not proven:
    text: >-
      You have shown that $world.accused told a lie. The magistrate, who has lived on this coast all his
      life, waits politely for the rest. By the time that you get back, the spring tide has been over the sands.
  wrongly accused:
    text: >-
      It takes the magistrate four minutes to let $world.accused go. By then the spring tide has been over
      the sands, and somebody in Polvean is sleeping very well.

expect:
  both can be made to talk: {possibly: tace.rattled and sleeman.rattled}
  the body comes first: {first: "heard(player, stopped_watch)", before: world.accused}
