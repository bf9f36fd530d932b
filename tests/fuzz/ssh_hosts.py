"""SSH servers on loopback, each with a home folder of its own, and keys that are made for one test."""
import os
import pathlib
import signal
import socket
import subprocess
import time


def descendants(pid):
    found = []
    for listing in pathlib.Path(f"/proc/{pid}/task").glob("*/children"):
        try:
            children = [int(child) for child in listing.read_text().split()]
        except OSError:
            continue
        for child in children:
            found += [child, *descendants(child)]
    return found


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("it did not happen in time")
        time.sleep(0.05)


def make_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return pathlib.Path(f"{path}.pub").read_text()


class Host:
    def __init__(self, folder, name):
        self.name = name
        self.home = folder / name
        self.home.mkdir()
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        settings = folder / f"{name}.conf"
        settings.write_text(
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {folder}/host_key\nAuthorizedKeysFile {folder}/key.pub\n"
            "PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
            f'SetEnv HOME={self.home}\nForceCommand cd {self.home} && eval "$SSH_ORIGINAL_COMMAND"\n')
        log = folder / f"{name}.log"
        self.server = subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", settings, "-E", log])
        wait_until(lambda: log.exists() and "listening" in log.read_text(), 20)

    def is_fuzzing(self):
        return any(self.home.glob("**/out/corpus/*/worlds/*"))

    def die(self):
        """As in a power cut: the server goes, and all that it has started."""
        if self.server.poll() is not None:
            return
        for pid in [self.server.pid, *descendants(self.server.pid)]:
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:
                pass
        self.server.wait()


def start_hosts(folder, names):
    """Gives the hosts, and the environment in which `ssh NAME` reaches them and nothing else."""
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # sshd wants it when it runs as root
    make_key(folder / "key")
    (folder / "known_hosts").write_text("test " + make_key(folder / "host_key"))
    hosts = [Host(folder, name) for name in names]
    (folder / "ssh.conf").write_text(
        "".join(f"Host {host.name}\nPort {host.port}\n" for host in hosts)
        + f"Host *\nHostName 127.0.0.1\nHostKeyAlias test\nUserKnownHostsFile {folder}/known_hosts\n"
        + f"IdentityFile {folder}/key\nIdentitiesOnly yes\nIdentityAgent none\nBatchMode yes\n")
    (folder / "hosts").write_text("".join(f"{name}\n" for name in names))
    return hosts, {"PARALLEL_SSH": f"ssh -F {folder}/ssh.conf", "HOME": str(folder)}
