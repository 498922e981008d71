"""The log and what is read from it: explanations, differences, reports and advice."""
