"""However a run ends, it is saved, the terminal is restored and no process stays."""

import getpass
import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import termios
import time
from pathlib import Path

import psutil
import pytest

import mazetui
from scripts.console import MAZETUI, Console

WATCH = [*MAZETUI, "watch", "cross", "--seed", "4", "--speed", "2000"]
UNDER_WAY = r"episode [1-9]\d"


def assert_resumes_as_if_unbroken(home):
    (path,) = (home / "autosaves").glob("*.npz")
    assert not mazetui.load(path).progress.finished
    assert mazetui.resume(path).player.values.tobytes() == mazetui.train("cross", seed=4).player.values.tobytes()


def wait_until(condition, timeout=30):
    end = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_watch_saves_and_restores_the_terminal(ending, home):
    with Console(WATCH) as console:
        console.expect(UNDER_WAY)
        console.type(ending) if isinstance(ending, str) else console.process.kill(ending)
        assert console.wait() == (0 if isinstance(ending, str) else 128 + ending)
        assert termios.tcgetattr(console.process.fd)[3] & termios.ECHO
        last_words = console.received.split(b"\x1b[?1049l")[1]
        assert b"mazetui watch --resume " in last_words and b"[0n" not in last_words
    assert_resumes_as_if_unbroken(home)


def test_a_closed_terminal_ends_it_even_if_hang_ups_are_ignored(home):
    # In a session of its own it is sent no SIGHUP, and has only the closed terminal to go by.
    master, slave = os.openpty()
    options = {"stdin": slave, "stdout": slave, "stderr": slave, "env": os.environ | {"TERM": "xterm"}}
    with subprocess.Popen(
        WATCH, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN), start_new_session=True, **options
    ) as app:
        os.close(slave)
        seen = b""
        while b"Latest" not in seen:
            seen += os.read(master, 4096)
        os.close(master)
        assert app.wait(20) == 129
    assert_resumes_as_if_unbroken(home)


def test_a_stalled_terminal_does_not_hold_up_the_end(home):
    with Console(WATCH, answers=False) as console:
        console.expect(UNDER_WAY)
        stopper = os.open(psutil.Process(console.process.pid).terminal(), os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(stopper, termios.TCOOFF)
        time.sleep(0.5)
        console.process.kill(signal.SIGTERM)
        wait_until(lambda: not console.process.isalive())
        os.close(stopper)
    assert_resumes_as_if_unbroken(home)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_train_saves_on_a_signal(number):
    command = [*MAZETUI, "train", "cross", "--episodes", "1e12", "--save", "run.npz", "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as job:
        wait_until(Path("run.npz").exists)
        job.send_signal(number)
        report = json.loads(job.stdout.read())
    assert job.returncode == 128 + number and not report["finished"]
    assert mazetui.load("run.npz").progress.episodes == report["episodes"]


def test_following_a_job_under_nohup_does_not_disturb_it():
    command = ["nohup", *MAZETUI, "train", "cross", "--episodes", "1e12", "--save", "run.npz"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as job:
        try:
            wait_until(Path("run.npz").exists)
            job.send_signal(signal.SIGHUP)
            with Console([*MAZETUI, "watch", "run.npz", "--follow"]) as console:
                first = console.expect(r"Following .* episode ([\d,]+)")[1]
                console.expect(rf"episode (?!{re.escape(first)} )\d")
                console.type("q")
                assert console.wait() == 0 and job.poll() is None
        finally:
            job.kill()


@pytest.fixture
def ssh(tmp_path):
    """The command that logs in to an OpenSSH server of this test's own, on loopback."""
    sshd = shutil.which("sshd", path="/usr/sbin:/usr/local/sbin")
    if not sshd or not shutil.which("ssh"):
        pytest.skip("OpenSSH's server or client is not installed")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    rules = [f"ListenAddress 127.0.0.1:{port}", f"HostKey {tmp_path}/host", f"AuthorizedKeysFile {tmp_path}/user.pub"]
    Path("sshd_config").write_text("\n".join([*rules, "PasswordAuthentication no", "StrictModes no", "PidFile none\n"]))
    Path("known_hosts").write_text(f"[127.0.0.1]:{port} {Path('host.pub').read_text()}")
    with subprocess.Popen([sshd, "-D", "-e", "-f", tmp_path / "sshd_config"], stderr=subprocess.PIPE) as server:
        assert b"listening" in server.stderr.readline()
        options = ["-F", "none", "-o", "UserKnownHostsFile=known_hosts", "-o", "IdentitiesOnly=yes", "-i", "user"]
        yield ["ssh", "-t", *options, "-p", str(port), f"{getpass.getuser()}@127.0.0.1"]
        server.terminate()


def test_a_run_survives_a_killed_ssh_client(ssh, home):
    def remote(*command):
        return [*ssh, shlex.join(["env", f"MAZETUI_HOME={home}", *command])]

    with Console(remote(*WATCH)) as console:
        console.expect(UNDER_WAY)
        (app,) = (each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == WATCH)
        console.process.kill(signal.SIGKILL)
    wait_until(lambda: not app.is_running() or app.status() == psutil.STATUS_ZOMBIE)
    (path,) = (home / "autosaves").glob("*.npz")
    assert not mazetui.load(path).progress.finished
    with Console(remote(*MAZETUI, "watch", "--resume", str(path), "--speed", "max")) as console:
        console.expect("Finished")
        console.type("q")
        assert console.wait() == 0
    assert mazetui.load(path).score == mazetui.train("cross", seed=4).score
    assert mazetui.load(path).player.values.tobytes() == mazetui.train("cross", seed=4).player.values.tobytes()
