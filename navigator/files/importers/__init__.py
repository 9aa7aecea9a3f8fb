"""Other programs' maps as campaigns.

`sources` opens the files with `read`, `guess` says what each column of a table is, `formats` fills one draft in the
files' own units, and `build` turns that into records. `assembling` makes those one edit. `importing` runs
these steps, and `readings` runs them again for each way of settling a doubt.
"""
