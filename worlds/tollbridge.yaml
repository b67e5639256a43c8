# A quest, two errands and a theft to clear up, between two houses that can't both be pleased.
#
# An errand sets off a chain of wants: Dilly carries the news to the other house, which tells her
# out of spite where the tongue is; she passes that to Sir Amory, and he plans his own way to it.
format: 1
title: The River Waits
description: >-
  The river Lull runs only if it is rung for, and on Monday night somebody stole the tongue of the bell.
  Since then the water has stood a mile above Tollbridge, in a heap, getting taller. You have been
  sent for. Find the tongue and hang it: for the Bridge Company, or for the Ferry, since whoever rings
  the river has the crossing for a year. Neither house lets a stranger near its bell, and a friend of one is
  no friend of the other. Nobody has asked you to find the thief.
include: [quest, perception]
player: wren

remove:
  - actions.drop
  - actions.give
  - actions.open
  - actions.close
  - actions.put
  - actions.put_out
  - actions.take_off
  - actions.lose_way
  - actions.be_parted
  - actions.think_again
  - actions.hesitate
  - roles.ordinary

properties:
  character:
    abed: {type: bool, known: secret, text: ""}  # on Monday night
    unconscious: {text: ""}
    role: {text: {enemy: ""}}
  thing:
    shining: {text: ""}
  world:
    thief: {type: character, known: secret, text: ""}
    favour:
      type: [neither, bridge, ferry]
      text:
        bridge: The Company now counts you a friend, which the Ferry will not forgive.
        ferry: The Ferry now counts you a friend, which the Company will not forget.
        neither: ""
    exposed: {type: bool, text: ""}
    hung: {type: place, text: ""}
    ticket: {type: bool, text: ""}  # the player has Sir Amory's
    warned: {type: bool, text: ""}  # by the Collector, on this visit
    orated: {type: bool, text: ""}  # by Sir Amory, on this visit
    sold: {type: bool, text: ""}

places:
  cross:
    name: the Eel Cross
    aliases: [market]
    description: >-
      A market with nothing to sell. The old town bell hangs here under a little roof, and has not been
      allowed a turn since the two houses learned to agree on that much.
    exits: {north: tollhouse, south: stairs, down: bed}
  tollhouse:
    name: the tollhouse
    description: >-
      The Bridge Company's front room. A board lists the charge for every creature that walks, by the
      leg. A ladder goes up to the Company's bell, and a hatch goes down to where the river was.
    exits: {south: cross, down: bed}
  stairs:
    name: the ferry stairs
    aliases: [ferry]
    description: >-
      Twelve green steps, and a ferry lying on its side at the foot of them. The Ferry's bell hangs from a
      mast. Six ferrymen sit in a row, leaning slightly, out of habit.${if not gault.helped} They have left a gap.${end}
    exits: {north: cross, down: bed}
  bed:
    name: the riverbed
    aliases: [river, mud]
    description: >-
      Mud, and four centuries of what the town has let fall, though not so much as a pin of it is metal.
      Upstream the Lull stands higher than the poplars, with a pike looking out.${if uncommitted} Each house has lost
      something here, and both are watching to see which you pick up.${elif tongue.at == arch and not collector.unconscious}
      From under the bridge comes the chink of somebody counting.${end}
    exits: {up: cross, north: tollhouse, south: stairs, west: arch}
  arch:
    name: the third arch
    dark: true
    description: >-
      It goes back much further than the bridge is wide. Spoons, keys, wedding rings and pennies are
      stacked to the vault, each kind by itself, each with a label.${if collector.unconscious} The Late Collector has
      been left unsorted.${end}
    exits: {east: bed}

