"""What `make run` and `make test` do on a machine that lacks something."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"


@pytest.fixture
def packages(need, tmp_path):
    """Runs the script as somebody with this id, where apt-get only says what it was asked."""
    need("dpkg-query")

    def run(user_id, *wanted):
        for name, body in (("id", f"echo {user_id}"), ("sudo", "exit 1"), ("apt-get", 'echo "$@"')):
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
        command = [SCRIPTS / "debian-packages.sh", *wanted]
        path = f"{tmp_path}:{os.environ['PATH']}"
        return subprocess.run(command, env={"PATH": path}, capture_output=True, text=True)

    return run


def test_root_installs_only_what_is_missing(packages):
    done = packages(0, "dpkg", "absent-one", "absent-two:sh", "absent-three:no-such-program")
    assert done.stdout == "update\ninstall -y --no-install-recommends absent-one absent-three\n"


def test_user_without_sudo_gets_the_one_command(packages):
    done = packages(1000, "dpkg", "absent-one")
    assert (done.returncode, done.stdout) == (1, "")
    assert "apt-get install -y --no-install-recommends absent-one'" in done.stderr


def test_nothing_missing_needs_no_root(packages):
    done = packages(1000, "dpkg")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_venv_gets_pip_on_a_python_without_ensurepip(need, tmp_path):
    need("apt-get")
    (tmp_path / "ensurepip.py").write_text("raise ImportError\n")
    command = [SCRIPTS / "venv.sh", sys.executable, tmp_path / "venv"]
    subprocess.run(command, env={**os.environ, "PYTHONPATH": str(tmp_path)}, check=True)
    version = subprocess.check_output([tmp_path / "venv/bin/pip", "--version"], text=True)
    assert str(tmp_path / "venv") in version
