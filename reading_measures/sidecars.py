"""Events tables, as BIDS defines them and as nilearn and MNE read them.

A TextGrid gives one, and so does a TSV with the columns `onset` and `duration`. Its missing values are `n/a`. An output
whose name ends in `events.tsv` gets a JSON sidecar, which describes each new column and keeps the input's entries.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from ..data_loading.files.output_files import open_output
from ..data_loading.files.text_files import read_lines
from ..modeling.errors import InputError
from .columns import IN_BITS
from .stimuli.tables import Table

_DESCRIPTIONS = {
    "word": "The word as it was measured",
    "region": "The label of the region",
    "region_text": "The words of the region",
    "region_words": "How many words the region has",
    "sentence_number": "The place of the sentence in the table, from 1",
    "word_number": "The place of the word in its sentence, from 1",
    "word_length": "Characters, without the punctuation at the edges",
    "word_frequency": "Zipf frequency: log10 of occurrences in a billion words",
    "punctuation": "1 if the word has punctuation at an edge",
    "sentence_end": "1 at the last word of a sentence",
    "tokens": "The treebank tokens of the word",
    "supertags": "Their CCG categories in the best analysis so far",
    "surprisal": "Surprisal under the generative parser",
    "syntactic_surprisal": "The part of surprisal that goes into changing the analysis",
    "lexical_surprisal": "The rest of surprisal",
    "lm_surprisal": "Surprisal under the plain language model",
    "supertag_surprisal": "Surprisal of the supertag",
    "beam_entropy": "Entropy over the analyses in the beam",
    "entropy_reduction": "By how much that entropy falls, or 0",
    "reanalysis": "Earlier tokens whose best supertag has just changed",
    "repair_distance": "Earlier tokens that a reader with a small beam reads again",
    "repair_rebuilt": "Analyses that this reader rebuilds",
    "repair_cost": "log2(1 + repair_rebuilt)",
    "stack_depth": "Trees that are not yet connected",
    "nodes_right": "Nodes that end here in a right-branching derivation",
    "nodes_left": "Nodes that end here in a left-branching derivation",
    "nodes_revealing": "Nodes that the incremental parser builds",
    "applications": "Nodes built by application",
    "compositions": "Nodes built by composition",
    "raisings": "Nodes built by type raising",
    "locality": "Summed distance to the left parts of the new nodes",
    "reveals": "Right adjuncts and conjuncts that are attached",
    "rotations": "Compositions that are rotated",
    "dependencies": "Dependencies that are completed",
    "open_dependencies": "Arguments that are still sought",
    "failed": "1 if the sentence ends in pieces, or has no measures from here on",
    "reading": "The share of the beam that has this reading of --follow",
    "penn_top_down": "Phrases that start here",
    "penn_bottom_up": "Phrases that end here",
    "penn_left_corner": "Phrases whose first child ends here",
}
_NAME = re.compile(r"(?P<final>final_)?(?P<measure>.+?)(_\d+)?(_lag(?P<lag>\d+))?")


@contextmanager
def writing_sidecar(output: Path | None, table: Table, columns: Mapping[str, str], overwrite: bool) -> Iterator[None]:
    """If the output needs one. By the end, `columns` has each new column's name in the file and its usual name."""
    if not (output and output.name.endswith("events.tsv") and table.is_events):
        yield
        return
    path = output.with_suffix(".json")
    # JSON beside a TextGrid is some other tool's, such as the transcript.
    earlier = _entries(path) | ({} if table.is_recording else _entries(table.path.with_suffix(".json")))
    with open_output(path, overwrite=overwrite) as file:
        yield
        own = {name: {"Description": f"'{name}' in {table.path.name}"} for name in table.header.cells}
        own = {name: entry for name, entry in own.items() if name not in ("onset", "duration", "trial_type")}
        new = {name: described(usual) for name, usual in columns.items()}
        file.write(json.dumps(own | earlier | new, indent=2, ensure_ascii=False) + "\n")


def described(column: str) -> dict[str, str]:
    parts = _NAME.fullmatch(column)
    assert parts
    text = _DESCRIPTIONS.get(parts["measure"], parts["measure"])
    text += ", in the finished parse" if parts["final"] else ""
    text += f", at lag {parts['lag']}" if parts["lag"] else ""
    entry = {"Description": f"{text} (ccgformer {version('ccgformer')})."}
    return entry | {"Units": "bit"} if parts["measure"] in IN_BITS else entry


def _entries(path: Path) -> dict[str, object]:
    try:
        return {**json.loads("\n".join(line for _, line in read_lines(path)))} if path.is_file() else {}
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}: this sidecar is no JSON object ({error}); mend or move it") from None
