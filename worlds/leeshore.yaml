# A crew run by behaviour trees. The player can do none of the work, and must get it done in the right order.
format: 1
title: Lee Shore
description: >-
  You own the steamer Thrift, and came this trip to find out why she costs so much. Now it is blowing a gale,
  the captain has broken his thigh, and the bilge pump has worn through its leather. She is too full of water
  to steam clear of the reef called the Aldermen, and the pump cannot be mended without stopping the engine.
  There is no spare leather, unless you count the binding of your ledger. There is a mate, an engineer and a
  boy, and you cannot do the work of any of them.
player: pargeter
include: basics
remove: [actions.drop]
turns: 13

emotions: {grain: 50, fades: 0, known: always}

properties:
  world:
    room: {type: 0..8, text: ""}  # cables' lengths between the ship and the reef
    water: {type: 0..12, text: ""}
    anchor: {type: [stowed, holding, slipped, weighed], text: ""}
    pump: {type: [worn, stripped, sound], text: ""}  # while it is stripped, the engine is stopped
    sent: {type: bool, text: ""}  # the boy, for the ledger
    had_it_out: {type: bool, text: ""}  # with the engineer
    hatch_open: {type: bool, text: ""}
    ashpits_clear: {type: bool, text: ""}
    rockets: {type: 0..1, text: ""}
    word: {type: [unsaid, let_it_go, bring_it_home], text: ""}  # what the owner has said about the anchor

world: {room: 8, rockets: 1}

places:
  wheelhouse:
    description: >-
      ${if turn == 1}A wheel, a voice-pipe to the engine room, and one distress rocket in a rack for six.
      Astern, a line of white comes and goes.${else}The windows stream. The voice-pipe smells of hot
      oil.${end}
    exits: {forward: deck, down: engine_room}
  deck:
    description: The windlass, the main hatch and the hand pump, which take turns at being under water.
    exits: {up: wheelhouse, down: engine_room, aft: cabin}
  engine_room:
    description: >-
      ${if world.pump == stripped}With the engine stopped you can hear the water, walking from side to
      side.${elif world.water >= 7}The floor plates are awash, and the cranks throw water at the
      lamp.${else}It is warm here, and very clean. Something black slides about under the floor plates.${end}
    exits: {up: wheelhouse, forward: deck, aft: cabin}
  cabin:
    description: >-
      Captain Orme is strapped into his bunk, giving advice to the ceiling. "Anchor first. Leather next. Stop
      her last. And never pity Rundle, never shout at the boy, and never tell Geddes a price."
    exits: {up: deck, forward: engine_room}

characters:
  pargeter:
    name: Miss Pargeter
    pronouns: she
    description: You can add three columns at once, and have never tied a knot that held.
    at: wheelhouse
    role: owner
  wilf:
    pronouns: he
    aliases: boy
    description: >-
      Fourteen, by his mother's account. ${if wilf.feels[fear] == 100}He has been shouted at by the weather
      all night, and cannot take any more of it.${else}He would like to be told to do something.${end}
    at: deck
    role: deck_boy
    feels: {fear: 50}
  geddes:
    name: Mr Geddes
    pronouns: he
    aliases: [engineer, chief]
    description: >-
      The engineer. He keeps a copy of every requisition. ${if geddes.feels[anger]}He would sooner drown than
      be in the wrong, and he is not in the wrong.${else}He has been agreed with, and is still getting over
      it.${end}
    at: engine_room
    role: ships_engineer
    feels: {anger: 50}
  rundle:
    name: Mr Rundle
    pronouns: he
    aliases: mate
    description: >-
      The mate, thirty hours on his feet. ${if rundle.feels[sadness]}He has made his peace, and only an insult
      would disturb it.${else}He means to live, if only to give notice.${end}
    at: wheelhouse
    role: ships_mate
    feels: {sadness: 100}

things:
  ledger:
    name: your ledger
    aliases: [book, leather]
    description: Nine years of savings on the Thrift, bound in the only good leather aboard.
    at: cabin
    portable: true

