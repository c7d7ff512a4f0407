"""The form that sets up the GM's mailbox."""

from ipywidgets import DOMWidget, Dropdown, Password
from msgspec.structs import replace

from italianwars.campaign.mail_account import MailAccount, read_account
from italianwars.mail.servers import keep_password, password_for, try_account
from italianwars.widgets.common import box, column, row, styled, text, tick
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.frame import Desk, heading

PRESETS = {
    "Another provider": ("", ""),
    "Gmail": ("imap.gmail.com:993", "smtp.gmail.com:465"),
    "iCloud": ("imap.mail.me.com:993", "smtp.mail.me.com:587"),
    "Yahoo": ("imap.mail.yahoo.com:993", "smtp.mail.yahoo.com:465"),
    "Fastmail": ("imap.fastmail.com:993", "smtp.fastmail.com:465"),
}
_FIELDS = {
    "user": ("User", "Usually your address"),
    "imap": ("Incoming (IMAP)", "imap.example.org:993"),
    "smtp": ("Outgoing (SMTP)", "smtp.example.org:587"),
    "folder": ("Folder", "INBOX"),
    "ca_file": ("Certificate file", "Only for a club's own server"),
}
_ADVICE = (
    "The providers listed want an app password, made on their security page. Outlook.com, Hotmail "
    "and Microsoft 365 cannot be used. The password goes to this computer's own store."
)


class MailboxForm:
    def __init__(self, desk: Desk) -> None:
        config = desk.seen.config
        self._desk = desk
        self._saved = config.mail or MailAccount(
            user="".join(config.gm.addresses[:1]), imap="", smtp=""
        )
        servers = self._saved.imap, self._saved.smtp
        preset = servers if servers in PRESETS.values() else ("", "")
        self.provider = styled(Dropdown(options=PRESETS, value=preset), "grow")
        self.fields = {
            key: styled(box(getattr(self._saved, key), placeholder=example), "grow")
            for key, (_, example) in _FIELDS.items()
        }
        self.password = styled(Password(placeholder="App password; blank keeps the last"), "grow")
        self.run_turns = tick("Let 'watch' run turns and send papers", self._saved.run_turns)
        desk.page.watch(self.provider, self._fill_in)

    def card(self) -> DOMWidget:
        desk = self._desk
        labelled = [("Provider", self.provider)]
        labelled += [(_FIELDS[key][0], field) for key, field in self.fields.items()]
        labelled.insert(2, ("Password", self.password))
        buttons = [
            desk.button("Test", self._test),
            desk.button("Save the mailbox", self._save, "primary"),
        ]
        if desk.seen.config.mail:
            buttons.append(desk.button("Stop using it", self._remove, "quiet"))
        return column(
            heading("Your mailbox", "to fetch and send from here"),
            *(row(text(label, "who"), control) for label, control in labelled),
            self.run_turns,
            text(_ADVICE, "small"),
            row(*buttons),
            classes="card tight mailbox",
        )

    def _fill_in(self) -> None:
        self.fields["imap"].value, self.fields["smtp"].value = self.provider.value

    def _account(self) -> MailAccount:
        values = {key: field.value for key, field in self.fields.items()}
        kept = {"run_turns": self.run_turns.value, "remind_hours": self._saved.remind_hours}
        return read_account(values | kept, "Your mailbox")

    def _test(self) -> None:
        account, page = self._account(), self._desk.page
        page.say("Trying both servers…")
        password = self.password.value or password_for(account)
        page.say(try_account(account, password, self._desk.folder.root))

    def _save(self) -> None:
        account = self._account()
        typed, self.password.value = self.password.value, ""  # a notebook may save its widgets
        self._keep(account, "The mailbox is saved.")
        if typed:
            keep_password(account, typed)

    def _remove(self) -> None:
        self._keep(None, "The mailbox is no longer used. Mail drafts are written as before.")

    def _keep(self, account: MailAccount | None, words: str) -> None:
        seen = self._desk.seen
        clerk.save_config(seen, replace(seen.config, mail=account))
        self._desk.done(words)


def mailbox_card(desk: Desk) -> DOMWidget:
    return desk.kept(("mailbox", desk.seen.config.mail), lambda: MailboxForm(desk)).card()
