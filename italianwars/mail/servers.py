"""Logging in to the GM's two servers: always encrypted, verified and limited in time."""

import os
import smtplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import keyring
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError
from keyring.errors import KeyringError

from italianwars.campaign.config import Config
from italianwars.campaign.files import CONFIG
from italianwars.campaign.mail_account import TLS_PORTS, MailAccount
from italianwars.errors import InputError, Problem

VARIABLE = "ITALIANWARS_MAIL_PASSWORD"
GIVE_IT = (
    "Give it on the Desk, under Papers and mail, or with 'italianwars mail DIR password', "
    f"or in the variable {VARIABLE}."
)
_SERVICE = "italianwars"


def password_for(account: MailAccount) -> str:
    found = os.environ.get(VARIABLE)
    if not found:
        with suppress(KeyringError):
            found = keyring.get_password(_SERVICE, account.user)
    if not found:
        raise InputError(Problem(account.user, "no password is kept for this mailbox.", GIVE_IT))
    return found


def keep_password(account: MailAccount, password: str) -> None:
    try:
        keyring.set_password(_SERVICE, account.user, password)
    except KeyringError:
        what = "this computer's store of passwords is missing or locked."
        remedy = f"Unlock it, or set the variable {VARIABLE} before you start the program."
        raise InputError(Problem(account.user, what, remedy)) from None


TIME_LIMIT = 30.0  # seconds for which a server may be silent

_AGAIN = "Check your connection, and try again. Nothing is lost."
_CHECK_PORT = f"Check its name and port in {CONFIG}, under [mail]."


class AccountFault(InputError):
    """A wrong password or setting, which no waiting will mend."""


def account_of(config: Config) -> MailAccount:
    if config.mail is None:
        remedy = "Set it up on the Desk, under Papers and mail, or add user, imap and smtp there."
        raise AccountFault(Problem(CONFIG, "there is no [mail] section.", remedy))
    return config.mail


@contextmanager
def reading_mail(account: MailAccount, password: str, root: Path) -> Iterator[IMAPClient]:
    """Logged in. `root` is the campaign's folder, where a `ca_file` is looked for."""
    (host, port), context = account.imap_server, _context(account, root)
    with _explaining(account.imap, account.user):
        client = IMAPClient(
            host, port, ssl=port in TLS_PORTS, ssl_context=context, timeout=TIME_LIMIT
        )
        try:
            client.normalise_times = False
            if port not in TLS_PORTS:
                if not client.has_capability("STARTTLS"):
                    raise _unencrypted(account.imap)
                client.starttls(context)
            _check_typable(account, password)
            client.login(account.user, password)
            yield client
            with suppress(OSError, IMAPClientError):
                client.logout()
        finally:
            with suppress(OSError, IMAPClientError):
                client.shutdown()


@contextmanager
def sending_mail(account: MailAccount, password: str, root: Path) -> Iterator[smtplib.SMTP]:
    (host, port), context = account.smtp_server, _context(account, root)
    me = "[127.0.0.1]"  # to look up this computer's name has no time limit
    with _explaining(account.smtp, account.user):
        if port in TLS_PORTS:
            server: smtplib.SMTP = smtplib.SMTP_SSL(
                host, port, me, timeout=TIME_LIMIT, context=context
            )
        else:
            server = smtplib.SMTP(host, port, me, TIME_LIMIT)
        with closing(server):
            server.ehlo()
            if port not in TLS_PORTS:
                if not server.has_extn("starttls"):
                    raise _unencrypted(account.smtp)
                server.starttls(context=context)
            _check_typable(account, password)
            server.login(account.user, password)
            yield server
            with suppress(OSError):
                server.quit()


def open_mailbox(client: IMAPClient, account: MailAccount) -> int:
    """Open the account's folder so that nothing in it can change; returns its UIDVALIDITY."""
    try:
        return int(client.select_folder(account.folder, readonly=True)[b"UIDVALIDITY"])
    except IMAPClientAbortError:
        raise
    except IMAPClientError:
        remedy = f"Choose from: {', '.join(name for _, _, name in client.list_folders())}."
        what = f"it has no folder '{account.folder}'."
        raise AccountFault(Problem(account.imap, what, remedy)) from None


