"""Standing orders in a player's own words."""

WORDS = {
    "defend": {
        "ask": "Ask me when a blow would land.",
        "auto": "Defend for me, with the cheapest cards that stop the blow.",
        "never": "Never defend after planning.",
    },
    "boost": {
        "failing": "Ask me when my action would fail.",
        "ask": "Ask me about every action of mine.",
        "auto": "Boost for me, when that makes my action succeed.",
        "never": "Never boost.",
    },
    "offset": {
        "ask": "Ask me how to pay when I am reeling.",
        "auto": "Keep me standing, with the cheapest cards.",
    },
}


def in_words(step: str, order: str) -> str:
    return WORDS[step][order]