characters:
  wren:
    name: Wren
    pronouns: she
    role: protagonist
    at: cross
    description: A bell-hanger, with good shoulders and about two thirds of your hearing.
  collector:
    name: the Late Collector
    aliases: [collector]
    pronouns: he
    role: enemy
    at: arch
    destination: arch
    strength: 2
    description: >-
      ${if collector.unconscious}A heap of wet bones in a Company coat. One finger is still counting.${else}He
      went off the bridge after a halfpenny ninety years ago, and has not regarded it as a reason to stop
      work.${end}
  amory:
    name: Sir Amory
    aliases: [knight]
    pronouns: he
    role: rival
    at: cross
    destination: cross
    covets: tongue
    strength: 1
    description: >-
      A hero by profession, with a season ticket for the bridge in his hatband. He knows a duke who collects
      tongues.
  dilly:
    name: Dilly
    aliases: [eelwife]
    pronouns: she
    role: gossip
    at: cross
    destination: cross
    description: The eelwife. She sleeps badly, at a window, and with no eels to sell has gone over wholly to news.
  reeve:
    name: Reeve Pounce
    aliases: [pounce]
    pronouns: he
    role: householder
    at: tollhouse
    needs: book
    description: >-
      Head of the Bridge Company: a narrow man, who has watched people walk across the mud for nothing since
      Tuesday. He wants his toll-book back.
  gault:
    name: Mother Gault
    pronouns: she
    role: householder
    at: stairs
    needs: leg
    description: >-
      Head of the Ferry, and much the same shape from every side. She wants her husband's leg back. She has
      not asked after the rest.

things:
  tongue:
    name: the bell's tongue
    aliases: [clapper]
    at: arch
    portable: true
    bulky: true
    description: Three stone of green bronze, as long as your arm. It hums when it is pointed upstream.
  jar:
    name: a jar of lampreys
    aliases: [lampreys]
    lamp: true
    shining: true
    description: In these parts they live up to the name. You could read by them, if you could bear to be watched.
  book:
    name: a sodden toll-book
    aliases: [book, toll-book]
    at: bed
    portable: true
    description: The Company's. It lists every fine laid on the Ferry in forty years, and seems to have been thrown.
  leg:
    name: a wooden leg
    at: bed
    portable: true
    description: Ash, with the Ferry's mark. It is notched once for each cargo run past the Company by night.
  furrow:
    name: a long furrow
    at: bed
    description: Something heavy has been dragged through the mud. It would repay study.
  hood:
    name: an auditor's hood
    at: reeve
    wearable: true
    disguise: true
    description: Grey felt, with two eyeholes. Nobody in Company service, living or otherwise, has ever looked into them.
  hook:
    name: a boathook
    aliases: [hook]
    at: gault
    description: Nine feet of ash and a bog-oak beak. It has settled every argument on the river, and never needed two goes.
  sword:
    name: an enchanted sword
    at: amory
    lamp: true
    description: It shines on request. The enchanter charged extra for an edge, and Sir Amory thought not.

knowledge: [character.at, book.at, leg.at, furrow.at]

cast:
  with: {culprit: character}
  when: culprit in [reeve, gault, amory]
  do: |
    world.thief = culprit
    wren.believes[collector.at] = none

perception:
  remark: ""
  # The drowned see in the dark, and only the player has eyes for odds and ends.
  sees: >-
    spot == seer or not seer.unconscious and (spot == seer.at or on_show(seer, seen, spot))
    and (seer == collector or lit(seer.at)) and (seer == player or seen not in [jar, book, leg])
  unseen: >-
    ${if player.unconscious}You see nothing, and it is restful.${else}It is as black as a boot. You would need
    a light to find anything here${if not collector.unconscious}, and something close by does not${end}.${end}

