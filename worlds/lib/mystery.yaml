# A culprit, an accusation that needs evidence, and the ways that can end.
format: 1
include: conversation

properties:
  character:
    role:
      text: {antagonist: It comes home to you that $owner is guilty., otherwise: You see $owner in a new light.}
  world:
    accused: {type: character, text: ""}
    proof: {type: character|thing|place, text: ""}

conditions:
  # What may be put forward: whatever contradicts the suspect, or names it as guilty.
  points_to:
    with: {hearer: character, evidence: character|thing|place, suspect: character}
    when:
      - evidence != suspect
      - contradiction(hearer, evidence, suspect) or heard(hearer, evidence, suspect.role == antagonist)
    unmet: You have nothing from $evidence that tells against $suspect.
  # What then makes it stick. Override this to ask for more.
  proves:
    with: {evidence: character|thing|place, suspect: character}
    when: true
  credits:
    also when: not listener.believes[speaker.role == antagonist]
  gossips:
    also when: teller == player or teller.role != antagonist

roles:
  antagonist:
    like: ordinary

actions:
  accuse:
    after: confront
    aliases: arrest
    command: accuse $suspect with $evidence
    with: {suspect: character, evidence: character|thing|place}
    when: together(actor, suspect) and points_to(actor, evidence, suspect)
    do: |
      world.accused = suspect
      world.proof = evidence
    hopes: pass
    text: $actor accuses $suspect, on the ${if evidence in character}word${else}evidence${end} of $evidence.

endings:
  solved:
    when: world.accused.role == antagonist and proves(world.proof, world.accused)
    outcome: win
    text: $world.accused looks for a way out, and there is none.
  not proven:
    when: world.accused.role == antagonist
    outcome: lose
    text: It is not enough, and $world.accused knows it. You will not get a second chance.
  wrongly accused:
    when: world.accused
    outcome: lose
    text: By the time that $world.accused is cleared, the trail is cold.
