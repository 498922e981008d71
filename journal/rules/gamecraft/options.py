"""Gamecraft's table options."""

from journal.rules.options import Option

OPTIONS = (
    Option("disabled", ("current", "total"), "which amount must be 0 in every pool to disable"),
    Option("dice", ("table", "house"), "whether a roll may use our house-rule roller"),
)
