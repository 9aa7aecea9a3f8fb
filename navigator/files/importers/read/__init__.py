"""Files as tables of text, and what a cell or a header says."""
