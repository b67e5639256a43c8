# A quarrel at tea, run on tempers and steered along a tension curve. Most of the talk is in drawingroom.csv.
format: 1
title: One Far Off
description: >-
  Cheltenham, 1896. Your sister's husband, Major Orde, has astonished the town with a volume of love sonnets,
  and the Severn Quarterly has given it two pages, unsigned. He has asked the editor to tea, and means to
  have the reviewer's name before the dressing bell. You have lived in the Major's house for six years, on
  forty pounds a year. The two pages brought it up to forty-two.
include: drawingroom.csv
player: judith
turns: 11

emotions: {grain: 20, fades: 0}
relationships: {changes_after: 1, sway: 0}

temperaments:
  smouldering:
    baseline: {anger: 20}
  rabbity:
    sensitivity: {fear: 200}
    fades: 20
  inward:
    baseline: {sadness: 20}
    sensitivity: {sadness: 200}

properties:
  character:
    reviewer: {type: bool, known: secret, text: ""}
  world:
    poet_known: {type: bool, text: ""}
    answered: {type: bool, text: ""}
    asked: {type: bool, text: ""}
    recited: {type: bool, text: ""}
    told_him: {type: bool, text: ""}
    told_her: {type: bool, text: ""}
    betrayed: {type: bool, text: ""}

places:
  drawing_room:
    name: the drawing room
    description: >-
      The Major's chair stands on one side of the fire and Lavinia's on the other, with eleven feet of red and
      blue Turkey carpet between. The Times lies ready on his. A glass door gives on the conservatory.
    exits: {out: conservatory}
  conservatory:
    description: >-
      Ferns, a wicker seat and a small iron stove. The drawing room shows through the glass like an aquarium,
      and nothing less than a shout gets in. Lavinia has her back to it, and a notebook that she no longer
      troubles to hide.
    exits: {in: drawing_room}

characters:
  judith:
    name: Judith
    pronouns: she
    description: Miss Verrall, the clever one. The notice is the best thing you ever wrote.
    at: drawing_room
    role: guest
    reviewer: true
  major:
    name: the Major
    pronouns: he
    aliases: [hector, orde]
    description: >-
      He goes behind The Times at eight and again at six, and has done for twenty-three years.
      ${if major.feels[anger] >= 80}His neck has come over his collar.${elif major.feels[anger] >= 40}One
      boot is beating time.${else}He is as nearly at ease as he gets.${end}
      ${if major.regard[judith] >= 1}He has begun to look on you as an ally.${else}He does not count you as
      one of his side.${end}
    at: drawing_room
    role: host
    temperament: smouldering
  tibbet:
    name: Mr Tibbet
    pronouns: he
    aliases: editor
    description: >-
      The editor, and the only other person who knows. ${if tibbet.feels[fear] >= 40}His cup is chattering in
      its saucer.${else}When he is not frightened he is instructive.${end}
      ${if tibbet.regard[judith] >= 1}He would go through a good deal for you.${else}He is wondering what he
      owes you, beyond the two pounds.${end}
    at: drawing_room
    role: editor
    temperament: rabbity
    regard: {judith: 1}
  lavinia:
    name: Lavinia
    pronouns: she
    aliases: sister
    description: >-
      Your elder sister, who does the flowers. There is ink on her second finger.
      ${if lavinia.feels[sadness] >= 60}She is holding herself like a full basin.${else}She looks tired, but
      she looks up.${end}
    at: drawing_room
    role: wife
    temperament: inward
    regard: {judith: 1, major: 2}

knowledge: character.at

conditions:
  indoors:
    when: judith.at == drawing_room
    unmet: The gentlemen are on the other side of the glass.
  with_lavinia:
    when: judith.at == lavinia.at
    unmet: Lavinia is in the conservatory.
  # These two are for the true world. What the characters go by is `hunted` and `unconfessed`.
  major_knows: major.believes[judith.reviewer]
  lavinia_knows: lavinia.believes[judith.reviewer]
  hunted:
    when: not world.betrayed and not world.told_him
    unmet: The Major has the name, and has no more use for Mr Tibbet.
  unconfessed:
    when: not world.betrayed and not world.told_her
    unmet: She knows.
  free:
    when: world.answered
    unmet: Not yet. The Major has the floor, and is standing on most of it.
  ready_to_cross: lavinia.at == conservatory and lavinia.regard[major] == 2 and lavinia.feels[sadness] <= 40
    # The drama manager waits while the Major's question hangs, and once the bell has gone.
  lull: turn < 11 and not in_scene(the_other_man)
  crossed: world.recited and lavinia.at == drawing_room

