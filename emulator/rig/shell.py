"""Runs the rig file's commands."""

import os
import shlex
import signal
import subprocess
import tempfile
from pathlib import Path

from emulator.rig.rig_file import PLACEHOLDER
from emulator.scenario_runner import StepFailed

_MAX_OUTPUT_BYTES = 4_000_000
_SHOWN_CHARS = 600


def run(template: str, folder: Path, timeout_s: float, stdin: str = "", **values: str) -> str:
    """Returns its standard output. Each `{name}` becomes one word for the shell."""
    template = template.replace("\xa0", " ")  # As pasted from a web page.
    command = PLACEHOLDER.sub(lambda found: shlex.quote(values[found[1]]), template)
    # Files, not pipes: a command may leave the firmware running, with its output still open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command,
            shell=True,
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=errors,
            start_new_session=True,
        )
        try:
            process.communicate(stdin.encode(), timeout_s)
        except subprocess.TimeoutExpired:
            raise StepFailed(f"`{command}` did not end in {timeout_s:g} s") from None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        source = errors if process.returncode else output
        source.seek(0)
        text = source.read(_MAX_OUTPUT_BYTES).decode(errors="replace")
    if process.returncode:
        said = text.strip()[-_SHOWN_CHARS:]
        raise StepFailed(f"`{command}` ended with status {process.returncode}\n{said}".strip())
    return text
