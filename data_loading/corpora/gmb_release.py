"""A release of the Groningen Meaning Bank, regrouped into the files and sections of a CCGbank.

Unparsed sentences are left out, and so are repeats. A sentence that a training section holds is in no other.
"""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path

from ...modeling.errors import InputError
from ..files.entries import Faults
from ..formats import gmb
from ..sentences import Sentence

logger = logging.getLogger(__name__)


@dataclass
class Part:
    """One of the release's hundred parts, which stands for one AUTO file."""

    name: str
    documents: list[Path]
    kept: list[bool] = field(default_factory=list)  # For each sentence of the documents.

    def read(self, faults: Faults) -> Iterator[Sentence]:
        for number, sentence in enumerate(compress(self.read_all(faults), self.kept), 1):
            yield replace(sentence, id=f"{self.name}.{number}")

    def read_all(self, faults: Faults) -> Iterator[Sentence]:
        for path in self.documents:
            yield from gmb.read(path, faults, ccgbank=True)


def release_parts(root: Path, files: Iterable[Path], faults: Faults) -> dict[Path, Part]:
    """The parts under paths such as `02/gmb_0203.auto`. This reads the release once, to find the repeats."""
    documents: dict[int, list[Path]] = defaultdict(list)
    for path in files:
        if (name := gmb.document_of(path)) and path.name.lower().startswith("en.der.xml"):
            documents[int(name[1])].append(path)
    if not documents:
        raise InputError(f"{root} has no pNN/dNNNN/en.der.xml; give the folder of an unpacked GMB release")
    parts: dict[Path, Part] = {}
    seen: set[bytes] = set()
    unparsed = repeated = 0
    for number in sorted(documents, key=lambda number: (not 2 <= _section(number) <= 21, number)):
        section = f"{_section(number):02}"
        part = Part(f"gmb_{section}{number:02}", documents[number])
        for sentence in part.read_all(faults):
            words = hashlib.sha256(repr(sentence.tokens).encode()).digest()
            part.kept.append(sentence.tree is not None and words not in seen)
            if sentence.tree is None:
                unparsed += 1
            else:
                repeated += words in seen
                seen.add(words)
        if any(part.kept):
            parts[root / section / f"{part.name}.auto"] = part
    if unparsed or repeated:
        logger.warning("%s: left out %d unparsed and %d repeated sentence(s)", root, unparsed, repeated)
    return parts


def _section(part: int) -> int:
    """Parts ending in 0, 1 and 2 go to sections 00, 23 and 24. The other seventy take turns over 02 to 21."""
    tens, units = divmod(part, 10)
    return (0, 23, 24)[units] if units < 3 else 2 + (7 * tens + units - 3) % 20