effects:
  go_in:
    do: |
      lavinia.at = drawing_room
      if can_recount(major, lavinia):
        recount(major, lavinia)

actions:
  side:
    command: side with the Major
    by: guest
    when: [indoors, hunted]
    stirs: {major: {trust: 40, anger: 20}, tibbet: {fear: 20}}
    text: >-
      ${one of}You say that a man who will not sign his name is no gentleman, which is true.${or}You say that
      in the Major's place you would go to law.${or}You call the notice cheap, and are sorry to find how well
      the word fits.${or}You say that the fellow should be made to eat it, with the advertisements.${or}You
      remind the Major that Mr Tibbet has no train until seven.${or}You say that whoever wrote it should not
      be able to sleep.${or}You observe that an editor answers for what he prints.${or}You move your chair to
      the Major's side of the fire.${or}You say that the Major has been more patient than you would
      be.${or}You ask Mr Tibbet how he can sit there.${end} ${if major.regard[judith] <= 0}${one of}The Major
      grunts, and waits for the catch.${or}The Major looks round to see who spoke.${or}The Major allows that
      you are not always wrong.${end}${else}${one of}"Hear that, sir?" says the Major warmly.${or}"Good girl,"
      says the Major. You are forty-four.${or}The Major gives you the nod that he keeps for the
      regiment.${or}"Judith sees it," says the Major.${or}The Major says that you should have been a
      man.${or}"Thank you, Judith," says the Major, much moved.${or}The Major beams on you, and
      redoubles.${or}"Exactly," says the Major, who had not thought of it.${or}The Major pats you, as he would
      a horse.${end}${end} ${if tibbet.regard[judith] < 0}${one of}Mr Tibbet gives you a long, unfriendly
      look.${or}Mr Tibbet has the air of a man recalculating a debt.${or}Mr Tibbet's loyalty is visibly
      running out.${or}Mr Tibbet will not forget it.${or}Mr Tibbet regards you as he might a misprint.${or}Mr
      Tibbet's mouth goes thin.${or}Mr Tibbet mutters something about two pounds.${end}${else}${one of}Mr
      Tibbet looks hurt.${or}Mr Tibbet had not expected it from you.${or}Mr Tibbet blinks.${or}Mr Tibbet
      stares at you, wounded.${or}Mr Tibbet's face falls.${end}${end}
  shield:
    command: stand up for Mr Tibbet
    aliases: [defend]
    by: guest
    when: [indoors, hunted]
    stirs: {major: {anger: 20}, tibbet: {fear: -20}}
    text: >-
      ${one of}You point out that Mr Tibbet is a guest, and has not been offered a chair with arms.${or}You
      say that an editor is bound to silence, like a doctor.${or}You ask whether the Major would have given up
      a scout to the Afghans.${or}You mention that Mr Tibbet has a chest.${or}You say that Mr Tibbet is about
      half the Major's weight.${or}You say that Mr Tibbet has behaved better than anyone in the room.${or}You
      go and stand, as if by chance, between them.${or}You tell the Major that he is not on parade.${or}You
      tell Mr Tibbet that he need not answer.${or}You say that this has gone on long enough.${end}
      ${if tibbet.regard[judith] >= 1}${one of}Mr Tibbet looks ready to die for you, if it were quick.${or}Mr
      Tibbet sits up, and shuts his mouth firmly.${or}Mr Tibbet thanks you with his eyebrows.${or}Mr Tibbet
      takes heart.${or}Mr Tibbet gazes at you as at a lifeboat.${or}Mr Tibbet is yours for the present.${or}Mr
      Tibbet breathes again, and gratefully.${end}${else}${one of}Mr Tibbet thaws, though not right
      through.${or}Mr Tibbet seems to think it a start.${end}${end} ${one of}The Major marks you down with the
      enemy.${or}"Whose bread do you eat, madam?" says the Major.${or}The Major turns a shoulder on
      you.${or}The Major will remember it.${or}The Major had thought better of you.${or}"Mutiny," says the
      Major.${or}The Major calls you Miss Verrall.${end}
  tease:
    command: make fun of the sonnets
    aliases: [tease, mock]
    by: guest
    when: with_lavinia and indoors
    stirs: {major: {anger: 40}, lavinia: {sadness: 20}}
    text:
      - You ask the Major who the One Far Off may be, and whether she moved there before the sonnets or after.
        He goes brick red. It is Lavinia, oddly, who drops the tongs.
      - You say that you had not known there were so many rhymes for "alone", and that it turns out there are
        not. The Major glares. Lavinia looks at you as if you had trodden on something.
      - You do a little of Sonnet Twelve in the Major's voice. It has always made Lavinia laugh when you
        do his voice. He makes a noise like a gate, and she moves her chair away from yours.
  cake:
    command: hand round the cake
    aliases: [wait]
    by: guest
    when: indoors
    do: feel(major, anger, -20)
    text:
      - You hand round the seed cake. It is not possible to be quite so angry while eating it.
      - You give the Major the corner piece, which takes some getting through.
      - You go round with the plate, and hostilities are suspended for crumbs.
      - You ask who will have more cake. The Major, from habit, will.
      - You put a slice into the hand that the Major was going to point with.
      - You cut the cake very slowly. Both men watch, and are the quieter for it.
      - You offer the cake. The Major gets a seed in a tooth, and has to give it his attention.
      - You leave the plate at the Major's elbow. He absently eats, and loses some of his impetus.
      - You divide the cake into sevenths. The Major checks the division, and it steadies him.
      - You hold out a slice until the Major is ashamed not to take it.
  comfort:
    command: sit with Lavinia
    aliases: [comfort]
    by: guest
    when: with_lavinia
    stirs: {lavinia: {sadness: -20}}
    text: >-
      ${if indoors}${one of}You take the stool by Lavinia, and relieve her of the teapot. Her hands are cold,
      and she is glad to have you there.${or}You sit by Lavinia, and whisper that it is only a book. "Yes,"
      she says, and presses your arm.${or}You keep close to Lavinia. She has the Quarterly's place marked,
      you notice, with a hairpin.${end}${else}${one of}You sit down on the wicker seat, and for once say
      nothing clever. She leans on you a little.${or}You lend her your handkerchief, as she lent you hers
      from 1856 onwards.${or}You tell her which line you have not been able to get out of your head. There is
      one, and she can tell that there is.${or}You put your shawl round her. She lets it stay.${end}${end}
  ask:
    command: ask if he has read them
    by: guest
    when: [free, indoors, not world.recited]
    do: world.asked = true
    text:
      - You ask the Major whether he has actually read the sonnets.
      - You ask the Major which of them he would keep, if he could keep one.
      - You ask the Major what he made of the sonnets himself.
      - You say that you would like to hear one of them read properly.
      - You ask the Major whether he ever got past the title page.
  tell the major:
    command: own up to the Major
    by: guest
    when: [free, indoors, hunted]
    do: |
      world.told_him = true
      major.believes[judith.reviewer] = true
    stirs: {tibbet: {fear: -60}}
    text: '"You can put Mr Tibbet down, Hector," you say. "I wrote it."'
  apologise:
    command: beg his pardon
    aliases: [apologise]
    by: guest
    when: [indoors, not hunted]
    stirs: {major: {anger: -20}}
    text:
      - You say that you are sorry. It comes out stiff, from want of use, and he seems to like it the better.
      - You say that you thought it was his book. He considers this, and finds that it is a sort of excuse.
      - You offer to give the two pounds to the Soldiers' Home. He unbends by about that much.
      - You say that it was a mean piece of work. He had been going to say so, and is a little disarmed.
      - You stand at something like attention, and ask his pardon. He knows what to do with that.
  go out:
    command: go to the conservatory
    by: guest
    when: [free, indoors]
    do: |
      judith.at = conservatory
      if not hunted:
        say("The Major holds the door for you, without a word.")
      elif tibbet.regard[judith] >= 1:
        say("You leave Mr Tibbet to hold out. He nods to you, as from a sinking ship.")
      else:
        say("You leave Mr Tibbet to hold out. He does not look as if he will try for long.")
    text: ""
  go back:
    command: go to the drawing room
    by: guest
    when: not indoors
    do: judith.at = drawing_room
    text:
      - You go back in to the gentlemen.
      - You leave her to the ferns.
      - You shut the glass door behind you.
  pass it on:
    command: pass on what the Major said
    aliases: [tell]
    by: guest
    when: not indoors and can_recount(judith, lavinia)
    do: recount(judith, lavinia)
    text: ""
  tell lavinia:
    command: own up to Lavinia
    by: guest
    when: [not indoors, unconfessed]
    do: |
      world.told_her = true
      lavinia.believes[judith.reviewer] = true
    text: >-
      "Vinnie," you say, "I wrote it. I thought that it was only Hector." She takes it in slowly. "I ought to
      have known the semicolons," she says, and ${if lavinia.regard[judith] >= 1}cries, but keeps hold of your
      sleeve.${else}draws her skirt away from yours. It will take more than saying so.${end}
  ferns:
    command: see to the ferns
    by: guest
    when: not indoors
    text:
      - You pick the dead fronds off a maidenhair, and then some of the others.
      - You water something that is already wet.
      - You turn a pot round, and turn it back.
      - You read a label. It is in Latin, and no help.

  demand:
    by: host
    do: |
      if turn <= 2:
        speak(major, tibbet, opening)
      else:
        speak(major, tibbet, demand)
    text: ""
  read aloud:
    by: host
    stirs: {actor: {anger: 20}, lavinia: {sadness: 20}}
    text: >-
      The Major finds the place, and reads it out. "'No sea is red and blue, and no ship keeps office hours.
      We doubt that the author has ever loved anybody, and are certain that nobody has loved the author.'"
      You had been pleased with the balance of that.
  let it out:
    by: host
    do: world.poet_known = true
    text: >-
      ${if major.feels[anger] >= 60}"Four winters she sat up over those!" says the Major, and hears
      himself.${else}The Major makes sure that the glass door is shut. "You've stood by me, Judith, so I'll
      tell you. Never wrote a line in my life. They're Lavinia's."${end} He had found them in the linen press,
      and she would be printed only if it were not under her name. "So I lent her mine. Thought it would draw
      the fire."
  recite:
    by: host
    do: |
      world.asked = false
      world.recited = true
    stirs: {actor: {anger: -20}, lavinia: {sadness: -20, joy: 60}}
    text: >-
      The Major puts his hands behind him. "'Between us lies a red and azure sea. At eight his white sail
      rises, and at six. It rustles, and it does not turn to me.'" He has not opened the book. "I have all
      forty. Say them shaving. Some naval man, evidently, and a damned fool. She's not to know I've read
      them."
    news: >-
      You tell her that he has all forty by heart, and says them shaving, and thinks that they are to a
      sailor. "A sailor," says Lavinia. The colour climbs slowly out of her collar. "He has read them?"
  rebuff:
    by: host
    do: |
      world.asked = false
      speak(major, judith, rebuff)
    text: ""
  reproach:
    by: host
    do: speak(major, judith, reproach)
    text: ""
  whip:
    by: host
    when: major.feels[anger] == 100 and hunted
    takes: 2
    text:
      begun:
        - The Major has stopped talking. He is looking at the horsewhip over the mantelpiece, and turning back
          his cuffs. Somebody had better calm him, or give him what he wants.
        - The Major asks Mr Tibbet, quite softly, if he has ever been horsewhipped. There is one over the
          mantelpiece. You have about a minute in which to cool him, or to speak up.
        - The Major moves a small table out of the way, and measures the distance to the horsewhip on the
          wall. He wants soothing, or the name, and he wants it now.
      witnesses: The whip comes away from the wall, with the hook.
      earshot: Something comes away from the drawing-room wall, with a good deal of plaster.

  answer:
    by: editor
    do: |
      if turn <= 2:
        speak(tibbet, major, excuse)
      else:
        speak(tibbet, major, answer)
    text: ""
  crack:
    by: editor
    when: hunted and tibbet.feels[fear] >= 80 + 20 * tibbet.regard[judith]
    takes: 2
    do: |
      world.betrayed = true
      major.believes[judith.reviewer] = true
      major.regard[judith] -= 1
      if not lavinia_knows:
        lavinia.believes[judith.reviewer] = true
        lavinia.regard[judith] -= 2
    stirs: {actor: {fear: -60}}
    text:
      begun:
        - Mr Tibbet's lips have begun to form a V. You had better do something for him, or get in first.
        - '"Suppose that it were a lady," says Mr Tibbet, panting. The rest of it is on its way up.'
        - Mr Tibbet's forefinger has started to rise, and it is coming round in your direction.
        - '"I can''t, Miss Verrall," whispers Mr Tibbet. "Not for another minute."'
      witnesses: >-
        "It was Miss Verrall!" screams Mr Tibbet, loud enough for the conservatory. "She asked for it
        specially!" The Major turns round by degrees. "And you let me go on at him," he says.
      earshot: >-
        "It was Miss Verrall!" screams Mr Tibbet, and every pane in the conservatory passes it on.
        ${if world.told_her}"Yes, we know," says Lavinia.${else}Lavinia shuts her eyes. "You might
        have told me yourself."${end}

  pour:
    by: wife
    do: speak(lavinia, major, pouring)
    text: ""
  withdraw:
    by: wife
    do: lavinia.at = conservatory
    text: $lavinia says that the ferns will be wanting her, and goes $conservatory.way to $conservatory.
  brood:
    by: wife
    do: speak(lavinia, judith, brooding)
    text: ""
  gather herself:
    by: wife
    when: ready_to_cross
    takes: 2
    do: go_in
    text:
      begun: >-
        Lavinia stands, and starts putting her hair to rights. "I could bear even that notice now, if I knew
        who it was." In a moment she will have gone in, and you will not get her alone again.
      witnesses: $lavinia opens the glass door, and steps $drawing_room.way to $drawing_room.
      earshot: The glass door opens, and $lavinia is in $drawing_room, with fern on her skirt.
  cross:
    by: wife
    do: go_in
    text: $lavinia blows her nose, opens the glass door, and steps $drawing_room.way to $drawing_room.

