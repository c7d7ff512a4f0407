"""LibreOffice's .odt and .ods, by odfdo. Its own text and values say nothing of how they look."""

from collections.abc import Iterator
from io import BytesIO

from odfdo import Document, Element

from italianwars.game_data.office.grid import Book, Grid
from italianwars.game_data.office.paragraphs import Flow, Standing

_PARAGRAPHS = ("text:p", "text:h")
_CELLS = ("table:table-cell", "table:covered-table-cell")
_SIGNS = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_ASIDES = ("office:annotation", "text:note")
_NOT_WORDS = ("office:change-info", "dc:creator", "dc:date", "meta:", "svg:", "text:note-citation")
_STRIKE, _DISPLAY = "style:text-line-through-style", "text:display"
_STRIKE_KIND = "style:text-line-through-type"
_DEEPEST_STYLE = 20

Look = dict[str, str]
Words = tuple[str, Standing]


def read_odt(archive: BytesIO, flow: Flow) -> None:
    reader = _OpenReader(document := Document(archive), "office:text")
    for words in reader.words(document.body, "text", {}):
        flow.write(*words)
    for aside in (*reader.asides, *document.styles.get_elements("//style:master-page")):
        flow.end_line()
        for child in aside.children:
            for words in reader.words(child, "hidden", {}):
                flow.write(*words)


def read_ods(archive: BytesIO, book: Book) -> None:
    reader = _OpenReader(document := Document(archive), "office:spreadsheet")
    for table in document.body.get_elements("table:table"):
        hidden = reader.look("table", _get(table, "table:style-name")).get("table:display")
        if grid := book.add(_get(table, "table:name"), hidden=hidden == "false"):
            _read_table(table, reader, grid)


class _OpenReader:
    """`asides` gathers the comments and notes that `words` passes."""

    def __init__(self, document: Document, kind: str) -> None:
        if document.body.tag != kind:
            raise ValueError(document.body.tag)
        self._styles = {
            (_get(style, "style:family"), _get(style, "style:name")): style
            for part in (document.styles, document.content)
            for style in part.get_elements("//style:style")
        }
        self._looks: dict[tuple[str, str], Look] = {}
        self._deleted = {
            _get(region, "text:id") or _get(region, "xml:id"): deletion
            for region in document.content.get_elements("//text:changed-region")
            for deletion in region.get_elements("text:deletion")
        }
        self.asides: list[Element] = []

    def look(self, family: str, name: str) -> Look:
        """A style's properties, with those that it inherits."""
        if (family, name) not in self._looks:
            look: Look = {}
            style = self._styles.get((family, name))
            for _ in range(_DEEPEST_STYLE):
                if style is not None:
                    own = {k: v for part in style.children for k, v in part.attributes.items()}
                    if _STRIKE_KIND in own:  # LibreOffice may write this alone
                        own.setdefault(_STRIKE, own[_STRIKE_KIND])
                    look = own | look
                    style = self._styles.get((family, _get(style, "style:parent-style-name")))
            self._looks[family, name] = {
                key: look[key] for key in (_STRIKE, _DISPLAY, "table:display") if key in look
            }
        return self._looks[family, name]

    def words(self, element: Element, standing: Standing, look: Look) -> Iterator[Words]:
        tag = element.tag
        if tag.startswith(_NOT_WORDS) or tag == "text:tracked-changes":
            return
        if tag in _ASIDES:
            self.asides.append(element)
            return
        if tag in ("text:change", "text:change-start"):
            yield from self._deletion(_get(element, "text:change-id"))
        elif tag == "draw:frame":
            yield "\n", "text"
        elif tag == "text:section" and _get(element, _DISPLAY) == "none":
            standing = "hidden"
        elif tag == "text:hidden-text":
            yield _get(element, "text:string-value"), "hidden"
            return
        family = "paragraph" if tag in _PARAGRAPHS else "text"
        look = look | self.look(family, _get(element, "text:style-name"))
        own = _standing(look) if standing == "text" else standing
        yield _SIGNS.get(tag) or _flowing(element.text), own
        cells = 0
        for child in element.children:
            if child.tag in _CELLS:
                yield "\t" * bool(cells), "text"
                yield from self.cell_words(child, standing, look)
                cells += 1
            else:
                yield from self.words(child, standing, look)
            yield _flowing(child.tail), own
            if child.tag in (*_PARAGRAPHS, "table:table-row"):
                yield "\n", "text"
        if tag in _PARAGRAPHS and standing == "hidden":
            yield "\n", "text"

    def cell_words(self, cell: Element, standing: Standing, look: Look) -> Iterator[Words]:
        for number, child in enumerate(x for x in cell.children if x.tag not in _ASIDES):
            yield "\n" * bool(number), "text"
            yield from self.words(child, standing, look)

    def _deletion(self, change: str) -> Iterator[Words]:
        if (deletion := self._deleted.pop(change, None)) is not None:
            lines = [x for x in deletion.children if not x.tag.startswith(_NOT_WORDS)]
            for number, line in enumerate(lines):
                yield "\n" * bool(number), "deleted"
                yield from self.words(line, "deleted", {})


