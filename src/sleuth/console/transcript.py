"""All that was typed and told, which can be copied to a file as it grows."""

from pathlib import Path

from sleuth.errors import SleuthError


class Transcript:
    def __init__(self) -> None:
        self.path: Path | None = None
        # Each text, and whether it was told in the player's view.
        self._told: list[tuple[str, bool]] = []

    def start(self, path: Path, *, blind: bool) -> None:
        """It takes in what was told before, and goes after whatever the file holds already."""
        self.path = path
        self._append("".join(text for text, harmless in self._told if harmless or not blind))

    def add(self, command: str, answer: str, *, blind: bool) -> None:
        text = "".join(f"{each}\n" for each in (command and f"\n> {command}", answer) if each)
        self._told.append((text, blind))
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