roles:
  guest: {}
  host:
    wants:
      read out the worst: {when: turn == 3, act: read aloud}
      tell somebody:
        when: turn >= 4 and not world.poet_known and (major.feels[anger] >= 60 or major.regard[judith] >= 1)
        act: let it out
      confide: {when: "world.asked and major.regard[judith] >= 1", act: recite}
      keep it to himself: {when: world.asked, act: rebuff}
      take it out of his hide: {when: indoors and turn >= 6, act: whip}
      have the name: {when: hunted, act: demand}
      have it out: {when: indoors, act: reproach}
  editor:
    wants:
      save his skin: {when: turn >= 6, act: crack}
      explain: {when: hunted and (turn == 2 or turn >= 6), act: answer}
  wife:
    wants:
      keep the peace: {when: turn == 1, act: pour}
      get away: {when: turn == 3, act: withdraw}
      go to him: {when: ready_to_cross and (not unconfessed or turn == 10), act: cross}
      get ready: {act: gather herself}
      talk: {when: not indoors, act: brood}

reactions:
  the major learns:
    by: major
    when: judith.reviewer
    feels: {anger: 40}
    because of: judith
    text: >-
      ${if not world.betrayed}${if major.regard[judith] >= 0}"Your own sister," says the Major, when he can.
      "Well, you stood up to be shot. But she's to have it from you, and tonight."${else}"Under my roof," says
      the Major. "On my notepaper, I suppose."${end}${end}
  lavinia learns:
    by: lavinia
    when: judith.reviewer
    feels: {sadness: 20}
    because of: judith
    text: ""

