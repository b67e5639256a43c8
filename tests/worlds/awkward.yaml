# Every name and text holds some format's markup, and must come out as typed. Whatever runs sets `ran`.
format: 1
title: ':: [b]Odd[/b] </title></script><script>ran=1</script> "),ran=(1," & &amp; \N $& {{STORY_DATA}} Zoë\'
description: LONG LINE
player: zoë
turns: 4
properties:
  character:
    lucky: {type: bool, known: secret}
cast:
  with: {fortune: bool}
  do: 侦探.lucky = fortune
places:
  hall:
    name: "''hall'' [/] //x//"
    description: |
      :: Start {"a": 1}
      (set: $$x to 1) [[a->b]] <b>y</b> &amp; &#65; *stars* _under `tick` ~~gone~~ ^^up^^
      # not a heading, http://example.invalid/ news:5 \n "quoted" 侦探 café
      ---
      0. </tw-passagedata></script><script>ran = 1</script><img src=x onerror="ran=1">
      1) <<run window.ran = 1>> <<print 1>> @@color:red;x@@ ==gone== __u__ a -- b """raw""" {{{code}}}
      ! heading ?template /% note %/ /* note */ // note <!-- note --> ]]> $$& $$' $$` \G \E \l \
      TODO: this <> glue -> END <- thread {a|b} {x: y} ~ z # tag
      VAR x = 1
      INCLUDE nothing.ink
      + [choice] ![image](x.png) | a | b |
      === knot ===
      - (label) gather
      > quote
      ~ temp x = 1
    exits: {in: 書斎}
  書斎: {name: 'the ]]->|<- room-', exits: {out: hall}}
characters:
  zoë: {name: '[red]Zoë[/red]', at: hall}
  侦探: {name: '侦探 "\N" <&> {x} \', role: rôle, at: hall}
things:
  ran: {name: 'window.ran = 1', at: hall}
actions:
  go:
    with: {to: place}
    when: adjacent(actor.at, to)
    do: actor.at = to
    text: $actor -> $to, for $$5 {0}
  'rub "it"':
    command: $item
    with: {item: thing}
    when: item.at == actor.at
    outcomes:
      - {weight: 2, text: '<<heads>> \"'}
      - {text: '(tails: 1) &lt;', do: '侦探.believes[zoë.lucky] = true'}
  shout: {command: '* "hey" \ // $$& <b> # {x} ''', when: actor.at == hall, text: '=><= (end: now)'}
roles:
  rôle:
    wants:
      '<b>read</b>': {goal: actor.at == 書斎}
constraints:
  '</b> "hush" \N &': {forbid: shout, when: turn == 2}
endings:
  '[over] </td> "\E" ]]> #': {when: turn == 4, text: '=><= (end: now)'}