knowledge: [character.at, thing.at]

conditions:
  # Too sunk, too frightened or too cross to take an order.
  out_of_heart:
    with: {who: character}
    when: who.feels[sadness] > 0 or who.feels[fear] == 100 or who.feels[anger] > 0
    unmet: $who wants orders now, and not conversation.
  within_hail:
    with: {one: character, other: character}
    when: other.at == one.at or (other == geddes and one.at == wheelhouse)
    unmet: $other would never hear you from here.
  can_wait_for_help:
    when: world.anchor == holding and world.pump == worn
    unmet: No lifeboat could reach her in time, unless she lay at anchor with her engine turning.
  # The engineer's rounds are told only when they would crowd nothing out.
  nothing_else_doing: wilf.at != engine_room and world.pump == worn and world.had_it_out
  in_private:
    with: {who: character}
    when: who != geddes or wilf.at != engine_room
    unmet: One does not take an officer to task in front of the boy.
  approachable:
    with: {who: character}
    when: who != geddes or world.had_it_out
    unmet: Mr Geddes has something to say to you, but not in front of the boy.

actions:
  # The owner.
  order anchor:
    command: order $other to anchor
    by: owner
    with: {other: character}
    when: other == rundle and world.anchor == stowed and together(actor, other) and not has_task(other)
    text: ""
    task:
      behaviour:
        repeat: {selector: [save_the_hatch, {goal: world.anchor == holding}]}
        until: world.anchor == holding
      willing: not out_of_heart(other)
      taken:
        text: >-
          You tell Mr Rundle to anchor. "It'll hold while the engine helps it," he says. "Stop her, and it'll
          drag. So don't stop her for long."
      refused:
        text:
          - >-
            You tell Mr Rundle to anchor. "It would only put it off, ma'am," he says kindly. He has the calm
            of a man whom nobody has yet annoyed.
          - >-
            "The anchor, Mr Rundle." He agrees that there is one. "I was mate of the Clara Bell, and we
            anchored. You'll have seen the memorial."
  send for ledger:
    command: send $other for the ledger
    by: owner
    with: {other: character}
    when: other == wilf and not world.sent and together(actor, other)
    text: ""
    task:
      behaviour: fetch(ledger, geddes)
      willing: not out_of_heart(other)
      taken:
        do: world.sent = true
        text: >-
          You tell Wilf to get your ledger from under the captain's bunk, where only he will fit, and take it
          to Mr Geddes. He says it over to himself.
      refused:
        text:
          - >-
            You tell Wilf to fetch the ledger. "Yes, miss," he says, and looks at his legs, but they do
            nothing. He is about the size of your nephew, who still has a night-light.
          - '"The ledger, Wilf." He nods, and goes on nodding. He has not had a kind word since Garston.'
  order repair:
    command: order $other to mend the pump
    by: owner
    with: {other: character}
    when: other == geddes and world.pump == worn and within_hail(actor, other) and not has_task(other)
    text: ""
    task:
      behaviour:
        repeat: {selector: [save_the_fires, overhaul]}
        until: world.pump == sound
      willing: not out_of_heart(other)
      taken:
        text: >-
          You tell Mr Geddes to mend the pump. "Once she's in bits I'll not stop for you or the Almighty," he
          says. ${if world.anchor == stowed}"And I've heard no anchor go. But you're the owner."${elif not
          world.sent}"And I've seen no leather. But you're the owner."${else}He is already rolling his
          sleeves.${end}
      refused:
        text: >-
          ${if actor.at == wheelhouse}You call down the voice-pipe about the pump. "I'd need leather, and an
          anchor down," it says. "And there's a thing I'd need to hear first, to my face."${else}You tell Mr
          Geddes to mend the pump. "I could not say that it needs it," he says. "I have it in writing that it
          was good for another year."${end}
  soothe:
    command: be gentle with $other
    aliases: [comfort, soothe, reassure]
    by: owner
    with: {other: character}
    when: together(actor, other) and out_of_heart(other) and approachable(other)
    do: |
      if other == wilf:
        feel(wilf, fear, -50)
      elif other == geddes:
        feel(geddes, anger, -50)
    text: >-
      ${if other == rundle}${one of}You tell Mr Rundle that nobody could have done more. He had thought so
      too, and is glad to have it settled.${or}You ask Mr Rundle about his wife. He tells you what she will
      get from the burial club. Sympathy only seems to make him comfortable.${end}${elif other == wilf}${one
      of}You do up Wilf's top button, and say that you are frightened too, and that it seems one can go on all
      the same. He wipes his nose and gets up.${or}You ask Wilf what he will have for breakfast ashore, and
      make him go through it item by item. By the second egg he is on his feet.${end}${elif
      geddes.feels[anger]}You say that you spoke hastily. "You did," says Mr Geddes, and waits to see whether
      there is any more.${else}You say that he was right about the leathers, and that you are sorry. Mr Geddes
      looks round for someone to witness it. "Well," he says. "What's your orders?"${end}
  scold:
    command: be sharp with $other
    aliases: [scold, rebuke, insult, shout at]
    by: owner
    with: {other: character}
    when: together(actor, other) and out_of_heart(other) and approachable(other) and in_private(other)
    do: |
      if other == rundle:
        feel(rundle, sadness, -100)
      elif other == geddes:
        feel(geddes, anger, 50)
    text: >-
      ${if other == rundle}You tell Mr Rundle that you had been warned he was no seaman, but that he came
      cheap. A slow red climbs out of his collar. "Thirty-one years," he says. "Give me an order, ma'am, and
      we'll see who's no seaman."${elif other == wilf}${one of}You tell Wilf to be a man. He tries, and it
      makes him smaller.${or}You raise your voice. Wilf puts an elbow over his ear, with the ease of
      practice.${end}${else}${one of}You remind Mr Geddes who pays him. "Aye, and how much," he says.${or}You
      mention his certificate. Mr Geddes offers to fetch it, so that you can strike that out too.${end}${end}
  fire rocket:
    command: fire the rocket and abandon ship
    aliases: [fire rocket, abandon ship]
    by: owner
    when: actor.at == wheelhouse and can_wait_for_help
    uses: {world.rockets: 1}
    text: The directions are on the tube. It bursts red, and after a while a light answers from the shore.
  wait:
    by: owner
    text:
      - You hold on to something, and keep out of the way.
      - You work out what she is insured for. It does not take long.
      - You stand where you can be seen, and try to look like a person with a plan.
      - You are sick, as economically as possible.
      - You count the seconds between the seas. The figure is going down.

  # Anyone.
  go:
    text:
      actor: ""
      witnesses: >-
        ${if actor == rundle and world.hatch_open}"Hatch first," says $actor. He lashes the wheel, and goes
        $to.way to $to.${elif actor == rundle and to == deck}$actor lashes the wheel, and goes $to.way to $to
        like a man going to hit somebody.${elif actor == rundle}$actor, having no other orders, climbs back
        $to.way to $to.${elif to == cabin}$actor waits for the roll, and runs $to.way to $to.${elif ledger.at
        == wilf}$actor goes $to.way to $to, with a square shape in his jersey.${elif to == deck}$actor
        remembers the hand pump, and goes $to.way to $to.${else}$actor bolts $to.way to $to, on all
        fours.${end}

  # The boy.
  take:
    by: deck_boy
    text:
      witnesses: $actor goes under the bunk as far as his boots, and backs out with $item.
  give:
    by: deck_boy
    text:
      witnesses: $actor brings $item out of his jersey, nearly dry. $other smells it. "Calf," he says.
      earshot: '"Leather''s here!" calls Wilf, down in the engine room.'
  prime the hand pump:
    by: deck_boy
    when: actor.at == deck
    text:
      - Wilf primes the hand pump with his cap. There is no shortage of water for it.
      - Wilf spits on his blisters, and picks a rag out of the hand pump.
  work the hand pump:
    by: deck_boy
    when: actor.at == deck
    do: world.water -= 1
    text:
      - Wilf hangs his whole weight on the handle. It is a few buckets, and buys a few minutes.
      - Wilf pumps until his feet leave the deck. For as long as he can keep it up, the water does not gain.
  sound the well:
    by: deck_boy
    when: actor.at == deck
    text: >-
      Wilf lets the rod down the well. ${if world.water < 4}"Two foot, miss. The fires go out at six."${elif
      world.water < 8}"Going on four foot, miss."${else}"Five foot," he says, and measures it against
      himself.${end}
  cower:
    by: deck_boy
    text:
      - Wilf is behind the boiler, with his eyes shut. Nobody is at the hand pump.
      - Wilf is saying the only thing that he has by heart, which is the rivers of England.
      - Behind the boiler, Wilf's teeth are going like a sewing machine.

  stand by:
    by: deck_boy
    text: '"Is there anything wants fetching, miss," says Wilf, "before I go back up?"'

  # The engineer.
  stoke:
    by: ships_engineer
    text: >-
      ${if nothing_else_doing}${one of}Mr Geddes puts on three shovels of the coal that you chose, and picks
      out the slate.${or}Mr Geddes feeds the fire a shovel at a time, like medicine.${end}${end}
  oil:
    by: ships_engineer
    text: >-
      ${if nothing_else_doing}${one of}Mr Geddes goes round with an oil can, feeling each bearing like a
      forehead.${or}Mr Geddes gives the engine a drop of oil, and says something to it in private.${end}${end}
  listen to the pump:
    by: ships_engineer
    text: >-
      ${if ledger.at == geddes}Mr Geddes chalks a circle on your ledger, and looks at the pump.${elif
      world.sent and nothing_else_doing}Mr Geddes listens to the pump sucking air, and keeps an eye out for
      the boy.${elif not world.sent and not in_scene(the_requisition)}Mr Geddes listens to the pump sucking
      air. "A bit of calf the size of a plate," he says. "A book would do. The boy could get it."${end}
  clear the ashpits:
    by: ships_engineer
    do: world.ashpits_clear = true
    text:
      witnesses: >-
        The water reaches the ashpits with a bang. Mr Geddes drops everything, and rakes until the fires can
        breathe.
      earshot: A bang and a hiss from the engine room. The water is in the ashpits, and Mr Geddes is raking.
  strip the pump:
    by: ships_engineer
    do: world.pump = stripped
    text:
      witnesses: Mr Geddes shuts off steam. Before the cranks are still he has the pump in eleven pieces.
      earshot: The engine stops. You had not known how much of the noise was on your side.
  call for leather:
    by: ships_engineer
    text:
      witnesses:
        - Mr Geddes holds out his hand for the leather, without looking round. It stays there.
        - '"Leather," says Mr Geddes. "I cannot make it out of my head."'
        - Mr Geddes looks at your shoes, but they are patent, and no use to him.
      earshot:
        - Mr Geddes can be heard all over the ship, asking for leather.
        - '"Leather!" says the engine room.'
        - Somebody below is beating on a pipe with a spanner, in two syllables.
  fit the leather:
    by: ships_engineer
    takes: 2
    uses: {ledger: 1}
    do: world.pump = sound
    text:
      begun: >-
        Mr Geddes cuts a circle out of your ledger, and drops the nine years in the bilge.${if world.water >=
        5 and not world.ashpits_clear} The fires are hissing. He does not turn his head.${end}
      witnesses: >-
        Mr Geddes runs down the last nut and opens the steam. The pump clears its throat, and draws.
      earshot: The engine starts, and under it there is a new noise, a steady gulp. The pump is drawing.

  # The mate.
  take a bearing:
    by: ships_mate
    when: actor.at == wheelhouse
    text: >-
      ${if turn > 5}Mr Rundle looks astern. He no longer needs the compass.${elif actor.feels[sadness]}Mr
      Rundle takes a bearing of the reef. "An anchor would hold her here," he remarks, "if a person cared
      to."${elif turn == 1}Mr Rundle takes a bearing, savagely. "Good ground for an anchor. It only wants the
      word."${else}"There are owners who would anchor," says Mr Rundle, to the compass.${end}
  begin letter:
    by: ships_mate
    when: actor.at == wheelhouse
    text: Mr Rundle steers with his knee, and writes on a leaf of the log. "Dear Ellen, By the time".
  finish letter:
    by: ships_mate
    when: actor.at == wheelhouse
    text: Mr Rundle finds his place in the letter, tells Ellen where the rent book is, and looks for a bottle.
  steer:
    by: ships_mate
    when: actor.at == wheelhouse
    text:
      - Mr Rundle meets a sea with the wheel, and gives back what he has to.
      - Mr Rundle holds her head to the wind. She goes on backwards.
  wedge the hatch:
    by: ships_mate
    when: actor.at == deck and world.hatch_open
    do: world.hatch_open = false
    text:
      witnesses: >-
        Mr Rundle lies on the tarpaulin and drives the wedges home.${if actor.feels[sadness]} He sees no
        future in it, but a hatch is a hatch.${end}
      earshot: A mallet is going on deck. That is the hatch shut.
  let go:
    by: ships_mate
    when: actor.at == deck and world.anchor == stowed
    do: world.anchor = holding
    text:
      witnesses: >-
        Mr Rundle knocks off the brake. Sixty fathoms go out in a cloud of rust, and the Thrift brings up like
        a dog on a chain.
      earshot: Chain roars out forward, and the ship brings up with a jerk. She is anchored.
  feel the cable:
    by: ships_mate
    when: actor.at == deck
    text: >-
      ${if world.pump == worn}Mr Rundle puts a boot on the cable, and listens through it. ${if turn <
      7}"Holding," he says.${elif turn < 9}"Who chose this chain?" he says, knowing.${elif turn < 11}"It won't
      stand this all night, ma'am."${else}"There's a link opening. Minutes, I'd say."${end}${end}
  ease the cable:
    by: ships_mate
    when: actor.at == deck
    text: >-
      ${if world.pump == worn}${one of}Mr Rundle lets out a foot of chain, so that a different link can have
      the worry.${or}Mr Rundle packs the hawse with sacking, and the sea unpacks it.${or}Mr Rundle falls
      asleep against the windlass, is hit by a sea, and thanks it.${end}${end}
  slip:
    by: ships_mate
    when: actor.at == deck and world.word == let_it_go
    do: world.anchor = slipped
    text: ""
  weigh:
    by: ships_mate
    when: actor.at == deck and world.word == bring_it_home
    do: |
      world.anchor = weighed
      world.room -= 3
    text: ""