conditions:
  # Narrower than the library's, and far quicker to expand.
  lit: {when: where != arch or jar.at == player and player.at == arch or sword.shining and amory.at == arch}
  on_show: {when: item == tongue and holder in character and holder.at == seer.at}
  within_reach: {when: item.at == one.at and lit(one.at)}
  has_more:
    unmet: >-
      ${if other == reeve}"I refer you to the Ferry," says the Reeve.${elif other == gault}"Ask Pounce," says Mother
      Gault.${elif other == amory}"A shocking business," says Sir Amory, "and I hope to do well out of it."${elif other ==
      dilly}"You've had all I've got," says Dilly, and it pains her.${else}The Late Collector does not take
      enquiries.${end}
  hostile:
    when: >-
      other == player and not world.ticket if who == collector
      else other == collector or other == amory and tongue.at == amory
  # The two errands and Dilly's bargain are three roads, and each closes the others.
  uncommitted: book.at == bed and leg.at == bed and not heard(dilly, the_trail)
  may_take:
    with: {who: character, item: thing}
    when: item == tongue or who == player and uncommitted
    unmet: >-
      ${if heard(dilly, the_trail) and book.at == bed and leg.at == bed}You have thrown in your lot with Dilly, and neither
      house takes favours from her friends.${else}You have picked a side, and in Tollbridge one is the limit.${end}
  may_tell:
    with: {who: character, other: character}
    when: who != player or other == dilly and uncommitted
    unmet: ${if other == dilly}Dilly gives news, but she won't take it from either house's errand girl.${else}You think better of it.${end}
  will_talk:
    with: {other: character}
    when: other != collector
    unmet: The Late Collector does not take enquiries.
  has_tongue:
    with: {who: character}
    when: tongue.at == who
    unmet: You must get the tongue first.
  under_a_bell:
    with: {who: character}
    when: who.at in [cross, tollhouse, stairs]
    unmet: There is no bell down here.
  allowed_up:
    with: {who: character}
    when: world.exposed if who.at == cross else world.favour == (bridge if who.at == tollhouse else ferry)
    unmet: >-
      ${if who.at == cross}The town would not dare offend both houses, unless it had a thief to be
      angry with.${else}That bell is for friends of the house, and you are not thought to be one.${end}

effects:
  # What each house has to offer, as thanks or as hush money.
  equip:
    with: {head: character}
    do: |
      if head == reeve:
        hood.at = player
        say("He unlocks a drawer, and issues $player with $hood.")
        say('"Wear it, and no servant of the Company will trouble you, however long deceased. You may also impound things."')
      elif head == gault:
        hook.at = player
        player.strength = 3
        say('She hands $player $hook. "For anyone you meet under the bridge. Go for the knees."')
  hold_back:
    do: |
      if uncommitted:
        say('"I might have seen something," says Dilly. "But it\'s news for news, my duck. Bring me some from the mud."', to=listener)
      else:
        say('Dilly shuts her mouth, with an effort. "Not to an errand girl. You\'ve got your friends."', to=listener)
  stand_down:
    do: |
      amory.covets = none
      amory.resting = 0
  contradicted:
    do: say("One of them is lying, and Dilly has never needed to.", to=listener)

topics:
  theft: {name: the theft, aliases: [monday, thief, tongue]}
  errand: {name: the errand}
  hoard: {name: the hoard}

clues:
  the trail:
    by: furrow
    asserts: tongue.at = arch
    text: >-
      ${if book.at == bed and leg.at == bed}The furrow${else}While you are down there you notice the furrow. It${end} starts
      in a dent the shape of a bell's tongue, and runs west into the third arch. The footprints beside it have no flesh on
      them.${if book.at == bed and leg.at == bed} Dilly would give a good deal to hear this.${end}
    note: The tongue was dragged into the third arch.
    retold: $speaker tells $listener where the furrow leads.

