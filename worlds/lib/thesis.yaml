# Characters who kill, flee, lie and investigate by themselves, after Iudin's 2022 thesis on generating
# detective stories. Give each a role, and if you like a temperament and a goal.
format: 1
include: [mystery, quest]

properties:
  character:
    temperament:
      type: [steady, talkative, cunning, peaceful, silent, aggressive, cowardly]
      known: secret
      text: ""
    fear:
      type: 0..2
      text: {0: $owner is calm again., 1: $owner is badly shaken., 2: $owner is white with terror.}
    anger:
      type: 0..1
      text: {0: $owner has cooled down., 1: $owner is tight-lipped with anger.}
    scapegoat: {type: character, known: secret, text: ""}
    wary: {type: 0..4, known: secret, group: facts, text: ""}  # turns before a killer tries again
    chatted: {type: bool, per: character, known: secret, text: ""}
    sent_to: {type: place, known: secret, text: ""}
  place:
    evidence: {type: character, known: secret, text: ""}
    searched: {type: bool, known: secret, text: ""}
  thing:
    incriminates: {type: character, known: secret, text: ""}

supposed: character.role

conditions:
  villain: {with: {who: character}, when: "who.role in [antagonist, enemy]"}
  suspects:
    with: {who: character, other: character}
    when: other != who and who.believes[other.role == antagonist]
    unmet: You have no grounds for that.
  # An antagonist with no `prey` is after everyone.
  marked:
    with: {hunter: character, victim: character}
    when: victim == hunter.prey or hunter.prey == none and victim != hunter and victim != hunter.scapegoat
  threatened:
    with: {who: character}
    when: >-
      any(c.at == who.at and c != who and (not c.alive or villain(c) and at_large(c) and player.at != who.at)
      for c in character)
  knows_of_a_death: {with: {who: character}, when: "who.believes[any(not c.alive for c in character)]"}
  hostile: {when: "who.role == enemy or who.believes[villain(other)]"}
  all_stopped:
    - any(c.role == antagonist for c in character)
    - not any(c.role == antagonist and at_large(c) for c in character)
  outspoken: {with: {who: character}, when: who.temperament != silent}

quips:
  bear witness:
    about: character
    unasked: true
    when: suspects(speaker, topic) and listener != topic and not villain(speaker)
    asserts: topic.role = antagonist
    text:
      - '"It was $topic," $speaker tells $listener. "I am as sure as I have ever been of anything."'
      - '$speaker keeps $speaker.their voice down. "$topic is the one. Be careful."'
    note: Names $topic as the guilty one.
  false witness:
    about: character
    unasked: true
    when:
      - speaker.role == antagonist and topic == speaker.scapegoat
      - listener != topic and knows_of_a_death(speaker)
    asserts: topic.role = antagonist
    # Word for word the same, or the lie would give itself away.
    text:
      - '"It was $topic," $speaker tells $listener. "I am as sure as I have ever been of anything."'
      - '$speaker keeps $speaker.their voice down. "$topic is the one. Be careful."'
    note: Names $topic as the guilty one.

clues:
  traces:
    by: place
    when: source.evidence and listener.believes[source.searched]
    asserts: source.evidence.role = antagonist
    text: There is something here that only $source.evidence could have left.
    note: Something that only $source.evidence could have left.
  telltale:
    by: thing
    when: source.incriminates
    asserts: source.incriminates.role = antagonist
    text: Looked at closely, $source points straight at $source.incriminates.
    note: It points at $source.incriminates.

