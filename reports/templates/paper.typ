// Sets any paper from its JSON. Nothing in the JSON is ever evaluated, so names stay text.
#let paper = json(bytes(sys.inputs.paper))
#let liveries = json(bytes(sys.inputs.liveries))

#let ink = rgb("#2a2118")
#let faint = rgb("#6d6253")
#let red = rgb("#89001e")
#let green = rgb("#1d6b3a")
#let parchment = rgb("#fbf6e9")
#let hair = 0.4pt + rgb("#d9cdb0")

#let display = text.with(font: ("Alegreya", "Libertinus Serif"), weight: "bold")
#let slanted = text.with(font: ("Alegreya", "Libertinus Serif"), weight: "medium", style: "italic")
#let typed = text.with(font: "DejaVu Sans Mono", size: 7.8pt)
#let small = text.with(size: 8.3pt, fill: faint)

#let badge(power, scale: 1) = if power != "" {
  let livery = liveries.at(power)
  box(
    width: 17pt * scale, height: 9.5pt * scale, baseline: -0.6pt * scale,
    fill: rgb(livery.colour), stroke: 0.4pt + ink,
    align(center + horizon, display(size: 7.5pt * scale, fill: rgb(livery.ink), livery.code)),
  )
  h(4.5pt * scale)
}

#let tick(label) = box({
  box(width: 9pt, height: 9pt, baseline: 1.6pt, stroke: 0.6pt + ink, fill: white)
  if label != "" { h(2.5pt); text(size: 8.3pt, label); h(3pt) }
})

#let looks = (
  power: it => { badge(it); it },
  typed: typed,
  strong: strong,
  faint: small,
  good: text.with(fill: green),
  bad: text.with(fill: red, weight: "bold"),
  inactive: highlight.with(fill: rgb("#fbe98a"), extent: 1.5pt),
  lasting: it => highlight(fill: rgb("#c3d8f7"), extent: 2.5pt, strong(it)),
  noted: it => {
    let (first, ..rest) = it.split("\n")
    first
    if rest.join() not in (none, "") { if first != "" { linebreak() }; small(rest.join(" ")) }
  },
  boxes: it => it.split("|").map(tick).join(" "),
)

#let cells(row, next, span) = if type(row) == array {
  row.map(cell => if type(cell) == str { cell } else { looks.at(cell.look)(cell.text) })
} else {
  let band = table.cell(colspan: span, fill: parchment, {
    badge(row.power)
    display(size: 10pt, row.text)
    h(8pt)
    text(size: 8.8pt, row.note)
  })
  // As a second header, a band is never left alone at the foot of a page. One with no rows under
  // it stays a plain cell: Typst crashes on a table that opens with two such headers.
  (if type(next) == array { table.header(level: 2, band) } else { band },)
}

#let face(card) = {
  block(below: 5pt, {
    box(
      fill: if card.lasting { rgb("#c3d8f7") } else { white }, stroke: 0.4pt + ink,
      inset: (x: 3pt), outset: (y: 2.3pt), display(str(card.number)),
    )
    h(5pt)
    display(size: 11pt, card.title)
    h(1fr)
    slanted(fill: red, card.status)
  })
  if card.story != "" { block(below: 6pt, slanted(size: 9.3pt, fill: faint, card.story)) }
  text(size: 9.3pt, card.rules)
}