quips:
  the sighting:
    by: dilly
    about: theft
    trust: 2
    asserts: not world.thief.abed
    text: >-
      Dilly draws you behind the stall. "Monday, gone two, and who's on the bridge but $world.thief, heaving something over the side. Go and ask
      $world.thief.them where $world.thief.they was. I should love to know."
    note: Saw $world.thief on the bridge on Monday night.
  the alibi:
    by: [reeve, gault, amory]
    about: theft
    when: speaker == world.thief and heard(listener, the_sighting)
    asserts: speaker.abed
    text: >-
      ${if speaker == reeve}"I retired at nine," says the Reeve. "It is in the minutes."${elif speaker == gault}"In
      my bed," says Mother Gault, "from dusk to milking, and you may ask the bed."${else}"Monday? Asleep," says
      Sir Amory. "I take ten hours, for the complexion."${end}
    note: Claims to have been in bed all Monday night.
  the confession:
    by: [reeve, gault, amory]
    confronted: dilly
    asserts: not speaker.abed
    text: >-
      ${if speaker == reeve}The Reeve straightens a pen. "It was to be the Ferry's year. I merely deferred it."${elif
      speaker == gault}"It was to be their year," says Mother Gault, "and I'd sooner have no river than his."${else}"Each
      house paid me to keep it from the other," says Sir Amory. "I have never given such general satisfaction."${end}
      It is said rather too loudly. By now the town has it, and is looking thoughtfully at its own old bell.
    note: Admits to throwing the tongue off the bridge.
    do: |
      world.exposed = true
      equip(speaker)
      if speaker == amory:
        stand_down
        if tongue.at == amory:
          tongue.at = player
          say("He hands $player $tongue, with the air of having fetched it on purpose.")
        elif tongue.at == arch:
          world.ticket = true
          say("He withdraws from the quest, and tucks his season ticket into your belt. It is good under the bridge as well as over.")
  the tale:
    by: dilly
    about: errand
    unasked: true
    when: listener == gault and reeve.helped or listener == reeve and gault.helped
    text: '"Guess who has been running errands," says Dilly.'
    do: |
      listener.trust[player] -= 2
  spite:
    by: [reeve, gault]
    about: hoard
    unasked: true
    when: listener == dilly and speaker.trust[player] == 0 and not heard(dilly, the_trail)
    asserts: tongue.at = arch
    text: '"It is under the third arch, and you may tell that knight so."'
    retold: '"Third arch," says $speaker. "I had it from $source."'

