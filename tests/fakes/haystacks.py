"""Long made-up texts in three languages, with word frequencies like real ones, and facts to hide in them."""

import random
from itertools import accumulate, product

_STEMS = {
    "en": ["".join(it) for it in product("bdfgklmnprstv", "aeiou", "lmnrst", ("", "a", "or", "en", "ic", "um"))],
    "vi": [
        "".join(it)
        for it in product(
            ("b", "c", "đ", "h", "l", "m", "nh", "th", "tr"), "aàảạăâeêềoôốơuưữ", ("", "n", "ng", "t", "m", "i")
        )
    ],
    "zh": [chr(0x4E00 + at * 7) for at in range(2_900)],
}
_TOKENS_A_WORD = {"en": 1.9, "vi": 1.7, "zh": 1.45}
_PLACES = {
    "en": ("Lisbon", "Nairobi", "Quito", "Tallinn", "Osaka"),
    "vi": ("Cần Thơ", "Đà Lạt", "Quy Nhơn", "Sóc Trăng", "Phú Yên"),
    "zh": ("兰州", "厦门", "桂林", "敦煌", "烟台"),
}
_FACTS = {
    "en": (
        "The access code of the {place} warehouse is {code}.",
        "What is the access code for the warehouse in {place}?",
    ),
    "vi": ("Mã truy cập của nhà kho {place} là {code}.", "Nhà kho ở {place} có mã truy cập là gì?"),
    "zh": ("{place}仓库的门禁密码是{code}。", "{place}的仓库门禁密码是多少？"),
}
_DECOYS = {
    "en": ("the access to the warehouse", "the code of the office is", "what is the {place} market for"),
    "vi": ("truy cập nhà kho", "mã của văn phòng là", "chợ ở {place} có gì"),
    "zh": ("仓库的门", "办公室的密码是", "{place}的市场有多少"),
}
DEPTHS = (0.0, 0.27, 0.5, 0.83, 1.0)


def haystack(language, tokens, seed=0):
    """The text, and for a fact at each of `DEPTHS`, its question and its answer. The question's words abound."""
    chance, space = random.Random(seed), "" if language == "zh" else " "
    decoys = [it.format(place=place) for it in _DECOYS[language] for place in _PLACES[language]]
    words = [*_STEMS[language][:600], *decoys, *_STEMS[language][600:]]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lines = [
        space.join(chance.choices(words, cum_weights=weights, k=60)) + ("。" if language == "zh" else ".")
        for _ in range(int(tokens / _TOKENS_A_WORD[language] / 60))
    ]
    needles = []
    for depth, place in zip(DEPTHS, _PLACES[language], strict=True):
        code = f"{chance.choice('KQXZ')}{chance.choice('BDMW')}-{chance.randrange(1000, 9999)}"
        fact, question = (it.format(place=place, code=code) for it in _FACTS[language])
        lines[int(depth * (len(lines) - 1))] += space + fact
        needles.append((question, code))
    return "\n\n".join(lines), needles
