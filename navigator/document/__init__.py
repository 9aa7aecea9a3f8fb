"""The open campaign: edits, undo and recovery."""