actions:
  run:
    command: run to $to
    by: [ordinary]
    with: {to: place}
    when: actor.fear > 0 and threatened(actor) and adjacent(actor.at, to)
    do: actor.at = to
    instead: [lose_way, hesitate]
    text: $actor bolts $to.way for $to.
  talk:
    after: tell
    command: talk to $other
    with: {other: character}
    when:
      - outspoken(actor) and can_talk(actor, other) and not actor.believes[villain(other)]
      - not actor.chatted[other]
    do: |
      actor.chatted[other] = true
      other.chatted[actor] = true
      other.trust[actor] += 1
      actor.trust[other] += 1
    text:
      witnesses:
        - $actor passes the time of day with $other, and the air grows easier.
        - $actor falls into conversation with $other.
      failed: $actor looks round for $other, with something to say.
  reassure:
    after: talk
    command: reassure $other
    with: {other: character}
    when: can_talk(actor, other) and other.fear > 0
    do: |
      other.fear = 0
      other.trust[actor] += 1
    text:
      witnesses: $actor speaks to $other, low and steadily, until the shaking stops.
      failed: $actor has a soothing word ready, but $other has no need of it.
  investigate:
    after: study
    aliases: search
    by: [protagonist, ordinary]
    when: not actor.believes[actor.at.searched] and actor.fear < 2 and sees(actor, actor.at)
    do: |
      actor.believes[actor.at.searched] = true
      if can_find(actor.at, actor):
        find(actor.at, actor)
      else:
        say("Nothing here is out of place.", "There is nothing to find.", to=actor)
    hopes: actor.believes[actor.at.searched] = true
    instead: hesitate
    text: $actor goes over $actor.at, inch by inch.
  kill:
    command: kill $victim
    by: antagonist
    with: {victim: character}
    when:
      - actor.temperament != peaceful and together(actor, victim)
      - marked(actor, victim) or actor.believes[suspects(victim, actor)]
      - actor.temperament == aggressive or actor.believes[unobserved(actor, victim)]
    witnesses: witness.believes[actor.role] = antagonist
    earshot: |
      if not witness.sent_to:
        witness.sent_to = actor.at
    do: |
      take_the_stage(actor)
      guise(actor).incriminates = actor
    hopes: victim.alive = false
    instead: lose_nerve
    text: {failed: $actor steals up on nobody at all.}
    outcomes:
      - weight: settings.success * (1 + actor.strength)
        do: slay(victim, actor)
        text:
          target: $actor moves very fast, and you have no time even to cry out.
          witnesses: $actor strikes, once, and $victim goes down.
          earshot: There is a cry from $actor.at, cut short.
      - weight: (100 - settings.success) * (1 + victim.strength)
        do: victim.fear = 2
        text:
          witnesses: $actor lunges at $victim, who twists away just in time.
          earshot: There is a scuffle in $actor.at, and a chair goes over.
  entrap:
    command: lure $victim to $to
    by: antagonist
    cost: 2
    with: {victim: character, to: place}
    when:
      - actor.temperament == cunning and victim != player and adjacent(actor.at, to)
      - together(actor, victim) and at_large(victim)
      - actor.believes[not suspects(victim, actor) and not any(c.at == to and c.alive for c in character)]
    do: |
      take_the_stage(actor)
      if suspects(victim, actor):
        actor.believes[victim.believes[actor.role]] = antagonist
        say("$victim backs away, and will not go.")
      else:
        actor.at = to
        victim.at = to
        victim.sent_to = to
        say("$victim follows, all curiosity.")
    instead: lose_nerve
    text:
      witnesses: $actor has something to show $victim in $to, and it will take only a moment.
      failed: $actor beckons, but nobody comes.
  send:
    command: send $other to $to
    by: antagonist
    cost: 3
    with: {other: character, to: place}
    when:
      - outspoken(actor) and other != player and to != actor.at
      - can_talk(actor, other) and actor.believes[at_large(other) and not other.sent_to]
    do: |
      take_the_stage(actor)
      actor.believes[other.sent_to] = to
      if not suspects(other, actor):
        other.sent_to = to
    hopes: other.at = to
    instead: hesitate
    text:
      witnesses: $actor mentions to $other that there was an odd noise in $to. Somebody really ought to look.
      failed: $actor looks round for $other, with something to say.
  destroy:
    command: destroy $item
    by: antagonist
    with: {item: thing}
    when:
      - item.incriminates == actor and (item.at == actor or within_reach(actor, item))
      - actor.believes[unobserved(actor, actor)]
    witnesses: witness.believes[actor.role] = antagonist
    do: |
      take_the_stage(actor)
      item.at = none
    instead: lose_nerve
    text:
      witnesses: $actor sets about $item, and leaves nothing that anyone could recognise.
      earshot: Something is being broken, carefully, in $actor.at.
      failed: $actor looks for $item, and looks again.
  accuse: {aliases: []}
  fight:
    also when: actor == player or actor.role == enemy or actor.temperament == aggressive
  neutralise:
    after: accuse
    command: arrest $suspect
    aliases: neutralise
    by: [protagonist, ordinary]
    with: {suspect: character}
    when:
      - actor == player or actor.temperament not in [peaceful, cowardly, aggressive]
      - together(actor, suspect) and not suspect.arrested and actor.believes[suspects(actor, suspect)]
    do: |
      take_the_stage(actor)
      suspect.arrested = true
      note_downfall(suspect, actor)
    instead: [be_parted]
    text: {witnesses: $actor takes $suspect by the collar., failed: $actor grabs at a collar that is no longer there.}
  lose_nerve:
    by: director
    do: actor.wary = 4
    text:
      - A board creaks somewhere. $actor freezes, and lets $actor.their hand fall.
      - $actor hears what may be a footstep, and is suddenly busy with a cuff.

