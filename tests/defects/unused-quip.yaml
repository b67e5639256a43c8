# Nothing can raise Ada's trust so far.
#> kind: unused quip
#> subject: confession
#> repair: {"trust: 3": "trust: 1"}
format: 1
title: Unused quip
player: vale
include: conversation
places: {hall: {}}
characters:
  vale: {at: hall}
  ada: {at: hall}
topics:
  weather: {}
  will: {}
quips:
  rain: {by: ada, about: weather, text: '"Wet."'}
  confession: {by: ada, about: will, trust: 3, text: '"I burnt it."'}  # HERE
endings:
  bored: {when: 'heard(vale, rain)', outcome: win}
