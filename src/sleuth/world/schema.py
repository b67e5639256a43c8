"""The shape of a world file. Names and expressions inside it are checked later."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from sleuth.world import limits

FORMAT = 1

T = TypeVar("T")
Several = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Count = Annotated[int, Field(ge=1, le=limits.NUMBER)]
TypeSpec = str | list[str]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _blank_means_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return {} if data is None else data
        return {key: value for key, value in data.items() if value is not None or key not in _keys(cls)}


def _keys(section: type[Section]) -> list[str]:
    return [field.alias or name for name, field in section.model_fields.items()]


class Property(Section):
    type: TypeSpec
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
    description: str = ""


class Place(Thing):
    exits: dict[str, str] = {}


class Character(Thing):
    believes: Several[str] = []


class Clause(Section):
    parameters: dict[str, TypeSpec] = Field(default={}, alias="with")
    when: Several[str] = []


class Cast(Clause):
    do: Several[str] = []


class Rule(Cast):
    text: str = ""


class Outcome(Section):
    weight: Annotated[float, Field(gt=0, le=limits.NUMBER)] = 1
    do: Several[str] = []
    text: str = ""


class Action(Rule):
    by: Several[str] | None = None
    outcomes: Several[Outcome] = []
    hopes: Several[str] | None = None
    cost: Count = 1
    command: str | None = None
    aliases: Several[str] = []


class Want(Clause):
    goal: Several[str] | None = None
    act: str | None = None


class Role(Section):
    wants: dict[str, Want] = {}


class Constraint(Section):
    forbid: str | None = None
    when: Several[str] = []
    never: Several[str] | None = None
    instead: Several[str] = []


class Ending(Section):
    when: Several[str]
    outcome: Literal["win", "lose", "draw"] = "draw"
    text: str = ""


class WorldFile(Section):
    format: Count
    title: str
    description: str = ""
    player: str
    person: Literal["second", "third"] = "second"
    turns: Count | None = None
    properties: Properties = Properties()
    places: dict[str, Place]
    characters: dict[str, Character]
    things: dict[str, Thing] = {}
    world: dict[str, Any] = {}
    cast: Cast = Cast()
    actions: dict[str, Action]
    roles: dict[str, Role] = {}
    rules: dict[str, Rule] = {}
    constraints: dict[str, Constraint] = {}
    endings: dict[str, Ending] = {}


def keys_at(path: tuple[str | int, ...]) -> list[str]:
    """The keys that the section at `path` may have."""
    node = WorldFile.model_json_schema()
    sections = node["$defs"]
    for part in path:
        node = node.get("properties", {}).get(part) or node.get("items") or node["additionalProperties"]
        if "$ref" in node:
            node = sections[node["$ref"].rpartition("/")[2]]
    return list(node["properties"])
