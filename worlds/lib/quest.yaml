# Goals of status, place and possession; enemies, fights, and people who need something brought.
format: 1
include: [conversation, direction]

settings:
  success: {type: 0..100, value: 75}  # the chance in a hundred that violence works, between equals

properties:
  character:
    strength: {type: 0..3, known: always, group: facts, text: ""}
    prey: {type: character, known: secret, text: ""}
    destination: {type: place, known: secret, text: ""}
    covets: {type: thing, known: secret, text: ""}
    needs: {type: thing, known: always, text: ""}  # bringing it completes a quest
    helped: {type: bool, known: always, text: ""}
    role:
      text: {enemy: $owner is no friend of yours.}
  world:
    downed: {type: character, known: secret, text: ""}  # the last to be knocked out or arrested
    downed_by: {type: character, known: secret, text: ""}

effects:
  note_downfall:
    with: {who: character, hand: character}
    do: |
      world.downed = who
      world.downed_by = hand

conditions:
  at_large: {with: {who: character}, when: who.alive and not who.arrested and not who.unconscious}
  hostile:
    with: {who: character, other: character}
    when: who.role == enemy or who.believes[other.role == enemy]
    unmet: You have no quarrel with $other.

actions:
  fight:
    after: confront
    command: fight $foe
    with: {foe: character}
    when: together(actor, foe) and at_large(foe) and hostile(actor, foe)
    witnesses: |
      if actor.role == enemy:
        witness.believes[actor.role] = enemy
    do: take_the_stage(actor)
    hopes: foe.unconscious = true
    instead: be_parted
    outcomes:
      - weight: settings.success * (1 + actor.strength)
        do: |
          foe.unconscious = true
          note_downfall(foe, actor)
      - weight: (100 - settings.success) * (1 + foe.strength)
    text:
      witnesses: &blows >-
        ${if foe.unconscious}$actor goes for $foe, and one blow lands squarely.${else}${one of}$actor swings at $foe,
        and is thrown back.${or}$actor grapples with $foe, and gets the worst of it.${end}${end}
      target: *blows
      earshot: There are blows and hard breathing in $actor.at.
      failed: $actor squares up to the empty air.
  complete_quest:
    after: fight
    command: bring $item to $giver
    with: {item: thing, giver: character}
    when: item == giver.needs and not giver.helped and item.at == actor and together(actor, giver)
    do: |
      item.at = giver
      giver.helped = true
      giver.trust[actor] += 2
    instead: hesitate
    text: {witnesses: "$actor brings $giver $item, and is thanked for it.", failed: $actor looks round for $giver.}
  be_parted:
    by: director
    text: $actor charges, catches a foot on something, and goes sprawling. The chance is lost.

roles:
  protagonist: {}
  ordinary:
    wants:
      have it:
        when: actor.covets
        keep: actor.covets.at == actor
      be there:
        when: actor.destination
        keep: actor.at == actor.destination
  enemy:
    wants:
      attack:
        with: {foe: character}
        when: foe == (actor.prey if actor.prey else player) and (foe.at == actor.at or not actor.destination)
        goal: not at_large(foe)
      have it:
        when: actor.covets
        keep: actor.covets.at == actor
      be there:
        when: actor.destination
        keep: actor.at == actor.destination

endings:
  overpowered:
    when: player.unconscious or player.arrested
    outcome: lose
    text: By the time that you are on your feet and free again, it is all over.