scenes:
  the other man:
    when: world.poet_known and turn >= 5
    exclusive: true
    text: >-
      So it was Lavinia whom you reviewed. The Major lowers his voice. "It isn't the notice, you know. It's
      that there is a fellow. One Far Off. Forty sonnets, and I paid for the binding. You're her sister,
      Judith. Who is he?"
    choices:
      suggest Captain Lisle:
        do: world.answered = true
        stirs: {major: {trust: 60, anger: 40}, lavinia: {anger: 40}}
        text: >-
          You offer him Captain Lisle of the Navy, who danced with her twice in 1871 and is safely in Ceylon.
          The Major wrings your hand. He is your friend for it, and would like to kill somebody.
        news: >-
          "I know about Lisle," says the Major. "Judith told me." Lavinia turns round to find you. "Did she,"
          she says.
      ask what the sonnets say about him:
        do: |
          world.answered = true
          world.asked = true
        text: You say that there may be some clue in the text, if the Major happens to remember any.
      say that poets make people up:
        do: |
          world.answered = true
          feel(major, anger, -40)
        text: >-
          You say that there need not be any fellow, and that poets make them up. "Lavinia can't make up a
          laundry list," says the Major, but he sits down.

tension:
  measure: (3 * major.feels[anger] + tibbet.feels[fear] + lavinia.feels[sadness]) // 5
  curve: three-act

