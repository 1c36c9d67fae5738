"""From an inflected form back to the dictionary forms that it may come from."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from jp_display.messages import later

# JMdict's classes, then the forms that only other endings attach to.
ICHIDAN, GODAN, SURU, KURU, I_ADJECTIVE, NOUN = "v1", "v5", "vs", "vk", "adj-i", "n"
_POLITE, _TE, _FINAL, _SURU_NOUN = "masu", "te", "", "noun+suru"
MOST_STEPS = 8


class _Stems(NamedTuple):
    kind: str
    plain: str
    negative: str
    masu: str
    conditional: str
    volitional: str
    te: str
    imperative: str
    causative: str
    passive: str
    potential: str


class Base(NamedTuple):
    text: str
    kind: str  # empty if it may be of any class
    steps: tuple[str, ...]  # from the dictionary form outwards


class _Rule(NamedTuple):
    ending: str
    gives: str
    base: str
    kind: str
    step: str


def _godan(row: str, te: str, stem: str = "") -> _Stems:
    a, i, u, e, o = (stem + kana for kana in row)
    return _Stems(GODAN, u, a, i, e, o + "う", stem + te, e, a + "せる", a + "れる", e + "る")


def _kuru(ko: str, ki: str, ku: str) -> _Stems:
    return _Stems(
        KURU,
        ku + "る",
        ko,
        ki,
        ku + "れ",
        ko + "よう",
        ki + "て",
        ko + "い",
        ko + "させる",
        ko + "られる",
        ko + "れる",
    )


_VERBS = (
    _Stems(ICHIDAN, "る", "", "", "れ", "よう", "て", "ろ", "させる", "られる", "れる"),
    _Stems(
        SURU, "する", "し", "し", "すれ", "しよう", "して", "しろ", "させる", "される", "できる"
    ),
    _kuru("こ", "き", "く"),
    _kuru("来", "来", "来"),
    *(_godan(row, "って") for row in ("わいうえお", "たちつてと", "らりるれろ")),
    *(_godan(row, "んで") for row in ("なにぬねの", "ばびぶべぼ", "まみむめも")),
    _godan("かきくけこ", "いて"),
    _godan("がぎぐげご", "いで"),
    _godan("さしすせそ", "して"),
    *(_godan("かきくけこ", "って", stem) for stem in ("行", "い")),
    *(_godan("わいうえお", "うて", stem) for stem in ("問", "請")),
    *(_godan("らいるれろ", "って", stem) for stem in ("さ", "しゃ", "ござ")),
)
NEGATIVE, PAST, POLITE, TE_FORM = (
    later("negative"),
    later("past"),
    later("polite"),
    later("te-form"),
)
CAUSATIVE, PASSIVE, EITHER = later("causative"), later("passive"), later("passive or potential")
CONDITIONAL, VOLITIONAL, IMPERATIVE = later("conditional"), later("volitional"), later("imperative")
CONTINUING, STEM, COPULA = later("continuing"), later("stem"), later("with the copula")
_AFTER_MASU = {
    "たい": I_ADJECTIVE, "たがる": GODAN, "やすい": I_ADJECTIVE, "にくい": I_ADJECTIVE, "づらい": I_ADJECTIVE,
    "すぎる": ICHIDAN, "過ぎる": ICHIDAN, "そう": NOUN, "がち": NOUN, "ながら": _FINAL, "つつ": _FINAL, "なさい": _FINAL,
    "続ける": ICHIDAN, "つづける": ICHIDAN, "始める": ICHIDAN, "はじめる": ICHIDAN, "終わる": GODAN, "終える": ICHIDAN, "出す": GODAN, "だす": GODAN, "直す": GODAN, "忘れる": ICHIDAN, "方": NOUN, "に": _FINAL}  # fmt: skip
_AFTER_TE = {
    "しまう": GODAN,
    "おく": GODAN,
    "ある": GODAN,
    "おる": GODAN,
    "いく": GODAN,
    "もらう": GODAN,
    "いただく": GODAN,
    "みる": ICHIDAN,
    "あげる": ICHIDAN,
    "くれる": ICHIDAN,
    "くる": KURU,
    "くださる": GODAN,
    "ほしい": I_ADJECTIVE,
    "ください": _FINAL,
    "下さい": _FINAL,
    "も": _FINAL,
    "は": _FINAL,
    "から": _FINAL,
    "もいい": I_ADJECTIVE,
    "もよい": I_ADJECTIVE,
    "はいける": ICHIDAN,
    "はなる": GODAN,
    "はだめ": NOUN,
    "いらっしゃる": GODAN,
    "まいる": GODAN,
    "やる": GODAN,
    "頂く": GODAN,
    "欲しい": I_ADJECTIVE,
    "行く": GODAN,
    "来る": KURU,
    "く": GODAN,
    "ん": _FINAL,
}
# What follows any plain form.
_AFTER_PLAIN = (
    "でしょう",
    "だろう",
    "んです",
    "んだ",
    "のだ",
    "のです",
    "んだけど",
    "んですが",
    "か",
    "かな",
    "よ",
    "ね",
    "よね",
    "の",
    "と",
    "なら",
    "から",
    "ので",
    "のに",
    "けど",
    "そうだ",
    "そうです",
    "らしい",
    "ようだ",
    "ようです",
    "みたい",
    "みたいだ",
    "かもしれない",
    "かもしれません",
    "はずだ",
    "つもりだ",
    "ことがある",
    "ことができる",
)
# お or ご, a stem, then one of these.
_KEIGO = {"になる": GODAN, "する": SURU, "くださる": GODAN, "ください": _FINAL, "下さい": _FINAL, "いただく": GODAN, "頂く": GODAN, "なさる": GODAN, "申し上げる": ICHIDAN, "願う": GODAN, "できる": ICHIDAN, "です": _FINAL}  # fmt: skip


def _verb_endings(v: _Stems) -> Iterator[tuple[str, str, str]]:
    voiced = v.te.endswith("で")
    past = v.te[:-1] + ("だ" if voiced else "た")
    unwritten = "せ" if v.kind == SURU else v.negative
    yield v.negative + "ない", I_ADJECTIVE, NEGATIVE
    for ending in ("ず", "ずに", "ぬ", "ん", "ねば"):
        yield unwritten + ending, _FINAL, NEGATIVE
    yield v.masu + "ます", _POLITE, POLITE
    yield v.masu, _FINAL, STEM
    yield v.te, _TE, TE_FORM
    yield past, _FINAL, PAST
    yield past + "ら", _FINAL, CONDITIONAL
    yield past + "り", _FINAL, "〜たり"
    yield v.conditional + "ば", _FINAL, CONDITIONAL
    yield v.volitional, _FINAL, VOLITIONAL
    yield v.imperative, _FINAL, IMPERATIVE
    yield v.plain + "な", _FINAL, later("prohibition")
    yield v.plain + "まい", _FINAL, "〜まい"
    yield v.causative, ICHIDAN, CAUSATIVE
    yield v.causative[:-2] + "す", GODAN, CAUSATIVE
    yield v.passive, ICHIDAN, EITHER if v.kind in (ICHIDAN, KURU) else PASSIVE
    yield v.potential, ICHIDAN, later("potential")
    yield v.te + "いる", ICHIDAN, CONTINUING
    yield v.te + "る", ICHIDAN, CONTINUING
    yield v.te[:-1] + ("じゃう" if voiced else "ちゃう"), GODAN, "〜てしまう"
    for ending, kind in (("だめ", NOUN), ("いける", ICHIDAN), ("", _FINAL)):
        yield (
            v.te[:-1] + ("じゃ" if voiced else "ちゃ") + ending,
            kind,
            "〜ては" + ending.replace("る", "ない"),
        )
    yield v.te[:-1] + ("じまう" if voiced else "ちまう"), GODAN, "〜てしまう"
    yield v.volitional + "とする", SURU, "〜ようとする"
    yield v.volitional + "と思う", GODAN, "〜ようと思う"
    if v.kind == GODAN:
        yield v.masu + "ゃ", _FINAL, CONDITIONAL
    if v.plain.endswith("る"):
        yield v.plain[:-1] + "んない", I_ADJECTIVE, NEGATIVE
        yield v.plain[:-1] + "りゃ", _FINAL, CONDITIONAL
    yield v.te[:-1] + ("どく" if voiced else "とく"), GODAN, "〜ておく"
    yield from ((v.masu + ending, kind, "〜" + ending) for ending, kind in _AFTER_MASU.items())
    yield from ((v.te + ending, kind, "〜て" + ending) for ending, kind in _AFTER_TE.items())


def _other_rules() -> Iterator[_Rule]:
    for base, stem in (("い", ""), ("いい", "よ")):
        for ending, gives, step in (
            ("くない", I_ADJECTIVE, NEGATIVE), ("くありません", _FINAL, NEGATIVE), ("くありませんでした", _FINAL, NEGATIVE),
            ("かった", _FINAL, PAST), ("くて", _TE, TE_FORM), ("くても", _FINAL, "〜ても"), ("ければ", _FINAL, CONDITIONAL),
            ("かったら", _FINAL, CONDITIONAL), ("く", _FINAL, later("adverbial")), ("さ", NOUN, "〜さ"), ("げ", NOUN, "〜げ"),
            ("そう", NOUN, "〜そう"), ("さそう", NOUN, "〜そう"), ("すぎる", ICHIDAN, "〜すぎる"), ("がる", GODAN, "〜がる"),
            ("くなる", GODAN, "〜くなる"),
        ):  # fmt: skip
            yield _Rule(stem + ending, gives, base, I_ADJECTIVE, step)
    for ending in (
        "なきゃ",
        "なくちゃ",
        "なければならない",
        "なければいけない",
        "なくてはいけない",
        "なくてはならない",
    ):
        gives = I_ADJECTIVE if ending.endswith("い") else _FINAL
        yield _Rule(ending, gives, "ない", I_ADJECTIVE, later("obligation"))
    for ending in ("ないで", "ないでください", "ないと"):
        yield _Rule(ending, _FINAL, "ない", I_ADJECTIVE, "〜" + ending)
    for ending, step in (
        ("ました", PAST),
        ("ません", NEGATIVE),
        ("ましょう", VOLITIONAL),
        ("まして", TE_FORM),
        ("ましたら", CONDITIONAL),
    ):
        yield _Rule(ending, _POLITE, "ます", _POLITE, step)
    yield _Rule("ませんでした", _FINAL, "ません", _POLITE, PAST)
    for ending in (
        "だ",
        "です",
        "だった",
        "でした",
        "な",
        "に",
        "で",
        "なら",
        "だったら",
        "である",
        "ではありません",
        "じゃありません",
        "ではありませんでした",
    ):
        yield _Rule(ending, _FINAL, "", NOUN, COPULA)
    for ending in ("ではない", "じゃない", "でない"):
        yield _Rule(ending, I_ADJECTIVE, "", NOUN, NEGATIVE)
    for ending, base in (
        ("くてもいい", "い"),
        ("なくていい", "ない"),
        ("なきゃいけない", "ない"),
        ("なくちゃいけない", "ない"),
        ("ないといけない", "ない"),
    ):
        yield _Rule(ending, I_ADJECTIVE, base, I_ADJECTIVE, "〜" + ending)
    for ending in (
        "なければなる",
        "なくてはなる",
        "なければいける",
        "なくてはいける",
        "ないといける",
    ):
        yield _Rule(
            ending,
            GODAN if ending.endswith("なる") else ICHIDAN,
            "ない",
            I_ADJECTIVE,
            later("obligation"),
        )
    yield _Rule("致す", GODAN, "する", SURU, later("humble"))
    yield _Rule("なさる", GODAN, "する", SURU, later("honorific"))
    for ending in ("です", *_AFTER_PLAIN):
        yield _Rule(ending, _FINAL, "", _FINAL, POLITE if ending == "です" else "〜" + ending)
    yield _Rule("すぎる", ICHIDAN, "", NOUN, "〜すぎる")
    yield _Rule("そう", NOUN, "", NOUN, "〜そう")
    yield _Rule("する", SURU, "", _SURU_NOUN, "〜する")
    yield _Rule("いたす", GODAN, "する", SURU, later("humble"))


@cache
def _rules() -> dict[str, list[_Rule]]:
    verbs = (
        _Rule(e, gives, v.plain, v.kind, step)
        for v in _VERBS
        for e, gives, step in _verb_endings(v)
    )
    found = defaultdict(list)
    for rule in (*verbs, *_other_rules()):
        found[rule.ending].append(rule)
    return dict(found)


def _named(steps: tuple[str, ...]) -> tuple[str, ...]:
    """After a causative, られる can only be a passive."""
    return tuple(
        PASSIVE if step == EITHER and before == CAUSATIVE else step
        for before, step in zip(("", *steps), steps, strict=False)
    )


def _without_keigo(base: Base) -> Iterator[Base]:
    for ending, kind in _KEIGO.items() if base.text.startswith(("お", "ご", "御")) else ():
        if (
            base.text.endswith(ending)
            and base.kind in (_FINAL, kind)
            and len(base.text) > len(ending) + 1
        ):
            yield Base(
                base.text[1 : -len(ending)], _FINAL, (f"{base.text[0]}〜{ending}", *base.steps)
            )


def _one_step_back(base: Base) -> Iterator[Base]:
    for cut in range(len(base.text) + 1):
        for rule in _rules().get(base.text[cut:], ()):
            if base.kind in (_FINAL, rule.gives):
                yield Base(base.text[:cut] + rule.base, rule.kind, (rule.step, *base.steps))
    yield from _without_keigo(base)


def bases(text: str) -> list[Base]:
    """The text itself, then each guess, with the fewest steps first. Most are not words."""
    found, seen = [Base(text, _FINAL, ())], {(text, _FINAL)}
    for base in found:
        for guess in _one_step_back(base) if len(base.steps) < MOST_STEPS else ():
            if guess.text and guess[:2] not in seen:
                seen.add(guess[:2])
                found.append(guess)
    return [Base(b.text, NOUN if b.kind == _SURU_NOUN else b.kind, _named(b.steps)) for b in found]


def class_of(tags: tuple[str, ...] | list[str]) -> str:
    """From JMdict's parts of speech."""
    for tag in tags:
        if tag in ("vs-i", "vs-s"):
            return SURU
        if kind := next((k for k in (ICHIDAN, GODAN, KURU, I_ADJECTIVE) if tag.startswith(k)), ""):
            return kind
    return NOUN