#let blocks = (
  Heading: it => {
    if it.new_page { pagebreak(weak: true) }
    block(
      sticky: true, above: 16pt, below: 6pt, width: 100%,
      stroke: (bottom: 0.7pt + red), inset: (bottom: 4pt),
      grid(
        columns: (auto, 1fr), column-gutter: 12pt, align: (bottom, bottom + right),
        heading(it.text), slanted(size: 9.5pt, fill: faint, it.note),
      ),
    )
  },
  Aside: it => block(above: 7pt, below: 7pt, small(size: 8.8pt, it.text)),
  Paragraphs: it => {
    if it.title != "" { block(sticky: true, above: 10pt, below: 5pt, display(it.title)) }
    for (words, rule) in it.items {
      block(spacing: 6pt, { words; if rule != "" { " "; box(small(rule)) } })
    }
  },
  Panel: it => block(
    width: 100%, fill: parchment, stroke: 0.5pt + ink, inset: 9pt, spacing: 10pt,
    breakable: it.items.len() > 5,
    {
      block(below: 7pt, display(size: 12pt, fill: red, it.title))
      list(spacing: 6pt, marker: text(fill: red)[•], ..it.items.map(((words, lines)) => {
        words
        if lines != () {
          block(above: 5pt, grid(
            columns: (1fr, 1fr), row-gutter: 4pt, column-gutter: 8pt, ..lines.map(typed),
          ))
        }
      }))
    },
  ),
  KeyFigures: it => block(spacing: 11pt, grid(
    columns: (auto,) + (1fr,) * (it.items.len() - 1), align: center, inset: (x: 4pt, y: 2.5pt),
    ..it.items.map(((label, _)) => small(label)),
    ..it.items.map(((_, value)) => display(size: 12.5pt, value)),
  )),
  Table: it => {
    set text(size: 9.2pt)
    set par(leading: 0.42em)
    let ends = it.columns.map(column => if column.figures { right } else { left })
    block(spacing: 6pt, table(
      columns: it.columns.map(column => column.share * 1fr),
      align: ends.map(end => end + if it.roomy { horizon } else { top }),
      inset: (x: 3.5pt, y: if it.roomy { 2.7pt } else { 3.2pt }),
      stroke: (x: none, y: hair),
      table.header(..it.columns.map(column => table.cell(
        stroke: (top: none, bottom: 0.5pt + ink), slanted(size: 9pt, fill: faint, column.title),
      ))),
      ..it.rows.enumerate().map(((index, row)) => {
        cells(row, it.rows.at(index + 1, default: none), it.columns.len())
      }).flatten(),
    ))
  },
  Faces: it => for pair in it.cards.chunks(2) {
    block(breakable: false, spacing: 7pt, grid(
      columns: (1fr, 1fr), column-gutter: 7pt, inset: 8pt,
      ..pair.map(card => grid.cell(fill: parchment, stroke: 0.5pt + ink, face(card))),
    ))
  },
  Drawing: it => block(spacing: 8pt, image(
    bytes(it.svg), format: "svg", width: 100%, height: it.inches * 1in, fit: "contain", alt: it.described,
  )),
  Labels: it => grid(
    columns: (1fr,) * 4, inset: 4.5pt, stroke: (thickness: 0.4pt, paint: faint, dash: "dashed"),
    ..it.items.map(((power, id, name, note)) => grid.cell(breakable: false, {
      set par(leading: 0.35em)
      badge(power)
      typed(strong(id))
      linebreak()
      display(size: 9.5pt, name)
      linebreak()
      small(size: 7.5pt, note)
    })),
  ),
  Map: it => {
    let picture = image(bytes(sys.inputs.map), format: "svg", width: 100%, alt: it.described)
    // It takes what is left of the first page, unless the news has left it too little.
    // The mark stays with the news, whereas `here()` would follow the map to the next page.
    block(height: 0pt, spacing: 0pt)[#metadata(none)<news-end>]
    context {
      let left-over = page.height - locate(<news-end>).position().y - 0.95in
      let side = if left-over < 5in { 100% } else { calc.min(left-over, page.width - 1.4in) }
      align(center, box(width: side, picture))
    }
  },
)

#set document(title: paper.title + ", " + paper.subtitle, date: none)
#set text(font: "Libertinus Serif", size: 10pt, fill: ink, lang: "en")
#set par(leading: 0.5em)
#set table.cell(breakable: false)
#set page(
  paper: sys.inputs.size,
  margin: (x: 0.7in, top: 0.6in, bottom: 0.7in),
  footer: small(grid(
    columns: (1fr, auto), column-gutter: 12pt,
    paper.title + ", " + paper.subtitle,
    { paper.readers + "  ·  "; context counter(page).display("1 of 1", both: true) },
  )),
)
#show heading: it => display(size: 14pt, fill: red, it.body)

// The masthead is the map's cartouche.
#block(stroke: 1.4pt + ink, inset: 2.5pt, below: 10pt, block(
  width: 100%, stroke: 0.4pt + ink, fill: parchment, inset: (x: 12pt, y: 11pt),
  grid(
    columns: (auto, 1fr), column-gutter: 14pt, align: (horizon, horizon + right),
    { badge(paper.power, scale: 2.1); display(size: 24pt, paper.title) },
    {
      slanted(size: 13pt, fill: red, paper.subtitle)
      linebreak()
      slanted(size: 10.5pt, paper.campaign)
    },
  ),
))
#if paper.contents { outline(title: none) }
#for part in paper.blocks { blocks.at(part.type)(part) }
