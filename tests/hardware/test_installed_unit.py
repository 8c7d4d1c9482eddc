"""A whole install in a scratch root, run as the service's user, with a maker beside it."""

import json
import os
import re
import socket
import subprocess
from contextlib import closing, contextmanager

import pytest

from emulator.parts.serial_scanner import SerialWire
from hardware.installer.target import Target

MAKER, STRANGER = 61000, 61001


class Installed:
    def __init__(self, pi):
        self.pi = pi
        self.data = pi.root / "var/lib/tapbank"
        accounts = Target(pi.root, dry_run=True)
        self.user, self.group = (accounts.id_of(kind, "tapbank") for kind in ("passwd", "group"))
        self.unit = dict(
            re.findall(r"(?m)^(\w+)=(.*)$", pi.read("etc/systemd/system/tapbank.service"))
        )

    def tapbank(self, *words, user=MAKER, status=0):
        """At a login shell, with the usual umask."""
        done = subprocess.run(
            [self.pi.root / "usr/local/bin/tapbank", *words, "--data", self.data],
            user=user,
            group=user,
            extra_groups=[self.group] if user == MAKER else [],
            umask=0o022,
            cwd=self.pi.root,
            env={"HOME": str(self.pi.root / "nowhere")},
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    def strangers_doctor(self):
        """The report on this root for somebody outside the group."""
        script = (
            "from pathlib import Path; from reader.doctor.examination import *; "
            "print(*examine(System(Path.cwd(), ''), Settings(data='nowhere', discover=False), ''))"
        )
        command = [self.pi.root / "opt/tapbank/venv/bin/python", "-c", script]
        who = {"user": STRANGER, "group": STRANGER, "extra_groups": []}
        return subprocess.check_output(command, cwd=self.pi.root, env={}, text=True, **who)

    @contextmanager
    def service(self, wire):
        """Starts the unit file's command as systemd would, and waits for it to be ready."""
        os.chown(wire.spec.partition(":")[2], self.user, self.group)
        words = self.unit["ExecStart"].split()
        command = [f"{self.pi.root}{word}" if word[0] == "/" else word for word in words]
        address = self.pi.root / "notify"
        address.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.bind(str(address))
            systemd.settimeout(60)
            os.chown(address, self.user, self.group)
            with subprocess.Popen(
                [*command, "--data", self.data, "--scanner", wire.spec, "--web", "off"],
                user=self.user,
                group=self.group,
                extra_groups=[],
                umask=int(self.unit["UMask"], 8),
                cwd=self.pi.root,
                env={"NOTIFY_SOCKET": str(address)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                text=True,
            ) as process:
                try:
                    assert systemd.recv(100) == b"READY=1"
                    assert systemd.recv(100) == b"WATCHDOG=1"
                    assert process.stdout.readline().startswith("ready")
                    yield process
                finally:
                    process.kill()


def test_maker_uses_status_doctor_and_cards_before_beside_and_after_the_service(need, scratch_pi):
    need("systemd-sysusers")
    if os.geteuid() != 0:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("only root can act as two users")
    pi = scratch_pi()
    pi.install("--user", "maker")
    unit = Installed(pi)

    def enrol(card, code):
        pi.write("deck.csv", f"card,code\n{card},{code}\n")
        unit.tapbank("cards", "import", "deck.csv")

    enrol("bank-1", "04A3C6CAE26180")
    with closing(SerialWire(pi.root)) as wire:
        with unit.service(wire) as service:
            enrol("bank-2", "04A3C6CAE26181")
            for card, code in (("bank-1", "04A3C6CAE26180"), ("bank-2", "04A3C6CAE26181")):
                wire.place(code)
                assert service.stdout.readline().startswith(f"accepted {card}")
            status = json.loads(unit.tapbank("status", "--json"))
            assert (list(status["players"]), status["inputs"]) == (["1", "2"], 2)
            assert "04A3C6CAE26181" in unit.tapbank("cards", "export")
            report = unit.tapbank("doctor")
            assert "it is running" in report
            assert f"ok    {wire.spec}" in report
            assert "Car" not in unit.tapbank("status", user=STRANGER, status=2)

        assert "adduser" in unit.strangers_doctor()

        # The service was killed, and left its files as they were.
        assert list(json.loads(unit.tapbank("status", "--json"))["players"]) == ["1", "2"]
        enrol("bank-3", "04A3C6CAE26182")
        with unit.service(wire) as service:
            wire.place("04A3C6CAE26182")
            assert service.stdout.readline().startswith("accepted bank-3")
