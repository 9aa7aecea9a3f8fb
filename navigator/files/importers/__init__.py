"""Other programs' maps as campaigns.

`sources` opens the files, `columns` and `guessing` say what each column of a table is, the readers fill one `Draft` in
the files' own units, `placing` turns those into parsecs, and `importing` makes the records.
"""
