"""Names and reviews, put together from the phrases in `words/`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

Words = dict[str, Any]

_ALTERNATIVES = re.compile(r"\[(.*?)\]")
# What a review says about one topic after another, by its stars. A short one stops early.
_TONES = {
    1: ("bad", "bad", "bad"),
    2: ("bad", "fair", "bad"),
    3: ("fair", "good", "bad"),
    4: ("good", "good", "fair"),
    5: ("good", "good", "good"),
}


@cache
def load_words(name: str) -> Words:
    return tomllib.loads(files("rankings.demo").joinpath(f"words/{name}.toml").read_text("utf-8"))


def spell(phrase: str, random: Random, **names: str) -> str:
    """One reading of a phrase such as "A [quiet|lively] part of {town}"."""
    return _ALTERNATIVES.sub(lambda part: random.choice(part[1].split("|")), phrase).format(**names)


def invent_roots(random: Random, count: int) -> list[str]:
    """Different words that sound like places."""
    names = load_words("names")
    return random.sample([a + b for a in names["stems"] for b in names["endings"]], count)


def invent_nicknames(random: Random, count: int) -> list[str]:
    names = load_words("names")
    nicknames: dict[str, None] = {}
    while len(nicknames) < count:
        mood, thing = random.choice(names["moods"]), random.choice(names["things"])
        joined = f"{mood}{thing}{random.randrange(2, 99)}"
        styles = [f"{mood} {thing}", f"{mood}_{thing}".lower(), joined, joined.lower()]
        nicknames[random.choice(styles)] = None
    return list(nicknames)


def write_review(
    random: Random, words: Words, *, topics: list[Words], rating: int, name: str, town: str
) -> tuple[str, str, str]:
    """A title, a text and the writer's relation to the place.

    `topics` run from the place's best side to its worst, so its reviewers broadly agree.
    """
    voices = words["voices"]
    [relation] = random.choices(list(voices), [len(lines) for lines in voices.values()])
    left = list(topics)
    title = random.choice(words["titles"][rating - 1])
    sentences: list[str] = []
    for tone in _TONES[rating][: random.choice((2, 2, 3, 3, 3))]:
        lean = {"good": 0, "fair": len(left) / 2, "bad": len(left)}[tone]
        topic = left.pop(min(int(random.triangular(0, len(left), lean)), len(left) - 1))
        if not sentences and tone != "fair" and random.random() < 0.5:
            title = random.choice(topic["praise" if tone == "good" else "blame"])
        sentences.append(random.choice(topic[tone]))
    if random.random() < 0.6:
        sentences.insert(0, random.choice(voices[relation]))
    if random.random() < 0.6:
        sentences.append(random.choice(words["verdicts"][rating - 1]))
    text = spell(" ".join(sentences), random, name=name, town=town)
    return title.format(town=town), text, relation
