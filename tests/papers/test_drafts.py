import pytest

from italianwars.campaign.notices import NO_NOTICES
from italianwars.papers.drafts import Envelope, drafts_of
from italianwars.papers.mail_text import MailSection, MailText, Point
from tests.papers.press import CONFIG, mail


@pytest.mark.parametrize("words", ["Perché", "=_", "one\r\n\r\n=_\r\n\r\n=_italianwars0--"])
def test_a_draft_holds_each_enclosure_whole_whatever_its_words(words):
    attached = {"all.pdf": bytes(range(256)) * 9, "empty.xlsx": b"", "words.pdf": words.encode()}
    text = MailText(words, words, (MailSection((Point(words),)),))
    made = drafts_of([Envelope("france", "france", text, attached)], CONFIG, NO_NOTICES)
    draft = made["france.eml"]
    assert {x.get_filename(): x.get_content() for x in mail(draft).iter_attachments()} == attached
    assert draft.count(b"\n") == draft.count(b"\r\n")  # RFC 5322, 2.3
