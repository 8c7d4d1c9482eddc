"""A real pcscd of our own, which sees only the emulated reader and disturbs no other pcscd.

pcscd's socket is fixed at /run/pcscd, so it runs in a mount namespace with a scratch /run.
"""

import atexit
import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

from reader.errors import BadInput

READER_NAME = "Tapbank emulated reader"
_INSTALL = "run: sudo apt-get install pcscd libpcsclite-dev gcc"
_START_LIMIT_S = 30.0
# It hides the USB drivers, so that a real reader stays with the system's pcscd. The background
# job ends the daemon if the emulator dies, which closes standard input without a word.
_LAUNCH = """
mount --bind "$1" /run || exit
[ ! -d /usr/lib/pcsc/drivers ] || mount -t tmpfs none /usr/lib/pcsc/drivers || exit
shift
exec 3<&0
(read -r _ <&3 || kill -9 $$) &
exec "$@"
"""


@cache
def private_folder() -> Path:
    """Points this process, and its children, away from the system's pcscd for good.

    libpcsclite reads the socket's name once in a process. So there is one name, which each
    daemon takes in turn, and the library is made to read it now. A socket's path must be short.
    """
    folder = Path(tempfile.mkdtemp(prefix="tapbank-pcsc-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ["PCSCLITE_CSOCK_NAME"] = str(folder / "run/pcscd/pcscd.comm")
    with contextlib.suppress(ImportError):
        from smartcard import scard

        result, context = scard.SCardEstablishContext(scard.SCARD_SCOPE_USER)
        if result == scard.SCARD_S_SUCCESS:
            scard.SCardReleaseContext(context)
            raise BadInput("this process has used another pcscd; emulate PC/SC in a new process")
    return folder


class PrivatePcscd:
    def __init__(self) -> None:
        folder = private_folder()
        self.reader_socket = folder / "reader"
        """Where the driver looks for the emulated reader."""
        self._run = folder / "run"
        self._log = folder / "pcscd.log"
        self._process: subprocess.Popen[bytes] | None = None
        pcscd = _find("pcscd")
        configuration = folder / "readers"
        configuration.mkdir(exist_ok=True)
        (configuration / "emulated").write_text(
            f'FRIENDLYNAME "{READER_NAME}"\nDEVICENAME {self.reader_socket}\nLIBPATH {_driver()}\n'
        )
        self._command = [
            *(*_namespace(), "sh", "-c", _LAUNCH, "pcscd", str(self._run)),
            *(pcscd, "--foreground", "--config", str(configuration), *_without_polkit(pcscd)),
        ]

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        shutil.rmtree(self._run, ignore_errors=True)
        self._run.mkdir()
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=log, stderr=log, start_new_session=True
            )
        deadline_s = time.monotonic() + _START_LIMIT_S
        while not self._is_listening():
            if self._process.poll() is not None or time.monotonic() > deadline_s:
                self.stop()
                raise BadInput(f"the private pcscd did not start: {self._log.read_text().strip()}")
            time.sleep(0.002)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.communicate(b"\n")

    def _is_listening(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self._run / "pcscd/pcscd.comm")) == 0


def _find(program: str) -> str:
    path = shutil.which(program) or shutil.which(program, path="/usr/sbin:/sbin")
    if path is None:
        raise BadInput(f"emulating a PC/SC reader needs {program}; {_INSTALL}")
    return path


@cache
def _driver() -> Path:
    source, library = Path(__file__).with_name("pcsc_driver.c"), private_folder() / "driver.so"
    flags = ["-shared", "-fPIC", "-I/usr/include/PCSC", "-o", str(library)]
    built = subprocess.run([_find("gcc"), *flags, source], capture_output=True, text=True)
    if built.returncode:
        raise BadInput(f"the emulated reader's driver did not compile; {_INSTALL}\n{built.stderr}")
    return library


@cache
def _namespace() -> tuple[str, ...]:
    """Root can have a mount namespace. Others, and root in a container, need a user's too."""
    unshare = _find("unshare")
    for flags in (["--mount"], ["--mount", "--user", "--map-root-user"]):
        tried = subprocess.run([unshare, *flags, "true"], capture_output=True, text=True)
        if tried.returncode == 0:
            return unshare, *flags
    raise BadInput(
        f"a private pcscd needs a mount namespace, which this system refuses "
        f"({tried.stderr.strip()}); run it as root, or allow unprivileged user namespaces"
    )


@cache
def _without_polkit(pcscd: str) -> tuple[str, ...]:
    """pcsc-lite 2 asks polkit about each client, and the scratch /run has no way to it."""
    usage = subprocess.run([pcscd, "--help"], capture_output=True, text=True).stdout
    return ("--disable-polkit",) if "--disable-polkit" in usage else ()