behaviours:
  # Nothing says where `there` is. It is whichever place makes the next step possible.
  fetch:
    with: {item: thing, other: character}
    sequence:
      - go(there)
      - take(item)
      - goal: together(actor, other)
      - give(item, other)
  return_to:
    with: {post: place}
    when: actor.at != post
    goal: actor.at == post
  save_the_hatch:
    when: world.hatch_open
    goal: not world.hatch_open
  save_the_fires:
    when: world.water >= 5 and not world.ashpits_clear
    act: clear the ashpits
  # With the pump in pieces there is no going back, whatever the fires or the reef may be doing.
  overhaul:
    interruptible: false
    sequence:
      - strip the pump
      - {repeat: call for leather, until: ledger.at == actor}
      - fit the leather

roles:
  owner: {}
  deck_boy:
    behaviour:
      repeat:
        selector:
          - name: hide
            when: actor.feels[fear] == 100
            sequence:
              - repeat: {selector: [return_to(engine_room), cower]}
                until: actor.feels[fear] < 100
              - stand by
          - return_to(deck)
          - name: keep the water down
            sequence: [prime the hand pump, work the hand pump, sound the well]
  ships_engineer:
    behaviour:
      repeat:
        selector:
          - save_the_fires
          - name: go the rounds
            sequence: [listen to the pump, stoke, oil]
  ships_mate:
    behaviour:
      repeat:
        selector:
          - name: get under way
            when: world.word != unsaid
            goal: world.anchor != holding
          - save_the_hatch
          - name: keep an anchor watch
            when: world.anchor == holding
            sequence: [feel the cable, ease the cable]
          - return_to(wheelhouse)
          - name: put his affairs in order
            while: actor.feels[sadness] > 0
            sequence: [take a bearing, steer, begin letter, finish letter]
          - name: keep her head to it
            sequence: [take a bearing, steer]