actions:
  hang:
    command: hang the tongue
    aliases: [hang, hang tongue, ring, ring bell]
    by: protagonist
    when: has_tongue(actor) and under_a_bell(actor) and allowed_up(actor)
    do: world.hung = actor.at
    text: You carry the tongue up, seat it, drive the pin, and lean on the rope.
  impound:
    command: impound the tongue
    aliases: [impound, impound tongue]
    by: protagonist
    when: actor.guise == hood and together(actor, amory) and tongue.at == amory
    do: |
      tongue.at = actor
      stand_down
    text: >-
      You hold out one hand and say the word "undeclared". Sir Amory has faced two wyverns, but never an audit.
      He gives $actor $tongue, and asks whether that will be all.
  relieve:
    by: rival
    when: tongue.at == player and together(actor, player) and actor.at in [bed, arch] and player.strength == 0
    do: tongue.at = actor
    text: '"Allow me," says $actor, and lifts $tongue out of your arms. He does not seem to be carrying it for you.'
  ride_off:
    by: rival
    when: tongue.at == actor and actor.at == cross
    do: world.sold = true
    text:
      witnesses: Sir Amory straps the tongue behind his saddle, and mounts.
      earshot: Hooves ring in the Eel Cross, and dwindle.

  go:
    text:
      witnesses: >-
        ${if actor == dilly}$actor trots $to.way to $to, lighter by one piece of news.${elif actor == collector}$actor wades
        $to.way to $to, clinking.${elif tongue.at == actor}$actor staggers $to.way to $to, hugging the tongue.${elif to ==
        cross}$actor strolls $to.way to $to, like a man who has only been for a walk.${elif actor.at != arch and
        actor.believes[tongue.at != arch]}$actor picks his way $to.way to $to, empty-handed.${else}$actor strides $to.way to
        $to, as if being painted.${end}
  take:
    also when: may_take(actor, item)
    also do: |
      if item != tongue and can_find(furrow, actor):
        find(furrow, actor)
    text:
      actor: >-
        ${if item == book}$actor tugs, and the mud gives up $item with a kiss. The Reeve will want this.${elif item ==
        leg}$actor pulls $item out of the mud, like a leek. Mother Gault will want this.${else}$actor gets both arms round
        $item and stands up in stages.${if collector.at == actor.at and not collector.unconscious and (actor.guise or
        world.ticket)} The Late Collector holds out a docket for you to sign.${end}${end}
      witnesses: $actor heaves up $item, and looks about for someone to have seen it.
      earshot: From $actor.at come a bronze note and a well-bred grunt.
  light:
    by: rival
    also when: actor.at == arch
    text:
      witnesses: Sir Amory ${if not collector.unconscious}shows the Late Collector his season ticket, ${end}draws his sword and asks it to shine.
      earshot: In the dark of the third arch, Sir Amory barks his shin, and can be heard asking his sword to shine.
  wear:
    text: You pull on the hood. It smells of ink, and you feel an urge to count things.
  wait:
    text: >-
      ${if actor.at == arch and collector.resting}You are asked how you spell your name.${elif actor.at == arch}You keep
      still.${elif amory.at == actor.at and amory.resting == 1}You hear him out.${elif amory.at == actor.at and
      amory.resting}You shift your weight to the other foot.${elif actor.at == bed}You wait, and sink a little.${elif
      tongue.at == amory and amory.at != actor.at}${if amory.at == arch}You wait. Somewhere under the bridge, a knight has
      got what he came for.${else}You wait. Out on the mud, something bronze is on its way.${end}${elif amory.at ==
      bed}You wait. Out on the mud, armour is going about its business.${elif amory.at == arch}${if sword.shining}You
      wait. A thin, expensive light shows under the bridge.${else}You wait. The jackdaws have left the bridge.${end}${elif
      actor.at == tollhouse}You wait, in a room designed for it.${else}${one of}You wait. So does the river.${or}You listen
      to no water going by.${or}Upstream, the Lull creaks and puts on another inch.${end}${end}
  complete_quest:
    command: give $item to $giver
    aliases: [bring, return]
    by: protagonist
    also do: |
      world.favour = bridge if giver == reeve else ferry
      equip(giver)
      jar.at = actor
      say("$actor is lent $jar to see by. Over in the Eel Cross, somebody who has been listening sets off at a trot.")
    text:
      witnesses: >-
        ${if giver == reeve}$giver opens $item, removes a leech, and finds the Ferry's fines still legible.
        "The Company is obliged. Our bell is at your disposal."${else}$giver counts the notches, and stands $item
        in the gap among the ferrymen. "That's him home, and nothing for Pounce to read. Our bell's yours to hang."${end}
  study:
    by: protagonist
  ask:
    by: protagonist
    also when: subject == theft
  confront:
    by: protagonist
    also when: evidence == dilly and not world.exposed
    text: You repeat what Dilly saw, and mention how many people she knows.
  tell:
    also when: may_tell(actor, other)
    text:
      witnesses: '"I never said this," Dilly tells Sir Amory, "but it''s under the third arch." He stops buffing his nails.'
      earshot: >-
        ${if other == amory}Dilly's whisper carries from $actor.at: "...third arch, Sir Amory, but I never
        said so."${elif actor == dilly}From $actor.at come Dilly's voice, your name, and the sound of $other breaking
        something.${else}"Then tell that knight," ${if actor == reeve}shrills the Reeve${else}roars Mother Gault${end},
        "to try the third arch!"${end}
  talk:  # it changes nothing, and is how the player gets hints
    after: tell
    command: talk to $other
    by: protagonist
    with: {other: character}
    when: can_talk(actor, other) and will_talk(other)
    do: |
      if other == dilly:
        if world.exposed:
          say('"Hang it in the old bell at the Cross," says Dilly. "They can hardly complain now."')
        elif heard(dilly, the_trail):
          say('"Get the thief to own up," says Dilly, "and the town might remember it has a bell of its own."')
        elif uncommitted:
          say('"Anything metal goes to the Collector," says Dilly. "Ninety years drowned, and never a day off. You\'ll want a friend before you meet him: Pounce, or Gault, or me."')
        else:
          say('"Do one house a kindness and the other always gets to hear," says Dilly. "I can\'t think how."')
      elif other == amory:
        if tongue.at == amory:
          say('"Salvage," says Sir Amory, a little short of breath.')
        elif not amory.covets:
          say('"I was only ever here for the air," says Sir Amory.')
        elif tongue.at == player:
          say('"That looks heavy," says Sir Amory, and glances round to count the witnesses.')
        else:
          say('"We are colleagues," says Sir Amory warmly. "Whichever of us finds it, the duke will pay me."')
      elif other.helped:
        say('${if other == reeve}"The tongue, the ladder, the bell," says the Reeve. "In that order."${else}"Less jaw, more tongue," says Mother Gault.${end}')
      elif uncommitted or other.needs.at == player:
        if other == reeve:
          say('"Some person threw my toll-book in the river," says the Reeve. "Bring it to me, and the Company will know who you are."')
        else:
          say('"Gault went overboard in the spring," says Mother Gault. "His leg\'s in that mud, and it was a good leg. Bring it here, and we\'ll see."')
      else:
        say('${if other == reeve}"This window is closed," says the Reeve, who is not at a window.${else}"I know who your friends are," says Mother Gault, and spits where the river was.${end}')
  fight:
    text: {witnesses: "", target: "", earshot: ""}
    outcomes:
      - weight: 1 + actor.strength + (2 if tongue.at == foe else 0)  # whoever has it has no hand free
        do: |
          if foe == amory:
            tongue.at = actor
            stand_down
          else:
            foe.unconscious = true
        text:
          target: The Late Collector brings a bag of wet pennies down on your head.
          actor: >-
            ${if foe == collector and hook.at == actor}You go for the knees. The Late Collector comes down in
            instalments.${elif foe == collector}You swing as you would at a stuck bell, and the Late Collector comes apart
            at the pins.${elif hook.at == actor}You hook an ankle. Sir Amory can save either $tongue or his profile, and
            $actor catches the one that he lets go.${else}Sir Amory has his arms full. $actor hits him on the famous chin,
            and he lets go of $tongue to see to it.${end}
      - weight: 0 if hook.at == actor else 2 + foe.strength
        text:
          target:
            - A bag of wet pennies whistles past your ear.
            - You duck, and four shillings in coppers take a piece out of the bridge.
          actor: >-
            ${if foe == collector}${one of}Your fist goes in between two ribs and comes out cold.${or}You hit the Late
            Collector where he used to keep his stomach.${end}${else}${one of}You hit Sir Amory on the breastplate. A shade
            under B flat.${or}Sir Amory turns a steel shoulder, and you hurt your hand.${end}${end}

  # Counter-actions.
  demand_toll:
    by: director
    do: world.warned = true
    text:
      witnesses: >-
        "No ticket," says the Late Collector, through a good deal of silt. "First and final notice." He begins to swing a
        bag of pennies.
      earshot: >-
        "No ticket," says something very near, through a good deal of silt. "First and final notice." You hear a bag of
        pennies begin to swing.
  give_way:
    text:
      witnesses: The Late Collector stops to write you a receipt for the last blow. His pen is not what it was.
      earshot: The swinging stops, and a pen scratches. You are being written a receipt.
  turn_back:
    by: director
    text:
      earshot: The Late Collector squelches after you as far as the high-water mark, where his district ends. "I shall write," he calls.
  make_a_speech:
    by: director
    do: |
      world.orated = true
      actor.resting = 3 if tongue.at == actor else 2
    text:
      witnesses: >-
        ${if tongue.at == actor}Sir Amory has one foot in the stirrup when he notices that there is a public. He takes it
        out again, and begins a farewell address under three heads.${else}Sir Amory starts for the riverbed, sees that he
        is being watched, and kneels to make a vow. It has clauses.${end}
      earshot: >-
        In the Eel Cross, Sir Amory has begun a farewell address. He has the tongue and a horse, and you have until he
        finishes.

