# Asking, telling, studying and confronting. The words are the story's own `quips` and `clues`.
format: 1
include: basics

settings:
  distant_talk: {type: bool, value: false}  # people can talk from different places, as by telephone

properties:
  character:
    aware: {type: bool, per: topic, known: secret, text: ""}
    trust: {type: 0..3, per: character, default: 1, known: secret, text: ""}

conditions:
  can_talk:
    with: {one: character, other: character}
    when:
      - other != one and other.alive and not other.unconscious
      - settings.distant_talk or other.at == one.at
    unmet: >-
      ${if other == one}You would learn nothing from yourself.${elif other.alive and not other.unconscious}$other
      is not here.${else}$other is in no state to talk.${end}
  has_more:
    with: {other: character, asker: character, subject: topic}
    when: asker.aware[subject] and (can_answer(other, asker, subject) or withholds(other, asker, subject))
    unmet: $other has nothing to tell you just now.
  has_news:
    with: {teller: character, other: character, subject: topic}
    when: can_tell(teller, other, subject)
    unmet: You have nothing new to tell $other about that.
  worth_studying:
    with: {source: thing|place|character, finder: character}
    when: sees(finder, source) and can_find(source, finder)
    unmet: ${if sees(finder, source)}$source has nothing more to show you.${else}You can't see $source.${end}
  at_odds:
    with: {hearer: character, evidence: character|thing|place, other: character}
    when: contradiction(hearer, evidence, other)
    unmet: Nothing that you have had from $evidence goes against what $other has told you.
  unconfronted:
    with: {hearer: character, evidence: character|thing|place, other: character}
    when: not happened(confront, actor=hearer, other=other, evidence=evidence)
    unmet: You have put that to $other already.

  # Quips themselves rely on these three, and on the two effects.
  confides:
    with: {speaker: character, listener: character, needed: 0..3}
    when: speaker.trust[listener] >= needed
  credits:
    with: {listener: character, speaker: character}
    when: listener.trust[speaker] > 0
  gossips:
    with: {teller: character, listener: character}
    when: true

effects:
  bring_up:
    with: {listener: character, subject: topic}
    do: listener.aware[subject] = true
  contradicted:
    with: {listener: character, source: character|thing|place, earlier: character|thing|place}
    do: |
      if earlier in character:
        say("That is not what $earlier said.", "If that is so, then $earlier has not told the truth.", to=listener)
      else:
        say("That does not square with $earlier.", to=listener)
  hold_back:
    with: {speaker: character, listener: character, subject: topic}
    do: |
      say("$speaker starts to answer, looks at $listener, and thinks better of it.", to=listener)
  stand_firm:
    with: {speaker: character, listener: character}
    do: |
      say('"I have told you what I know," says $speaker, and will not be moved.')

actions:
  study:
    command: study $source
    aliases: [examine, search]
    with: {source: thing|place|character}
    when: worth_studying(source, actor)
    do: find(source, actor)
    hopes: pass
    text: {actor: "", witnesses: $actor takes a close look at $source.}
  ask:
    command: ask $other about $subject
    with: {other: character, subject: topic}
    when: can_talk(actor, other) and has_more(other, actor, subject)
    do: |
      if can_answer(other, actor, subject):
        answer(other, actor, subject)
      else:
        hold_back(other, actor, subject)
    hopes: pass
    text:
      actor: ""
      target: $actor asks $other about $subject.
      witnesses: $actor has a quiet word with $other.
      failed: $actor puts a question to $other, and gets no answer.
  tell:
    command: tell $other about $subject
    with: {other: character, subject: topic}
    when: can_talk(actor, other) and has_news(actor, other, subject)
    do: tell(actor, other, subject)
    text:
      actor: ""
      target: ""
      witnesses:
        - $actor murmurs something to $other.
        - $actor draws $other aside, and speaks too low to be overheard.
      failed: $actor has something to tell $other, and no chance to say it.
  confront:
    command: confront $other with $evidence
    aliases: challenge
    with: {other: character, evidence: character|thing|place}
    when: can_talk(actor, other) and at_odds(actor, evidence, other) and unconfronted(actor, evidence, other)
    do: |
      if can_reply(other, actor, evidence):
        reply(other, actor, evidence)
      else:
        stand_firm(other, actor)
    hopes: pass
    text: ${if evidence in character}$actor tells $other what $evidence said.${else}$actor confronts $other with $evidence.${end}

roles:
  ordinary:
    wants:
      talk: {act: tell}

rules:
  a topic comes to mind:
    with: {who: character}
    when: who.alive and any(not who.aware[t] and comes_up(who, t) for t in topic)
    do: |
      for t in topic:
        if comes_up(who, t):
          bring_up(who, t)
