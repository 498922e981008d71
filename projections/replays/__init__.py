"""The replay: play as a list of frames, which one small script shows."""
