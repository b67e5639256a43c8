# The letter is in a box that nothing opens.
#> kind: unused quip
#> subject: signature
#> repair: {"letter: {at: box}": "letter: {at: hall}"}
format: 1
title: Unused clue
player: vale
include: conversation
places: {hall: {}}
characters:
  vale: {at: hall}
things:
  box: {at: hall}
  letter: {at: box}
clues:
  scratches: {by: box, text: It has been forced.}
  signature: {by: letter, text: It is forged.}  # HERE
endings:
  done: {when: 'heard(vale, scratches)', outcome: win}