beats:
  the poet is known: {when: world.poet_known, by: 5}

# Variants go round with the clock, so with nine of each no event happens twice.
interventions:
  the printer's parcel:
    when: turn >= 5 and not world.poet_known
    do: world.poet_known = true
    stirs: {major: {anger: 20}}
    text: >-
      Ellen brings in a parcel from the printer's, and the string gives way. The manuscript goes all over the
      carpet, every sheet of it in your sister's hand. "Lent her my name," says the Major, on his knees.
      "Thought it would draw the fire."
  the town has read it:
    fires: always
    cost: 3
    when: major.feels[anger] <= 40 and lull
    stirs: {major: {anger: 40}, tibbet: {fear: 20}}
    text: >-
      ${if not indoors}Beyond the glass, ${end}Ellen brings in ${one of}a second copy of the Quarterly, from a
      well-wisher, and the Major drives it into the coal scuttle.${or}a card from the Dean's wife, with
      deepest sympathy. The Major tears it in eight.${or}a telegram from the Major's old mess. They have set
      Sonnet Nine to a polka. He reads it twice, swelling.${or}the bookseller's account: copies sold, eleven;
      copies returned since Friday, nine. The Major kicks the fender.${or}the fishmonger's bill, on which some
      wit has written "Far Off". The Major bellows like a calf.${or}a toy boat, painted red and blue and left
      on the step. The Major breaks it over his knee.${or}the evening paper, which has reprinted the notice
      with a drawing. "Is that meant for me?" roars the Major.${or}a note from the club. "Poet Laureate?"
      shouts the Major. "In the suggestions book?"${or}a laurel wreath, from the subalterns at the depot. The
      Major sends it through the fire screen.${end}
  mr tibbet is unlucky:
    fires: always
    cost: 3
    when: major.feels[anger] <= 60 and lull
    stirs: {major: {anger: 20}}
    text: >-
      ${if not indoors}Beyond the glass, ${end}Mr Tibbet ${one of}takes out his watch, and is caught at
      it.${or}looks for somewhere to put his cup, and puts it on the sonnets. The Major removes it,
      breathing.${or}crosses his legs, and brings down a brass tray that the Major carried out of
      Kandahar.${or}gets the hiccups. The Major takes each one personally.${or}is seen to be correcting
      something on his cuff. The Major confiscates the pencil.${or}sinks into the nearest chair. It is the
      Major's, and so is The Times.${or}steps back into the mouth of the tiger skin, and a tooth comes out.
      The Major picks it up, darkening.${or}smiles, from nerves. The Major wishes loudly to be told the
      joke.${or}tries to leave by the china cupboard, and the Major hears the Worcester go.${end}
  not before the servants:
    fires: always
    cost: 3
    when: major.feels[anger] >= 40 and lull
    stirs: {major: {anger: -60}, tibbet: {fear: -20}}
    text: >-
      ${if not indoors}Beyond the glass, ${end}Ellen comes in ${one of}to clear, and the Major, who has never
      raised his voice before a servant, stands and cools like an urn.${or}with hot water. The Major will not
      quarrel before a servant, and by the time that she has gone he has lost his place.${or}to make up the
      fire, one coal at a time. The Major is obliged to discuss the weather, and it tells on him.${or}with the
      lamps. Nobody can be terrible while a wick is being trimmed, and the Major gives up trying.${or}to draw
      the curtains. One sticks, and the Major and Mr Tibbet find themselves holding the steps
      together.${or}about the mutton. The Major gives it his whole mind, and comes back a milder
      man.${or}with the sherry, unasked. The Major's hand pours two glasses before he can stop it.${or}with
      the Major's drops, and stands over him until he has taken them and sat down.${or}to wind the clock. The
      Major has to hold the key, and all the fight goes out of his shoulders.${end}
  the house goes on:
    fires: always
    cost: 3
    when: major.feels[anger] >= 20 and lull
    stirs: {major: {anger: -20}, tibbet: {fear: -20}}
    text: >-
      ${if not indoors}You glance through the glass. ${end}${one of}The spaniel brings the Major a slipper,
      and has to be thanked.${or}A log rolls out on the hearth. The Major sees to it, and feels the better for
      having hit something.${or}The Dean goes by the window, and everybody has to bow and look pleasant. Some
      of it lingers.${or}The Major's eyeglass drops into the slop basin. Mr Tibbet fishes it out, and gets a
      nod.${or}A wasp gets into the jam. The two men are briefly on the same side.${or}The Major's old wound
      catches him in the knee, and he has to be angry sitting down, which is not the same.${or}The spaniel
      lays his chin on Mr Tibbet's boot. The Major has always thought him a judge of men, and is
      shaken.${or}The sun gets under the blind, and finds Lavinia's work basket. The Major looks at it, and
      grows quieter.${or}A band goes by at the end of the road. The Major stands to it, and forgets for some
      bars what he was saying.${end}

