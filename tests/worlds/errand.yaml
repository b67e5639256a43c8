# Fetch-and-give, with the three actions of Martens and Iqbal's Villanelle (2018). Exits play no part in it.
format: 1
title: The Errand
player: clerk
places: {office: {}, cellar: {}}
characters:
  clerk: {at: office}
  porter:
    at: office
    behaviour: fetch and give(lamp, clerk)
things:
  lamp: {at: cellar}
knowledge: thing.at
actions:
  wait: {}
  move:
    with: {origin: place, to: place}
    when: actor.at == origin
    do: actor.at = to
  take:
    with: {item: thing, spot: place}
    when: actor.at == spot and item.at == spot
    do: item.at = actor
  give:
    command: give $item to $other
    with: {item: thing, other: character, spot: place}
    when: other != actor and actor.at == spot and other.at == spot and item.at == actor
    do: item.at = other
behaviours:
  fetch and give:
    with: {item: thing, other: character}
    sequence:
      - move(here, there)
      - take(item)
      - move(there, here)
      - give(item, other)