scenes:
  the requisition:
    when:
      - player.at == engine_room
      - wilf.at != engine_room or world.sent or in_scene(the_requisition)
    exclusive: true
    text: >-
      Mr Geddes has a paper ready, and holds it under the lamp. "Pump leathers, two, four and sixpence." There
      is a line through it, and the initials are yours. "I'd just like to know," he says, "for my own
      interest, whose fault this is."
    choices:
      Say that it is yours:
        do: world.had_it_out = true
        stirs: {geddes: {anger: -100}}
        text: >-
          "Mine," you say. He had a good deal more prepared, and has nowhere to put it. "Aye, well," he says.
          "The anchor down, leather in my hand, and then the word from you. In that order."
      Say that leathers should last:
        do: world.had_it_out = true
        stirs: {geddes: {anger: 50}}
        text: >-
          You say that a leather, properly looked after, should be good for another year. "Properly," says Mr
          Geddes. He folds the paper very small.
      Offer him five pounds:
        do: world.had_it_out = true
        text: >-
          You offer him five pounds to forget it. "That's twenty-two pair of leathers," says Mr Geddes, "and
          it's not what I asked."
  the anchor:
    when: world.pump == sound
    exclusive: true
    text: >-
      She begins to lift. Mr Rundle's voice carries the length of the ship. "I can slip the cable and go now,
      ma'am, and that's forty pounds on the bottom. Or I can heave it in, and she'll drop back three lengths
      while I do. We have ${if world.room == 1}one${elif world.room == 2}two${elif world.room == 3}three,
      bare${else}four${end}."
    choices:
      Slip the cable:
        do: world.word = let_it_go
        text: '"Let it go," you call. It comes out more easily than you expected.'
      Save the anchor:
        do: world.word = bring_it_home
        text: '"Forty pounds is forty pounds," you call. There is a pause, and then the windlass starts.'