roles:
  enemy:
    wants:
      give chase: {when: tongue.at == player, goal: not at_large(player)}
  householder:
    wants:
      get even: {with: {other: character}, when: other == dilly, act: tell}
  gossip:
    wants:
      tell tales:
        with: {other: character, subject: topic}
        when: other in [reeve, gault] and subject == errand
        act: tell
      oblige a gentleman:
        with: {other: character}
        when: other == amory and amory.at == cross and tongue.at == arch and not heard(amory, the_trail) and not heard(amory, spite)
        act: tell
      carry the news:
        with: {other: character}
        when: other in [reeve, gault] and can_tell(actor, other, errand)
        keep: actor.at == other.at
      mind the stall: {keep: actor.at == actor.destination}
  rival:
    wants:
      have it: {when: actor.covets, keep: actor.covets.at == actor}
      sell it: {when: tongue.at == actor, goal: world.sold}
      be seen: {keep: actor.at == actor.destination}

rules:
  # These two tell nothing. They forget what no longer matters, which keeps the story graph small.
  out of sight, out of mind:
    fires: each turn
    do: |
      for c in character:
        if c != player:
          c.believes[player.at] = none
          if c != dilly:
            c.believes[dilly.at] = none
          c.believes[amory.at] = amory.at
      collector.believes[tongue.at] = none
      dilly.believes[tongue.at] = tongue.at
      if amory.at != cross or not amory.covets:
        world.orated = false
  the account is closed:
    fires: each turn
    when: collector.at != player.at or collector.unconscious
    do: |
      world.in_spotlight = none
      world.spotlit_deeds = 0
      world.warned = false
  news for news:
    fires: once
    when: heard(dilly, the_trail)
    do: |
      dilly.trust[player] += 1
      jar.at = player
      say('She takes it like a gull taking a crust, and lends $player $jar to see by. "Now you ask me about the theft."', to=player)
  the address wears on:
    fires: each turn
    when: tongue.at == amory and amory.resting == 1 and player.at != arch
    text: '"And lastly," says Sir Amory, in a voice that reaches the poplars.'
  discretion:
    when: amory.covets and amory.at == player.at and tongue.at == player and hook.at == player and not player.guise
    do: stand_down
    text: Sir Amory looks at the tongue, and then along the whole length of the boathook, and recalls a vow of some kind.

