"""One module for each kind of thing on a map."""