rules:
  the leak:
    fires: each turn
    when: world.pump != sound
    do: world.water += 2 if world.hatch_open else 1
  the drift:
    fires: each turn
    when: world.anchor == stowed and world.pump != stripped
    do: world.room -= 1
    text: >-
      ${if world.room == 7}The Aldermen are seven ship's lengths astern. A little while ago it was
      eight.${elif world.room == 6}Six lengths. She is steaming ahead, and going backwards.${elif world.room
      == 4}Four lengths to the reef. You can hear it now, even over the engine.${elif world.room == 3}Three
      lengths. If she is to anchor, it had better be now.${elif world.room == 2}Two lengths, and the air
      smells of weed.${elif world.room == 1}One length. The spray from the reef is coming aboard.${end}
  adrift:
    fires: each turn
    when: world.anchor == stowed and world.pump == stripped
    do: world.room -= 3
    text: ${if world.room}With no engine and no anchor, she goes for the reef like a cow for a gate.${end}
  dragging:
    fires: each turn
    when: world.anchor == holding and world.pump == stripped
    do: world.room -= 1
    text: >-
      ${if world.room > 2}${one of}The anchor is dragging. You can feel it skip over the stones.${or}The
      anchor bites, and lets go again. That is another length gone.${or}With no engine to ease it, the anchor
      ploughs another length.${end}${elif world.room == 2}The anchor drags, and the reef is two lengths
      off.${elif world.room == 1}One length. There is no more room to drag in.${end}
  a heavy sea:
    fires: each turn
    when: turn == 4
    do: world.hatch_open = true
    stirs: {wilf: {fear: 50}}
    text: >-
      A sea the size of a chapel comes aboard, and strips a corner of the main hatch. ${if wilf.feels[fear] ==
      100 and wilf.at == deck}Wilf was under it, and goes on screaming for some time after it has
      gone.${else}The hold begins to drink.${end}
  the water gains:
    fires: each turn
    when: world.anchor == holding and world.pump == worn and turn < 13 and world.water in [6, 9, 10, 11]
    text: >-
      ${if world.water == 6}${one of}The reef comes no nearer, but she is slower to get up from each
      sea.${or}Something heavy is sliding about below. It is the water.${end}${elif world.water == 9}${one
      of}She has begun to lean, and does not come all the way back.${or}She is so low now that the seas hardly
      have to climb.${end}${elif world.water == 10}${one of}The steam is failing. There is very little time
      left to mend anything.${or}The engine is missing beats.${end}${else}The water is a hand's breadth from
      the fires.${end}

