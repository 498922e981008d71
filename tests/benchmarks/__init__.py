"""Speed, as ratios to a baseline in the same run. `make bench` runs these; CI does not."""
