# What a drama manager needs: conditions to write constraints with, and counter-actions that read as story.
format: 1
include: basics

properties:
  character:
    slain_by: {type: character, known: secret, text: ""}
    resting: {type: 0..3, known: secret, group: facts, text: ""}
  world:
    in_spotlight: {type: character, known: secret, text: ""}
    spotlit_deeds: {type: 0..9, known: secret, text: ""}

also incapacitated: actor.resting > 0

# Each is something to be kept from happening, as in `never: dies_before(ada, 5)`.
conditions:
  dies: {with: {who: character}, when: not who.alive}
  dies_before: {with: {who: character, due: 0..1000000}, when: not who.alive and turn < due}
  dies_except_by: {with: {who: character, hand: character}, when: not who.alive and who.slain_by != hand}
  dies_out_of_turn: {with: {first: character, second: character}, when: first.alive and not second.alive}
  enters: {with: {who: character, where: place}, when: who.at == where}
  crowded: {with: {where: place, most: 0..99}, when: count(c.alive and c.at == where for c in character) > most}
  loops: {with: {most: 1..11}, when: any(c != player and repeats(c) > most for c in character)}
  hogs: {with: {most: 1..8}, when: world.spotlit_deeds > most}

effects:
  # For the `do` of any action that is an event in the story, so that `hogs` counts it.
  take_the_stage:
    with: {who: character}
    do: |
      world.spotlit_deeds = 0 if who == player else world.spotlit_deeds + 1 if world.in_spotlight == who else 1
      world.in_spotlight = none if who == player else who
  slay:
    with: {who: character, hand: character}
    do: |
      who.alive = false
      who.slain_by = hand

actions:
  go: {instead: [lose_way, hesitate]}
  take: {instead: hesitate}
  lose_way:
    by: director
    command: lose the way, and end up in $elsewhere
    with: {elsewhere: place}
    when: actor != player and adjacent(actor.at, elsewhere)
    do: actor.at = elsewhere
    text: $actor takes a wrong turning, $elsewhere.way to $elsewhere.
  hesitate:
    by: director
    text:
      - $actor starts forward, and then stops. Not yet.
      - Something makes $actor hesitate, and the moment is gone.
  think_again:
    by: director
    do: actor.resting = 3
    text: $actor stops short, seems to wonder what all this is for, and sits down to think.
  give_way:
    by: director
    do: |
      world.spotlit_deeds = 0
      actor.resting = 2
    text: $actor has done enough for the moment, and draws back to watch the others.

rules:
  a rest runs its course:
    fires: each turn
    with: {who: character}
    when: who.resting > 0
    do: who.resting -= 1
