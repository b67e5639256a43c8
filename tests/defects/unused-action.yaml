# The crowbar is nowhere. What is within the unused action goes without saying.
#> kind: unused action
#> subject: pry
#> says: "`bar.at == actor`"
#> moves: [go study]
#> there: vale.at == study and bar.at != vale
#> repair: {"bar: {}": "bar: {at: vale}"}
format: 1
title: Unused action
player: vale
places:
  hall: {exits: {east: study, out: street}}
  study: {exits: {west: hall}}
  street: {}
characters:
  vale: {at: hall}
things:
  bar: {}
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
  pry:  # HERE
    when: [actor.at == study, bar.at == actor]
    outcomes: [{text: It gives.}, {text: It holds.}]
endings:
  home: {when: vale.at == street, outcome: win}
