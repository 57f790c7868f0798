"""A run's output folder: locking it, refusing to overwrite, finding where to resume, and placing the finished model.

| File | Holds |
|---|---|
| `config.json`, `model.safetensors`, the tokenizer, `*.py` | the model and its code |
| `recipe.yaml` | the run's settings, as a recipe that `train` accepts |
| `results.json` | counts of the data, validation scores by epoch, time and memory |
| `README.md` | a model card with the data, settings and scores |

The config, recipe and results each state a `format_version`. A folder that is not empty, and holds no unfinished run of
the same command, needs `--overwrite`. An old model then stays usable until the new one is saved whole, which needs room
for both, and other files are left in place. A folder that another run is writing is always refused.
"""

import json
import logging
import shutil
from pathlib import Path

from ..data_loading.files.output_files import refuse_contents
from ..modeling.errors import InputError
from .checkpoints import checkpoints_in, is_whole, remove_checkpoint

logger = logging.getLogger(__name__)

_CONFIG, _UNFINISHED = "config.json", "_unfinished_run.json"


class OutputFolder:
    """While a run is unfinished, the folder holds a marker that says which run it is.

    The new model is saved in a subfolder, and only then moved over any old one. A kill leaves every step repeatable.
    """

    def __init__(self, path: Path, *, overwrite: bool) -> None:
        self.path, self.overwrite = path, overwrite
        self.marker, self.draft, self._saved = path / _UNFINISHED, path / "_model_draft", path / "_new_model"
        self.resumes = False
        if not self.marker.exists():
            refuse_contents(path, overwrite)

    def check(self, run: dict[str, object]) -> None:
        """The same run always resumes, also with --overwrite, so that a job that is queued again loses nothing."""
        earlier = json.loads(self.marker.read_bytes()) if self.marker.exists() else {}
        changed = sorted(key for key in earlier.keys() | run.keys() if earlier.get(key) != run.get(key))
        self.resumes = not changed
        if self.resumes:
            return
        if not self.overwrite and (self.has_new_model or self.last_checkpoint()):
            raise InputError(
                f"{self.path} holds an unfinished run that differs in {', '.join(changed)}; "
                "repeat its command to resume it, or pass --overwrite to start again"
            )
        # Leave to overwrite was given to the earlier run, not to this one.
        refuse_contents(self.path, self.overwrite, ignoring=[self.marker, self.draft, *checkpoints_in(self.path)])

    def begin(self, run: dict[str, object]) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        for checkpoint in checkpoints_in(self.path):
            if not self.resumes:
                remove_checkpoint(checkpoint)
            elif not is_whole(checkpoint):
                logger.warning("%s is not whole, and is removed", checkpoint)
                remove_checkpoint(checkpoint)
        shutil.rmtree(self.draft, ignore_errors=True)
        draft = self.path / f".{_UNFINISHED}"
        draft.write_text(json.dumps(run), "utf-8")
        draft.replace(self.marker)

    def last_checkpoint(self) -> Path | None:
        return next(filter(is_whole, checkpoints_in(self.path)), None)

    def accept_draft(self) -> None:
        """From this moment the new model counts as whole."""
        self.draft.rename(self._saved)

    @property
    def has_new_model(self) -> bool:
        return self._saved.is_dir()

    def finish(self) -> None:
        """The config goes first and comes last, so that a mixture of two models never loads."""
        if (self._saved / _CONFIG).exists():
            (self.path / _CONFIG).unlink(missing_ok=True)
        for file in sorted(self._saved.iterdir(), key=lambda file: file.name == _CONFIG):
            if file.is_dir():
                shutil.rmtree(self.path / file.name, ignore_errors=True)
            file.replace(self.path / file.name)
        for checkpoint in checkpoints_in(self.path):
            remove_checkpoint(checkpoint)
        self.marker.unlink(missing_ok=True)
        self._saved.rmdir()


def is_finished(folder: Path) -> bool:
    return (folder / _CONFIG).is_file() and not (folder / _UNFINISHED).exists()
