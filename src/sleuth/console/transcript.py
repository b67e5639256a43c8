"""All that was typed and told, which can be copied to a file as it grows."""

from pathlib import Path

from sleuth.errors import SleuthError


class Transcript:
    def __init__(self) -> None:
        self.path: Path | None = None
        self._told: list[str] = []

    def start(self, path: Path) -> None:
        """It takes in what was told before, and goes after whatever the file holds already."""
        self.path = path
        self._append("".join(self._told))

    def add(self, text: str) -> None:
        self._told.append(text)
        self._append(text)

    def _append(self, text: str) -> None:
        if (path := self.path) is None:
            return
        try:
            with path.open("a", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            self.path = None
            raise SleuthError(f"{path}: can't be written: {error.strerror}. The transcript is off.") from None
