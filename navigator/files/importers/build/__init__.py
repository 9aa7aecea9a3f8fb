"""From the draft to records: positions in parsecs, the grid, and lanes."""
