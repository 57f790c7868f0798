"""Fuzz one parser: python tests/helpers/fuzz.py PARSER [libFuzzer's flags, as -max_total_time=600]

PARSER is `category` or a readable format with seeds in `fuzz_targets.py`. It needs `pip install atheris`.
Every input must give a result or an InputError, within 1 GB. The first input for each distinct
failure is printed and saved, and the run goes on. A hang stops it.
"""

import logging
import random
import re
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ccgformer"]):
    from fuzz_targets import SEEDS, exercise


def main(parser, *flags):
    logging.disable()
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{parser}-"))
    (folder / "corpus").mkdir()
    for number, seed in enumerate(SEEDS[parser]):
        (folder / "corpus" / str(number)).write_bytes(seed.encode())
    # Regular expressions show the fuzzer no branches, so it gets the seeds' words instead.
    words = {word for pattern in (r"\S+", r"\w+") for seed in SEEDS[parser] for word in re.findall(pattern, seed)}
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(words))
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    seen = set()

    def attempt(data):
        try:
            exercise(parser, data, folder / "input")
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}") not in seen:
                seen.add(place)
                (folder / place).write_bytes(data)
                print(f"FAILURE {folder / place}: {error}\n  {data!r}", flush=True)

    def mutate(data, max_size, seed):
        """Half the time whole fields change, which leaves far more inputs well-formed."""
        chance, fields = random.Random(seed), data.split(b" ")
        if chance.random() < 0.5:
            return atheris.Mutate(data, max_size)
        donor = chance.choice([data, chance.choice(SEEDS[parser]).encode()]).split(b" ")
        start, source, size = chance.randrange(len(fields)), chance.randrange(len(donor)), chance.choice([1, 1, 2, 6])
        fields[start : start + chance.choice([0, size, size])] = donor[source : source + size]
        return b" ".join(fields)[:max_size]

    settings = [
        f"-dict={folder / 'words'}",
        f"-artifact_prefix={folder}/",
        "-timeout=60",
        "-rss_limit_mb=1024",
        "-len_control=20",
        "-print_final_stats=1",
    ]
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *settings, *flags], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in SEEDS:
        sys.exit(__doc__)
    main(*sys.argv[1:])