def _read_table(table: Element, reader: _OpenReader, grid: Grid) -> None:
    styles: list[str] = []
    for columns, column in _repeated(table.get_elements(".//table:table-column"), "columns"):
        grid.spend(len(columns))
        styles += [_get(column, "table:default-cell-style-name")] * len(columns)
        if _is_hidden(column):
            grid.hide_columns(columns)
    for rows, row in _repeated(table.get_elements(".//table:table-row"), "rows"):
        if _is_hidden(row):
            grid.hide_rows(rows)
        for columns, cell in _repeated(row.children, "columns"):
            if cell.children or _get(cell, "office:value") or _get(cell, "table:formula"):
                grid.spend(len(rows) * len(columns))
                own = _get(cell, "table:style-name") or _get(row, "table:default-cell-style-name")
                style = own or "".join(styles[columns.start : columns.start + 1])
                _read_cell(cell, reader, reader.look("table-cell", style), grid, rows, columns)


def _read_cell(
    cell: Element, reader: _OpenReader, look: Look, grid: Grid, rows: range, columns: range
) -> None:
    words = list(reader.cell_words(cell, "text", look))
    struck = "".join(text for text, standing in words if standing == "struck")
    value: object = "".join(text for text, _ in words)
    if number := _get(cell, "office:value"):
        value = float(number)
    formula = _get(cell, "table:formula")
    unsaved = formula and value == "" and not (cell.children or _get(cell, "office:value-type"))
    for row in rows:
        for column in columns:
            if unsaved:
                grid.put_formula(row, column, formula.removeprefix("of:"))
            else:
                grid.put(row, column, value, struck)
    down, across = (int(_get(cell, f"table:number-{x}-spanned") or 1) for x in ("rows", "columns"))
    if down > 1 or across > 1:
        top, left = rows.start, columns.start
        grid.merge(range(top, top + down), range(left, left + across))


def _repeated(elements: list[Element], kind: str) -> Iterator[tuple[range, Element]]:
    """Each element, with the rows or columns that it stands for."""
    start = 0
    for element in elements:
        count = max(int(_get(element, f"table:number-{kind}-repeated") or 1), 1)
        yield range(start, start + count), element
        start += count


def _is_hidden(element: Element) -> bool:
    return _get(element, "table:visibility") in ("collapse", "filter")


def _standing(look: Look) -> Standing:
    if look.get(_DISPLAY) == "none":
        return "hidden"
    return "text" if look.get(_STRIKE, "none") == "none" else "struck"


def _flowing(text: str | None) -> str:
    """A line end in the file is only its layout."""
    return "" if not text or ("\n" in text and text.isspace()) else text.replace("\n", " ")


def _get(element: Element, name: str) -> str:
    return element.get_attribute_string(name) or ""
