"""What stands in for the Pi: a firmware process behind ptys, worked by shell commands."""

import json
import shlex
import shutil
import socketserver
import sys
import tempfile
import threading
import time
from pathlib import Path

from emulator.parts.serial_port import PtyPort
from emulator.process import TAPBANK, FirmwareProcess
from emulator.rig.feeds import NullModem

# Sends its arguments and its standard input to the bench, and waits until that has acted.
CLIENT = """
import json, socket, sys
with socket.socket(socket.AF_UNIX) as bench:
    bench.connect(sys.argv[1])
    bench.sendall(json.dumps([*sys.argv[2:], sys.stdin.read()]).encode() + b"\\n")
    sys.exit(0 if bench.recv(1) else 1)
"""
TERMINAL_KEYS = {"ok": b"\n", "up": b"+", "down": b"-", "ok+cancel": b"u", "cancel": b"n"}


class PtyUnit:
    def __init__(self, folder, kind):
        self.folder, self.kind = folder, kind
        self.data = folder / "scratch"
        self.done = []
        self.adapter = PtyPort(folder / "adapter")
        self.port = PtyPort(folder / "uart")
        self.keyboard = PtyPort(folder / "keyboard")
        self.firmware = None
        self._cable = NullModem(self.adapter.fd, self.port.fd)
        self._sockets = tempfile.TemporaryDirectory()
        unit = self

        class Request(socketserver.StreamRequestHandler):
            def handle(self):
                verb, *arguments, stdin = json.loads(self.rfile.readline())
                unit.done.append(verb)
                getattr(unit, verb)(*arguments, *[stdin] * (verb == "reset"))
                self.wfile.write(b"!")

        self._server = socketserver.UnixStreamServer(f"{self._sockets.name}/bench", Request)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def command(self, words):
        client = (sys.executable, "-S", "-c", CLIENT, self._server.server_address)
        return f"{shlex.join(client)} {words}"

    def status_command(self, data="{data}"):
        return f"{shlex.join(TAPBANK)} status --json --data {data}"

    def rig_file(self, feed=None, limits="", **changes):
        commands = {
            "status": self.status_command(),
            "reset": self.command("reset"),
            "restore": self.command("restore"),
            "power_cut": self.command("power_cut"),
            "hold": self.command("hold {keys} {seconds}"),
            "unplug": self.command("unplug"),
            "plug": self.command("plug"),
        } | changes
        path = self.folder / "rig.toml"
        lines = [
            f'data = "{self.data}"',
            f"""settings = 'scanners = ["{self.kind}:{self.port.path}"]'""",
            f'[cards]\nfeed = "{feed or self.kind}"\nport = "{self.adapter.path}"',
            f"[limits]\n{limits or 'answer_s = 60'}",
            "[commands]",
            *(f"{name} = {json.dumps(command)}" for name, command in commands.items()),
        ]
        path.write_text("\n".join(lines))
        return path

    def start(self, data: Path, settings):
        self.restore()
        with_keyboard = ("sh", "-c", f'exec "$@" < {self.keyboard.path}', "sh", *TAPBANK)
        self.firmware = FirmwareProcess(
            self.folder, [], settings=settings, flags=["--data", str(data)], command=with_keyboard
        )
        self.firmware.data = data
        self.firmware.start()

    def reset(self, settings):
        self.restore()
        shutil.rmtree(self.data, ignore_errors=True)
        self.start(self.data, settings)

    def restore(self):
        if self.firmware:
            self.firmware.kill()

    def power_cut(self):
        self.firmware.restart()

    def hold(self, keys, seconds):
        self.keyboard.send(TERMINAL_KEYS[keys])
        time.sleep(float(seconds) + 0.1)

    def unplug(self):
        self._cable.close()
        self.port.unplug()

    def plug(self):
        self.port.plug()
        self._cable = NullModem(self.adapter.fd, self.port.fd)

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        self.restore()
        self._cable.close()
        for port in (self.adapter, self.port, self.keyboard):
            port.unplug()
        self._sockets.cleanup()
