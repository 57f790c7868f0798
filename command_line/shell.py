"""How commands meet the shell: messages, exit statuses and reports.

Results go to standard output or `--output`, and progress and warnings to standard error. `--max_steps` and
`--max-steps` are the same flag. An error is one message that names the place, the cause and the remedy.

| Fault | Exit status | What happens |
|---|---|---|
| bad input, a damaged or newer model | 2 | Nothing is written. In `tag` and `parse`, one bad line costs only itself. |
| a full disk, a read-only cache | 2 | The message names the place. An `--output` file is whole, or as it was. |
| no network | 2 | Cached models load. For others the Hub gets one try, of 4 seconds or `HF_HUB_ETAG_TIMEOUT`. |
| a loss that is not finite | 2 | Those weights are not saved. Lower the learning rates. |
| Ctrl-C, SIGTERM, SIGHUP | 130, 143, 129 | The same command goes on from where a long job stopped. |
| a closed pipe | 1 | There is no message. |
"""

import io
import json
import logging
import os
import sys
from collections.abc import Callable, Iterator, Mapping

import typer

from ..data_loading.files.output_files import writing
from ..modeling.errors import InputError
from .signals import stopping_quietly


def new_app(summary: str | None = None) -> typer.Typer:
    return typer.Typer(
        help=summary,
        add_completion=False,
        no_args_is_help=summary is not None,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        # --max_steps and --max-steps are the same flag.
        context_settings={"token_normalize_func": lambda name: name.replace("-", "_"), "max_content_width": 110},
    )


def run(app: typer.Typer) -> None:
    """Run a command. Bad input ends with one message and status 2, and a signal or a closed pipe quietly."""
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
        os.environ.setdefault("HF_DATASETS_DISABLE_PROGRESS_BARS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # As in a file, on Windows too.
    messages = logging.StreamHandler()
    messages.addFilter(_not_again())
    logging.basicConfig(format="ccgformer: %(message)s", handlers=[messages])
    try:
        with stopping_quietly():
            try:
                app()
            finally:
                _flush_output()
    except BrokenPipeError:
        sys.exit(1)  # As typer does when the pipe closes sooner.
    except (InputError, OSError) as error:
        print(f"ccgformer: error: {error}", file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("ccgformer: error: out of memory; use shorter sentences, or a smaller beam or batch", file=sys.stderr)
        sys.exit(2)


def _not_again() -> Callable[[logging.LogRecord], bool]:
    """A filter for what readers say of a file, since a corpus is read in several passes."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        if not record.name.startswith("ccgformer.data_loading"):
            return True
        count = len(said)
        said.add(record.getMessage())
        return len(said) > count

    return is_new


def _flush_output() -> None:
    """Left to Python's exit, a failure here would print a stack trace."""
    try:
        with writing("standard output"):
            print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # What could not be written is dropped.
        raise


def report(content: Mapping[str, object], *, as_json: bool) -> str:
    return (json.dumps(content, ensure_ascii=False) if as_json else "\n".join(_lines(content, ""))) + "\n"


def _lines(content: Mapping[str, object], indent: str) -> Iterator[str]:
    """An indented list, in which each innermost group takes one line."""
    for key, value in content.items():
        label = f"{indent}{key.replace('_', ' ')}"
        if isinstance(value, dict) and any(isinstance(inner, dict | list) for inner in value.values()):
            yield label
            yield from _lines(value, indent + "  ")
        elif isinstance(value, list):
            yield from [label, *(f"{indent}  {_show(item)}" for item in value)] if value else []
        elif value != {}:
            yield f"{label:<26} {_show(value)}"


def _show(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')} {_show(inner)}" for key, inner in value.items())
    return f"{value:.2f}" if isinstance(value, float) else "-" if value is None else str(value)
