// The look of a booklet. booklets.py says what it holds, and paging.py what goes on each page.
// It runs twice: with no `sections` to measure the cards' text, and then to print.

#let book = json("book.json")
#let space = book.spaces.pairs().map(((name, length)) => (name, length * 1mm)).to-dict()
#let is-small = book.widths.first() < 150
#let grey = luma(70)
#let hairline = 0.4pt + luma(130)

#set document(title: (book.title, book.name).filter(part => part != "").join(": "))
#set text(font: book.fonts, size: 11pt, lang: book.language, region: book.region, hyphenate: false)
#set par(leading: 0.55em, spacing: 0.85em)
#set block(spacing: 0pt)
// A key or a word that is longer than its line may break anywhere.
#show regex("[\p{Latin}\p{Greek}\p{Cyrillic}[:punct:]\d]{24,}"): word => {
  box(word.text.clusters().map(box).join())
}
// Headings serve only as bookmarks.
#show heading: none

#let anchor(name) = if name != "" [#metadata(none)#label(name)]
#let bookmark(title, level) = if title != "" { heading(level: level, title) }
#let page-of(name) = context {
  for found in query(label(name)) { link(found.location(), str(found.location().page())) }
}
#let column-of(gap, ..parts) = {
  let shown = parts.pos().filter(part => part != none)
  for (i, part) in shown.enumerate() { block(width: 100%, above: if i > 0 { gap } else { 0pt }, part) }
}
#let prose(paragraphs) = if paragraphs.len() > 0 { for each in paragraphs { par(each) } }

#let points-table(data, inset) = if data != none {
  let cell(kind, value) = {
    if type(value) == array {
      value.first()
      if value.last() != "" { h(0.6em) + text(fill: grey, style: "italic", value.last()) }
    } else if kind == "page" { page-of(value) } else { value }
  }
  // A long name must not squeeze the other columns.
  let is-long(i) = data.rows.any(row => row.at(i).clusters().len() > if is-small { 8 } else { 22 })
  let width((i, kind)) = {
    if kind == "text" and is-long(i) { return 2fr }
    (wide: 3fr, blank: if is-small { 14mm } else { 20mm }).at(kind, default: auto)
  }
  set text(number-width: "tabular", size: if is-small { 9.5pt } else { 11pt })
  table(
    columns: data.kinds.enumerate().map(width),
    align: data.kinds.map(kind => horizon + if kind in ("text", "wide") { start } else { end }),
    inset: (x: if is-small { 1.4mm } else { 2.4mm }, y: inset),
    stroke: (x, y) => (bottom: hairline) + if data.kinds.at(x) == "blank" and y > 0 { (x: hairline) },
    table.header(
      ..data.headings.map(each => text(size: 9.5pt, weight: "bold", each)),
      table.hline(stroke: 0.8pt),
    ),
    ..for row in data.rows { data.kinds.zip(row).map(pair => table.cell(breakable: false, cell(..pair))) },
    ..if data.total != none { (table.hline(stroke: 0.8pt), ..data.total.map(strong)) },
  )
}

#let title-bar(card, is-first, aside) = {
  let size = if card.kind == "answer" { 10.5pt } else { 14pt }
  let number = if card.number != "" {
    box(fill: black, inset: (x: 0.35em), outset: (y: 0.28em), text(fill: white, card.number))
    h(0.5em)
  }
  let note = if is-first { card.points } else { book.words.continued }
  block(width: 100%, stroke: (bottom: 0.8pt), inset: (top: 0.3 * size, bottom: 0.5 * size), grid(
    columns: (1fr, auto),
    column-gutter: 3mm,
    align: (start + bottom, end + bottom),
    text(size: size, weight: "bold", number + card.title) + if aside != none { h(0.6em, weak: true) + " " + aside },
    text(size: 0.85 * size, weight: if card.kind == "puzzle" { "bold" } else { "regular" }, note),
  ))
}

#let is-wide(width) = width == book.widths.first()

#let head(card, is-first, width) = if card.kind == "opening" {
  column-of(
    4mm,
    pad(top: 2mm, text(size: 21pt, weight: "bold", card.title)),
    if card.subtitle != "" { text(size: 12pt, card.subtitle) },
    prose(card.paragraphs),
    points-table(card.table, 1.6mm),
  )
} else {
  let subtitle = if is-first and card.subtitle != "" {
    text(size: 10.5pt, fill: grey, style: "italic", card.subtitle)
  }
  let is-beside = is-wide(width) and (card.title + card.subtitle).clusters().len() < 0.35 * width
  column-of(
    2.8mm,
    title-bar(card, is-first, if is-beside { subtitle }),
    if not is-beside { subtitle },
    if is-first { prose(card.paragraphs) },
  )
}

#let foot(card, width) = {
  set text(size: 9.5pt)
  let named(name) = strong(name) + h(0.6em)
  let asked = if card.instruction != "" { named(book.words.answer_key) + card.instruction }
  let blank = rect(width: 100%, height: 9mm, stroke: 0.6pt)
  let key = if card.key != "" {
    named(if asked == none { book.words.answer_key } else { book.words.solution })
    text(font: "DejaVu Sans Mono", size: 8.5pt, dir: ltr, card.key)
  }
  if card.blank and is-wide(width) {
    grid(columns: (3fr, 2fr), column-gutter: 5mm, align: horizon, asked, blank)
  } else {
    column-of(2.2mm, asked, if card.blank { blank }, key)
  }
}

