"""What the names of columns say about them."""

import re
import unicodedata
from collections.abc import Sequence

_HAND = "hands?|cards?|holes?|hole ?cards?|pocket|moves?|plays?|data|手牌|底牌|出牌|牌面?|卡牌"
_SEAT = (
    "player|seat|hero|villain|opp|dealer|banker|landlord|peasant|farmer"
    "|玩家|座位|[庄莊闲閒]家|[对對]手|地主|[农農]民"
)
_STREET = "(board|flop|turn|river|community|公共牌|公牌|翻牌|[转轉]牌|河牌)"
_BOARD = f"(board )?{_STREET}( ?cards?)?"
_OTHER = (
    "id|round|(user|nick)?name|user|bet|stake|total|score|count|trump|dealer up|up ?card|burn"
    "|(n|num) cards|姓名|昵称|暱稱|[序编編][号號]|下注|明牌"
)


def plain(name: str) -> str:
    """Without case, width and punctuation."""
    return " ".join(re.split(r"[\W_]+", unicodedata.normalize("NFKC", name).lower())).strip()


def stem(name: str) -> str:
    """What the columns of one hand share: p1 for p1_card2, card2_p1 and p1_2."""
    bare, found = re.subn(r"(card|牌|(?<![a-z])c) ?[0-9]+|第.[张張]牌?", "", plain(name))
    return (bare if found else re.sub("[0-9]+$", "", bare)).strip()


def is_hand(name: str) -> bool:
    return re.fullmatch(_HAND, plain(name)) is not None


def is_board(name: str) -> bool:
    return re.fullmatch(f"{_BOARD} ?[0-9]?", plain(name)) is not None


def is_other(name: str) -> bool:
    """Whether a column of this name is no seat, though it may look like ranks or a card."""
    return re.fullmatch(f"(.* )?({_OTHER})", plain(name)) is not None


def is_seat(name: str) -> bool:
    return re.fullmatch(f"({_SEAT}|p(?= ?[0-9])) ?[0-9]*", plain(name)) is not None


def is_holder(name: str) -> bool:
    return plain(name) in ("player", "seat", "玩家", "座位")


def is_numbered(name: str) -> bool:
    return plain(name)[-1:].isdigit()


def says_cards(name: str) -> bool:
    pattern = f"(.* )?({_HAND}|{_BOARD}|c(?= ?[0-9])) ?[0-9]*|.*牌[0-9]*"
    return re.fullmatch(pattern, plain(name)) is not None


def is_of_cards(name: str) -> bool:
    """Whether a column of this name could be expected to hold cards."""
    pattern = f"({_SEAT}).*|(.* )?p ?[0-9]+"
    return says_cards(name) or re.fullmatch(pattern, plain(name)) is not None


def are_numbered(cells: Sequence[str]) -> bool:
    """As c1, c2, c3, of which the last two are cards too."""
    row = " ".join(map(plain, cells))
    return re.search(r"\b([a-z])1 (?:\1)2\b|\b[cdhs]1 ([cdhs]1|[cdhs]2)\b", row) is not None


def unique(names: Sequence[str]) -> list[str]:
    """For the keys of JSON."""
    found: dict[str, None] = {}
    for place, name in enumerate(names, 1):
        key = name or f"column_{place}"
        while key in found:
            key += f"_{place}"
        found[key] = None
    return list(found)
