# The attic's only exit leads out of it. Its description goes without saying.
#> kind: unused place
#> subject: attic
#> repair: {"{out: street}": "{out: street, up: attic}"}
format: 1
title: Unused place
player: vale
places:
  hall: {exits: {out: street}}
  attic: {description: Dust., exits: {down: hall}}  # HERE
  street: {}
characters:
  vale: {at: hall}
actions:
  go: {with: {to: place}, when: 'adjacent(actor.at, to)', do: actor.at = to}
endings:
  home: {when: vale.at == street, outcome: win}
