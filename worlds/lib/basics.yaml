# Getting about, handling things, and who acts when. Every other library includes this one.
format: 1

settings:
  free_movement: {type: bool, value: false}  # any place is one step away, exits or not
  actions_per_turn: {type: 1..10, value: 1}
  shuffled_initiative: {type: bool, value: false}  # each order of the other characters is a case

schedule:
  actions: settings.actions_per_turn
  initiative: actor.initiative
  shuffled: settings.shuffled_initiative

properties:
  character:
    initiative: {type: 0..99, known: always, group: facts, text: ""}
    arrested:
      type: bool
      known: always
      text: {true: $owner is under arrest., false: $owner is free again.}
    unconscious:
      type: bool
      text: {true: $owner is out cold., false: $owner has come round.}
  thing:
    portable: {type: bool, known: always, text: ""}

perception:
  remark: ${if seen.alive and seen.unconscious}$seen is out cold.${elif seen.alive and seen.arrested}$seen is under arrest.${end}

incapacitated:
  - actor.arrested
  - actor.unconscious

conditions:
  together:
    with: {one: character, other: character}
    when: other != one and other.at == one.at and other.alive
    unmet: ${if other == one}You can't do that to yourself.${elif other.alive}$other is not here.${else}$other is past all that.${end}
  # Nobody is about to see what `one` does, or nobody `but` the one that it is done to.
  unobserved:
    with: {one: character, but: character}
    when: all(c in [one, but] or c.at != one.at or c.unconscious or not c.alive for c in character)
    unmet: Not with someone watching.
  within_reach:
    with: {one: character, item: thing}
    when: item.at == one.at
    unmet: ${if item.at == one}You have $item already.${else}$item is not within reach.${end}
  can_be_moved:
    with: {item: thing}
    when: item.portable
    unmet: You had better leave $item where $item.they is.

actions:
  go:
    command: go $to
    with: {to: place}
    when: to != actor.at and (settings.free_movement or adjacent(actor.at, to))
    do: actor.at = to
    text:
      actor: ""
      witnesses:
        - $actor goes $to.way to $to.
        - $actor heads $to.way to $to.
        - $actor makes $actor.their way $to.way to $to.
      failed: $actor sets out for $to, but finds no way through.
  take:
    command: take $item
    with: {item: thing}
    when: can_be_moved(item) and within_reach(actor, item)
    do: item.at = actor
    text:
      witnesses: $actor picks up $item.
      failed: $actor reaches for $item, but $item.they is not there.
  drop:
    command: drop $item
    with: {item: thing}
    when: item.at == actor
    do: item.at = actor.at
    text: $actor puts $item down.
  give:
    command: give $item to $other
    with: {item: thing, other: character}
    when: item.at == actor and together(actor, other)
    do: item.at = other
    text:
      witnesses: $actor hands $item to $other.
      failed: $actor holds out $item, but there is nobody to take $item.them.
  wait:
    passive: true
    text:
      - $actor lets a moment go by.
      - $actor waits, and listens.
      - $actor stays where $actor.they is.
