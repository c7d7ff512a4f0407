"""Word-processor documents of any kind, told apart by what they hold."""

from italianwars.game_data import limits
from italianwars.game_data.office.packed import is_open_document, opening, unzipped
from italianwars.game_data.office.paragraphs import Flow, Paragraph
from italianwars.game_data.text import check_size


def read_document(data: bytes, place: str) -> list[Paragraph]:
    """The lines of a .docx, .odt or .rtf file."""
    check_size(data, limits.PACKED_BYTES, place)
    flow = Flow(place)
    with opening(place, "a document", "Save it again as .docx, or as plain text."):
        if data.startswith(b"{\\rtf"):
            from italianwars.game_data.office.rich_text import read_rtf

            read_rtf(data, flow)
        elif is_open_document(archive := unzipped(data, place)):
            from italianwars.game_data.office.open_document import read_odt

            read_odt(archive, flow)
        else:
            from italianwars.game_data.office.word import read_docx

            read_docx(archive, flow)
    return flow.paragraphs()
