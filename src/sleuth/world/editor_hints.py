"""What an editor shows beside each key of a world file."""

_WRITTEN = """
about: The topics that it is about.
act: The action to perform; in a behaviour, an action or a named behaviour, with any arguments.
actions: What can be done, by name; in `schedule`, how many make a turn.
actor: For whoever does it.
advance: The actions among which to pick what brings the next stage closest, or `any`.
after: The entry that this one follows.
aliases: Other words that the player may type for it.
asserts: What it claims, as `x.p = value` or `x.p != value`.
baseline: The level at which each emotion rests.
beats: What must come to pass by a given turn.
because of: The character who gets the blame or the credit.
before: The entry that this one comes ahead of; in `expect`, what must wait for `first`.
begun: Told on the first move of an action that takes several.
behaviour: A behaviour tree to follow.
behaviours: Named behaviour trees, for others to call.
believes: What it starts out believing, as `x.p = value`.
by: Who may do, say or feel it; for a clue, what it is found on; for a beat, the turn.
cast: Each binding that satisfies `when` is one way for the story to start.
changes_after: How many remembered interactions change a regard by one step.
character: The properties of every character.
characters: The people, by id.
choices: The player's choices, by their wording.
clues: What studying a thing, a place or a person shows.
command: What the player types.
condition: A step that succeeds if this holds.
conditions: Named conditions, to be used in any other.
confronted: The sources that it replies to, when confronted with them.
constraints: What the drama manager keeps from happening.
continued: Told on the middle moves of an action that takes several.
cost: What it costs in a plan; for an intervention, the points of gap that it must save.
curve: three-act, freytag, or the level for each of some turns.
default: The value where none is given.
description: What it looks like; at the top, the story's opening.
dialogue: Lines, by their cue.
do: Statements, run in order.
drama: How the drama manager steers.
earshot: For those who hear it, but can't tell who it is.
effects: Named blocks of statements, to be used in any other.
emotion: The emotion that the speaker must feel.
emotions: Plutchik's eight, for every character.
endings: How the story can end. The first that is true wins.
eventually: Every playthrough makes this true.
every: Emotions fade at the end of every so many turns.
exclusive: While it is open, the player can choose nothing else.
exits: The place that each direction leads to.
expect: What `sleuth verify` is to prove.
fades: How far an emotion goes back to its baseline each time.
failed: Told when the attempt fails.
feels: How far each emotion is moved.
fires: Whether it fires after every attempt, once, or at the end of each turn.
first: This has been true by the time that `before` is.
follows: The stages that it can come after.
forbid: The actions to veto while `when` holds.
format: The version of the world language: 1.
goal: A condition to plan for.
grain: Every level is a multiple of this.
group: Where the console shows it.
guise: The thing that hides who `seen` is, or none.
hears: When `seer` hears what `seen` does.
hopes: What a planner expects it to do.
incapacitated: While any of these holds, `actor` can choose only passive actions.
include: Libraries by name, and files of your own.
initiative: A number for each `actor`. The highest acts first.
instead: Counter-actions to try after a veto.
interruptible: Whether anything may cut in once the sequence has begun.
interventions: What the drama manager may make happen.
keep: A condition to plan for, which later wants may not undo.
knowledge: What everyone knows at the start.
known: Whether it is known to all, learned by sight, or secret.
lasts: For how many choices the desire is held.
level: The least of the emotion at which it is said.
like: A role whose wants and actions this one has too.
looks_ahead: How many moves the drama manager looks ahead.
measure: What the tension is, from 0 to 100.
mystery: The parameters that the player is to deduce.
name: What it is called in the story.
never: A condition to keep from coming true; in `expect`, one that no playthrough makes true.
news: Its words when recounted. Only with these does it spread.
note: Its entry in the notebook.
outcome: Whether the player has won.
outcomes: The ways that it can go, one of which is drawn.
over: How many turns the curve spans.
passive: It can be chosen even when incapacitated.
paused: While this holds, the curve stands still.
per: It keeps one value for each of these.
perception: Who sees and hears what.
person: Whether texts call the player "you".
place: The properties of every place.
places: The places, by id.
player: The character whom the user plays.
possibly: Some playthrough makes this true.
properties: What can be true of places, characters, things and the world.
quips: What people say.
raises: The topics that it makes the listener aware of.
reactions: What characters feel on coming to believe something.
refused: What happens when the task is refused.
relationships: Each character's regard for each other.
remark: What a scene adds about each character or thing that is `seen`.
remove: Included entries to leave out, like `actions.wait`.
repeat: Steps to go round again and again.
retold: Its words when passed on. Only with these does it spread.
roles: What each sort of character wants.
rules: What happens by itself.
scenes: Choices for the player, written by hand.
schedule: Who acts when.
sees: When `seer` would see `seen` at `spot`.
selector: Steps to try in order, until one succeeds.
sensitivity: For each emotion, a percentage of every effect on it.
sequence: Steps to take in order, until one fails.
settings: Values for the settings that a library declares.
shuffled: Each order of the other characters is a case.
stages: The tree of stages that the story passes through.
stays: The scene stays open after this choice.
steering: Whether the drama manager uses its interventions.
stirs: For each side or character, how far each emotion is moved.
supposed: The properties of which characters guess each other's beliefs.
sway: By how many percent each step of regard softens or sharpens an effect.
taken: What happens when the task is taken.
takes: How many moves it takes.
target: For the first parameter that is a character.
task: What it asks another character to do.
temperaments: Baselines and sensitivities, by name.
tension: How tension is measured, and the curve that it should follow.
text: What is told. A list holds variants.
thing: The properties of every thing.
things: The things, by id.
times: How many rounds it makes.
title: The story's name.
to: Who may be told it.
topics: What can be talked about.
trust: How far the speaker must trust the listener.
turns: A clock that counts up to this.
type: bool, a range like 0..3, a list of words, a kind, or topic.
unasked: The speaker may bring it up.
unmet: What a player is told who is held up by this.
unseen: Stands for the description of a place that can't be seen.
until: The desire is given up, or the repeat ends, when this holds.
uses: The things, and so much of each number, that it uses up.
value: The setting's value.
wants: What it wants, the most pressing first.
weight: A number, or a sum that may read the state.
when: Conditions that must all hold.
while: The step fails as soon as this doesn't hold.
willing: When the task is taken.
with: Parameters, and their types.
witnesses: For each who sees it.
world: Properties of the world as a whole, or their starting values.
"""

HINTS = dict(line.split(": ", 1) for line in _WRITTEN.strip().splitlines())
