"""Word's .docx, by python-docx. Its own `text` leaves out tracked insertions and text boxes."""

from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from italianwars.game_data.office.paragraphs import Flow, Standing

_ASIDES = ("header", "footer", "footnotes", "endnotes", "comments")
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_WORDS = ("pPr", "rPr", "Fallback")  # the last repeats a text box for older programs
_LOOKS: dict[str, Standing] = {"vanish": "hidden", "strike": "struck", "dstrike": "struck"}
_DEEPEST_STYLE = 20


def read_docx(archive: BytesIO, flow: Flow) -> None:
    document = docx.Document(archive)
    reader = _WordReader(document.styles.element, flow)
    reader.read(document.element.body, "text", {})
    links = document.part.rels.values()
    asides = (link.target_part for link in links if link.reltype.rpartition("/")[2] in _ASIDES)
    for part in dict.fromkeys(asides):
        reader.read(parse_xml(part.blob), "hidden", {})


class _WordReader:
    def __init__(self, styles: Any, flow: Flow) -> None:
        self._styles = {style.styleId: style for style in styles.style_lst}
        self._looks: dict[str, dict[str, bool]] = {}
        self._flow = flow

    def read(self, element: Any, standing: Standing, look: dict[str, bool]) -> None:
        """`look` says which of `_LOOKS` are on."""
        tag, flow = _tag(element), self._flow
        if tag in _NOT_WORDS:
            return
        if tag in ("del", "moveFrom"):
            standing = "deleted"
        elif tag == "p":
            look = self._style_look(element.style)
        elif tag == "r" and element.find(qn("w:rPr")) is not None:
            look = look | self._style_look(element.style) | _look(element)
        elif tag == "txbxContent":
            flow.end_line()
        elif words := _words(tag, element):
            styled = (_LOOKS[name] for name in _LOOKS if look.get(name))
            flow.write(words, next(styled, standing) if standing == "text" else standing)
        last = ""
        for child in element:
            if _tag(child) == "p" and last == "p" and tag == "tc":
                flow.write("\n")
            elif _tag(child) == "tc" and last == "tc":
                flow.write("\t")
            self.read(child, standing, look)
            last = _tag(child) if _tag(child) in ("p", "tc") else last
        if tag == "tr" or (tag == "p" and _tag(element.getparent()) != "tc"):
            flow.write("\n")

    def _style_look(self, name: str | None) -> dict[str, bool]:
        if name and name not in self._looks:
            look: dict[str, bool] = {}
            style = self._styles.get(name)
            for _ in range(_DEEPEST_STYLE):
                if style is not None:
                    look, style = _look(style) | look, self._styles.get(style.basedOn_val)
            self._looks[name] = look
        return self._looks[name] if name else {}


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _words(tag: str, element: Any) -> str:
    if tag in ("t", "delText"):
        return element.text or ""
    if tag == "sym":
        return chr(int(element.get(qn("w:char")), 16))
    return _SIGNS.get(tag, "")


def _look(styled: Any) -> dict[str, bool]:
    properties = styled.find(qn("w:rPr"))
    return {
        _tag(each): each.get(qn("w:val")) not in ("0", "false", "off")
        for each in (() if properties is None else properties)
        if _tag(each) in _LOOKS
    }