constraints:
  fair warning: {forbid: fight, when: actor == collector and not world.warned, instead: demand_toll}
  one blow at a time: {never: hogs(1), instead: give_way}
  the dead keep to the river:
    never: enters(collector, cross) or enters(collector, tollhouse) or enters(collector, stairs)
    instead: turn_back
  no quiet exit: {forbid: ride_off, when: not world.orated, instead: make_a_speech}
  nor a quiet start:
    forbid: go
    when: actor == amory and actor.covets and actor.at == cross and player.at == cross and not world.orated
    instead: make_a_speech

endings:
  rung for the bridge:
    when: world.hung == tollhouse
    outcome: win
    text: >-
      The Lull comes down like a dropped wardrobe, and goes under the bridge one arch at a time, as directed. It will run
      too fast for any boat till next autumn. The Reeve pays you in full${if world.thief == reeve and not world.exposed},
      with a hand that has green bronze under the nails${end}, and on your way out of town charges you for two legs.
  rung for the ferry:
    when: world.hung == stairs
    outcome: win
    text: >-
      The Lull comes down, picks up the ferry with six men already sitting in it, and settles a foot deep over the
      bridge for the year. Mother Gault rows you across herself${if world.thief == gault and not world.exposed}, favouring
      her back, like someone who has lately lifted three stone${end}. You are paid in brandy that has never been counted.
  rung for the town:
    when: world.hung == cross
    outcome: win
    text: >-
      The old bell coughs out a jackdaw's nest, and speaks. The Lull has not been asked nicely in two hundred years. It
      comes down at a walk, and lies so low at the Eel Cross that a child could wade it. Neither house will pay your bill,
      but you will never again be allowed to buy your own eels.
  sold:
    when: world.sold
    outcome: lose
    text: >-
      The duke keeps the tongue in a glass case, mislabelled. The Lull waits until the middle of November, and then comes
      down without being asked. There is a ballad about it, in which Sir Amory does all he can.
  overpowered:
    text: >-
      You wake on a shelf, between the spoons and the keys, with a label tied to your toe. You may be claimed on any
      weekday, by the owner, in person.

expect:
  a friend of one house is no friend of the other: {never: reeve.helped and gault.helped}
  the town's bell waits for the thief: {first: world.exposed, before: world.hung == cross}
  the Collector gives notice: {first: world.warned, before: player.unconscious}
