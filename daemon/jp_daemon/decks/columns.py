"""Which column holds the word, the reading and the meaning."""

import re
from collections.abc import Callable, Sequence

from jp_daemon.decks import cells
from jp_daemon.decks.deck import IS_A_WORD, MAX_COLUMNS, Deck, DeckError, Note, Unclear
from jp_daemon.japanese import romaji
from jp_daemon.japanese.kana import fold, has_kanji, is_kana
from jp_display.messages import tr

SAMPLE = 200
NAMES = {
    "word": "vocabularykanji|vocabkanji|targetword|word|words|written|vocab|vocabulary|term|expression|japanese|kanji|単語|单词|語彙|词汇|表記|漢字|汉字|日本語|日语|日文",
    "reading": "vocabularykana|vocabkana|wordreading|expressionreading|vocabreading|reading|readings|kana|hiragana|furigana|vocabfurigana|yomi|読み|読み方|よみ|ふりがな|假名|读音",
    "meaning": "vocabularyenglish|vocabdef|wordmeaning|maindefinition|primarydefinition|meaning|meanings|english|definition|description|translation|trans|gloss|glossary|chinese|意味|英語|意思|释义|词义|中文|翻译",
    "example": "example|sentence|examplesentence|sentkanji|例文|例句",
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


def _is_foreign(cell: str, _: Row) -> bool:
    unquoted = re.sub(r"[(（「][^()（）]*[)）」]", "", cell)
    return bool(
        re.search(r"[^\W\d]{2}|[一-鿿]", cell)
        and (not re.match("[^A-Za-z]*[ぁ-ヶ]", unquoted) or re.match("[ぁ-ヶー]+ - ", cell))
    )


def by_content(
    rows: Sequence[Row], known: Mapping, ignored: set[int], trust_word: bool = False
) -> Mapping:
    found, width = dict(known), max(map(len, rows))
    rows = [
        row for row in rows if cells.JAPANESE.search("".join(row))
    ] or rows  # a welcome card has none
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
            text = tr(
                "the {role} could be in column {shown}; say which, as in --columns {role}={columns}",
                role=role,
                shown=shown,
                columns=columns[0] + 1,
            )
            raise Unclear(text, role, {i + 1: [row[i][:30] for row in sample[:3]] for i in columns})
        found.update(dict.fromkeys([role], columns[0]) if columns else {})

    def is_word(cell: str, _: Row) -> bool:
        written = cells.word_and_reading(cell)[0]
        return bool(cells.CLOZE.search(cell)) or (
            0 < len(written) <= 12
            and bool(cells.JAPANESE.match(written))
            and "。" not in cell
            and "; " not in cell
        )

    def likeliest(columns: list[int]) -> list[int]:
        """Those with the most dictionary words. Of two that spell the same words, the first."""
        spelled = {
            tuple(cells.word_and_reading(row[i])[0] for row in sample): i for i in reversed(columns)
        }
        hits = {i: sum(map(IS_A_WORD.get(), texts)) for texts, i in spelled.items()}
        return sorted(i for i, count in hits.items() if count >= 0.8 * max(hits.values()))

    if (
        "word" in found
        and sum("。" in row[found["word"]] for row in sample) > len(sample) / 2
        and mostly(is_word)
        and not trust_word
    ):
        found["example"] = found.pop("word")  # some decks call the sentence Expression
        found.pop("reading", None)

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
        written = [i for i in words if i not in kana and any(has_kanji(row[i]) for row in sample)]
        japanese = [
            i
            for i in written
            if any(re.search("[ぁ-ヶ]", cells.word_and_reading(row[i])[0]) for row in sample)
        ]
        patterns = mostly(lambda cell, _: fold(cell).startswith(("~", "〜")))
        only("word", patterns[:1] or likeliest(japanese or written) or words[:1])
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
        ignored |= set(
            mostly(
                lambda cell, row: (
                    cells.word_and_reading(cell)[0] == cells.word_and_reading(row[found["word"]])[0]
                    and "[" in cell
                )
            )
        )
        texts = mostly(_is_foreign)
        # A whole sentence translates an example. Failing all else, the meaning is in Japanese.
        phrases = [
            i
            for i in texts
            if i not in mostly(lambda cell, _: re.search(r"。$|\w+ \w+ .*[.?!]$", cell))
        ]
        texts = (
            phrases
            or mostly(
                lambda cell, _: (
                    len(cell) > 3 and "。" not in cell and re.search(r"[^\W\d]{2}", cell)
                )
            )
            or texts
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
    mapping = by_content(
        [row[:MAX_COLUMNS] for _, row in rows[:SAMPLE]], named, ignored, trust_word="word" in asked
    )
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
    if len(notes) > 2 and all(len(note.written) == 1 and has_kanji(note.written) for note in notes):
        for note in notes:
            note.type = "kanji"
    deck.notes += notes
    return notes
