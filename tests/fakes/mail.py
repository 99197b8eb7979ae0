"""Real mail and calendar servers on loopback: aiosmtpd, Dovecot and Radicale."""

import getpass
import grp
import imaplib
import os
import pwd
import shutil
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

USER, PASSWORD = "me@example.com", "correct horse"
DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{certificate}
ssl_key = <{certificate}
auth_failure_delay = 0
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
mail_location = maildir:{folder}/mail
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def make_certificate(folder):
    """A self-signed certificate for localhost, with its key in the same file."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    path = Path(folder) / "localhost.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    options = ["-addext", "subjectAltName=DNS:localhost", "-keyout", path, "-out", path]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    return path


class Outbox:
    """Keeps what an SMTP server is given. It knows no mailbox called nobody."""

    def __init__(self):
        self.envelopes = []
        self.answer = "250 OK"
        """None: hang up without answering."""

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(envelope)
        if self.answer is None:
            server.transport.abort()
        return self.answer or "421 Gone"


@contextmanager
def smtp_server(**options):
    def authenticate(server, session, envelope, mechanism, given):
        is_known = (given.login.decode(), given.password.decode()) == (USER, PASSWORD)
        return AuthResult(success=is_known, handled=False)

    outbox = Outbox()
    outbox.port = free_port()
    options |= {"authenticator": authenticate, "auth_require_tls": False}
    controller = Controller(outbox, "127.0.0.1", outbox.port, server_hostname="localhost", **options)
    controller.start()
    try:
        yield outbox
    finally:
        controller.stop()


@contextmanager
def imap_server(messages, certificate):
    """Dovecot with these (bytes, flags, received) in its inbox. Yields its plain port and its TLS port."""
    if not (program := shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("needs dovecot (apt-get install dovecot-imapd)")
    account = pwd.getpwnam(
        "dovenull" if os.getuid() == 0 else getpass.getuser()
    )  # it refuses to serve as root
    ports = {"port": free_port(), "tls_port": free_port()}
    with tempfile.TemporaryDirectory() as name:
        folder, owner = Path(name), {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        shutil.chown(folder, **owner)
        folder.chmod(0o755)
        (folder / "users").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n")
        (folder / "conf").write_text(DOVECOT.format(folder=folder, certificate=certificate, **owner, **ports))
        with _running([program, "-F", "-c", folder / "conf"], ports["port"]):
            with imaplib.IMAP4("127.0.0.1", ports["port"]) as client:
                client.login(USER, PASSWORD)
                for message, flags, received in messages:
                    client.append("INBOX", flags, received, message)
            yield ports["port"], ports["tls_port"]


@contextmanager
def strict_imap(port):
    """A relay to an IMAP server that, like Gmail, refuses a search with 8-bit text outside a literal."""

    class Relay(socketserver.StreamRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=self.pass_back, args=[server], daemon=True).start()
                for line in self.rfile:
                    if b" SEARCH " in line and not line.isascii():
                        self.wfile.write(line.split()[0] + b" BAD Could not parse command\r\n")
                    else:
                        server.sendall(line)

        def pass_back(self, server):
            with suppress(OSError):
                while reply := server.recv(65536):
                    self.wfile.write(reply)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.01], daemon=True).start()
        yield relay.server_address[1]
        relay.shutdown()


@contextmanager
def caldav_server(folder):
    """Radicale, with one user and no calendars. Yields its URL."""
    port = free_port()
    (folder / "users").write_text(f"{USER}:{PASSWORD}\n")
    options = f"""--config= --server-hosts=127.0.0.1:{port} --auth-type=htpasswd --auth-delay=0.001
        --auth-htpasswd-encryption=plain --logging-level=error"""
    paths = [f"--auth-htpasswd-filename={folder / 'users'}", f"--storage-filesystem-folder={folder / 'data'}"]
    with _running([sys.executable, "-m", "radicale", *options.split(), *paths], port):
        yield f"http://127.0.0.1:{port}/"


@contextmanager
def _running(command, port):
    with subprocess.Popen(command) as process:
        try:
            while not _listens(port):
                assert process.poll() is None, f"{command[0]} did not start"
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
