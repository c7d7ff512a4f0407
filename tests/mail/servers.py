"""Real mail servers on the loopback address: Dovecot for IMAP, and aiosmtpd for SMTP."""

import getpass
import itertools
import os
import select
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

HOST, PASSWORD = "127.0.0.1", "correct-horse-battery"
DOVECOT = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")

_DOVECOT = """
base_dir = {place}/run
state_dir = {place}/state
log_path = {place}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{place}/server.pem
ssl_key = <{place}/server.pem
auth_failure_delay = 0
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:~/mail
mail_fsync = never
mail_plugins = quota
protocol imap {{
  mail_plugins = quota imap_quota
}}
plugin {{
  quota = maildir
  quota_rule = *:messages=100
}}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={place}/home/%n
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
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def free_port():
    with socket.create_server((HOST, 0)) as held:
        return held.getsockname()[1]


class Certificates:
    def __init__(self):
        self.authority = trustme.CA()
        self.server = self.authority.issue_cert(HOST)

    def context(self, purpose):
        context = ssl.create_default_context(purpose)
        self.authority.configure_trust(context)
        self.server.configure_cert(context)
        return context


class Dovecot:
    """Any user may log in with PASSWORD, and has a mailbox of his own."""

    def __init__(self, place, certificates):
        self.place, self.certificates = place, certificates
        self.starttls_port, self.tls_port = free_port(), free_port()
        self._users = itertools.count(1)

    def new_user(self):
        return f"gm{next(self._users)}@example.org"

    @contextmanager
    def client(self, user):
        context = self.certificates.context(ssl.Purpose.SERVER_AUTH)
        with IMAPClient(HOST, self.tls_port, ssl_context=context, timeout=30) as client:
            client.login(user, PASSWORD)
            yield client

    def deliver(self, user, *mails, folder="INBOX", when=None):
        with self.client(user) as client:
            for mail in mails:
                client.append(folder, bytes(mail), msg_time=when)


@contextmanager
def dovecot(certificates):
    import grp
    import pwd

    user = "nobody" if os.getuid() == 0 else getpass.getuser()  # it will not serve as root
    group = grp.getgrgid(pwd.getpwnam(user).pw_gid).gr_name
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:  # short, for its sockets
        server = Dovecot(place := Path(name), certificates)
        place.chmod(0o755)
        (place / "home").mkdir()
        shutil.chown(place / "home", user, group)
        certificates.server.private_key_and_cert_chain_pem.write_to_path(place / "server.pem")
        settings = _DOVECOT.format(user=user, group=group, password=PASSWORD, **vars(server))
        (place / "dovecot.conf").write_text(settings, encoding="utf-8")
        with subprocess.Popen([DOVECOT, "-F", "-c", place / "dovecot.conf"]) as process:
            try:
                _wait_for(process, server.tls_port)
                yield server
            finally:
                process.terminate()


def _wait_for(process, port):
    for _ in range(600):
        assert process.poll() is None, "Dovecot did not start"
        with suppress(OSError), socket.create_connection((HOST, port), 1):
            return
        time.sleep(0.05)
    raise TimeoutError("Dovecot does not answer")


class Smtp:
    """`got` has an (address, mail) for each delivery, and `refusing` an answer for some addresses.

    `on_rcpt` and `on_data` are called with the connection, before and after a mail is taken.
    """

    def __init__(self):
        self.port, self.got, self.refusing, self.logins = free_port(), [], {}, 0
        self.on_rcpt = self.on_data = lambda connection: None

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins += 1
        return AuthResult(success=given.password == PASSWORD.encode(), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.on_rcpt(server.transport)
        if address in self.refusing:
            return self.refusing[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        self.got += [(address, mail) for address in envelope.rcpt_tos]
        self.on_data(server.transport)
        return "250 OK"

    def to(self, address):
        return [mail for reader, mail in self.got if reader == address]

    def subjects(self, address):
        return [mail["Subject"] for mail in self.to(address)]


@contextmanager
def smtp(certificates, encryption="starttls", **options):
    server, context = Smtp(), certificates.context(ssl.Purpose.CLIENT_AUTH)
    options |= {
        "starttls": {"tls_context": context, "require_starttls": True, "auth_required": True},
        "tls": {"ssl_context": context, "auth_require_tls": False},
        "none": {"auth_require_tls": False},
    }[encryption]
    controller = Controller(
        server,
        HOST,
        server.port,
        ready_timeout=30,
        server_hostname="smtp.test",
        authenticator=server.authenticate,
        **options,
    )
    controller.start()
    try:
        yield server
    finally:
        controller.stop()


@contextmanager
def frayed_line(port, length):
    """A port that leads to a server's, and drops the line once `length` bytes have passed."""

    def relay():
        near = listener.accept()[0]
        with suppress(OSError), near, socket.create_connection((HOST, port)) as far:
            left, other = length, {near: far, far: near}
            while left > 0 and (ready := select.select(other, [], [], 30)[0]):
                if not (passing := ready[0].recv(left)):
                    break
                other[ready[0]].sendall(passing)
                left -= len(passing)

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=relay, daemon=True).start()
        yield f"{HOST}:{listener.getsockname()[1]}"