def try_account(account: MailAccount, password: str, root: Path) -> str:
    """Log in to both servers, and send nothing. Raises InputError with the faults of both."""
    problems: list[Problem] = []
    try:
        with reading_mail(account, password, root) as client:
            open_mailbox(client, account)
    except InputError as error:
        problems += error.problems
    try:
        with sending_mail(account, password, root) as server:
            server.noop()
    except InputError as error:
        problems += error.problems
    if problems:
        raise InputError(*problems)
    return f"The mailbox works: {account.imap} and {account.smtp} both let {account.user} in."


def server_words(code: int, said: bytes | str) -> str:
    text = said.decode(errors="replace") if isinstance(said, bytes) else said
    return f"{code} {' '.join(text.split())[:200]}"


def _context(account: MailAccount, root: Path) -> ssl.SSLContext:
    """Left to themselves, the standard clients trust any certificate."""
    context = ssl.create_default_context()
    if account.ca_file:
        try:
            context.load_verify_locations(root / Path(account.ca_file).expanduser())
        except OSError:
            what = f"ca_file '{account.ca_file}' is missing, or holds no certificate."
            remedy = "Put the .pem file in the campaign's folder, or take the line out."
            raise AccountFault(Problem(f"{CONFIG}, [mail]", what, remedy)) from None
    return context


def _check_typable(account: MailAccount, password: str) -> None:
    if not ((both := account.user + password).isascii() and both.isprintable()):
        what = "the user and the password may hold only plain letters, digits and signs."
        raise AccountFault(Problem(account.user, what, "Make an app password at your provider."))


def _unencrypted(server: str) -> AccountFault:
    what = "it offers no encryption, so the password was not given to it."
    return AccountFault(Problem(server, what, f"{_CHECK_PORT} Try 993 for imap and 465 for smtp."))


@contextmanager
def _explaining(server: str, user: str) -> Iterator[None]:
    try:
        yield
    except ssl.SSLCertVerificationError as fault:
        what = (
            f"its certificate is not trusted ({fault.verify_message}), so nothing was given to it."
        )
        remedy = f"{_CHECK_PORT} For a club's own server, name its certificate there as ca_file."
        raise AccountFault(Problem(server, what, remedy)) from None
    except (OSError, IMAPClientError) as fault:
        if getattr(fault, "filename", None):  # the disk's, not the line's
            raise
        if _refuses_password(fault):
            what = f"it refused the password for {user}."
            remedy = f"Most providers want an app password, not your usual one. {GIVE_IT}"
            raise AccountFault(Problem(server, what, remedy)) from None
        raise InputError(Problem(server, *_line_fault(fault))) from None


def _refuses_password(fault: Exception) -> bool:
    if isinstance(fault, LoginError):  # which IMAPClient also raises for a line that drops
        dropped = isinstance(fault.__context__, IMAPClientAbortError)
        return not dropped and "UNAVAILABLE" not in str(fault)
    return isinstance(fault, smtplib.SMTPAuthenticationError) and fault.smtp_code >= 500


def _line_fault(fault: Exception) -> tuple[str, str]:
    if isinstance(fault, TimeoutError) or "timed out" in str(fault):
        return f"it did not answer in {TIME_LIMIT:g} seconds.", f"{_CHECK_PORT} {_AGAIN}"
    if isinstance(fault, socket.gaierror | ConnectionRefusedError):
        return "it cannot be reached.", f"{_CHECK_PORT} {_AGAIN}"
    if isinstance(fault, smtplib.SMTPResponseException):
        return f"it said '{server_words(fault.smtp_code, fault.smtp_error)}'.", _AGAIN
    return f"the connection failed ({fault}).", _AGAIN