#let pictures(lines) = {
  let one(picture, has-captions) = box(width: picture.slot * 1mm, stack(
    if has-captions {
      box(height: space.caption, inset: (top: 1.5mm), text(size: 9.5pt, weight: "bold", picture.caption))
    },
    image(picture.file, width: picture.width * 1mm, height: picture.height * 1mm),
  ))
  let line(each) = {
    let has-captions = each.any(picture => picture.caption != "")
    stack(dir: ltr, spacing: space.gap, ..each.map(picture => one(picture, has-captions)))
  }
  align(center, stack(spacing: space.gap, ..lines.map(line)))
}

#let row(parts) = {
  let width = book.widths.at(parts.len() - 1)
  let cards = parts.map(part => book.cards.at(part.card))
  let top((part, card)) = block(width: width * 1mm, {
    if part.first and card.kind != "opening" { anchor(card.anchor) + bookmark(card.bookmark, 2) }
    head(card, part.first, width)
  })
  let middle(part) = if part.lines.len() > 0 { pad(top: space.inner, pictures(part.lines)) }
  let bottom((part, card)) = if part.last and (card.instruction != "" or card.key != "") {
    let side = if card.blank { alignment.bottom } else { alignment.top } // boxes line up
    grid.cell(align: side, block(width: width * 1mm, inset: (top: space.inner), foot(card, width)))
  }
  block(breakable: parts.first().lines.len() == 0, grid(
    columns: (1fr,) * parts.len(),
    column-gutter: space.gutter,
    ..parts.zip(cards).map(top),
    ..parts.map(middle),
    ..parts.zip(cards).map(bottom),
  ))
}

#let cover(data) = {
  let is-full = is-small or data.table.rows.len() > 12 or data.paragraphs.len() > 2
  let field(name) = grid(
    columns: (auto, 1fr),
    column-gutter: 2mm,
    align: bottom,
    name, line(length: 100%, stroke: 0.5pt),
  )
  v(if is-full { 0% } else { 10% })
  align(center, column-of(
    5mm,
    ..data.above.filter(each => each != "").map(text.with(size: 14pt)),
    block(width: 100%, stroke: (y: 1.6pt), inset: (y: 7mm), text(size: 30pt, weight: "bold", data.title)),
    if data.below != "" { text(size: 14pt, data.below) },
  ))
  v(if is-full { 10mm } else { 18mm })
  pad(x: if is-small { 0% } else { 6% }, column-of(
    10mm,
    if data.fields.len() > 0 {
      grid(columns: (3fr, 2fr).slice(0, data.fields.len()), column-gutter: 6mm, ..data.fields.map(field))
    },
    if data.fields.len() > 0 { prose(data.paragraphs) },
    points-table(data.table, if is-full { 1.9mm } else { 2.8mm }),
    if data.fields.len() == 0 { prose(data.paragraphs) },
  ))
}

// One line, so that a long title cannot run off the top of the page.
#let shortened(name, width) = context {
  let letters = name.clusters()
  let count = calc.min(letters.len(), 150)
  let shown(count) = letters.slice(0, count).join() + if count < letters.len() { "…" }
  while count > 0 and measure(shown(count)).width > width { count -= 1 }
  shown(count)
}

#let running-head(section) = if book.name != "" {
  set text(size: 9pt, fill: grey)
  let width = book.widths.first() * 1mm
  if book.title != "" { shortened(book.title, 0.38 * width) + " · " }
  shortened(book.name, 0.18 * width)
  h(1fr)
  strong(shortened(section.header, 0.38 * width))
}

#let page-number = context {
  let last = counter(page).final().first()
  let shown = book.words.page.replace("{number}", str(here().page())).replace("{last}", str(last))
  if book.name != "" or last > 1 { align(center, text(size: 9.5pt, shown)) }
}

#set page(
  width: book.paper.at(0) * 1mm,
  height: book.paper.at(1) * 1mm,
  margin: (x: space.side, top: space.top, bottom: space.bottom),
  footer: page-number,
)

// With two sides to a sheet, a cover has one to itself: nothing shows through, or lies on its back.
#let to-new-sheet = if book.two_sided {
  set page(background: text(fill: grey, style: "italic", book.words.blank_page))
  pagebreak(weak: true, to: "odd")
}

#if "sections" not in book {
  context {
    let height(body, width) = measure(block(width: width * 1mm, body)).height / 1mm
    let heights(card) = book.widths.map(width => {
      let parts = (head(card, true, width), foot(card, width), head(card, false, width))
      parts.map(body => height(body, width))
    })
    [#metadata(book.cards.map(heights))<heights>]
  }
} else {
  for (number, section) in book.sections.enumerate() {
    let start = anchor("section-" + str(number)) + bookmark(section.bookmark, 1)
    if section.cover != none {
      to-new-sheet
      page(start + cover(section.cover))
      to-new-sheet
    }
    for (i, each) in section.pages.enumerate() {
      let (width, height) = each.sheet.map(length => length * 1mm)
      page(width: width, height: height, header: running-head(section), {
        if i == 0 { start }
        column-of(space.between, ..each.rows.map(row))
      })
    }
  }
}
