"""The append-only record: its entries, their hash chain, and reading and writing them."""
