"""The text of an HTML mail, line for line as it is shown."""

import re
from collections import Counter, defaultdict
from html import unescape

from italianwars.campaign.received.texts import text_of_paragraphs
from italianwars.game_data.office.paragraphs import Paragraph

_BLOCKS = {"p", "div", "li", "ul", "ol", "pre", "blockquote", "hr", "dd", "dt"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_TABLE = {"table", "tr"}
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "base"}
_DEEPEST_QUOTE = 5
_LOOKS_OF_TAGS = {
    **dict.fromkeys(("style", "script", "title"), "unseen"),
    **dict.fromkeys(("s", "strike", "del"), "struck"),
    "pre": "pre",
    "blockquote": "quote",
}
_LOOKS_OF_STYLES = {
    "struck": re.compile(r"line-through"),
    "pre": re.compile(r"white-space(-collapse)?:(pre|break-spaces)"),
    "hidden": re.compile(
        r"display:none|visibility:hidden|mso-hide:all|(font-size|opacity):0(\.0+)?[a-z%]*(;|!|$)"
        r"|(?<![\w-])color:(white\b|transparent|#fff(fff)?\b|rgb\(255,255,255\))"
    ),
}
# Not html.parser: it raises on Word's conditions, and its time is quadratic in unclosed tags.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>|<(?P<end>/?)(?P<tag>[a-z][\w:]*+)(?P<rest>[\s/][^<>]*+)?>",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|\S*+))?""")
_STYLE_SHEET = re.compile(r"<style\b[^<>]*+>((?:[^<]|<!--)*+)", re.IGNORECASE)
_CLASS_RULE = re.compile(r"\.([\w-]{1,40}+)\s{0,20}+\{([^{}]{0,400}+)\}")


def html_text(html: str) -> str:
    """Quoted lines get ``>`` in front, and words that are struck out or hidden get a tag."""
    page = _Page(dict(_CLASS_RULE.findall("".join(_STYLE_SHEET.findall(html)).lower())))
    at = 0
    for found in _MARKUP.finditer(html):
        page.text(_unescaped(html[at : found.start()]))
        if found["end"]:
            page.end(found["tag"].lower())
        elif found["tag"]:
            page.start(found["tag"].lower(), (found["rest"] or "").lower())
        at = found.end()
    page.text(_unescaped(html[at:]))
    page.end_line()
    return text_of_paragraphs(page.lines).strip("\n") + "\n"


def _unescaped(text: str) -> str:
    return unescape(re.sub(r"&#\d{10,};?", "", text)) if "&" in text else text


class _Page:
    """A table's row is one line, with tabs between its cells."""

    def __init__(self, classes: dict[str, str]) -> None:
        self.lines: list[Paragraph] = []
        self._classes = classes
        self._cells: list[list[str]] = [[]]
        self._aside: dict[str, list[str]] = {"struck": [], "hidden": []}
        self._in_a_row = False
        self._open: dict[str, list[set[str]]] = defaultdict(list)  # the looks of each open tag
        self._looks: Counter[str] = Counter()

    def start(self, tag: str, attributes: str) -> None:
        begun = self._cells[-1] or any(self._aside.values())
        if tag in ("td", "th"):
            self._cells += [[]] if self._in_a_row else []
            self._in_a_row = True
        elif tag == "br":
            # Gmail fills an empty cell with one.
            if self._cells[-1] or not self._in_a_row:
                self.end_line(blank=True)
        elif tag in _TABLE or (tag in _BLOCKS and begun):
            self.end_line()
        if tag in ("p", "li", "td", "tr") and self._open[tag] and self._open[tag][-1]:
            self._looks.subtract(self._open[tag].pop())  # these need no closing tag
        if tag not in _EMPTY:
            self._open[tag].append(looks := self._looks_of(tag, attributes))
            self._looks.update(looks)

    def _looks_of(self, tag: str, attributes: str) -> set[str]:
        named = {name: value.strip("\"'") for name, value in _ATTRIBUTE.findall(attributes)}
        rules = (self._classes.get(name, "") for name in named.get("class", "").split())
        style = "".join(";".join((*rules, named.get("style", ""))).split())
        looks = {look for look, sign in _LOOKS_OF_STYLES.items() if style and sign.search(style)}
        is_indent = "border:none" in style and "border-left" not in style
        is_cited = "cite" in attributes or "quote" in named.get("class", "")
        if tag in _LOOKS_OF_TAGS and not (tag == "blockquote" and is_indent and not is_cited):
            looks.add(_LOOKS_OF_TAGS[tag])
        return looks | ({"hidden"} & named.keys())

    def end(self, tag: str) -> None:
        # Outlook puts each cell's text in a paragraph, whose end is not the row's.
        if tag in _TABLE or (tag in _BLOCKS and not (self._in_a_row and tag in ("p", "div"))):
            self.end_line()
        if self._open[tag]:
            self._looks.subtract(self._open[tag].pop())

    def text(self, data: str) -> None:
        if self._looks["unseen"]:
            return
        first, *others = data.split("\n") if self._looks["pre"] else [data]
        self._write(first)
        for line in others:
            self.end_line(blank=True)
            self._write(line)

    def _write(self, words: str) -> None:
        aside = next((look for look in self._aside if self._looks[look]), None)
        written = self._aside[aside] if aside else self._cells[-1]
        if words.strip() or written:
            written.append(words)

    def end_line(self, blank: bool = False) -> None:
        line = "\t".join(map(_joined, self._cells))
        struck, hidden = map(_joined, self._aside.values())
        self._cells, self._aside, self._in_a_row = [[]], {"struck": [], "hidden": []}, False
        if line.strip() or struck or hidden or blank:
            marks = "> " * min(self._looks["quote"], _DEEPEST_QUOTE)
            self.lines.append(Paragraph(marks + line, struck=struck, hidden=hidden))


def _joined(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split())