roles:
  ordinary:
    wants:
      bear witness:
        with: {subject: character, other: character}
        when:
          - outspoken(actor) and suspects(actor, subject) and at_large(subject)
          - actor.temperament != cowardly or subject.at != actor.at
        act: tell
      run for help:
        when: actor.fear > 0 and player.alive
        keep: actor.at == player.at and not threatened(actor)
      get to safety:
        when: actor.fear > 0
        keep: not threatened(actor)
      stop the killer:
        with: {suspect: character}
        when: actor.anger > 0 and suspects(actor, suspect)
        goal: not at_large(suspect)
      reassure:
        when: actor.temperament == peaceful or actor.temperament == talkative and actor.fear == 0
        act: reassure
      follow a lead:
        with: {there: place}
        when: actor.sent_to == there and actor.fear == 0
        keep: actor.at == there
        lasts: 4
      talk:
        when: actor.temperament == talkative
      pass the time:
        after: talk
        when: actor.temperament == talkative and actor.fear == 0
        act: talk
      investigate:
        after: pass the time
        with: {room: place}
        when: actor.fear == 0 and not villain(actor) and knows_of_a_death(actor)
        goal: room.searched
  antagonist:
    wants:
      silence a witness:
        with: {threat: character}
        when: suspects(threat, actor) and not actor.wary
        goal: not threat.alive
        lasts: 6
        until: actor.wary
      cover the tracks:
        with: {item: thing}
        when: item.incriminates == actor and not actor.wary
        goal: item.at == none
      shift the blame:
        when: outspoken(actor) and actor.scapegoat and knows_of_a_death(actor)
        goal: suspects(player, actor.scapegoat)
      kill:
        with: {victim: character}
        when: marked(actor, victim) and not actor.wary
        goal: not victim.alive
      slip away:
        keep: not any(c.at == actor.at and not c.alive for c in character)

rules:
  a killer's nerve returns:
    fires: each turn
    with: {who: character}
    when: who.wary > 0
    do: who.wary -= 1
  the guilty know what gives them away:
    fires: once
    with: {item: thing}
    when: item.incriminates
    do: |
      item.incriminates.believes[item.incriminates] = item.incriminates
      item.incriminates.believes[item.at] = item.at
  a body is found:
    fires: once
    with: {finder: character, body: character}
    when: finder != player and finder.role == ordinary and not body.alive and sees(finder, body)
    do: finder.fear += 2 if finder.temperament == cowardly else 1
    text: {witnesses: $finder stares at $body., earshot: Somebody screams in $finder.at.}
  a killer is recognised:
    fires: once
    with: {who: character, suspect: character}
    when: who != player and who.role == ordinary and suspects(who, suspect) and sees(who, suspect) and at_large(suspect)
    do: |
      if who.temperament == cowardly:
        who.fear = 2
      elif who.temperament != peaceful:
        who.fear = 0
        who.anger = 1

endings:
  stopped:
    after: wrongly accused
    when: all_stopped() and world.downed_by == player
    outcome: win
    text: So it was $world.downed. There will be time later to ask why.
  forestalled:
    after: stopped
    when: all_stopped()
    text: ${if world.downed_by}It was $world.downed, and $world.downed_by has seen to it without you.${else}It is over, and none of your doing.${end}
  killed:
    after: forestalled
    when: not player.alive
    outcome: lose
    text: Somebody else will have to finish what you began.