endings:
  clear away:
    when: world.anchor == slipped
    outcome: win
    text: >-
      The end of the cable whips out through the hawse, and the Thrift, with nothing to hold her, stands
      still. Then she gains a yard. By daylight the Aldermen are a smudge astern, Wilf is asleep in the coal,
      and Mr Rundle is not speaking to you. Mr Geddes brings up a requisition for two pump leathers. You alter
      it to four.
  not a penny lost:
    when: world.anchor == weighed and world.room > 0
    outcome: win
    text: >-
      She drops back until you can see limpets. Then the anchor comes home, the screw takes hold, and she
      walks out to sea with everything that she came with, less one ledger. It is the finest piece of
      seamanship that any of them has seen. All three give notice at the first quay.
  forty pounds:
    when: world.anchor == weighed
    outcome: lose
    text: >-
      Mr Rundle said three lengths, and he is right to the yard. She strikes with her pump drawing
      beautifully. The anchor is recovered in the spring, in good condition, and fetches eleven pounds for
      your estate.
  the aldermen:
    when: world.room == 0
    outcome: lose
    text: >-
      ${if world.anchor == stowed}She strikes with her anchor still at the bow, a point to which the inquiry
      keeps returning.${elif ledger.at == geddes or ledger.at == none}She drags on to the reef with the repair
      all but made. Anchored sooner, or stopped later, she would have had the room.${else}She drags on to the
      reef with her engine stopped, and Mr Geddes still holding out his hand for the leather.${end} The
      Aldermen take about twenty minutes over her. For some years there is a boiler to be seen at low water.
  taken off:
    when: world.rockets == 0
    outcome: draw
    text: >-
      The lifeboat comes out of the dark with ten men rowing, and takes off the captain, the boy, the mate and
      you. Mr Geddes has to be asked twice. From the top of a sea you watch the Thrift's lamps go out, and the
      coxswain asks what was the matter with her. "Four and sixpence," says Mr Geddes.
  foundered:
    when: world.water == 12
    outcome: lose
    text: >-
      The water gets to the fires. The Thrift sighs through her funnel, lies down at her anchor, and does not
      get up for the next sea. The underwriters remark that she had been very economically run.
  the cable parts:
    when: turn == 13 and world.pump != sound
    outcome: lose
    text: >-
      The cable has held all this while, waiting for somebody to mend the pump. Now it parts, at a link that
      you remember getting a reduction on. It is not far to the Aldermen, and she goes there sideways.

expect:
  she can be saved, anchor and all: {possibly: world.anchor == weighed and world.room > 0}
  the pump is never mended adrift: {first: world.anchor == holding, before: world.pump == sound}
  the engineer has his apology: {first: "geddes.feels[anger] == 0", before: world.pump == stripped}
  the hatch is seen to: {never: world.hatch_open and turn == 8}
