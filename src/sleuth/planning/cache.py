"""Plans found before, by the content of what was asked. Losing the cache loses only time."""

import json
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

import platformdirs

Plan = tuple[int, ...] | None

# The name changes whenever keys or plans come to mean something else.
_FILE = "plans-1.sqlite"


def cache_folder() -> Path:
    return Path(os.environ.get("SLEUTH_CACHE_DIR") or platformdirs.user_cache_dir("sleuth"))


class PlanCache:
    """If the folder can't be read or written, plans are kept for this run only."""

    def __init__(self, folder: Path, engine: str | None = None) -> None:
        """Another engine has a file of its own, so that asking for it means that it is used."""
        name = _FILE if engine is None else f"{engine}-{_FILE}"
        self._plans: dict[bytes, Plan] = {}
        self._unsaved: dict[bytes, Plan] = {}
        self._database: sqlite3.Connection | None = None
        with suppress(OSError, sqlite3.Error):
            folder.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(folder / name, timeout=2, check_same_thread=False)
            self._database.execute("pragma journal_mode = wal")
            self._database.execute("pragma synchronous = normal")
            self._database.execute(
                "create table if not exists plans (key blob primary key, plan text) without rowid"
            )

    def __contains__(self, key: bytes) -> bool:
        if key not in self._plans and self._database:
            with suppress(sqlite3.Error, ValueError, TypeError):
                for (stored,) in self._database.execute("select plan from plans where key = ?", (key,)):
                    steps = json.loads(stored)
                    self._plans[key] = None if steps is None else tuple(steps)
        return key in self._plans

    def __getitem__(self, key: bytes) -> Plan:
        return self._plans[key]

    def __setitem__(self, key: bytes, plan: Plan) -> None:
        self._plans[key] = self._unsaved[key] = plan

    def save(self) -> None:
        rows, self._unsaved = [(key, json.dumps(plan)) for key, plan in self._unsaved.items()], {}
        if rows and self._database:
            with suppress(sqlite3.Error), self._database:
                self._database.executemany("insert or replace into plans values (?, ?)", rows)

    def close(self) -> None:
        self.save()
        if self._database:
            self._database.close()
