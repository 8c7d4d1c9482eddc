"""python -m tests.fuzz TARGET FOLDER [libFuzzer's flags]: fuzzes with atheris, guided by coverage.

FOLDER keeps the corpus, and any input that fails.
"""

import os
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["reader", "emulator", "ndef"]):
    from tests.fuzz.targets import TARGETS

if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nTARGET is one of: {', '.join(TARGETS)}")
program, name, folder, *flags = sys.argv
target, seeds = TARGETS[name]
corpus = Path(folder) / name
corpus.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(seeds):
    (corpus / f"seed-{number}").write_bytes(seed)
atheris.Setup([program, str(corpus), f"-artifact_prefix={corpus}{os.extsep}", *flags], target)
# Much of the firmware is imported only when it is first used.
with atheris.instrument_imports(include=["reader", "emulator", "ndef"]):
    atheris.Fuzz()
