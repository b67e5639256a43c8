# Small enough to hold in the head, with a rule, a failure and each kind of constraint.
format: 1
title: The Vault
player: nell
turns: 9
properties:
  world: {noise: {type: 0..3, known: secret}}
  character: {nerve: {type: -1..3, known: secret}, height: {type: 0..2, group: body}}
  place: {locked: {type: bool, known: secret}}
places:
  yard: {exits: {in: vault, north: shed}}
  vault: {locked: true}
  shed: {exits: {south: yard}}
characters:
  nell: {at: yard, role: thief}
  otto: {at: shed, role: guard}
things:
  gem: {at: yard}
actions:
  go: {with: {to: place}, when: ['adjacent(actor.at, to)', not to.locked], do: actor.at = to}
  wait: {by: thief}
  shout: {by: thief, do: world.noise = 3, text: $actor shouts.}
  take: {by: thief, with: {item: thing}, when: item.at == actor.at, do: item.at = actor}
  whistle: {by: guard, do: actor.nerve += 1, text: $actor whistles.}
  cough: {by: director, text: $actor only coughs.}
roles:
  thief:
  guard: {wants: {keep cheerful: {act: whistle}}}
rules:
  bell: {when: turn == 4 and world.noise == 0, do: world.noise = 3, text: A bell rings.}
  draught: {with: {p: place}, when: p == shed and turn == 2, text: $p creaks.}
constraints:
  hush: {never: world.noise == 3, instead: cough}
  hands off: {forbid: take, when: turn == 1}
