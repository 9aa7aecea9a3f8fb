"""A folder of Markdown notes, read onto the map. Nothing here writes in that folder.

`folder` opens the notes, `sections` finds the players' text in each, `parts` says what a note gives its thing, and
`merging` brings that together with what the campaign says.
"""
