"""What each booklet says, in what order. Only `solutions` is given the contest's answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pzc.publish.book.chapters import chapters_of
from pzc.publish.book.contents import Answer, Lesson, Question, Round, total
from pzc.publish.book.figures import Figure, side_by_side
from pzc.publish.book.paging import Cells
from pzc.publish.book.settings import Settings
from pzc.publish.book.typesetting import Booklet, Item, Json, Section
from pzc.publish.book.wording import Wording

_EXAMPLES = Cells(least=3.2, usual=5.5, abreast=5.5, most=7.5, columns=1)
_SOLUTIONS = Cells(least=3.2, usual=4.8, abreast=4.8, most=7.0, columns=3)


class _Column(NamedTuple):
    kind: str  # text, wide, number, page (its cells name anchors) or blank
    heading: str
    cells: Sequence[object]
    total: object = None


class Booklets:
    def __init__(self, settings: Settings, rounds: Sequence[Round]) -> None:
        self._settings, self._rounds = settings, dict(enumerate(rounds, 1))
        self._say = Wording(settings.wording)

    def instructions(self, lessons: Sequence[Lesson]) -> Booklet:
        """A lesson stands in the first round that needs it, and one that none needs at the end."""
        sections, taught = [], set[int]()
        for number, round in self._rounds.items():
            anchors = [f"lesson-{problem.lesson}" for problem in round.problems]
            opening = _text(
                "opening",
                self._round_name(number) or self._say("puzzles"),
                subtitle=self._facts(round),
                paragraphs=round.introduction,
                table=self._points_table(number, anchors, for_solver=False),
            )
            new = [n for n in dict.fromkeys(x.lesson for x in round.problems) if n not in taught]
            taught.update(new)
            if number == len(self._rounds):
                new += [n for n in range(len(lessons)) if n not in taught]
            items = [Item(opening), *(self._lesson(n, lessons[n]) for n in new)]
            sections.append(self._section(number, items))
        name = self._say("instructions")
        cover = self._title_page(name) | {"paragraphs": self._settings.introduction}
        return Booklet(name, [Section(cover=cover), *sections], _EXAMPLES)

    def puzzles(self) -> Booklet:
        sections = []
        for number, round in self._rounds.items():
            numbered = list(self._numbered(number))
            name = self._round_name(number)
            cover: Json = {
                "above": [self._settings.title] * bool(name) + [self._settings.subtitle],
                "title": name or self._settings.title or self._say("puzzles"),
                "below": self._facts(round),
                "fields": list(filter(None, (self._say("solver"), self._say("team")))),
                "paragraphs": round.introduction,
                "table": self._points_table(number, [n for n, _ in numbered], for_solver=True),
            }
            items = [self._question(*each) for each in numbered]
            sections += [Section(cover=cover, bookmark=cover["title"]), Section(name, items)]
        return Booklet(self._say("puzzles"), sections, self._writable())

    def solutions(self, answers: Sequence[Sequence[Answer]]) -> Booklet:
        """`answers` has those of each round."""
        name = self._say("solutions")
        sections = [Section(cover=self._title_page(name))]
        for number, own in zip(self._rounds, answers, strict=True):
            pairs = zip(self._numbered(number), own, strict=True)
            items = [self._answer(*numbered, answer) for numbered, answer in pairs]
            sections.append(self._section(number, items))
        return Booklet(name, sections, _SOLUTIONS)

    def sheet(self, question: Question) -> Booklet:
        """One puzzle, with no cover and no number."""
        return Booklet("", [Section(items=[self._question("", question)])], self._writable())

    def _writable(self) -> Cells:
        least = self._settings.smallest_cell
        return Cells(least, max(least, 7.5), max(least, 9.5), max(least, 13.0), columns=2)

    def _section(self, number: int, items: list[Item]) -> Section:
        name = self._round_name(number)
        return Section(name, items, bookmark=name or self._settings.title)

    def _round_name(self, number: int) -> str:
        title = self._rounds[number].title
        if len(self._rounds) == 1:
            return title
        return self._say("titled_round" if title else "round", number=number, title=title)

    def _facts(self, round: Round) -> str:
        minutes = self._say.counted("minutes", round.minutes)
        return _joined(round.start, minutes, self._say.counted("points", round.points))

    def _numbered(self, number: int) -> Iterator[tuple[str, Question]]:
        prefix = f"{number}." if len(self._rounds) > 1 else ""
        for position, problem in enumerate(self._rounds[number].problems, 1):
            yield f"{prefix}{position}", problem.question

    def _byline(self, question: Question) -> str:
        return question.author and self._say("by", author=question.author)

    def _heading(self, kind: str, number: str, question: Question) -> Json:
        title = _own_title(question)
        return _text(
            kind,
            question.genre,
            number=number,
            anchor=number,
            subtitle=_joined(title, self._byline(question) if kind == "puzzle" else ""),
            points=self._say.counted("points", question.points),
        )

    def _question(self, number: str, question: Question) -> Item:
        asked = question.key_instruction
        text = {"paragraphs": question.rules, "instruction": asked, "blank": bool(asked)}
        return self._item(self._heading("puzzle", number, question) | text, [question.figure])

    def _item(self, text: Json, figures: list[Figure], captions: Sequence[str] = ()) -> Item:
        """With its chapters, if it has any. The first of them asks for the key."""

        def joined(own: Sequence[Figure]) -> Figure:
            return side_by_side(list(zip(captions, own))) if captions else own[0]

        chapters = []
        for title, paragraphs, own in chapters_of(text["paragraphs"], figures):
            later = _text("chapter", title, number=text["number"], subtitle=text["title"])
            opening = later if title else text
            chapters.append(Item(opening | {"paragraphs": paragraphs}, joined(own)))
        return Item(text, joined(figures), tuple(chapters))

    def _answer(self, number: str, question: Question, answer: Answer) -> Item:
        return Item(self._heading("answer", number, question) | {"key": answer.key}, answer.figure)

    def _lesson(self, number: int, lesson: Lesson) -> Item:
        uses = [
            name
            for round_number, round in self._rounds.items()
            for (name, _), problem in zip(self._numbered(round_number), round.problems)
            if problem.lesson == number
        ]
        text = _text("lesson", lesson.genre, anchor=f"lesson-{number}", paragraphs=lesson.rules)
        if uses:
            numbers = ", ".join(uses if len(uses) < 6 else [*uses[:4], "…", uses[-1]])
            text["points"] = self._say("for_several" if uses[1:] else "for_one", number=numbers)
        if lesson.example is None:
            return Item(text, Figure())
        question, answer = lesson.example
        if lesson.differences:
            text["paragraphs"] += (self._say("in_example", rules=lesson.differences),)
        captions = _joined(self._say("example"), self._byline(question)), self._say("solution")
        text |= {"instruction": question.key_instruction, "key": answer.key}
        return self._item(text, [question.figure, answer.figure], captions)

    def _title_page(self, name: str) -> Json:
        rounds, say = self._rounds.values(), self._say
        minutes, points = [x.minutes for x in rounds], [x.points for x in rounds]
        counts = [len(round.problems) for round in rounds]
        names = [self._round_name(number) or say("round", number=1) for number in self._rounds]
        columns = [
            _Column("wide", say("round_column"), names, say("total")),
            _Column("text", say("start_column"), [round.start for round in rounds]),
            _Column("number", say("minutes_column"), minutes, total(minutes)),
            _Column("number", say("count_column"), counts, sum(counts)),
            _Column("number", say("points_column"), points, total(points)),
            _Column("page", say("page_column"), [f"section-{n}" for n in self._rounds]),
        ]
        return {
            "above": [name] * bool(self._settings.title),
            "title": self._settings.title or name,
            "below": self._settings.subtitle,
            "fields": [],
            "paragraphs": [],
            "table": _table(columns, has_total=len(rounds) > 1),
        }

    def _points_table(self, number: int, anchors: list[str], for_solver: bool) -> Json:
        """Titles may hint at themes, so the instructions, which are read first, have none."""
        numbers, questions = zip(*self._numbered(number))
        say, points = self._say, self._rounds[number].points
        names = [(x.genre, _own_title(x) if for_solver else "") for x in questions]
        columns = [
            _Column("text", "", numbers),
            _Column("wide", say("puzzle_column"), names, say("total")),
            _Column("text", say("author_column"), [x.author for x in questions]),
            _Column("page", say("page_column"), anchors),
            _Column("number", say("points_column"), [x.points for x in questions], points),
        ]
        score = [_Column("blank", say("score_column"), [" "] * len(questions))] * for_solver
        return _table(columns + score, has_total=points is not None)


def _own_title(question: Question) -> str:
    return "" if question.title.casefold() == question.genre.casefold() else question.title


def _text(kind: str, title: str, **fields: object) -> Json:
    texts = ("number", "anchor", "subtitle", "points", "instruction", "key")
    empty = dict.fromkeys(texts, "") | {"paragraphs": (), "table": None, "blank": False}
    bookmark = f"{fields.get('number', '')} {title}".strip()
    return {"kind": kind, "title": title, "bookmark": bookmark} | empty | fields


def _table(columns: list[_Column], has_total: bool) -> Json:
    """A column with nothing in it is left out."""

    def cell(value: object) -> object:
        return "" if value is None else value if isinstance(value, tuple) else str(value)

    kept = [column for column in columns if any(map(cell, column.cells))]
    return {
        "kinds": [column.kind for column in kept],
        "headings": [column.heading for column in kept],
        "rows": list(zip(*(map(cell, column.cells) for column in kept))),
        "total": [cell(column.total) for column in kept] if has_total else None,
    }


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
