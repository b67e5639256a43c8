# The player can arrest without asking a question.
#> kind: failed expectation
#> subject: no arrest on a whim
#> moves: [knock, arrest]
#> there: happened(arrest) and not happened(question)
#> ending: closed
#> repair: {"arrest: {when: happened(knock)}": "arrest: {when: happened(question)}"}
format: 1
title: Expected before
player: vale
places: {hall: {}}
characters:
  vale: {at: hall}
actions:
  knock: {}
  question: {when: happened(knock)}
  arrest: {when: happened(knock)}
endings:
  closed: {when: happened(arrest), outcome: win}
expect:
  no arrest on a whim: {first: happened(question), before: happened(arrest)}  # HERE
