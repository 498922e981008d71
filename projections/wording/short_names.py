"""What people call someone who has a long name: Tuck for Brother Tuck, and Ada for Ada Quill."""

from collections import Counter
from collections.abc import Collection, Iterable

_ADDRESS = """
    abbess abbot aunt baron baroness bishop brother captain commander corporal count countess dame doc
    doctor don dr duchess duke father friar general judge king lady lieutenant lord madam madame miss
    mister mistress mr mrs ms prince princess professor queen saint sergeant sir sister squire st uncle
""".split()  # noqa: SIM905
# These come before a name too, but also before a kind of creature: Little John, and Red Dragon.
_DESCRIBING = (
    "big black chief elder good great grey iron little mad master mother old red white young"
)
_TITLES = frozenset((*_ADDRESS, *_DESCRIBING.split()))
_BYNAMES = ("the", "von", "van", "de", "ibn", "bin", "ap")
_ARTICLES = ("the", "a", "an")


def short_names(names: Iterable[str], personal: Collection[str]) -> dict[str, str]:
    """By full name, the one word that stands for it and for nobody else.

    Only a name that is known to be `personal` is cut to its first word, as a Cave Troll is no Cave.
    """
    names = list(names)
    uses = Counter(word for name in names for word in set(name.lower().split()))
    found = ((name, _short(name.split(), name in personal)) for name in names)
    return {name: word for name, word in found if word and uses[word.lower()] == 1}


def _short(words: list[str], is_personal: bool) -> str | None:
    titles = next(
        (n for n, w in enumerate(words) if w.lower().rstrip(".") not in _TITLES), len(words)
    )
    own = words[titles:]
    if len(words) < 2 or not own or not own[0].istitle() or own[0].lower() in _ARTICLES:
        return None
    if not own[0].isalpha() or words[-1].isdecimal():
        return None
    is_addressed = titles > 0 and len(own) == 1 and words[0].lower().rstrip(".") in _ADDRESS
    return own[0] if is_personal or is_addressed or (own[1:2] and own[1] in _BYNAMES) else None
