# The key is in a box, and nothing takes it out.
#> kind: failed expectation
#> subject: the key can be had
#> repair: {"{do: box.at = actor}": "{do: key.at = actor}"}
format: 1
title: Expected possibly
player: vale
places: {hall: {}, street: {}}
characters:
  vale: {at: hall}
things:
  box: {at: hall}
  key: {at: box}
actions:
  leave: {do: actor.at = street}
  rummage: {do: box.at = actor}
endings:
  home: {when: vale.at == street, outcome: win}
expect:
  the box stays indoors: {never: box.at == street}
  the key can be had: {possibly: key.at == vale}  # HERE
