"""Which column holds the word, the reading and the meaning."""

import re
from collections.abc import Callable, Sequence

from jp_daemon.decks import cells
from jp_daemon.decks.deck import MAX_COLUMNS, Deck, DeckError, Note
from jp_daemon.japanese import romaji
from jp_daemon.japanese.kana import fold, has_kanji, is_kana
from jp_display.messages import tr

SAMPLE = 200
NAMES = {
    "word": "word|words|written|expression|vocab|vocabulary|vocabularykanji|vocabkanji|term|japanese|kanji|単語|单词|語彙|词汇|表記|漢字|汉字|日本語|日语|日文",
    "reading": "reading|readings|kana|vocabularykana|vocabkana|hiragana|furigana|yomi|読み|読み方|よみ|ふりがな|假名|读音",
    "meaning": "meaning|meanings|english|vocabularyenglish|vocabdef|definition|translation|gloss|chinese|意味|英語|意思|释义|词义|中文|翻译",
    "example": "example|sentence|examplesentence|例文|例句",
    "key": "guid|conceptid",
}
Mapping = dict[str, int]
Row = Sequence[str]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name).lower())


def by_name(header: Row) -> Mapping:
    names = [_plain(cell) for cell in header]
    found = {
        role: next((names.index(n) for n in known.split("|") if n in names), None)
        for role, known in NAMES.items()
    }
    return {role: index for role, index in found.items() if index is not None}


def is_header(row: Row) -> bool:
    filled = [_plain(cell) for cell in row if cell.strip()]
    named = len(by_name(row)) + sum(
        name in ("front", "back", "question", "answer") for name in filled
    )
    return named >= 2 or (
        named == 1 and not any(cells.JAPANESE.search(cell) for cell in row) and len(filled) > 1
    )


def given(text: str, header: Row, count: int) -> Mapping:
    """--columns word=1,reading=Kana,meaning=3"""
    found, names = {}, [_plain(cell) for cell in header]
    for part in filter(None, fold(text).split(",")):
        role, _, column = (piece.strip() for piece in part.lower().partition("="))
        index = (
            int(column) - 1
            if column.isascii() and column.isdigit() and len(column) < 6
            else names.index(_plain(column))
            if _plain(column) in names
            else -1
        )
        if role not in NAMES or not 0 <= index < count:
            raise DeckError(
                tr(
                    "--columns {part}: write word=, reading=, meaning= or example=, with a column's name or a number from 1 to {count}",
                    part=part,
                    count=count,
                )
            )
        found[role] = index
    return found


def _spells(reading: str, cell: str) -> bool:
    return (
        bool(reading)
        and len(reading) < 20
        and romaji.is_reading(cell)
        and romaji.spells(cell, reading)
    )


def by_content(rows: Sequence[Row], known: Mapping, ignored: set[int]) -> Mapping:
    found, width = dict(known), max(map(len, rows))
    sample = [
        [cells.clean(cell) for cell in row] + [""] * (width - len(row)) for row in rows[:SAMPLE]
    ]

    def mostly(test: Callable[[str, Row], object]) -> list[int]:
        free = [i for i in range(min(width, 60)) if i not in found.values() and i not in ignored]
        filled = {i: [row for row in sample if row[i]] for i in free}
        return [
            i
            for i, some in filled.items()
            if len(some) >= len(sample) / 3
            and sum(bool(test(r[i], r)) for r in some) >= 0.6 * len(some)
        ]

    def only(role: str, columns: list[int]) -> None:
        if len(columns) > 1:
            shown = ", ".join(f"{i + 1} ({sample[0][i][:20]})" for i in columns)
            raise DeckError(
                tr(
                    "the {role} could be in column {shown}; say which, as in --columns {role}={columns}",
                    role=role,
                    shown=shown,
                    columns=columns[0] + 1,
                )
            )
        found.update(dict.fromkeys([role], columns[0]) if columns else {})

    def is_word(cell: str, _: Row) -> bool:
        written = cells.word_and_reading(cell)[0]
        return (
            0 < len(written) <= 12
            and bool(cells.JAPANESE.match(written))
            and not re.search("[。;]", cell)
        )

    def sounds(row: Row) -> list[str]:
        return [
            s
            for role in ("word", "reading")
            if role in found
            for s in cells.word_and_reading(row[found[role]])
            if is_kana(s)
        ]

    if "word" not in found:
        words, kana = mostly(is_word), mostly(lambda cell, _: is_kana(fold(cell)))
        # A Chinese meaning is all hanzi; a column of Japanese words has kana somewhere.
        japanese = [
            i
            for i in words
            if i not in kana and any(re.search("[ぁ-ヶ]", row[i]) for row in sample)
        ]
        only("word", japanese or [i for i in words if i not in kana] or words[:1])
    if "word" not in found:
        raise DeckError(
            tr("no column holds Japanese words; name one, as in --columns word=1,meaning=2")
        )
    if "reading" not in found and any(has_kanji(row[found["word"]]) for row in sample):
        readings = mostly(
            lambda cell, _: (
                is_kana(fold(cell))
                or ("[" in cell and cells.word_and_reading(cell)[1] and len(cell) < 25)
            )
        )
        found |= {"reading": readings[0]} if readings else {}
    if "meaning" not in found:
        ignored = ignored | set(
            mostly(lambda cell, row: any(_spells(s, re.sub(r"\s", "", cell)) for s in sounds(row)))
        )
        texts = mostly(
            lambda cell, _: (
                re.search(r"[^\W\d]{2}|[一-鿿]", cell) and not re.match(r"[^A-Za-z]*[ぁ-ヶ]", cell)
            )
        )
        varied = [i for i in texts if len({row[i] for row in sample}) > len(sample) / 2]
        only("meaning", varied or texts)
    return found


def add_rows(
    deck: Deck,
    header: Row,
    rows: Sequence[tuple[int, Row]],
    columns: str,
    fixed: Mapping,
    ignored: set[int],
    changed: float,
) -> list[Note]:
    """Finds the columns, then makes each row a note or a skip."""
    if not rows:
        return []
    for line, row in rows:
        if len(row) > MAX_COLUMNS and any(row[MAX_COLUMNS:]):
            raise DeckError(
                tr(
                    "line {line} has more than the limit of {limit} columns",
                    line=line,
                    limit=MAX_COLUMNS,
                )
            )
    asked = given(columns, header, max(len(header), *(len(row) for _, row in rows)))
    named = {
        role: i for role, i in (by_name(header) | fixed).items() if i not in asked.values()
    } | asked
    mapping = by_content([row[:MAX_COLUMNS] for _, row in rows[:SAMPLE]], named, ignored)
    deck.guesses.append(
        ", ".join(
            f"{role}={i + 1}"
            for role in NAMES
            if (i := mapping.get(role)) is not None and role != "key"
        )
    )
    notes = []
    for line, row in rows:
        word, reading, meaning, example, key = (
            row[i] if (i := mapping.get(role, len(row))) < len(row) else "" for role in NAMES
        )
        try:
            notes.append(
                cells.note(
                    line,
                    cells.clean(word),
                    cells.clean(reading),
                    cells.clean(meaning),
                    changed,
                    cells.clean(example),
                    key.strip(),
                )
            )
        except DeckError as problem:
            deck.skipped.append((line, str(problem)))
    deck.notes += notes
    return notes
