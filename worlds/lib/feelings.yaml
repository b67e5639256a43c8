# Emotions and relationships at their usual settings, the four old temperaments, and passing on news.
format: 1
include: basics

emotions: {grain: 10}
relationships: {changes_after: 2}

temperaments:
  sanguine:
    baseline: {joy: 30, trust: 20}
    sensitivity: {joy: 150, sadness: 50}
  choleric:
    baseline: {anger: 20, anticipation: 20}
    sensitivity: {anger: 200, fear: 50}
  melancholic:
    baseline: {sadness: 30}
    sensitivity: {sadness: 150, fear: 150, joy: 50}
  phlegmatic:
    baseline: {trust: 20}
    sensitivity: {anger: 50, fear: 50, surprise: 50}

conditions:
  has_tidings:
    with: {teller: character, other: character}
    when: can_recount(teller, other)
    unmet: You have seen nothing that would be news to $other.

actions:
  recount:
    command: pass the news to $other
    with: {other: character}
    when: together(actor, other) and has_tidings(actor, other)
    do: recount(actor, other)
    text: ""
