"""A question and a verdict as the learner reads them."""

from datetime import date
from typing import Any

from jp_daemon.app import lookup
from jp_daemon.app.composing import kanji_of
from jp_daemon.app.trainer import Trainer
from jp_daemon.content import catalog
from jp_daemon.content.formats import NAMES
from jp_daemon.domain.concepts import Concept, Example, Grammar, Kanji, Word, own_sentence
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.rubric import RUBRICS
from jp_daemon.domain.schedule import LEECH_LAPSES, Card
from jp_daemon.domain.text import width

ROW = 60


def _how_to_answer(t: Trainer, question: Question) -> str:
    if question.format == "recall":
        return t.say(
            "Check with jp show ID, then jp answer --rating N --feedback LINE",
            "用 jp show ID 核对，再 jp answer --rating N --feedback 对应行",
        ).replace("ID", question.concept_id)
    if count := len(question.options):
        return t.say(f"jp 1–{count}, or jp 0 if unsure", f"jp 1–{count}，不确定则 jp 0")
    return t.say(
        "jp answer READING (kana or romaji), or jp 0 if unsure",
        "jp answer 读音（假名或罗马字），不确定则 jp 0",
    )


def presented(t: Trainer, question: Question, title: str = "") -> tuple[str, dict[str, Any]]:
    """The text, and the data of the command contract. Neither holds the key."""
    bucket = catalog.buckets().get(question.concept_id)
    title = f"jp · {title or (bucket[1] if bucket else t.say('own', '自选'))} {NAMES[question.format].of(t.profile.language)}"
    title += t.say(" (written by your model)", "（你的模型所写）") * question.fresh
    own_line = "\n" in question.prompt or len(question.prompt) * 2 + len(title) > ROW + 20
    lines = [title + ("\n" if own_line else "   ") + question.prompt]
    lines += [f"   {question.notes}"] * bool(question.notes)
    options = [f"{n} {option.text}" for n, option in enumerate(question.options, 1)]
    one_row = bool(options) and width("".join(options)) + 9 <= ROW
    lines += ["   ".join(options)] if one_row else options
    data: dict[str, Any] = {
        "question_id": question.id,
        "concept_id": question.concept_id,
        "format": question.format,
        "prompt": question.prompt,
        "choices": [option.text for option in question.options] or None,
    }
    if question.format == "recall":
        data["rubric"] = {
            str(n): line for n, line in RUBRICS[question.concept_id.partition(":")[0]].items()
        }
        lines += [f"{n}  {line}" for n, line in data["rubric"].items()]
    data["display"] = "\n".join(lines)
    beside = one_row and width(lines[-1]) <= ROW - 14
    return data["display"] + ("      " if beside else "\n") + _how_to_answer(t, question), data


def entry(t: Trainer, concept: Concept) -> str:
    reading = f"（{concept.reading}）" if isinstance(concept, Kanji) else ""
    return f"{concept.headword}{reading}  {concept.meaning.of(t.profile.language)}"


def example_lines(t: Trainer, example: Example) -> list[str]:
    return [line for line in (example.ja, example.translation.of(t.profile.language)) if line]


def _lesson(t: Trainer, question: Question, concept: Concept) -> list[str]:
    lines = [question.why] * bool(question.why)
    if isinstance(concept, Grammar):
        lines += [concept.formation, example_after(question, concept).ja]
        return lines + [concept.nuance.of(t.profile.language)] * (not question.why)
    word = word_asked(question) or concept
    if not isinstance(word, Word):
        return lines
    return lines + example_lines(t, example_after(question, word))


def example_after(question: Question, concept: Word | Grammar) -> Example:
    """The question's own sentence where it was the point, else one with a translation."""
    was_the_point = question.fresh or question.format in ("cloze", "word-formation", "usage")
    if isinstance(concept, Word) and not was_the_point:
        translated = catalog.example(concept)
        if translated.translation.en:
            return translated
    return Example(question.sentence or own_sentence(concept))


def word_asked(question: Question) -> Concept | None:
    """The word through which a kanji was asked."""
    word_id = question.item_id.partition("|")[2]
    return catalog.get(word_id) if word_id != question.concept_id else None


def _headline(t: Trainer, question: Question, grade: Grade, guessed: bool) -> str:
    number = next(
        (f"{n} " for n, o in enumerate(question.options, 1) if o.text == question.expected), ""
    )
    answer = number + question.expected
    if grade.correct:
        return (
            f"✓ {answer}"
            + t.say(" (a guess, so it comes back soon)", "（猜的，很快会再出现）") * guessed
        )
    head = t.say(f"✗ The answer is {answer}", f"✗ 答案是 {answer}")
    if not grade.chosen:
        return head
    return (
        head
        + t.say("\n  You said ", "\n  你的回答：")
        + grade.chosen.text
        + f" — {grade.chosen.why}" * bool(grade.chosen.why)
    )


def _return(t: Trainer, due: date) -> str:
    days = (due - t.learner.today).days
    if days <= 1:
        return t.say("Back tomorrow.", "明天再见。")
    return t.say(f"Back in {days} days.", f"{days} 天后再见。")


def verdict(t: Trainer, question: Question, grade: Grade, guessed: bool, card: Card) -> str:
    concept = lookup.concept(t, question.concept_id)
    assert concept
    lines = [
        entry(t, c) for c in (word_asked(question), concept) if c and question.format != "recall"
    ]
    rival = lookup.concept(t, question.rival) if question.rival else None
    if question.rival:
        name = entry(t, rival) if rival else question.rival
        lines.append(t.say(f"Earlier you confused it with: {name}", f"你之前把它与此混淆：{name}"))
    if question.format == "contrast":
        lines += [
            why.of(t.profile.language)
            for i, why in getattr(concept, "confused", ())
            if i == question.rival
        ]
    if not grade.correct or guessed:
        lines += _lesson(t, question, concept)
        note = t.learner.marks("note").get(concept.id, {}).get("text")
        lines += [t.say("Your hint: ", "你的提示：") + note] if note else []
        if card.lapses >= LEECH_LAPSES:
            lines += [kanji_of(concept)] * bool(kanji_of(concept))
            lines += [
                t.say(
                    "This one keeps slipping. Write yourself a hint: ",
                    "这个总记不住，给自己写条提示：",
                )
                + f"jp note {concept.id} TEXT"
            ] * (not note)
    return "\n  ".join([_headline(t, question, grade, guessed), *lines, _return(t, card.due)])
