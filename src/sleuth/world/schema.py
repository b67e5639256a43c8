"""The shape of a world file. Names and expressions inside it are checked later."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from sleuth.world import limits

FORMAT = 1

T = TypeVar("T")
Several = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Count = Annotated[int, Field(ge=1, le=limits.NUMBER)]
TypeSpec = str | list[str]
# How far each emotion goes, by its name.
Amounts = dict[str, str]
Percent = Annotated[int, Field(ge=0, le=100)]


def _one_of_each(value: Any) -> Any:
    names = value if isinstance(value, list) else [value]
    return dict.fromkeys(names, "1") if all(isinstance(each, str) for each in names) else value


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)
    # The key whose value may stand alone for the whole section.
    short_for: ClassVar[str] = ""

    @model_validator(mode="before")
    @classmethod
    def _blank_means_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return {} if data is None else {cls.short_for: data} if cls.short_for else data
        return {key: value for key, value in data.items() if value is not None or key not in _keys(cls)}


def _keys(section: type[Section]) -> list[str]:
    return [field.alias or name for name, field in section.model_fields.items()]


class Property(Section):
    type: TypeSpec | None = None
    default: str | None = None
    known: Literal["always", "sight", "secret"] | None = None
    per: str | None = None
    group: str | None = None
    text: str | dict[str, str] | None = None


class Properties(Section):
    place: dict[str, Property] = {}
    character: dict[str, Property] = {}
    thing: dict[str, Property] = {}
    world: dict[str, Property] = {}


class Thing(Section):
    """An object. Its other keys are the starting values of its properties."""

    model_config = ConfigDict(extra="allow")
    name: str | None = None
    description: Several[str] = []


class Place(Thing):
    exits: dict[str, str] = {}


class Character(Thing):
    believes: Several[str] = []


class Clause(Section):
    parameters: dict[str, TypeSpec] = Field(default={}, alias="with")
    when: Several[str] = []


class Step(Clause):
    short_for = "act"
    name: str | None = None
    lasting: Several[str] = Field(default=[], alias="while")
    act: str | None = None
    goal: Several[str] | None = None
    condition: Several[str] | None = None
    sequence: "Several[Step] | None" = None
    selector: "Several[Step] | None" = None
    repeat: "Several[Step] | None" = None
    until: Several[str] = []
    times: Count | None = None
    interruptible: bool = True


class ScriptedCharacter(Character):
    behaviour: Step | None = None


class Cast(Clause):
    do: Several[str] = []


class Texts(Section):
    short_for = "witnesses"
    actor: Several[str] | None = None
    target: Several[str] | None = None
    witnesses: Several[str] | None = None
    earshot: Several[str] | None = None


class ActionTexts(Texts):
    failed: Several[str] | None = None
    begun: Texts | None = None
    continued: Texts | None = None


class Casting(Cast):
    mystery: Several[str] = []


class Incident(Cast):
    text: Texts = Texts()
    stirs: dict[str, Amounts] = {}


class Intervention(Incident):
    fires: Literal["once", "always"] = "once"
    cost: Percent = 0


class Rule(Incident):
    fires: Literal["always", "once", "each turn"] = "always"


class Outcome(Section):
    weight: str = "1"
    do: Several[str] = []
    text: Texts = Texts()
    witnesses: Several[str] = []
    earshot: Several[str] = []
    stirs: dict[str, Amounts] = {}


class Answer(Section):
    short_for = "text"
    do: Several[str] = []
    text: Texts = Texts()
    stirs: dict[str, Amounts] = {}


class Task(Section):
    short_for = "behaviour"
    behaviour: Step
    willing: Several[str] | None = None
    taken: Answer = Answer()
    refused: Answer = Answer()


class Action(Cast):
    by: Several[str] | None = None
    text: ActionTexts = ActionTexts()
    witnesses: Several[str] = []
    earshot: Several[str] = []
    outcomes: Several[Outcome] = []
    hopes: Several[str] | None = None
    cost: Count = 1
    command: str | None = None
    aliases: Several[str] = []
    passive: bool = False
    instead: Several[str] = []
    stirs: dict[str, Amounts] = {}
    news: Several[str] | None = None
    uses: Annotated[dict[str, str], BeforeValidator(_one_of_each)] = {}
    takes: Annotated[int, Field(ge=1, le=100)] = 1
    task: Task | None = None


class Choice(Action):
    short_for = "text"
    stays: bool = False


class Scene(Section):
    when: Several[str] = []
    text: Several[str] = []
    exclusive: bool = False
    choices: dict[str, Choice]


class Want(Clause):
    goal: Several[str] | None = None
    keep: Several[str] | None = None
    act: str | None = None
    advance: Several[str] | None = None
    until: Several[str] | None = None
    lasts: Count | None = None


class Role(Section):
    like: str | None = None
    wants: dict[str, Want] = {}
    behaviour: Step | None = None


class Constraint(Section):
    forbid: Several[str] | None = None
    when: Several[str] = []
    never: Several[str] | None = None
    instead: Several[str] = []


class Ending(Section):
    when: Several[str]
    outcome: Literal["win", "lose", "draw"] = "draw"
    text: Several[str] = []


class Expectation(Section):
    possibly: Several[str] | None = None
    never: Several[str] | None = None
    eventually: Several[str] | None = None
    first: Several[str] | None = None
    before: Several[str] | None = None


class Setting(Section):
    short_for = "value"
    type: str | None = None
    value: str


class NamedCondition(Section):
    short_for = "when"
    parameters: dict[str, TypeSpec] = Field(default={}, alias="with")
    when: Several[str]
    unmet: Several[str] = []


class NamedEffect(Section):
    short_for = "do"
    parameters: dict[str, TypeSpec] = Field(default={}, alias="with")
    do: Several[str]


class Perception(Section):
    sees: Several[str] | None = None
    hears: Several[str] | None = None
    guise: str | None = None
    unseen: Several[str] = []
    remark: Several[str] = []


class Schedule(Section):
    actions: str = "1"
    initiative: str | None = None
    shuffled: str = "false"


class Topic(Section):
    name: str | None = None
    aliases: Several[str] = []
    when: Several[str] | None = None


class Testimony(Section):
    by: Several[str] | None = None
    about: Several[str] | None = None
    when: Several[str] = []
    text: Several[str]
    asserts: Several[str] = []
    raises: Several[str] = []
    note: str | None = None
    retold: Several[str] | None = None
    do: Several[str] = []


class Clue(Testimony):
    by: Several[str]


class Quip(Testimony):
    confronted: Several[str] | None = None
    trust: str | None = None
    unasked: bool = False


class Fading(Section):
    fades: Percent | None = None


class Emotions(Fading):
    grain: Percent = 10
    every: Count = 1
    known: Literal["always", "sight", "secret"] = "secret"


class Temperament(Fading):
    baseline: Amounts = {}
    sensitivity: Amounts = {}


class Relationships(Section):
    sway: Annotated[int, Field(ge=0, le=50)] = 25
    changes_after: Annotated[int, Field(ge=1, le=100)] = 2


class Reaction(Cast):
    by: Several[str] | None = None
    feels: Amounts = {}
    because_of: str | None = Field(default=None, alias="because of")
    text: Texts = Texts()


class Line(Section):
    short_for = "text"
    by: Several[str] | None = None
    to: Several[str] | None = None
    emotion: str | None = None
    level: Percent | None = None
    when: Several[str] = []
    text: Several[str]
    stirs: dict[str, Amounts] = {}
    do: Several[str] = []


class Stage(Section):
    follows: Several[str] = []
    when: Several[str] = []
    do: Several[str] = []
    text: Texts = Texts()
    stirs: dict[str, Amounts] = {}


class Tension(Section):
    short_for = "curve"
    measure: str | None = None
    curve: str | dict[str, str] = "three-act"
    over: Annotated[int, Field(ge=1, le=limits.CURVE)] | None = None
    paused: Several[str] | None = None


class Beat(Section):
    when: Several[str]
    by: Count
    text: Texts = Texts()


class Drama(Section):
    steering: bool = True
    looks_ahead: Annotated[int, Field(ge=0, le=limits.LOOK_AHEAD)] = 1


class WorldFile(Section):
    format: Count
    title: str
    description: str = ""
    player: str
    person: Literal["second", "third"] = "second"
    turns: Count | None = None
    settings: dict[str, Setting] = {}
    properties: Properties = Properties()
    supposed: Several[str] = []
    places: dict[str, Place]
    characters: Mapping[str, Character]
    things: dict[str, Thing] = {}
    world: dict[str, Any] = {}
    knowledge: Several[str] = []
    cast: Casting = Casting()
    conditions: dict[str, NamedCondition] = {}
    effects: dict[str, NamedEffect] = {}
    perception: Perception = Perception()
    schedule: Schedule = Schedule()
    incapacitated: Several[str] = []
    topics: dict[str, Topic] = {}
    quips: dict[str, Quip] = {}
    clues: dict[str, Clue] = {}
    actions: dict[str, Action]
    roles: dict[str, Role] = {}
    rules: dict[str, Rule] = {}
    constraints: dict[str, Constraint] = {}
    endings: dict[str, Ending] = {}
    expect: dict[str, Expectation] = {}
    emotions: Emotions = Emotions()
    temperaments: dict[str, Temperament] = {}
    relationships: Relationships = Relationships()
    reactions: dict[str, Reaction] = {}
    dialogue: dict[str, Several[Line]] = {}
    stages: dict[str, Stage] = {}
    tension: Tension = Tension()
    beats: dict[str, Beat] = {}
    interventions: dict[str, Intervention] = {}
    drama: Drama = Drama()
    behaviours: dict[str, Step] = {}
    scenes: dict[str, Scene] = {}

    @property
    def is_scripted(self) -> bool:
        parts = [*self.roles.values(), *self.characters.values()]
        actions = [
            *self.actions.values(),
            *(each for it in self.scenes.values() for each in it.choices.values()),
        ]
        has_trees = any(isinstance(each, Role | ScriptedCharacter) and each.behaviour for each in parts)
        return bool(self.behaviours) or has_trees or any(each.task for each in actions)


class ScriptedWorldFile(WorldFile):
    """The core language lets a property be called `behaviour`. Every other world has this shape."""

    characters: Mapping[str, ScriptedCharacter]


def keys_at(path: tuple[str | int, ...]) -> list[str]:
    """The keys that the section at `path` may have."""
    node = ScriptedWorldFile.model_json_schema()
    sections = node["$defs"]
    for part in path:
        node = node.get("properties", {}).get(part) or node.get("items") or node["additionalProperties"]
        node = node.get("anyOf", [node])[0]
        if "$ref" in node:
            node = sections[node["$ref"].rpartition("/")[2]]
    return [*node["properties"], *(() if path else ("include", "remove"))]
