# Every name and text holds some format's markup, and must come out as typed.
format: 1
title: '[b]Odd[/b] <i>"title"</i> & \N'
player: zoë
turns: 3
places:
  hall:
    name: "''hall'' [/] //x//"
    description: |
      :: Start {"a": 1}
      (set: $$x to 1) [[a->b]] <b>y</b> &amp; *stars* _under `tick` ~~gone~~ ^^up^^
      # not a heading, http://example.invalid/ \n "quoted" 侦探
      ---
      0. </tw-passagedata></script><script>document.title = 1</script>
    exits: {in: 書斎}
  書斎: {name: 'the ]]->|<- room-', exits: {out: hall}}
characters:
  zoë: {name: '[red]Zoë[/red]', at: hall}
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to, text: '$actor -> $to, for $$5 {0}'}
endings:
  '[over]': {when: turn == 3, text: '=><= (end: now)'}
