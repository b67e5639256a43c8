# Darkness, lamps, containers, clothes and disguise.
format: 1
include: basics

properties:
  place:
    dark: {type: bool, known: always, text: ""}
  character:
    guise: {type: thing, known: secret, text: ""}
  thing:
    lamp: {type: bool, known: always, text: ""}  # it can be lit and put out
    shining: {type: bool, text: ""}
    container: {type: bool, known: always, text: ""}
    open: {type: bool, text: ""}
    bulky: {type: bool, known: always, text: ""}  # it shows when it is carried
    wearable: {type: bool, known: always, text: ""}
    disguise: {type: bool, known: always, text: ""}  # whoever wears it isn't recognised
    worn: {type: bool, text: ""}

perception:
  sees: spot == seer or (not seer.unconscious and (spot == seer.at or on_show(seer, seen, spot)) and lit(seer.at))
  guise: seen.guise
  remark: >-
    ${if seen.worn and seen.at in character}$seen.at is wearing $seen.${elif seen.shining}$seen is alight.${elif
    seen.container}$seen is ${if seen.open}open${else}shut${end}.${elif seen.alive and seen.unconscious}$seen
    is out cold.${elif seen.alive and seen.arrested}$seen is under arrest.${end}
  unseen: ${if player.unconscious}You know nothing of where you are.${else}It is too dark to see anything.${end}

conditions:
  lit:
    with: {where: place}
    when: >-
      not where.dark or any(t.at == where or t.at.at == where and (t.at in character or t.at.container and t.at.open)
      for t in thing if t.lamp and t.shining)
  # A thing that is on somebody or in something shows all the same.
  on_show:
    with: {seer: character, item: thing, holder: character|thing}
    when:
      - >-
        holder.container and holder.open
        or holder in character and (item.worn or item.bulky or not holder.alive or holder.unconscious)
      - holder.at == seer.at or holder.at == seer
  within_reach:
    when:
      - item.at == one.at or on_show(one, item, item.at) and (not item.at.alive or item.at.unconscious)
      - lit(one.at)
  at_hand:
    with: {one: character, item: thing}
    when: item.at == one or within_reach(one, item)
    unmet: $item is not within reach.

actions:
  take:
    also do: |
      item.worn = false
      for c in character:
        if c.guise == item:
          c.guise = none
  drop: {also when: not item.worn}
  give: {also when: not item.worn}
  open:
    after: give
    command: open $box
    with: {box: thing}
    when: box.container and at_hand(actor, box) and not box.open
    do: box.open = true
    text:
      witnesses: $actor opens $box.
      earshot: Somewhere in $actor.at, a hinge creaks.
      failed: $actor goes to open $box, and finds that there is no need.
  close:
    after: open
    command: close $box
    with: {box: thing}
    when: box.container and at_hand(actor, box) and box.open
    do: box.open = false
    text: {witnesses: $actor shuts $box., failed: "$actor goes to shut $box, and finds that there is no need."}
  put:
    after: close
    command: put $item in $box
    with: {item: thing, box: thing}
    when:
      - box.container and not item.container and not item.bulky
      - item.at == actor and not item.worn and at_hand(actor, box) and box.open
    do: item.at = box
    text: {witnesses: $actor puts $item in $box., failed: $actor finds that $item won't go in $box.}
  wear:
    after: put
    command: wear $item
    aliases: put on
    with: {item: thing}
    when: item.wearable and item.at == actor and not item.worn and not (item.disguise and actor.guise)
    do: |
      item.worn = true
      if item.disguise:
        actor.guise = item
    text: $actor puts on $item.
  take_off:
    after: wear
    command: remove $item
    aliases: take off
    with: {item: thing}
    when: item.at == actor and item.worn
    do: |
      item.worn = false
      if actor.guise == item:
        actor.guise = none
    text: $actor takes off $item.
  unmask:
    after: take_off
    command: pull off $item
    aliases: unmask
    with: {item: thing}
    when: item.disguise and sees_guise(actor, item)
    do: |
      item.at.guise = none
      item.worn = false
      item.at = actor.at
    hopes: pass
    text: $actor snatches at $item, and it comes away.
  light:
    after: unmask
    command: light $item
    with: {item: thing}
    when: item.lamp and at_hand(actor, item) and not item.shining
    do: item.shining = true
    text: {witnesses: $actor lights $item., earshot: Somebody strikes a match., failed: $actor fumbles with a match.}
  put_out:
    after: light
    command: extinguish $item
    aliases: [put out, douse]
    with: {item: thing}
    when: item.lamp and at_hand(actor, item) and item.shining
    do: item.shining = false
    text: {witnesses: $actor puts out $item., failed: $actor finds no flame to put out.}
