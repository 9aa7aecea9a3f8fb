"""A reader for each kind of table and for each game's own format. All of them fill one `Draft`."""
