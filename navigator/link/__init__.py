"""The live link: the players' page, served from the GM's machine and kept current. Nothing here imports Qt."""
