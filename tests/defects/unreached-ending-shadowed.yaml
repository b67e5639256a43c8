# An ending that is earlier in the file is true whenever this one is.
#> kind: unreached ending
#> subject: rich
#> says: earlier ending
#> moves: [take, leave]
#> there: key.at == vale and vale.at == street
#> ending: home
#> repair: {"{when: vale.at == street,": "{when: vale.at == street and key.at != vale,"}
format: 1
title: Unreached ending shadowed
player: vale
places: {hall: {}, street: {}}
characters:
  vale: {at: hall}
things:
  key: {at: hall}
actions:
  leave: {do: actor.at = street}
  take: {when: key.at == actor.at, do: key.at = actor}
endings:
  home: {when: vale.at == street, outcome: win}
  rich: {when: [key.at == vale, vale.at == street], outcome: win}  # HERE
