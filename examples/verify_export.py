"""Check an exported campaign with nothing but Python: verify_export.py FILE [RECEIPT]

It shares no code with the journal, and follows docs/format.md. The export may be the GM's or a
player's. It checks the chain, the receipt, what is withheld, and the shuffles and dice of open
dealing. It does not replay the game.
"""

import hmac
import json
import re
import sys
from hashlib import sha256
from itertools import count
from pathlib import Path

FORMATS = (1, 2, 3)
ROW = re.compile(r'\{"hash":"([0-9a-f]{64})","parts":\[(.+)\]\}')


def rows_of(path):
    data = Path(path).read_bytes()
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    lines = (line.strip() for line in data.decode(encoding, "replace").split("\n"))
    return [line for line in lines if line]


def parts_of(text):
    """Each part's value and digest. The digest is of the bytes as they stand in the file."""
    start = 0
    while start < len(text):
        value, end = json.JSONDecoder().raw_decode(text, start)
        exact = text[start:end].encode()
        yield value, value if isinstance(value, str) else sha256(exact).hexdigest()
        require(text[end : end + 1] in ("", ","), "it is not a row")
        start = end + 1


def require(holds, problem):
    if not holds:
        raise ValueError(problem)


def is_fair(draw, secret, cuts):
    """Whether a shuffle or a roll is the one that an opened secret and its cuts give."""
    own = [cut for cut in cuts if draw["who"] in cut["characters"]]
    key = "/".join([secret, *(sha256(cut["words"].encode()).hexdigest() for cut in own or cuts)])
    blocks = (hmac.digest(key.encode(), f"{draw['label']}/{n}".encode(), "sha256") for n in count())
    stream = (byte for block in blocks for byte in block)

    def below(bound):
        return next(byte for byte in stream if byte < 256 - 256 % bound) % bound

    if "faces" in draw:
        return all(face == below(6) + 1 for face in draw["faces"])
    shuffled = draw["pile"][draw.get("kept", 0) :]
    order = sorted(shuffled)
    for last in range(len(order) - 1, 0, -1):
        other = below(last + 1)
        order[last], order[other] = order[other], order[last]
    return order == shuffled


def follow_dealing(seq, events, secrets):
    """`secrets` has, by commitment, its digest, its cuts, and its draws that are and are not checked."""
    for event in events:
        kind, about = event["type"], secrets.get(event.get("commitment"))
        if kind == "secret.committed":
            secrets[seq] = {"digest": event["digest"], "cuts": [], "draws": [], "fair": 0}
        elif kind == "secret.cut":
            about["cuts"].append(event)
        elif kind == "secret.used":
            draws = (
                each for each in events if "label" in each and ("pile" in each or "faces" in each)
            )
            about["draws"] += ((seq, draw) for draw in draws)
        elif kind == "secret.opened":
            secret = event["secret"]
            require(
                sha256(secret.encode()).hexdigest() == about["digest"], "it opens another secret"
            )
            for at, draw in about["draws"]:
                require(
                    is_fair(draw, secret, about["cuts"]),
                    f"its secret does not give entry {at}'s luck",
                )
            about["fair"], about["draws"] = about["fair"] + len(about["draws"]), []


def follow_parts(events, places):
    """Parts are opened to everyone by a disclosure, and closed by a retraction until it is lifted."""
    for event in events:
        named = {tuple(part) for part in event.get("parts", ())}
        if event["type"] == "words.retracted":
            places["retracted"] |= named
        elif event["type"] == "words.reopened":
            places["retracted"] -= named
        else:
            places["public"] |= named


def check(row, seq, previous, least_format, places, secrets):
    """Return the row's hash and format, and add its parts to the sets in `places`."""
    found = ROW.fullmatch(row)
    require(found, "it is not a row")
    parts, digests = zip(*parts_of(found[2]), strict=True)
    header = parts[0]
    require(header["format"] in FORMATS, f"it is in format {header['format']}, which is unknown")
    require(header["format"] >= least_format, "it is in an older format than the one before it")
    require(header["seq"] == seq, f"entry {header['seq']} stands in its place")
    require(all(re.fullmatch("[0-9a-f]{64}", digest) for digest in digests), "it has a bad digest")
    require(
        sha256((previous + "".join(digests)).encode()).hexdigest() == found[1], "it was changed"
    )
    require(len(header["audiences"]) == len(parts) - 1, "its header lists other parts")
    for index, audience in enumerate(header["audiences"], 1):
        if isinstance(parts[index], str):
            places["withheld"].add((seq, index))
            places["public"] |= {(seq, index)} if audience == "all" else set()
    events = [event for part in parts[2:] if isinstance(part, dict) for event in part["events"]]
    follow_parts(events, places)
    follow_dealing(seq, events, secrets)
    return found[1], header["format"]


def verify(path, receipt=None):
    hashes, latest_format, secrets = ["0" * 64], 1, {}
    places = {"withheld": set(), "public": set(), "retracted": set()}
    for seq, row in enumerate(rows_of(path), 1):
        try:
            entry_hash, latest_format = check(row, seq, hashes[-1], latest_format, places, secrets)
            hashes.append(entry_hash)
        except (ValueError, LookupError, TypeError, AttributeError) as problem:
            sys.exit(f"Entry {seq} is bad: {problem}.")
    withheld = places["withheld"]
    for seq, _ in sorted((withheld & places["public"]) - places["retracted"]):
        sys.exit(f"Entry {seq} is bad: a part for everyone is withheld, and is not retracted.")
    receipts = [f"{seq}:{entry_hash}" for seq, entry_hash in enumerate(hashes)][1:]
    if not receipts:
        sys.exit("There are no entries.")
    if receipt is not None and receipt.strip().lower() not in receipts:
        sys.exit("The export does not extend the receipt: it was cut off or rewritten.")
    if fair := sum(about["fair"] for about in secrets.values()):
        print(f"{fair} opened shuffles and rolls were worked out again.")
    print(f"{len(receipts)} entries verified, {len(withheld)} parts withheld. Its receipt:")
    print(receipts[-1])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        verify(*sys.argv[1:])
    except OSError as error:
        sys.exit(f"{sys.argv[1]} cannot be read: {error.strerror}.")
