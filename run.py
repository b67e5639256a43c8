"""Run sleuth from a checkout with only Python installed: `python3 run.py play lodge` or `... test`.

The first run makes a virtual environment in .venv and installs the project there.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    stamp, wanted = VENV / f"installed{extras}", (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing sleuth and its dependencies into .venv; this takes a minute, once.", file=sys.stderr)
    pip = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        f".{extras}",
    ]
    for step in ([sys.executable, "-m", "venv", VENV], pip):
        if subprocess.run(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            sys.exit("The installation failed; the reason is above.")
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("sleuth needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON), "-m", "sleuth", *arguments]
    if os.name == "nt":  # there, exec would hand the terminal back at once
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
