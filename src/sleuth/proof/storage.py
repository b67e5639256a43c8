"""A story's graph in a file: a NumPy archive of arrays, with a JSON header. It holds no code."""

import io
import json
import zipfile
import zlib
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from sleuth.errors import SleuthError
from sleuth.graph.album import Page
from sleuth.graph.storygraph import StoryGraph, Transitions
from sleuth.graph.telling import Tale, Telling
from sleuth.proof.survey import Surveyed
from sleuth.sim.arrays import Array
from sleuth.sim.cases import solve_cases
from sleuth.story.falsehoods import Lie
from sleuth.story.lines import Line, Voice
from sleuth.story.sayings import Fact
from sleuth.world.bundled import named_world, world_name
from sleuth.world.model import World
from sleuth.world.problems import Spot

FORMAT = 1

_NODE_ARRAYS = ("offsets", "menus", "depths")


def write_graph(
    file: BinaryIO, path: Path, surveyed: Surveyed, pages: list[Page], telling: Telling | None
) -> None:
    """`path` is where the file is to stand."""
    world = surveyed.graph.world
    header = {
        "format": FORMAT,
        "world": world_name(world.files[0], path),
        "digest": world.digest,
        "pages": len(pages),
        "told": bool(telling),
    }
    arrays = {
        "header": _encoded(header),
        "tree": surveyed.tree.astype(np.uint32),
        **_arrays("surveyed", surveyed.graph),
    }
    arrays |= {
        f"page{n}.{name}": each for n, page in enumerate(pages) for name, each in page._asdict().items()
    }
    if telling:
        spots = _spots(world)
        tales = [
            [
                [(voice.name, *rest) for voice, *rest in lines],
                gist,
                looks,
                facts,
                [(fact, spots.index(spot)) for fact, spot in lies],
            ]
            for lines, gist, looks, facts, lies, _ in telling.tales
        ]
        arrays |= {"tales": _encoded(tales), **_arrays("told", telling.graph)}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


class GraphFile:
    """Each part is read when it is asked for."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._header = self._decoded("header")
        if not isinstance(self._header, dict) or not {"format", "world"} <= self._header.keys():
            raise self._unreadable()
        if self._header["format"] != FORMAT:
            raise SleuthError(f"{path}: this graph is in a later format, and needs a newer sleuth")
        self.world_file = named_world(str(self._header["world"]), path)

    def check(self, world: World) -> None:
        if world.digest != self._header["digest"]:
            raise SleuthError(
                f"{self.path}: this is not the graph of {world.files[0]}, or that world or an include"
                f" has changed. Make it again with `sleuth expand WORLD -o {self.path}`"
            )

    def surveyed(self, world: World) -> Surveyed:
        return Surveyed(self._graph("surveyed", world), self._array("tree").astype(np.intp))

    @cached_property
    def pages(self) -> list[Page]:
        return [
            Page(*(self._array(f"page{n}.{name}") for name in Page._fields))
            for n in range(self._header["pages"])
        ]

    def telling(self, world: World) -> Telling | None:
        if not self._header["told"]:
            return None
        try:
            return Telling(self._graph("told", world), self._tales(_spots(world)))
        except (TypeError, ValueError, LookupError):
            raise self._unreadable() from None

    def _tales(self, spots: list[Spot]) -> list[Tale]:
        return [
            Tale(
                tuple(Line(Voice[voice], *rest) for voice, *rest in lines),
                tuple(gist),
                tuple(looks),
                tuple(Fact(*each) for each in facts),
                tuple(Lie(Fact(*fact), spots[spot]) for fact, spot in lies),
            )
            for lines, gist, looks, facts, lies in self._decoded("tales")
        ]

    def _graph(self, name: str, world: World) -> StoryGraph:
        openings, transitions = (
            Transitions(*(self._array(f"{name}.{side}.{each.name}") for each in fields(Transitions)))
            for side in ("openings", "transitions")
        )
        offsets, menus, depths = (self._array(f"{name}.{each}") for each in _NODE_ARRAYS)
        return StoryGraph(world, solve_cases(world), openings, transitions, offsets, menus, depths, None)

    def _array(self, name: str) -> Array:
        try:
            with zipfile.ZipFile(self.path) as archive:
                array: Array = np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
                return array
        except OSError as error:
            raise SleuthError(f"{self.path}: can't be read: {error.strerror}") from None
        except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError):
            raise self._unreadable() from None

    def _decoded(self, name: str) -> Any:
        try:
            return json.loads(self._array(name).tobytes())
        except ValueError:
            raise self._unreadable() from None

    def _unreadable(self) -> SleuthError:
        return SleuthError(
            f"{self.path}: this is damaged, or is no saved graph; `sleuth expand -o` makes one"
        )


def _arrays(name: str, graph: StoryGraph) -> dict[str, Array]:
    sides = {"openings": graph.openings, "transitions": graph.transitions}
    arrays = {
        f"{name}.{side}.{each.name}": getattr(held, each.name)
        for side, held in sides.items()
        for each in fields(Transitions)
    }
    return arrays | {f"{name}.{each}": getattr(graph, each) for each in _NODE_ARRAYS}


def _spots(world: World) -> list[Spot]:
    """All that can tell a lie. A file names one by its place here, since the world may have moved."""
    return [
        *world.testimony.values(),
        *(each.spot for each in world.actions),
        *(each.spot for each in world.rules),
    ]


def _encoded(data: object) -> Array:
    return np.frombuffer(json.dumps(data).encode(), np.uint8)
