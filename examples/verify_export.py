"""Check an exported campaign with nothing but Python: verify_export.py FILE [RECEIPT]

It shares no code with the journal, and follows docs/format.md. The export may be the GM's or a
player's. It checks the chain, the receipt and what is withheld; it does not replay the game.
"""

import json
import re
import sys
from hashlib import sha256
from pathlib import Path

FORMATS = (1, 2)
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


def check(row, seq, previous, least_format, withheld):
    """Return the row's hash and format, and add to `withheld` the parts that are only digests."""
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
            require(audience != "all", "a part for everyone is withheld")
            withheld.add((seq, index))
            continue
        for event in parts[index].get("events", ()):
            if event["type"] == "round.disclosed":
                opened = {tuple(part) for part in event["parts"]}
                require(not opened & withheld, "a part that it discloses is withheld")
    return found[1], header["format"]


def verify(path, receipt=None):
    hashes, latest_format, withheld = ["0" * 64], 1, set()
    for seq, row in enumerate(rows_of(path), 1):
        try:
            entry_hash, latest_format = check(row, seq, hashes[-1], latest_format, withheld)
            hashes.append(entry_hash)
        except (ValueError, LookupError, TypeError, AttributeError) as problem:
            sys.exit(f"Entry {seq} is bad: {problem}.")
    receipts = [f"{seq}:{entry_hash}" for seq, entry_hash in enumerate(hashes)][1:]
    if not receipts:
        sys.exit("There are no entries.")
    if receipt is not None and receipt.strip().lower() not in receipts:
        sys.exit("The export does not extend the receipt: it was cut off or rewritten.")
    print(f"{len(receipts)} entries verified, {len(withheld)} parts withheld. Its receipt:")
    print(receipts[-1])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        verify(*sys.argv[1:])
    except OSError as error:
        sys.exit(f"{sys.argv[1]} cannot be read: {error.strerror}.")
