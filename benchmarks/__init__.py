"""Speed and memory, as ratios against a peer in the same run. docs/results.md has the commands and the figures."""