endings:
  the crossing:
    when: crossed and world.told_her and lavinia.regard[judith] >= 1
    outcome: win
    text: >-
      It strikes six, and the Major, in the middle of a sentence, goes behind The Times. Lavinia walks across
      eleven feet of red and blue carpet, and takes hold of the top of it. "It rustles, Hector," she says. You
      watch him look at the paper, and the clock, and for a long time at the floor. Then you take Mr Tibbet to
      find his hat. The second edition has her name on it, and she asks you to go over the proofs, and to be
      as rude as you can while it is still of some use.
  rooms at malvern:
    when: crossed and lavinia_knows
    text: >-
      Lavinia walks across the red and blue carpet, takes The Times out of her husband's hands, and tells him
      what sort of sail it is. They are very happy, and she has not forgiven you. It is agreed that your chest
      needs the air of Malvern, where forty pounds a year will get a back room. At Christmas there is a card,
      in verse.
  unsigned:
    when: crossed
    text: >-
      Lavinia walks across the red and blue carpet, takes The Times out of her husband's hands, and tells him
      what sort of sail it is. They say that they owe it all to you. The second edition is dedicated "To J.,
      who never said an unkind word of them", and you have to live in the house with it, and be polite to
      everyone who knows.
  the horsewhip:
    when: happened(whip)
    outcome: lose
    text: >-
      Mr Tibbet is overtaken in the Promenade, outside the bank. It is forty shillings and costs, and the
      sonnets are read aloud in court by a police sergeant, with pauses for laughter. Lavinia attends every
      day. Nobody thinks to ask any more who wrote the notice, and you have that to live on.
  the seven o'clock train:
    when: major_knows and major.regard[judith] == -2 and major.feels[anger] >= 80
    outcome: lose
    text: >-
      The Major rings, and asks for Miss Verrall's box to be brought down. He might have borne it from a
      friend. You share a fly to the station with Mr Tibbet, who asks, as you pass the gasworks, whether you
      could do eight hundred words on a book about bees.
  the dressing bell:
    when: turn == 11
    outcome: lose
    text: >-
      The dressing bell goes. Lavinia opens the stove and puts the notebook in, and holds it down with the
      fern trowel. ${if happened(pass_it_on)}She might have gone in to him, if anyone had stayed by her until
      she could.${elif world.recited}She supposes that he never read them. You could have told her
      otherwise.${else}She supposes that he never read them, and you never got him to say.${end} At eight next
      morning The Times goes up as usual, and she looks at it across the red and blue carpet, and it does not
      turn to her.

expect:
  she can be brought across: {possibly: crossed}
  she comes only if she is told: {first: happened(pass_it_on), before: crossed}
  the poet is known before the reviewer: {first: world.poet_known, before: major_knows}
  there is time to get in first: {never: world.betrayed and turn < 7}
