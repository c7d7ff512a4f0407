"""A campaign with a mailbox, and the mails that its players write."""

from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid

from msgspec.structs import replace

from italianwars.campaign.config import config_text, read_config
from italianwars.campaign.mail_account import MailAccount
from tests.campaign.club import Club
from tests.mail.servers import HOST

FRANCE, MILAN, SAVOY = (f"{x}@example.org" for x in ("france", "milan", "savoy"))
ORDERS = "A Cremona - Parma\nA Pavia - Como\nA Milan H\n"


def letter(sender, text, subject="Orders", answering=None, **headers):
    mail = EmailMessage(SMTP)
    mail["From"], mail["To"], mail["Date"] = sender, "gm@example.org", formatdate()
    mail["Subject"] = f"Re: {answering['Subject']}" if answering else subject
    mail["Message-ID"] = make_msgid(domain="example.org")
    if answering:
        mail["In-Reply-To"] = answering["Message-ID"]
    for name, value in headers.items():
        mail[name.replace("_", "-")] = value
    mail.set_content(text)
    return mail


def text_of(mail, kind="plain"):
    return mail.get_body((kind,)).get_content()


class Postal(Club):
    def connect(self, imap, smtp):
        self.imap, self.smtp, self.user = imap, smtp, imap.new_user()
        imap.certificates.authority.cert_pem.write_to_path(self.root / "club.pem")
        servers = {"imap": f"{HOST}:{imap.starttls_port}", "smtp": f"{HOST}:{smtp.port}"}
        return self.change(mail=MailAccount(user=self.user, ca_file="club.pem", **servers))

    def change(self, **fields):
        config = replace(read_config(self.config), **fields)
        self.config.write_text(config_text(config), encoding="utf-8")
        return self

    def account(self, **fields):
        return self.change(mail=replace(read_config(self.config).mail, **fields))

    def players(self, **players):
        return self.change(players=read_config(self.config).players | players)

    def mail(self, *words, expect=0):
        return self.do("mail", *words, expect=expect)

    def receive(self, *mails, **how):
        self.imap.deliver(self.user, *mails, **how)
        return self

    def fetched(self):
        return sorted(self.inbox.glob("*.eml"))
