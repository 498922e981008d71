"""Characters that show nothing, and the places where real writing needs one."""

import re

# Unicode's default-ignorable code points, then the letters and symbols that are drawn blank.
_INVISIBLE = (
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff"
    "\u2800\ufff9-\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"
)
_EMOJI = "[©®‼⁉™ℹ\u2194-\u27ff\u2900-\u2bff〰〽㊗㊙\U0001f000-\U0001faff]"
_HAN = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
_MONGOLIAN = "[\u1820-\u18aa]"
# Arabic, Syriac, N'Ko, the scripts of South and South-East Asia, Mongolian and Tifinagh.
_JOINING = "[\u0620-\u0dff\u0f00-\u109f\u1780-\u17ff\u1820-\u18aa\u2d30-\u2d7f\ufb50-\ufdff]"
_VIRAMA = "[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca]"
_NEEDED = "|".join(
    (
        f"(?<={_JOINING})[\u200c\u200d](?={_JOINING})",
        f"(?<={_VIRAMA})[\u200c\u200d]",
        f"(?<={_MONGOLIAN})[\u180b-\u180f]",
        f"(?<={_HAN})[\ufe00-\ufe02\U000e0100-\U000e01ef]",
        f"(?<={_EMOJI})[\ufe0e\ufe0f]?\u200d(?={_EMOJI})",
        f"(?<={_EMOJI})[\ufe0e\ufe0f]",
        "(?<=[0-9#*])\ufe0f(?=\u20e3)",  # a keycap
        "(?<=🏴)[\U000e0030-\U000e007a]{3,7}\U000e007f",  # a region's flag, such as Scotland's
    )
)


def visible(text: str) -> str:
    return text if text.isascii() else re.sub(_INVISIBLE, "", text)


def stray_characters(name: str) -> list[int]:
    """Where a name has an invisible character that neither its script nor an emoji needs."""
    if visible(name) == name:
        return []
    return [found.start() for found in re.finditer(f"{_NEEDED}|({_INVISIBLE})", name) if found[1]]
