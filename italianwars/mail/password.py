"""The mailbox's password, which is kept by the system and never in the campaign's folder."""

import os
from contextlib import suppress

import keyring
from keyring.errors import KeyringError

from italianwars.campaign.mail_account import MailAccount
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
