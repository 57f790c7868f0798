"""A run's output folder: refusing to overwrite, and finding where to resume."""

import json
import shutil
from pathlib import Path
from typing import Any

from ccgformer.modeling.errors import InputError

_UNFINISHED = "_unfinished_run.json"


class OutputFolder:
    """While a run is unfinished, the folder holds a marker that says which run it is."""

    def __init__(self, path: Path, *, overwrite: bool) -> None:
        self.path, self.overwrite, self.marker = path, overwrite, path / _UNFINISHED
        self.resumes = False
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file; --output needs a folder")
        if not overwrite and not self.marker.exists() and path.is_dir() and any(path.glob("[!.]*")):
            raise InputError(f"{path} is not empty; choose another folder or pass --overwrite")

    def check(self, run: dict[str, Any]) -> None:
        """The same run always resumes, also with --overwrite, so that a job that is queued again loses nothing."""
        earlier = json.loads(self.marker.read_bytes()) if self.marker.exists() else {}
        changed = sorted(key for key in earlier.keys() | run.keys() if earlier.get(key) != run.get(key))
        self.resumes = not changed
        if changed and not self.overwrite and self.last_checkpoint():
            raise InputError(
                f"{self.path} holds an unfinished run that differs in {', '.join(changed)}; "
                "repeat its command to resume it, or pass --overwrite to start again"
            )

    def begin(self, run: dict[str, Any]) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        self._remove_checkpoints(keep_whole=self.resumes)
        draft = self.path / f".{_UNFINISHED}"
        draft.write_text(json.dumps(run), "utf-8")
        draft.replace(self.marker)

    def finish(self) -> None:
        self.marker.unlink()
        self._remove_checkpoints(keep_whole=False)

    def last_checkpoint(self) -> Path | None:
        return max(filter(_is_whole, self._checkpoints()), key=lambda path: int(path.name.split("-")[1]), default=None)

    def _checkpoints(self) -> list[Path]:
        return [path for path in self.path.glob("checkpoint-*") if path.name.removeprefix("checkpoint-").isdecimal()]

    def _remove_checkpoints(self, *, keep_whole: bool) -> None:
        for checkpoint in self._checkpoints():
            if not (keep_whole and _is_whole(checkpoint)):
                shutil.rmtree(checkpoint)


def is_finished(folder: Path) -> bool:
    return (folder / "config.json").is_file() and not (folder / _UNFINISHED).exists()


def _is_whole(checkpoint: Path) -> bool:
    """The Trainer writes its state last."""
    try:
        json.loads((checkpoint / "trainer_state.json").read_bytes())
    except (OSError, ValueError):
        return False
    return True
